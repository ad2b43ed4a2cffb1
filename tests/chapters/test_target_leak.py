import numpy as np
import pandas as pd
import pytest

from splitlab.course.lesson import lesson_of
from splitlab_course.chapters.target_leak.pictures import SHEET_ROWS
from splitlab_course.chapters.target_leak.scenario import TargetLeak
from tests.chapters.contract import corners
from tests.chapters.snippets import EXAMPLE, INDEXES, arrays, in_pandas, run_snippet

POSITIONS = [knobs for scene in TargetLeak.scene_names() for knobs in corners(TargetLeak, scene)]


@pytest.mark.parametrize("knobs", POSITIONS, ids=str)
def test_verdict_follows_the_numbers(knobs):
    frame = TargetLeak.frame_at(knobs)
    values = frame.values()
    reported, in_use = (float(frame.readouts[name].text[:-1]) for name in ("reported", "in_use"))
    assert f" {abs(reported - in_use):.1f} percentage points" in frame.verdict
    assert ("by chance alone" in frame.verdict) == (values["leaking_columns"] == 0)
    if values["leaking_columns"]:
        assert ("lower" in frame.verdict) == (values["reported"] >= values["in_use"])


@pytest.mark.parametrize(("day", "late"), [(0, 3), (3, 3), (4, 2), (9, 1), (17, 1), (18, 0)])
def test_columns_leak_until_the_day_they_are_known(day, late):
    frame = TargetLeak.frame_at({"day": day})
    assert frame.values()["leaking_columns"] == late == list(frame.tables["known"]["tone"]).count("leak")
    assert ("nothing left to predict" in frame.verdict) == (day >= 14)
    assert day > 0 or frame.values()["in_use"] == pytest.approx(frame.values()["baseline"], abs=0.01)


def test_the_report_cannot_see_skew_and_matching_timers_leave_minutes_on_top():
    even, skewed = (TargetLeak.frame_at({"scene": "skew", "live_factor": factor}) for factor in (1, 3))
    assert even.values()["reported"] == skewed.values()["reported"]
    assert even.tables["importance"]["x1"] == skewed.tables["importance"]["x1"]
    minutes, *others = even.tables["importance"]["x1"]
    assert minutes > 2 * max(others)


def test_the_drawn_orders_lose_their_late_columns_and_with_them_the_right_answers():
    early, late = (TargetLeak.frame_at({"day": day}).tables for day in (0, 18))
    saved, live = (early[f"{name}_cells"]["text"].reshape(-1, SHEET_ROWS) for name in ("saved", "live"))
    assert (live[2:5] == "0").all() and (live[[0, 1, 5]] == saved[[0, 1, 5]]).all()
    assert list(early["live_answers"]["text"]) == ["no ✓" if each == "no" else "no ✗" for each in saved[5]]
    assert list(late["live_answers"]["text"]) == list(late["saved_answers"]["text"])


def test_a_repaired_model_answers_alike_on_the_table_and_in_use():
    for day in (0, 4, 9):
        tables = TargetLeak.frame_at({"day": day, "columns": "known"}).tables
        assert list(tables["live_answers"]["text"]) == list(tables["saved_answers"]["text"])


def test_the_moving_line_never_reaches_a_label():
    tables = TargetLeak.frame_at({"day": 20}).tables
    assert tables["moment"]["x"] < tables["known"]["x1"]
    assert (
        tables["outcome"]["y1"] < tables["moment"]["y1"] and tables["outcome"]["y0"] < tables["moment"]["y0"]
    )


def test_the_snippet_ranks_the_leak_in_its_example_first():
    assert run_snippet("target-leak")["printed"].startswith("refund_paid")


def test_the_snippets_rate_counts_only_answers_that_were_in():
    given = arrays()
    y, groups, times = given["y"], given["groups"], given["times"]
    known = (groups[:, None] == groups) & (times + 14 < times[:, None])
    expected = [y[each].mean() if each.any() else 0.5 for each in known]
    names = run_snippet("target-leak", in_pandas(given, INDEXES["shuffled"]))
    assert list(names["table"]["rate_so_far"]) == pytest.approx(expected)
    assert times[names["past"]].max() + 14 < times[names["later"]].min()

    dated = given | {"times": np.datetime64("2024-01-01", "ns") + pd.to_timedelta(times, "D")}
    exec(
        EXAMPLE.sub("", lesson_of("target-leak").code).replace("wait = 14", "wait = pd.Timedelta(days=14)"),
        dated,
    )
    assert list(dated["table"]["rate_so_far"]) == pytest.approx(expected)
