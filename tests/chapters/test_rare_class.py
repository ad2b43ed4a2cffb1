import numpy as np
import pytest
from sklearn.metrics import average_precision_score, f1_score, precision_score, recall_score

from simulations.uncertainty.thresholds import THRESHOLDS, risk_scores
from splitlab_course.chapters.rare_class.scenario import RareClass
from tests.chapters.contract import corners
from tests.chapters.snippets import arrays, run_snippet


@pytest.mark.parametrize("knobs", [{}, *corners(RareClass, "main")], ids=str)
def test_the_picture_and_the_words_follow_the_numbers(knobs):
    frame, knobs = RareClass.frame_at(knobs), RareClass.settle(knobs)
    values, tables = frame.values(), frame.tables
    assert ("holds no fraud" in frame.verdict) == (values["empty_share"] > 0)
    assert values["stratified_gets"].startswith("0") == (values["stratified_empty_share"] > 0)
    assert "too few" in frame.verdict or not values["stratified_empty_share"]
    assert (" or " in values["stratified_gets"]) == (len(tables["stratified"]["id"]) == 2)
    assert (values["random_rate_sd"] is None) == (knobs["splits"] == 1)
    train_top, landed = tables["set_names"]["y"][1], {}
    for method in ("random", "stratified"):
        marks = tables[f"{method}_positives"]
        assert len(set(zip(marks["x"], marks["y"], strict=True))) / knobs["rows"] == values["actual_rate"]
        landed[method] = np.sum(marks["y"] < train_top)
    assert landed["random"] == values["this_positives"]
    assert abs(landed["stratified"] - values["fair_share"]) <= 0.5


def test_a_rate_that_whole_rows_cannot_give_is_shown_as_it_is():
    rate = RareClass.frame_at({"rows": 40, "positive_rate": 0.005}).readouts["actual_rate"]
    assert (rate.text, rate.label) == ("2.5%", "Fraud in the table: 1 of 40 (rounded to whole rows)")
    assert RareClass.frame_at({}).readouts["actual_rate"].label == "Fraud in the table: 10 of 200"


@pytest.mark.parametrize("knobs", [{"scene": "recall"}, *corners(RareClass, "recall")], ids=str)
def test_recall_can_be_counted_and_is_undefined_without_positives(knobs):
    frame = RareClass.frame_at(knobs)
    notes, recall = frame.tables["outcomes"]["note"], frame.values()["this_recall"]
    assert recall == (np.mean(notes == "Caught") if len(notes) else None)
    assert ("undefined" in frame.verdict) == (recall is None)


@pytest.mark.parametrize("scored_on", ["validation", "test"])
@pytest.mark.parametrize("threshold", [0, 0.35, 0.5, 0.63, 1])
def test_the_matrix_counts_the_dots_in_its_own_corner_of_the_picture(threshold, scored_on):
    frame = RareClass.frame_at({"scene": "threshold", "threshold": threshold, "scored_on": scored_on})
    dots, matrix, point = (frame.tables[name] for name in ("scored_rows", "matrix", "roc_point"))
    fraud, flagged = dots["y"] > 0, dots["x"] > threshold
    assert len(set(zip(dots["x"], dots["y"], strict=True))) == frame.values()["set_rows"]
    assert list(dots["tone"] == scored_on) == list(flagged)
    for right, upper, count in zip(matrix["x"] > 0, matrix["y"] > 0, matrix["count"], strict=True):
        assert int(count) == np.sum((flagged == right) & (fraud == upper))
    assert (point["x"], point["y"]) == (flagged[~fraud].mean(), flagged[fraud].mean())
    assert frame.values()["f1"] == pytest.approx(f1_score(fraud, flagged))


def test_nothing_of_the_test_set_shows_while_the_threshold_can_be_moved(monkeypatch):
    def frames():
        return [
            RareClass.frame_at({"scene": "threshold", "scored_on": each}) for each in ("validation", "test")
        ]

    choosing, testing = frames()
    assert (choosing.controls["threshold"].most, testing.controls["threshold"].most) == (None, 0)
    validation, test = risk_scores(RareClass.defaults["seed"])
    monkeypatch.setattr(
        "splitlab_course.chapters.rare_class.threshold.risk_scores", lambda _: (validation, 1 - test)
    )
    same, other = frames()
    assert same.to_plain() == choosing.to_plain() and other.values()["f1"] != testing.values()["f1"]


def test_the_verdict_says_when_no_threshold_is_better():
    frames = [RareClass.frame_at({"scene": "threshold", "threshold": each}) for each in THRESHOLDS]
    best = max(frames, key=lambda frame: frame.values()["f1"]).readouts["f1"].text
    for frame in frames:
        assert frame.verdict.startswith("No other") == (frame.readouts["f1"].text == best)


@pytest.mark.parametrize("seed", range(5))
def test_the_queue_scores_as_scikit_learn_does(seed):
    whole, part = (RareClass.frame_at({"scene": "queue", "seed": seed, "checked": each}) for each in (20, 7))
    fraud, flagged = whole.tables["payments"]["note"] == "Fraud", np.arange(20) < 7
    assert whole.values()["average_precision"] == pytest.approx(
        average_precision_score(fraud, -np.arange(20))
    )
    assert part.values()["queue_precision"] == pytest.approx(precision_score(fraud, flagged))
    assert part.values()["queue_recall"] == recall_score(fraud, flagged)


def test_the_snippet_counts_the_positives_and_stops_when_there_are_none():
    given = arrays()
    assert run_snippet("rare-class", given)["positives"] == pytest.approx(given["y"].sum() / 4, abs=0.5)
    for labels in (np.where(given["y"], "fraud", "ok"), given["y"] + 1):
        found = run_snippet("rare-class", given | {"y": labels})["positives"]
        assert found == pytest.approx(given["y"].sum() / 4, abs=0.5)
    with pytest.raises(AssertionError, match="too few positives"):
        run_snippet("rare-class", given | {"y": np.zeros(300, dtype=int)})
