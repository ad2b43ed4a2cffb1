import re

import numpy as np
import pandas as pd
import pytest

from splitlab.auditing import audit
from tests.auditing.tables import field, independent, kinds, only, people, series, sides

pytestmark = pytest.mark.usefixtures("few_trees")

EVERY_FOURTH = sides(np.arange(400) % 4 == 1)


def test_shared_groups_are_priced_down_to_chance():
    result = audit(people().assign(side=EVERY_FOURTH), target="y", group="patient", split="side")
    assert kinds(result, "error") == ["group_overlap"]
    assert result.given.low > 0.7 and result.honest.low < 0.5 < result.honest.high


def test_a_group_shared_by_validation_and_test_alone_is_found():
    df = people()
    df.loc[(df.side == "test") & (df.index % 2 == 0), "side"] = "validation"
    finding = only(audit(df, target="y", group="patient", split="side"), "group_overlap")
    assert "Only validation and test" in finding.message


def test_an_unnamed_group_is_a_priced_question_whatever_it_is_called():
    df = people(task="numeric").assign(side=EVERY_FOURTH)
    for name in ("patient", "k"):
        result = audit(df.rename(columns={"patient": name}), target="y", split="side")
        finding = only(result, "likely_group")
        assert (finding.severity, finding.columns) == ("warning", (name,))
        assert finding.price.score_without.value > 1.3 * finding.price.score_with.value


def test_training_on_the_future_is_an_error_if_named_and_a_question_if_not():
    df = series().assign(side=EVERY_FOURTH).drop(columns=["id", "yesterday"])
    named = audit(df, target="y", time="date", split="side")
    assert kinds(named, "error") == ["future"] and named.honest.low > named.given.high
    unnamed = audit(df, target="y", split="side")
    assert not unnamed.errors and only(unnamed, "likely_time").severity == "warning"


def test_a_cut_inside_one_timestamp_is_reported():
    df = pd.DataFrame(
        {"day": [1, 1, 1, 2, 2, 2, 2, 3, 3], "y": np.sqrt(range(9)), "side": sides(np.arange(9) > 4)}
    )
    finding = only(audit(df, target="y", time="day", split="side"), "future")
    assert "2 in 'day' is on both sides: 2 training rows and 2 held-out rows" in finding.message


def test_group_and_time_must_both_hold():
    df = people().assign(day=np.arange(400) % 10)
    roles = {"target": "y", "group": "patient", "time": "day", "split": "side"}
    assert kinds(audit(df, **roles), "error") == ["future"]
    assert kinds(audit(df.assign(side=sides(df.day > 7)), **roles), "error") == ["group_overlap"]


def test_neighbours_leak_only_where_the_target_follows_the_map():
    df = field().assign(side=EVERY_FOURTH)
    roles = {"target": "y", "lat": "lat", "lon": "lon", "split": "side"}
    assert kinds(audit(df, **roles), "error") == ["spatial"]
    assert only(audit(df, target="y", split="side"), "spatial").severity == "warning"
    unrelated = df.assign(y=np.random.default_rng(1).permutation(df.y))
    assert only(audit(unrelated, **roles), "spatial").severity == "note"


def test_copies_are_priced_on_the_same_test_rows():
    df = independent(task="numeric")
    result = audit(pd.concat([df, df[df.side == "test"].assign(side="train")]), target="y", split="side")
    assert kinds(result, "error") == ["copies"]
    assert result.honest.value == audit(df, target="y", split="side").given.value > result.given.high


def test_drift_that_no_role_explains_is_a_warning():
    df = independent()
    finding = only(audit(df.assign(side=sides(df.a > 0.7)), target="y", split="side"), "drift")
    assert (finding.severity, finding.columns) == ("warning", ("a",))


def test_a_class_of_one_row_is_reported_with_its_side():
    finding = only(
        audit(pd.DataFrame({"x": range(7), "y": [0, 0, 0, 1, 1, 1, 2]}), target="y"), "missing_class"
    )
    assert "Class '2' has 1 row, in train, and none in test" in finding.message


def test_a_class_in_one_group_cannot_be_covered():
    df = pd.DataFrame({"g": [0, 0, 1, 1, 2, 2], "y": [0, 0, 0, 0, 1, 1]})
    assert "no grouped split can cover it" in only(audit(df, target="y", group="g"), "missing_class").message


def test_a_grouped_split_with_every_class_on_both_sides_has_no_finding():
    df = pd.DataFrame({"g": list("abbccd"), "y": [1, 1, 0, 0, 2, 2]})
    assert not audit(
        df.assign(side=sides(df.g.isin(["b", "d"]))), target="y", group="g", split="side"
    ).findings


