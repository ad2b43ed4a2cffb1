"""The public data's results again, on tables that every clone has, against plain scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit, cross_val_score

from splitlab.auditing import audit
from tests.auditing.tables import kinds, only, people, sides

SHUFFLED = KFold(5, shuffle=True, random_state=0)


def forest(df, columns, cv=SHUFFLED, scoring="neg_mean_absolute_error", groups=None):
    kind = RandomForestRegressor if scoring.startswith("neg") else RandomForestClassifier
    model = kind(15, random_state=0)
    return abs(cross_val_score(model, df[list(columns)], df.y, cv=cv, scoring=scoring, groups=groups).mean())


def rentals(days=600):
    """Two kinds of customer who follow the weather, in a business that rises and falls by steps."""
    rng, day = np.random.default_rng(0), np.arange(days)
    warmth = -np.cos(day / 58) + rng.normal(0, 0.15, days)
    df = pd.DataFrame({"date": pd.date_range("2021-01-01", periods=days), "warmth": warmth})
    df = df.assign(rain=rng.random(days), month=df.date.dt.month, season=day // 200)
    demand = (2 + warmth - df.rain) * np.array([1, 3, 1.5])[day // 200]
    df = df.assign(visitors=rng.poisson(30 * demand.clip(0.1)), members=rng.poisson(100 * demand.clip(0.1)))
    return df.assign(y=df.visitors + df.members)


WEATHER = ["warmth", "rain", "month", "season"]


def test_patients_split_by_row_fall_to_a_dummy():
    df = people(task="numeric").drop(columns="side")
    result = audit(df, target="y", group="patient")
    assert kinds(result, "error") == ["group_overlap"]
    assert result.given.value == audit(df, target="y").given.value, "the patient's number carries the leak"
    without_it = audit(df, target="y", group="patient", drop="patient").given.value
    assert without_it == pytest.approx(forest(df, "abcde"), rel=0.2)
    assert result.honest.value == pytest.approx(forest(df, "abcde", GroupKFold(), groups=df.patient), rel=0.2)
    assert "not clearly better than a dummy" in result.verdict


@pytest.mark.parametrize("group", ["patient", None])
def test_a_split_by_patient_is_clean_and_counts_patients(group):
    df = people(task="numeric")
    result = audit(df, target="y", group=group, split="side")
    assert kinds(result, "error") == kinds(result, "warning") == []
    errors = (df.y - df.y[df.side == "train"].median())[df.side == "test"].abs()
    assert result.baseline.high - result.baseline.low > 2 * (4 * errors.sem()), "ten patients, not 100 rows"


def test_shuffled_days_train_on_the_future():
    df = rentals()
    result = audit(df, target="y", time="date", drop=["visitors", "members"])
    assert kinds(result, "error") == ["future"]
    assert result.given.value == pytest.approx(forest(df, WEATHER), rel=0.25)
    assert result.honest.value == pytest.approx(forest(df, WEATHER, TimeSeriesSplit()), rel=0.25)
    control = float(only(result, "future").message.split()[-1].rstrip("."))
    assert result.given.value < control < result.honest.low


def test_days_in_order_only_drift():
    df = rentals().assign(side=sides(np.arange(600) >= 480))
    result = audit(df, target="y", time="date", split="side", drop=["visitors", "members"])
    assert [(finding.kind, finding.severity) for finding in result.findings] == [("drift", "note")]


def test_parts_that_add_up_to_the_target():
    df = rentals().drop(columns="date")
    result = audit(df, target="y")
    assert [finding.columns for finding in result.errors] == [("members", "visitors")]
    assert result.honest.value == pytest.approx(forest(df, WEATHER), rel=0.25)


def test_the_length_of_a_call_is_a_question_with_a_price():
    rng = np.random.default_rng(0)
    df = pd.DataFrame(rng.normal(size=(1000, 8)), columns=list("abcdefgh"))
    df["y"] = df.a / 2 + df.b / 2 + rng.logistic(size=1000) > 1.5
    df["seconds"] = rng.lognormal(5 + 1.4 * df.y, 0.7).round()
    (finding,) = audit(df, target="y").findings
    assert (finding.severity, finding.columns) == ("warning", ("seconds",))
    with_it, without = (
        forest(df, names, scoring="roc_auc") for names in ([*"abcdefgh", "seconds"], "abcdefgh")
    )
    assert finding.price.score_with.value == pytest.approx(with_it, abs=0.04)
    assert finding.price.score_without.value == pytest.approx(without, abs=0.06)


def test_repeated_samples_are_priced_and_are_no_error_when_kept_together():
    rng = np.random.default_rng(0)
    df = pd.DataFrame(rng.normal(size=(600, 8)).round(2), columns=list("abcdefgh"))
    df["y"] = np.array(["poor", "fair", "good"])[np.digitize(df.a + rng.normal(size=600), [-0.7, 0.7])]
    df = df.iloc[rng.permutation([*range(600), *range(300)])]
    result = audit(df, target="y")
    assert kinds(result, "error") == ["copies"]
    assert result.given.value == pytest.approx(forest(df, "abcdefgh", scoring="accuracy"), abs=0.05)
    apart = forest(df, "abcdefgh", GroupKFold(), "accuracy", df.index)
    assert result.honest.value == pytest.approx(apart, abs=0.06)
    assert not audit(df.assign(side=sides(df.index % 5 == 0)), target="y", split="side").errors


def test_strong_features_of_real_wines_are_no_leak():
    df = load_wine(as_frame=True).frame.rename(columns={"target": "y"})
    result = audit(df, target="y")
    assert kinds(result, "error") == []
    assert result.given.value == pytest.approx(forest(df, df.columns[:-1], scoring="accuracy"), abs=0.04)


def test_tickets_are_clean_until_late_columns_are_joined():
    rng = np.random.default_rng(0)
    df = pd.DataFrame(rng.normal(size=(1500, 6)), columns=list("abcdef"))
    df = df.assign(customer_id=rng.integers(150, size=1500), day=np.arange(1500) // 5)
    df = df.assign(
        y=df[list("abcd")].sum(axis=1) / 2 + rng.logistic(size=1500) > 1, side=sides(df.day >= 240)
    )
    roles = {"target": "y", "time": "day", "split": "side"}
    clean = audit(df, **roles)
    assert kinds(clean, "error") == kinds(clean, "warning") == []
    late = {"rate": df.groupby("customer_id").y.transform("mean"), "now": df.y ^ (rng.random(1500) < 0.06)}
    leaky = audit(df.assign(**late), **roles)
    flagged = [(each.severity, each.columns) for each in leaky.findings if each.severity != "note"]
    assert flagged == [("warning", ("now",)), ("error", ("rate",))]
