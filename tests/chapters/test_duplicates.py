import numpy as np
import pytest

from splitlab_course.chapters.duplicates.scenario import Duplicates
from tests.chapters.contract import corners
from tests.chapters.snippets import run_snippet


def test_with_no_copies_both_splits_are_the_same():
    values = Duplicates.frame_at({"copies": 0}).values()
    assert values["twins"] == 0 and values["random"] == values["grouped"]


def test_with_no_leaked_question_the_published_score_is_the_clean_one():
    values = Duplicates.frame_at({"scene": "benchmark", "contaminated": 0}).values()
    assert values["published"] == values["clean"]


@pytest.mark.parametrize("knobs", corners(Duplicates, "exact"), ids=str)
def test_only_a_hash_of_exact_copies_leaves_no_twin(knobs):
    frame = Duplicates.frame_at(knobs)
    values = frame.values()
    safe = not knobs["copies"] or (knobs["split"], knobs["edits"]) == ("hash", "none")
    assert (values["twins"] == 0) == safe == ("by chance alone" in frame.verdict)
    shown = values["grouped" if knobs["split"] == "hash" else "random"]
    assert ("above" in frame.verdict) == (shown >= values["fresh"])


@pytest.mark.parametrize(("scene", "knob"), [("rows", "radius"), ("text", "difference"), ("images", "bits")])
def test_a_looser_threshold_trades_misses_for_false_matches(scene, knob):
    counts = []
    for stop in Duplicates.controls()[knob].exported(scene):
        frame = Duplicates.frame_at({"scene": scene, knob: stop, "data_seed": 0})
        values, tones = frame.values(), list(frame.tables["pairs"]["tone"])
        counts.append((values["missed"], values["false_matches"]))
        assert counts[-1] == (tones.count("leak"), tones.count("ink"))
        assert ("too large for a test set" in frame.verdict) == (values["largest_group"] > 100)
    missed, false = np.transpose(counts)
    assert (np.diff(missed) <= 0).all() and missed[-1] < missed[0] / 4
    assert (np.diff(false) >= 0).all() and false[0] == 0 and values["largest_group"] > 100


def test_a_leak_smaller_than_the_luck_of_the_table_is_not_given_a_sign_as_fact():
    few, many = (Duplicates.frame_at({"copies": share, "seed": 0, "data_seed": 0}) for share in (0.05, 0.3))
    assert few.values()["random"] < few.values()["fresh"]
    assert "chance could explain" in few.verdict and "chance" not in many.verdict


def test_with_no_copies_none_is_said_to_be_missed():
    assert "misses" not in Duplicates.frame_at({"scene": "rows", "copies": 0}).verdict


def test_the_squares_are_the_test_rows_and_an_exact_twin_is_always_right():
    frame = Duplicates.frame_at({})
    squares = frame.tables["tested"]
    red = squares["tone"] == "leak"
    assert len(red) == 100 and red.sum() == frame.values()["twins"]
    assert (squares["fill"][red] == "leak").all() and (squares["fill"][~red] == "paper").any()


def test_twins_share_a_hash_unless_they_were_edited():
    for edits, all_shared in (("none", True), ("some", False)):
        tables = Duplicates.frame_at({"edits": edits, "copies": 0.5}).tables
        in_training, tested = np.reshape(tables["hashes"]["text"], (2, -1))
        twin = tables["links"]["tone"] == "leak"
        assert twin.any() and (in_training == tested)[twin].all() == all_shared


def test_questions_that_never_leaked_give_the_clean_score_on_average():
    frames = (Duplicates.frame_at({"scene": "benchmark", "data_seed": seed}).values() for seed in range(6))
    published, private, clean = np.mean(
        [[each[name] for name in ("published", "private", "clean")] for each in frames], axis=0
    )
    assert private == pytest.approx(clean, abs=0.03) and published > clean + 0.1


def test_the_snippet_keeps_edited_copies_together_whatever_the_units():
    rng = np.random.default_rng(0)
    original = rng.permutation(450) // 3
    X = (rng.normal(size=(150, 6))[original] + rng.normal(0, 0.02, (450, 6))) * 10.0 ** np.arange(6)
    names = run_snippet("duplicates", {"X": X, "y": original % 2})
    assert names["count"] == 150
    assert all(set(original[train]).isdisjoint(original[test]) for train, test in names["folds"])


@pytest.mark.parametrize("radius", [0.0, 0.3, 0.45, 0.6, 1.2])
def test_a_pairs_printed_distance_agrees_with_its_fate(radius):
    for heading in Duplicates.frame_at({"scene": "rows", "radius": radius}).tables["slips"]["text"]:
        distance, _, fate = heading.split(", ")[1].split(" ", 2)
        assert (float(distance) <= radius) == (fate in ("found", "false match"))
