import numpy as np
import pandas as pd
import pytest

pytest.importorskip("imblearn")
from imblearn.over_sampling import ADASYN, SMOTE, RandomOverSampler

from splitlab.auditing import audit
from tests.auditing.tables import kinds, only, sides

pytestmark = pytest.mark.usefixtures("few_trees")
RNG = np.random.default_rng(0)
MEASURED = pd.DataFrame(RNG.normal(size=(400, 8)).round(3)).add_prefix("x")
ANSWERS = pd.DataFrame(RNG.integers(1, 6, (400, 12))).add_prefix("q")
NOISE = pd.Series(RNG.permutation(400) < 50, name="y").astype(int)


def resampled(sampler, features):
    features, y = sampler.fit_resample(features, NOISE)
    return features.assign(y=y)


def shuffled(df):
    return df.sample(frac=1, random_state=0)


@pytest.mark.parametrize(
    "df",
    [
        shuffled(resampled(SMOTE(random_state=0), MEASURED).round(3)),
        shuffled(resampled(ADASYN(random_state=0), MEASURED * 7.3 / 3)),
        shuffled(resampled(SMOTE(random_state=0), (ANSWERS > 2) / 0.49)),
        resampled(SMOTE(random_state=0), ANSWERS),
    ],
    ids=["rounded", "scaled", "scaled flags", "whole numbers in order"],
)
def test_oversampled_noise_is_counted_and_falls_to_chance(df):
    result = audit(df, target="y")
    counted = int(only(result, "oversampling").message.split()[0])
    assert kinds(result, "error")[0] == "oversampling" and counted == pytest.approx(len(df) - 400, rel=0.05)
    # Three standard errors of an AUC on 50 real rows of the class.
    assert result.given.value > 0.9 and result.honest.value == pytest.approx(0.5, abs=0.13)


@pytest.mark.parametrize("stored_as", [int, float], ids=["cut down", "rounded and rescaled"])
def test_shuffled_rows_on_a_short_scale_are_counted_and_fall_to_chance(stored_as):
    made = resampled(SMOTE(random_state=0), ANSWERS.astype(stored_as))
    result = audit(shuffled(made if stored_as is int else made.round() / 1.3), target="y", task="binary")
    (finding,) = result.errors
    assert finding.kind == "oversampling" and int(finding.message.split()[1]) == pytest.approx(300, abs=10)
    assert result.given.value > 0.85 and result.honest.value == pytest.approx(0.5, abs=0.13)


def test_shuffled_flags_get_a_question_with_a_price():
    df = shuffled(resampled(SMOTE(random_state=0), (ANSWERS > 2).astype(int)))
    finding = only(audit(df, target="y"), "oversampling")
    assert finding.severity == "warning"
    assert finding.price.score_without.value < 0.63 < finding.price.score_with.value


def test_rows_that_cannot_be_told_one_by_one_get_a_question():
    result = audit(shuffled(resampled(SMOTE(random_state=0), (4 * MEASURED).astype(int))), target="y")
    assert only(result, "oversampling").severity == "warning"


def test_repeated_rows_are_copies_and_nothing_else():
    whole = (MEASURED * 1000).round()
    assert kinds(audit(resampled(RandomOverSampler(random_state=0), whole), target="y"), "error") == [
        "copies"
    ]


def test_oversampling_the_training_rows_alone_is_a_note():
    test = pd.DataFrame(np.random.default_rng(1).normal(size=(150, 8)).round(3)).add_prefix("x")
    train = resampled(SMOTE(random_state=0), MEASURED)
    result = audit(train, target="y", test=test.assign(y=1 * (test.index < 20)))
    assert only(result, "oversampling").severity == "note" and not kinds(result, "warning")
    unlabelled = audit(train, target="y", test=test)
    assert not unlabelled.errors and unlabelled.given.low < 0.5 < unlabelled.given.high


@pytest.mark.parametrize("seed", range(3))
def test_chance_lines_among_few_columns_are_no_oversampling(seed):
    """Two rows a patient, which are the same in one class: so that class shows few lines, even by chance."""
    rng, patient = np.random.default_rng(seed), np.arange(1200) // 2
    y, days = (rng.random(600) < 0.5)[patient], rng.integers(3000, size=1200)
    df = pd.DataFrame({"number": patient, "age": rng.integers(30, 80, 600)[patient], "y": y})
    assert "oversampling" not in kinds(
        audit(df.assign(days=np.where(y, days, days[2 * patient])), target="y"), "error"
    )


def test_small_values_with_more_decimals_are_not_made_up():
    y = NOISE.index % 2
    df = np.exp(MEASURED / 2 - 5 * y.to_numpy()[:, None]).map(lambda value: float(f"{value:.3g}"))
    assert "oversampling" not in kinds(
        audit(df.assign(y=y), target="y", split=sides(df.index > 300)), "error"
    )


def test_a_class_that_was_measured_more_finely_is_not_made_up():
    y = MEASURED.index % 2
    df = MEASURED.assign(mass=np.where(y, 60 + 5 * MEASURED.x0, 60 + (5 * MEASURED.x1).round()).round(2), y=y)
    assert "oversampling" not in kinds(audit(df, target="y", split=sides(df.index > 300)), "error")


def test_a_last_block_of_one_class_is_not_made_up_where_rows_coincide_anyway():
    df = (3 * MEASURED[["x0", "x1"]]).round().assign(y=(MEASURED.index % 2 == 0) | (MEASURED.index > 340))
    assert "oversampling" not in kinds(audit(df, target="y", split=sides(df.index % 5 == 0)), "error")


def test_made_up_rows_are_never_counted_as_exact_copies():
    df = resampled(SMOTE(random_state=0), MEASURED)
    blurred = df[df.y == 0].head(200).assign(x0=lambda df: (df.x0 + 0.001).round(3))
    result = audit(shuffled(pd.concat([df, blurred])), target="y")
    assert kinds(result, "error") == ["oversampling", "copies"]
    assert ": 0 exactly" in only(result, "copies").message


def test_repeated_answers_get_one_finding_that_names_oversampling():
    df = ANSWERS.iloc[:, :5].assign(x=MEASURED.x0, y=1 * (ANSWERS.index < 130))
    features, y = RandomOverSampler(random_state=0).fit_resample(df.drop(columns="y"), df.y)
    result = audit(shuffled(features.assign(y=y)), target="y")
    assert "oversampling" not in kinds(result, "warning")
    assert "Class '1' has far more repeats" in only(result, "copies").advice
