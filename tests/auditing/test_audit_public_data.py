"""Known leaks in public data, against scores from a 30-tree random forest in plain scikit-learn."""

import numpy as np
import pytest

from splitlab.auditing import audit
from tests.auditing.tables import kinds, only, shared, sides

pytestmark = pytest.mark.slow
PARKINSONS = {"target": "total_UPDRS", "drop": ["motor_UPDRS"]}
BIKE = {"target": "cnt", "time": "dteday", "drop": ["instant", "casual", "registered"]}


def scores(given, honest, baseline, **tolerance):
    return pytest.approx({"given": given, "honest": honest, "baseline": baseline}, **tolerance)


def test_parkinsons_by_row_leaks_patients():
    result = audit(shared("parkinsons_updrs.data"), group="subject#", **PARKINSONS)
    assert kinds(result, "error") == ["group_overlap"]
    assert result.scores == scores(2.18, 10.36, 8.85, rel=0.25)
    assert "not clearly better than a dummy" in result.verdict


@pytest.mark.parametrize("group", ["subject#", None])
def test_parkinsons_by_patient_is_clean(group):
    df = shared("parkinsons_updrs.data")
    result = audit(df.assign(side=sides(df["subject#"] % 5 == 0)), group=group, split="side", **PARKINSONS)
    assert kinds(result, "error") == kinds(result, "warning") == []
    assert result.honest.high - result.honest.low > 5, "eight patients are eight observations"


def test_bike_shuffled_trains_on_the_future():
    result = audit(shared("bike_day.csv"), **BIKE)
    assert kinds(result, "error") == ["future"]
    assert result.scores == scores(466, 1076, 2003, rel=0.12)
    control = float(only(result, "future").message.split()[-1].rstrip("."))
    assert control == pytest.approx(545, rel=0.12)


def test_bike_in_time_order_only_drifts():
    df = shared("bike_day.csv")
    result = audit(df.assign(side=sides(df.index >= 585)), split="side", **BIKE)
    assert [(finding.kind, finding.severity) for finding in result.findings] == [("drift", "note")]


def test_bike_parts_add_up_to_the_target():
    result = audit(shared("bike_day.csv"), target="cnt", drop=["instant", "dteday"])
    assert [finding.columns for finding in result.errors] == [("casual", "registered")]
    assert result.scores == scores(133, 466, 1585, rel=0.25)
    assert result.question == only(result, "likely_time"), "the year only tells the time"


def test_bank_duration_is_a_question_with_a_price():
    result = audit(shared("bank.csv"), target="y")
    (finding,) = result.findings
    assert (finding.severity, finding.columns) == ("warning", ("duration",))
    assert finding.price.score_with.value == pytest.approx(0.896, abs=0.02)
    assert finding.price.score_without.value == pytest.approx(0.719, abs=0.03)


def test_wine_copies_are_found_and_priced():
    result = audit(shared("winequality-white.csv"), target="quality")
    assert kinds(result, "error") == ["copies"]
    assert result.scores == scores(0.675, 0.540, 0.449, abs=0.025)


def test_wine_with_exact_copies_kept_together_is_no_error():
    df = shared("winequality-white.csv")
    held_out = np.random.default_rng(0).random(len(df))[df.groupby(list(df)).ngroup()] < 0.2
    assert not audit(df.assign(side=sides(held_out)), target="quality", split="side").errors


def test_penguins_strong_features_are_no_leak():
    result = audit(shared("penguins.csv"), target="species")
    assert kinds(result, "error") == kinds(result, "warning") == []
    assert result.scores == scores(0.967, 0.975, 0.442, abs=0.03)


def test_tickets_are_clean_until_the_extra_features_are_joined():
    train, valid, extra = (shared(f"tickets/{name}.csv") for name in ("train", "valid", "extra_features"))
    roles = {"target": "escalated_72h", "time": "created_at"}
    clean = audit(train, test=valid, **roles)
    assert kinds(clean, "error") == kinds(clean, "warning") == []
    leaky = audit(train.merge(extra), test=valid.merge(extra), **roles)
    flagged = [(each.severity, each.columns) for each in leaky.findings if each.severity != "note"]
    assert flagged == [("warning", ("priority_now",)), ("error", ("customer_escalation_rate",))]
