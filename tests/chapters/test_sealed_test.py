import pytest
from sklearn.datasets import load_wine

from splitlab_course.chapters.sealed_test.scenario import SealedTest
from tests.chapters.contract import corners
from tests.chapters.snippets import run_snippet


def frames(scene):
    for knobs in corners(SealedTest, scene):
        frame = SealedTest.frame_at(knobs)
        yield knobs, frame, frame.values()


def test_tuning_shows_nothing_of_the_test_score():
    for _, frame, _ in frames("tune"):
        test = frame.readouts["test_accuracy"]
        assert not test.label
        assert test.text not in frame.verdict + frame.descriptions["settings"]


def test_peeking_overstates_and_one_look_does_not():
    for knobs, frame, values in frames("peek"):
        peeked = knobs["choose_on"] == "test" and knobs["tries"] > 1
        assert ("by chance alone" in frame.verdict or "equal to" in frame.verdict) != peeked
        assert ("above the true accuracy" in frame.verdict) == (values["overstated"] > 0)
        printed = [
            float(frame.readouts[name].text[:-1].replace("−", "-"))
            for name in ("reported", "fresh", "overstated")
        ]
        assert abs(printed[0] - printed[1] - printed[2]) < 1e-9
        assert values["test_looks"] == (knobs["tries"] if peeked else 1)
        error = 0.46 / (30 * knobs["rows"]) ** 0.5
        assert values["overstated"] > 0 if peeked else abs(values["overstated"]) < 4 * error


def test_a_vote_of_one_is_that_submission_or_its_reverse_and_many_pass_the_formula():
    for knobs, frame, values in frames("leaderboard"):
        assert all(frame.readouts[name].text in frame.verdict for name in ("vote_public", "formula"))
        if knobs["submissions"] == 1:
            assert abs(abs(values["vote_public"] - 0.5) - abs(values["best_public"] - 0.5)) < 1e-9
        else:
            assert values["vote_public"] > values["formula"]
    assert SealedTest.frame_at({"scene": "leaderboard", "submissions": 300}).values()["vote_public"] >= 0.8


def test_the_crosses_are_the_wrong_answers():
    for knobs, frame, values in frames("prompt"):
        wrong = (frame.tables["answers"]["marker"] == "x").reshape(2, -1).mean(axis=1)
        assert abs(1 - wrong - [values["own_score"], values["fresh_score"]]).max() < 1e-9
        assert ("No edit" in frame.verdict) == (knobs["edits"] == 0)


def test_the_test_line_leaves_room_for_its_name():
    for knobs, frame, _ in frames("peek"):
        low, high = frame.axes["many.y"].range
        assert high - frame.tables["means"]["test"][-1] > 0.05 * (high - low), knobs


def test_a_gap_within_the_noise_is_not_blamed_on_peeking():
    assert "Chance could explain" in SealedTest.frame_at({"scene": "peek", "tries": 2, "rows": 500}).verdict
    assert "Chance could explain" not in SealedTest.frame_at({"scene": "peek"}).verdict


def test_the_take_home_code_needs_no_common_units_and_leaves_the_gate_shut():
    X, y = load_wine(return_X_y=True)
    names = run_snippet("sealed-test", {"X": X, "y": y})
    assert names["score"] > 0.9  # about 0.7 without the scaler
    with pytest.raises(RuntimeError):
        names["gate"].evaluate(names["search"])
