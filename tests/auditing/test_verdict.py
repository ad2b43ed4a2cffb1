"""The report leads with the largest gap, asks where it cannot be sure, and says only what the rows show."""

import numpy as np
import pandas as pd
import pytest

from splitlab.auditing import audit
from splitlab.auditing.report import report_body, report_html
from splitlab.auditing.report.text import report_text
from splitlab.auditing.result import before_splitting
from splitlab.commands._main import main
from tests.auditing.tables import independent, only, people

pytestmark = pytest.mark.usefixtures("few_trees")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def split(df, folder, *options):
    df.to_csv(folder / "data.csv", index=False)
    return main(
        ["split", str(folder / "data.csv"), "--target", "y", "--out", str(folder / "s.json"), *options]
    )


def test_a_dearer_question_leads_and_nothing_is_called_honest(rng):
    df = pd.DataFrame(rng.normal(size=(600, 3)).cumsum(axis=0), columns=list("abc"))
    df = df.assign(date=pd.date_range("2024-01-01", periods=600), y=rng.permutation(20).repeat(30) % 2)
    result = audit(pd.concat([df, df[::8]]), target="y")
    question, error = result.findings[:2]
    assert (question.kind, error.kind, error.severity) == ("likely_time", "copies", "error")
    assert result.headline.startswith(
        f"AUC {result.given.value:.3f} as split, and {question.price.score_without.value:.3f}"
    )
    assert result.headline.endswith("if the model must work on later dates")
    assert "honest" not in report_text(result).lower() and "Honest" not in report_body(result)


def test_findings_are_ordered_by_price_and_the_repairs_lead_where_they_cost_most():
    df = people(task="numeric").drop(columns="side")
    result = audit(
        pd.concat([df, df[::20]]).assign(day=np.arange(420) % 7), target="y", group="patient", time="day"
    )
    losses = [max(each.price.loss, 0) for each in result.findings if each.price]
    assert len(losses) > 1 and losses == sorted(losses, reverse=True)
    assert f"as split, and {result.honest.value:.3g}"[:-1] in result.headline and result.question is None


def voices(rng, people=12):
    person = np.arange(5 * people) // 5
    df = pd.DataFrame(rng.normal(size=(people, 4))[person] + rng.normal(0, 0.8, (len(person), 4))).add_prefix(
        "m"
    )
    return df.assign(
        take=[f"s{each}-{at % 5}" for at, each in enumerate(person)],
        y=person % 2,
        m0=df.m0 + 2 * (person % 2),
    )


def test_too_few_people_to_be_sure_is_a_question_with_an_interval(rng):
    result = audit(voices(rng), target="y")
    finding = only(result, "likely_group")
    assert finding.level == "question" and finding.price.interval.low < 0 < finding.price.interval.high
    assert "95% interval of the loss" in finding.message and "no leak" not in result.verdict
    assert "shuffl" not in report_text(result)


@pytest.mark.parametrize(
    ("name", "column", "answer"),
    [
        ("take", [f"s{n // 4}-{n % 4}" for n in range(400)], "--group take:prefix"),
        ("customer", np.arange(400) % 90, "--group customer"),
        ("date", pd.date_range("2024-01-01", periods=400), "--time date"),
    ],
)
def test_split_asks_about_repeats_that_cost_nothing(tmp_path, capsys, name, column, answer):
    df = independent().drop(columns="side").assign(**{name: column})
    assert split(df, tmp_path) == 2 and f"If so, add {answer}." in capsys.readouterr().err
    assert split(df, tmp_path, "--allow", name) == 0


def test_split_does_not_ask_about_random_keys(rng, tmp_path):
    keys = [rng.bytes(6).hex() for _ in range(400)]
    assert split(independent().drop(columns="side").assign(key=keys), tmp_path) == 0


def test_split_does_not_shuffle_a_recording_unasked(rng, tmp_path, capsys):
    df = pd.DataFrame(rng.normal(size=(450, 4))).rolling(30).mean()[50:].add_prefix("channel")
    df["y"] = rng.permutation(10).repeat(40) % 2
    assert split(df, tmp_path) == 2 and "--allow row_order" in capsys.readouterr().err
    assert split(df, tmp_path, "--allow", "row_order") == 0


def test_a_leak_that_runs_through_a_named_column_is_priced_from_the_score_with_it(rng):
    farm = np.arange(400) // 10
    df = pd.DataFrame({"farm": [f"f{n}" for n in farm], "rain": rng.normal(size=400)})
    df["y"] = rng.normal(0, 5, 40)[farm] + df.rain + rng.normal(size=400)
    had, named = audit(df, target="y").given.value, audit(df, target="y", group="farm")
    assert named.given.value == only(named, "group_overlap").price.score_with.value == had
    assert named.honest.value > 2 * had and "with 'farm' as a feature" in named.given_split


@pytest.mark.parametrize("options", [{"split": "side"}, {"drop": "side"}], ids=["kept", "broken"])
def test_where_naming_a_role_moves_the_score_the_earlier_one_stays_in_view(options):
    had, named = (audit(people(), target="y", group=group, **options) for group in (None, "patient"))
    assert named.with_role_columns.value == had.given.value != named.given.value
    assert f"{had.given.value:.3f}" in report_text(named)


