import numpy as np
import pytest

from splitlab_course.chapters.folds.scenario import Folds
from tests.chapters.contract import corners
from tests.chapters.snippets import arrays, run_snippet


@pytest.mark.parametrize("seed", [0, 2**32 - 1])
@pytest.mark.parametrize("knobs", corners(Folds, "splitters"), ids=str)
def test_verdict_and_outlines_follow_the_folds(knobs, seed):
    frame = Folds.frame_at(knobs | {"seed": seed})
    values = frame.values()
    assert ("Every validation fold" in frame.verdict) == ("0" not in values["positives_per_fold"])
    assert len(frame.tables["leaks"]["x0"]) == values["familiar_rows"]
    assert len(frame.tables["letters"]["x"]) == sum(map(int, values["positives_per_fold"].split(", ")))


@pytest.mark.parametrize(
    ("splitter", "name", "order", "empty"),
    [
        ("plain", "KFold", "does not shuffle the rows", 3),
        ("stratified", "StratifiedKFold", "does not shuffle the rows", 0),
        ("repeated", "RepeatedStratifiedKFold", "shuffles the rows", 0),
    ],
)
def test_the_prediction_names_the_splitter_that_it_is_about(splitter, name, order, empty):
    values = Folds.frame_at({"splitter": splitter}).values()
    assert (values["splitter_name"], values["row_order"], values["empty_folds"]) == (name, order, empty)


def test_at_one_turn_the_numbers_count_that_turn_only():
    folds, windows = (
        Folds.frame_at({"scene": each, "turns": 1}).values() for each in ("splitters", "windows")
    )
    assert (folds["positives_per_fold"], folds["empty_folds"], windows["training_days"]) == ("4", 0, "10")
    assert max(folds["familiar_rows"], folds["early_rows"]) <= 4 and windows["familiar_rows"] <= 2


@pytest.mark.parametrize("knobs", corners(Folds, "windows"), ids=str)
def test_labels_leak_exactly_when_the_gap_is_too_short(knobs):
    frame = Folds.frame_at(knobs)
    assert ("removes the leak" in frame.verdict) == (knobs["gap"] < knobs["delay"])
    assert frame.values()["late_labels"] == knobs["turns"] * max(0, knobs["delay"] - knobs["gap"])


def test_more_folds_change_the_spread_and_not_the_mean_or_its_error():
    five, ten = (Folds.frame_at({"scene": "spread", "folds": folds}).values() for folds in (5, 10))
    assert five["fold_sd"] == five["five_sd"] < ten["fold_sd"]
    assert five["mean_recall"] == pytest.approx(ten["mean_recall"], abs=3e-4)
    assert five["mean_error"] == ten["mean_error"] == pytest.approx(0.011, abs=5e-4)


@pytest.mark.parametrize("seed", range(3))
def test_folds_score_every_row_and_no_round_touches_the_test_set(seed):
    folds, bags = (
        Folds.frame_at({"scene": "rounds", "method": each, "seed": seed}) for each in ("folds", "bootstrap")
    )
    assert folds.values()["never_scored"] == 0
    assert folds.values()["test_score"] == pytest.approx(1 - len(folds.tables["wrong"]["x0"]) / 20)
    assert bags.values()["never_scored"] == list(bags.tables["summary"]["text"]).count("0")
    assert folds.values()["test_rows_used"] == bags.values()["test_rows_used"] == 0


def test_one_row_per_person_closes_the_gap_that_repeats_leave():
    several, one = (Folds.frame_at({"scene": "repeats", "rows_each": rows}).values() for rows in (5, 1))
    assert several["by_row"] - several["by_person"] > 0.3
    assert one["by_row"] == pytest.approx(one["by_person"], abs=0.04)


@pytest.mark.parametrize(("scene", "scored"), [("splitters", 4), ("windows", 2), ("rounds", 4)])
def test_each_turn_adds_one_lane_and_scores_rows_of_its_own(scene, scored):
    for turns in range(1, 6):
        tones = Folds.frame_at({"scene": scene, "turns": turns}).tables["cells"]["tone"].reshape(5, 20)
        assert list((tones == "validation").sum(axis=1)) == [scored] * turns + [0] * (5 - turns)
        assert (tones == "validation").sum(axis=0).max() == 1 and np.all(tones[turns:] == "paper")


def test_out_of_fold_guesses_collect_turn_by_turn():
    for turns in range(1, 6):
        frame = Folds.frame_at({"scene": "rounds", "turns": turns})
        assert (
            list(frame.tables["summary"]["text"]).count("")
            == frame.values()["never_scored"]
            == 20 - 4 * turns
        )


def test_the_snippets_guesses_are_those_behind_its_scores_and_leave_out_the_test_set():
    made = run_snippet("folds", arrays())
    right = made["out_of_fold"] == made["y_rest"]
    assert made["scores"]["test_score"] == pytest.approx(
        [right[scored].mean() for _, scored in made["turns"]]
    )
    assert len(right) + len(made["test"]) == 300
