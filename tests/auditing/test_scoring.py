import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import get_scorer, roc_auc_score

from splitlab.auditing.metrics import METRICS, Predictions
from splitlab.auditing.scoring import clearly_worse, score_predictions
from splitlab.auditing.sentences import change
from tests.auditing.coverage import CASES, coverage, scored


def fitted(metric, rows, classes):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, 2))
    y = 20 + x.sum(axis=1) + rng.normal(size=rows)
    if metric.task == "regression":
        model = LinearRegression().fit(x, y)
        return model, x, y, Predictions(model.predict(x))
    y = np.digitize(y, [20.7, 21.7][: classes - 1])
    model = LogisticRegression().fit(x, y)
    return model, x, y, Predictions(model.predict(x), model.predict_proba(x))


def on_rows(metric, y, predictions, rows):
    some = Predictions(
        predictions.y_pred[rows], None if predictions.y_score is None else predictions.y_score[rows]
    )
    each = np.arange(len(rows))
    return score_predictions(metric, y[rows], some, 0 * each, each, each)


@pytest.mark.parametrize("name", METRICS)
def test_every_metric_matches_scikit_learn_and_its_error_the_bootstrap(name):
    metric = METRICS[name]
    model, x, y, predictions = fitted(metric, 500, 2 if metric.two_classes or "brier" in name else 3)
    result = on_rows(metric, y, predictions, np.arange(500))
    assert result.value * (-1 if name.startswith("neg") else 1) == pytest.approx(
        get_scorer(name)(model, x, y)
    )
    draws = np.random.default_rng(1).integers(500, size=(200, 500))
    resampled = [on_rows(metric, y, predictions, rows).value for rows in draws]
    assert result.standard_error == pytest.approx(np.std(resampled), rel=0.25)
    assert result.score().low < result.value < result.score().high


def test_on_many_rows_mae_has_students_interval():
    y_true, predicted = np.random.default_rng(0).normal(size=(2, 4000))
    score = scored("mae", y_true, predicted).score()
    student = stats.ttest_1samp(abs(y_true - predicted), 0).confidence_interval()
    assert (score.low, score.high) == pytest.approx(student, abs=0.002)


@pytest.mark.parametrize("right", [250, 480, 500])
def test_accuracy_on_independent_rows_has_the_exact_binomial_interval(right):
    score = scored("accuracy", (np.arange(500) < right).astype(int), np.ones(500, int)).score()
    assert (score.low, score.high) == pytest.approx(stats.binomtest(right, 500).proportion_ci(), abs=1e-3)


def test_auc_counts_ties_as_scikit_learn_does():
    rng = np.random.default_rng(0)
    y_true = (rng.random(400) < 0.3).astype(int)
    predicted = np.round(y_true + rng.normal(size=400), 1)
    assert scored("auc", y_true, chance=predicted).value == pytest.approx(roc_auc_score(y_true, predicted))


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
@pytest.mark.sample("*independent*", "*Zipf*", "*positives in 3*", "F1*", "*nearly all right*70*")
def test_intervals_cover_the_truth_without_being_useless(case):
    covered, width = coverage(case, 1000, seed=2)
    assert covered >= 0.93 and width < 2.5


def test_a_comparison_pairs_the_rows():
    rng = np.random.default_rng(0)
    errors, zeros = rng.exponential(10, 200), np.zeros(200)
    better = scored("mae", errors, zeros)
    assert clearly_worse(scored("mae", errors + 0.2, zeros), better)
    assert not clearly_worse(scored("mae", rng.permutation(errors) + 0.2, zeros), better)


@pytest.mark.parametrize(
    ("after", "ending"),
    [
        ([1, 2, 3], "stays at 2.00"),
        # A paired t interval of three rows: the mean loss, ± 4.303 standard errors.
        ([1, 1, 1], "to 1.00 (95% interval of the loss: -3.48 to 1.48)"),
        ([1.1, 2.1, 3.1], "from 2.00 to 2.10"),
        ([1, 2, 30], "to 11.00 (95% interval of the loss: -29.72 to 47.72)"),
        ([11, 12, 13], "from 2.00 to 12.00"),
    ],
)
def test_a_sentence_agrees_with_its_numbers(after, ending):
    before, after = (scored("mae", np.array(each, float), np.zeros(3)) for each in ([1, 2, 3], after))
    assert change(before, after).endswith(ending)