def test_the_simple_rule_reads_no_label_of_a_held_out_patient(rng):
    df = people().drop(columns="side").assign(day=rng.permutation(400))
    assert audit(df, target="y", time="day").simple.value > 0.8, "the same patients come again"
    assert audit(df, target="y", time="day", group="patient").simple.value < 0.7


def test_a_formula_holds_in_the_rare_class_and_counts_its_exceptions(rng):
    df = pd.DataFrame(
        rng.random((4000, 5)) < [0.012, 0.012, 0.008, 0.005, 0.3], columns=list("pqrst")
    ).astype(int)
    df = df.assign(x=rng.normal(size=4000), y=df[list("pqrs")].max(axis=1) | (df.index < 3))
    (finding,) = audit(df, target="y").errors
    assert finding.columns == tuple("pqrs")
    assert f"except in {(df.y != df[list('pqrs')].sum(axis=1)).sum()} of the 4,000 rows" in finding.message


def test_the_commonest_of_many_repeated_rows_is_a_copy_too(rng):
    usual = np.repeat(rng.random((12, 60)) < 0.15, 6, axis=0)
    rows = usual ^ np.vstack(
        [np.eye(60, dtype=bool)[rng.permutation(60)[:6]] * (np.arange(6) > 0)[:, None] for _ in range(12)]
    )
    df = pd.DataFrame(rows.astype(int)).add_prefix("s").assign(y=np.arange(72) // 6).astype({"y": str})
    df = df.assign(y="c" + df.y).loc[df.index.repeat([20, 5, 5, 5, 5, 5] * 12)]
    assert "(100%) repeat a training row" in only(audit(df, target="y"), "copies").message


def test_a_pair_that_is_listed_both_ways_is_a_copy_and_no_measurement_is_a_group(rng):
    df = pd.DataFrame(rng.normal(size=(200, 3)).round(2), columns=list("abc"))
    df = df.assign(
        home=rng.choice(list("klmnop"), 200), away=rng.choice(list("qrstuv"), 200), y=rng.random(200) < 0.5
    )
    result = audit(pd.concat([df, df.assign(home=df.away, away=df.home)]), target="y")
    assert [each.kind for each in result.findings if each.severity != "note"] == ["copies"]


@pytest.mark.parametrize("source", ["others", "training rows"])
def test_a_mean_of_the_target_is_found_without_its_key(rng, source):
    df = independent(rows=600).assign(y=rng.random(600) < 0.3)
    shop = rng.integers(20, size=600)
    shops, past = df.y.groupby(shop), df.y.where(df.side == "train").astype(float).groupby(shop)
    others = (shops.transform("sum") - df.y) / (shops.transform("size") - 1)
    result = audit(
        df.assign(rate=others if source == "others" else past.transform("mean")), target="y", split="side"
    )
    assert [each.columns for each in result.errors] == [("rate",)] * (source == "others")
    assert not any(each.kind == "likely_group" for each in result.findings)


def test_a_lag_is_no_mean_of_the_target_though_it_has_the_same_mean(rng):
    y = pd.Series(rng.gamma(3, 2, 401))
    y[400] = y[0] + 1e-3
    df = pd.DataFrame({"day": range(401), "lag": y.shift(), "y": y}).dropna()
    assert not audit(
        df.assign(side=np.where(df.day > 320, "test", "train")), target="y", time="day", split="side"
    ).errors


def test_columns_that_stand_in_for_each_other_share_one_question_and_each_has_a_price(rng):
    df, skill = independent(task="numeric").drop(columns="side"), rng.normal(50, 10, 400)
    df = df.assign(
        mock=skill + rng.normal(0, 4, 400),
        essay=skill + rng.normal(0, 2, 400),
        y=skill + rng.normal(0, 3, 400),
    )
    result = audit(df, target="y")
    (finding,) = result.findings
    assert (finding.level, set(finding.columns)) == ("question", {"mock", "essay"})
    alone = audit(df, target="y", drop="essay").given.value
    assert f"{alone:.2f} without 'essay' alone" in finding.message
    link = '<a data-explore="columns" hidden>Switch these columns off and watch the score</a>'
    command = "splitlab explore marks.csv --target y scene=columns"
    assert link in report_body(result) and command not in report_body(result, name="marks.csv")
    assert command in report_html(result, name="marks.csv")


def test_long_names_stay_whole_and_what_was_not_found_is_folded_away():
    name = "_".join(["probability_from_last_years_model"] * 3)
    df = independent()
    result = audit(df.assign(**{name: df.y == "yes"}), target="y", split="side")
    assert name in report_text(result) and "Not run" not in report_text(result)
    assert "Not run" in report_text(result, details=True)
    assert "Not run" not in report_body(result).partition("<details")[0]


def test_rows_of_a_group_that_may_mix_are_not_asked_about_again_as_a_sequence(rng):
    patient = np.arange(400) // 10
    df = pd.DataFrame(rng.normal(size=(40, 3))[patient] + rng.normal(0, 0.2, (400, 3))).add_prefix("x")
    df = df.assign(patient=[f"P{n}" for n in patient], y=rng.integers(2, size=40)[patient])
    assert not before_splitting(audit(df, target="y", allow=["patient"]).findings)