def test_a_count_of_years_is_no_group():
    rng = np.random.default_rng(0)
    years = rng.poisson(2, 600) + 1
    df = independent(rows=600).assign(
        years_at_company=years, y=np.isin(years, [2, 4]) ^ (rng.random(600) < 0.2)
    )
    assert "likely_group" not in [each.kind for each in audit(df, target="y", split="side").findings]


def test_the_prefix_of_a_code_is_asked_about_once_and_can_be_named():
    df = people().assign(code=lambda df: df.patient.astype(str) + "_" + (df.index % 10).astype(str))
    df = df.drop(columns=["patient", "side"])
    (finding,) = audit(df, target="y").findings
    assert finding.severity == "warning" and "'code:prefix'" in finding.advice
    honest = audit(df, target="y", group="code:prefix").honest
    assert honest.low < 0.5 < honest.high


@pytest.mark.parametrize("counter", ["day", "Time"])
def test_a_panel_is_known_by_its_counter_of_visits(counter):
    rng, chick, day = np.random.default_rng(0), *np.divmod(np.arange(400), 20)
    df = pd.DataFrame(
        {"chick": chick, counter: day, "y": day * rng.normal(10, 4, 20)[chick] + rng.normal(size=400)}
    )
    assert only(audit(df, target="y"), "likely_group").columns == ("chick",)


def test_a_handful_of_copies_that_lift_nothing_is_a_note():
    df = independent()
    again = df[df.side == "train"].head(3).assign(side="test")
    assert only(audit(pd.concat([df, again]), target="y", split="side"), "copies").severity == "note"


def test_two_group_columns_are_both_kept_whole():
    df = people().drop(columns="side").assign(ward=lambda df: df.patient // 4)
    result = audit(df, target="y", group=["patient", "ward"])
    assert [each.columns for each in result.errors] == [("patient",), ("ward",)]
    assert result.honest.low < 0.5 < result.honest.high


def test_a_gap_must_be_left_by_the_split_and_by_the_lags():
    df, roles = series().drop(columns="id"), {"target": "y", "time": "date", "split": "side", "gap": 7}
    result = audit(df, **roles)
    assert only(result, "future").message.startswith("7 training rows")
    assert only(result, "target_leak").columns == ("yesterday",)
    assert not audit(df.drop(index=range(293, 300)), **roles).errors


def test_a_test_file_with_no_target_gets_the_checks_that_need_none():
    train = independent().drop(columns="side")
    test = pd.concat([train[:30], independent(seed=1, rows=70)])[train.columns.drop("y")]
    result = audit(train, target="y", test=test)
    assert kinds(result, "error") == ["copies"] and result.errors[0].message.startswith("30 held-out rows")
    assert not result.test_scored and "no target" in result.verdict


def test_a_group_shared_with_a_test_file_with_no_target_is_priced_within_training():
    df = people().drop(columns="side")
    shared, apart = df.index % 5 == 0, df.patient % 5 == 0
    result = audit(df[~shared], target="y", test=df[shared].drop(columns="y"))
    finding = only(result, "likely_group")
    assert finding.severity == "warning" and finding.price.score_without.high < finding.price.score_with.value
    assert "likely_group" not in kinds(
        audit(df[~apart], target="y", test=df[apart].drop(columns="y")), "warning"
    )


def test_a_catalogue_sorted_by_model_is_no_recording():
    rng, model = np.random.default_rng(0), np.arange(400) // 20
    df = pd.DataFrame(rng.integers(2, 9, (20, 3))[model], columns=["doors", "seats", "cylinders"])
    df = df.assign(miles=rng.normal(size=400), y=rng.normal(0, 5, 20)[model] + rng.normal(size=400))
    assert "row_order" not in kinds(audit(df, target="y"), "warning")


def test_an_unnamed_group_is_priced_as_it_would_be_once_named():
    df = people().sort_values("y", kind="stable")
    df["patient"] = pd.factorize(df.patient)[0]
    finding = only(audit(df, target="y"), "likely_group")
    assert finding.severity == "warning"
    assert finding.price.score_without.value == audit(df, target="y", group="patient").honest.value


def test_a_short_distance_is_given_in_metres():
    df = field().assign(lat=lambda df: df.lat / 5000, lon=lambda df: df.lon / 5000, side=EVERY_FOURTH)
    result = audit(df, target="y", lat="lat", lon="lon", split="side")
    assert re.search(r"a training place is [1-9]\d m\.", only(result, "spatial").message)


def test_a_price_from_another_sample_says_so(monkeypatch):
    df = people(rows=1000)
    assert "sample" not in only(audit(df, target="y"), "likely_group").message
    monkeypatch.setattr("splitlab.auditing.models.model.ENOUGH_ROWS", 200)
    monkeypatch.setattr("splitlab.auditing.models.model.ENOUGH_UNITS", 100)
    assert "on a sample drawn for this comparison" in only(audit(df, target="y"), "likely_group").message
