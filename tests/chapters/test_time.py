import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulations.dependence.regimes import make_labels, score_series
from splitlab_course.chapters.time.pictures import DRAWN
from splitlab_course.chapters.time.scenario import Time
from tests.chapters.contract import corners
from tests.chapters.snippets import arrays, run_snippet


@settings(max_examples=25)
@given(st.integers(1, 12), st.floats(0, 1), st.integers(0, 1))
def test_each_email_is_drawn_with_its_label_on_its_own_side_of_the_rule(regimes, change, data_seed):
    tables = Time.frame_at({"regimes": regimes, "change": change, "data_seed": data_seed}).tables
    emails, spam = tables["emails"], make_labels(regimes, change, data_seed)[0, DRAWN]
    np.testing.assert_array_equal(emails["shape"] == "triangle", spam)
    x0, y0, x1, y1 = (tables["rules"][end][DRAWN * regimes // 1200] for end in ("x0", "y0", "x1", "y1"))
    side = (x1 - x0) * (emails["y"] - y0) - (y1 - y0) * (emails["x"] - x0)
    clear = abs(side) > 1200 / regimes * 0.03  # further from the line than the rounding of its place
    np.testing.assert_array_equal((side > 0)[clear], spam[clear])


@pytest.mark.parametrize("knobs", corners(Time, "main"), ids=str)
def test_the_followed_email_is_judged_by_its_voters_and_only_late_ones_are_red(knobs):
    frame = Time.frame_at(knobs)
    drawn = frame.tables["voters"]
    *votes, truth = drawn["shape"] == "triangle"
    assert ("gets it right" in frame.verdict) == ((sum(votes) >= 3) == truth)
    late = drawn["x"][:-1] >= knobs["cut"]
    assert [tone == "leak" for tone in drawn["outline"][:-1]] == list(late)
    assert frame.values()["late_voters"] == late.sum()
    assert knobs["split"] == "shuffled" or not late.any()
    assert ("never changes" in frame.verdict) == (knobs["regimes"] == 1 or knobs["change"] == 0)


@pytest.mark.parametrize(("cut", "share"), [(900, "33%"), (1000, "none"), (1100, "all")])
def test_verdict_counts_test_rows_from_a_known_regime(cut, share):
    assert f"{share} of the test emails" in Time.frame_at({"cut": cut, "split": "time"}).verdict


@pytest.mark.parametrize("done", [1, 7, 20])
def test_played_inboxes_are_averaged_and_the_gap_adds_up_as_printed(done):
    frame = Time.frame_at({"scene": "many", "inboxes_done": done})
    scores = score_series(6, 1.0, 900, seed=0, data_seed=Time.defaults["data_seed"])
    assert frame.values()["chronological"] == pytest.approx(scores.chronological[:done].mean())
    first, second = (float(frame.readouts[name].text[:-1]) for name in ("shuffled", "chronological"))
    assert f"{abs(first - second):.1f} points {'higher' if first > second else 'lower'}" in frame.verdict


def test_a_gap_within_the_noise_says_so():
    assert "luck alone" in Time.frame_at({"scene": "many", "change": 0.001}).verdict
    assert "luck alone" not in Time.frame_at({"scene": "many"}).verdict


@pytest.mark.parametrize("knobs", corners(Time, "use"), ids=str)
def test_the_score_in_use_is_that_of_the_chosen_future(knobs):
    frame = Time.frame_at(knobs)
    values = frame.values()
    assert values["in_use"] == values[f"if_it_{knobs['future']}"]
    assert (values["if_it_holds"] == values["if_it_changes"]) == (knobs["change"] == 0)
    for name, said in zip(("shuffled", "chronological"), frame.verdict.split(", and "), strict=True):
        assert ("too high" in said) == (round(values[name], 3) > round(values["in_use"], 3))


def test_retraining_once_on_everything_is_the_split_by_time():
    values = Time.frame_at({"scene": "retrain", "every": 600}).values()
    by_time = Time.frame_at({"cut": 600}).values()["chronological"]
    assert values["retrained"] == values["never"] == pytest.approx(by_time)


@pytest.mark.parametrize("horizon", range(1, 8))
def test_red_marks_the_training_answers_that_are_read_after_today(horizon):
    for gap in range(8):
        frame = Time.frame_at({"scene": "forecast", "horizon": horizon, "gap": gap})
        rows, values = frame.tables["rows"], frame.values()
        read = rows["day"] + horizon
        leaks = (rows["set"] == "train") & (read > 120)
        np.testing.assert_array_equal(rows["answer_tone"] == "leak", leaks)
        np.testing.assert_array_equal(frame.tables["leaked"]["x"], read[leaks])
        assert values["unread"] == leaks.sum()
        assert ("just as in use" in frame.verdict) == (gap == horizon - 1)


def test_the_snippet_tests_each_later_day_once_and_keeps_its_gap():
    given = arrays()
    folds, times = run_snippet("time", given)["folds"], given["times"]
    tested = np.concatenate([test for _, test in folds])
    assert sorted(tested) == list(np.flatnonzero(times >= times[tested].min()))
    assert all(times[test].min() - times[train].max() > 7 for train, test in folds)
    with pytest.raises(AssertionError, match="day numbers"):
        run_snippet("time", given | {"times": times.astype("datetime64[D]")})


def test_the_take_home_example_scores_higher_when_it_is_shuffled():
    shuffled, by_time = map(float, re.findall(r": (0\.\d+)", run_snippet("time")["printed"]))
    assert shuffled > by_time
