import numpy as np
import pytest

from splitlab_course.chapters.groups.scenario import Groups
from tests.chapters.contract import corners
from tests.chapters.snippets import arrays, run_snippet


@pytest.mark.parametrize("knobs", corners(Groups, "copy"), ids=str)
def test_red_lines_and_verdict_follow_the_numbers(knobs):
    frame = Groups.frame_at(knobs)
    values = frame.values()
    assert values["recognised"] or "leak" not in frame.tables["copies"]["tone"]
    assert f"{values['by_group']:.1%}" in frame.verdict
    if knobs["split"] == "person" or knobs["rows_per_group"] == 1:
        assert values["recognised"] == values["on_both_sides"] == 0
    if knobs["rows_per_group"] == 1:
        assert values["row_wise"] == values["by_group"]
        assert "splits are the same" in frame.verdict


@pytest.mark.parametrize("noise", [0.3, 3.0])
def test_a_line_is_red_when_both_its_ends_are_one_person(noise):
    tables = Groups.frame_at({"noise": noise}).tables
    person = {
        (x, y): note
        for rows in (tables["picked"], tables["strangers"])
        for x, y, note in zip(rows["x"], rows["y"], rows["note"], strict=True)
    }
    assert len(tables["copies"]["tone"]) == (tables["picked"]["tone"] == "test").sum()
    for x0, y0, x1, y1, tone, _ in zip(*tables["copies"].values(), strict=True):
        assert (tone == "leak") == (person[x0, y0] == person[x1, y1])


def test_playing_adds_one_split_at_a_time_and_ends_on_the_first_steps_numbers():
    two, three, every = (Groups.frame_at({"scene": "sides", "splits": each}) for each in (2, 3, 20))
    earlier, later = (
        dict(zip(dots["id"], dots["x"], strict=True))
        for dots in (two.tables["scores_dots"], three.tables["scores_dots"])
    )
    assert earlier.items() < later.items() and len(later) == 6
    assert every.values()["by_group"] == Groups.frame_at({"data_seed": 0}).values()["by_group"]


@pytest.mark.parametrize("knobs", corners(Groups, "sides"), ids=str)
def test_a_red_mark_stands_over_each_divided_column(knobs):
    frame = Groups.frame_at(knobs)
    cut = frame.tables["columns"]["cut"]
    divided = np.flatnonzero((cut > 0) & (cut < knobs["rows_per_group"])) + 1
    np.testing.assert_array_equal(frame.tables["shared"]["x"], divided)
    assert frame.values()["on_both_sides"] == len(divided)


@pytest.mark.parametrize("data_seed", range(8))
def test_leave_one_out_verdict_takes_the_side_of_the_mean(data_seed):
    frame = Groups.frame_at({"scene": "turns", "groups": 8, "rows_per_group": 1, "data_seed": data_seed})
    side = {-1: "below", 0: "equal to", 1: "above"}[np.sign(frame.values()["leave_one_out"] - 0.5)]
    assert f"{side} the true accuracy" in frame.verdict


@pytest.mark.parametrize("knobs", corners(Groups, "below"), ids=str)
def test_the_most_common_label_is_always_wrong_unless_one_of_each_is_left_out(knobs):
    frame = Groups.frame_at(knobs)
    one = knobs["leave_out"] == "one"
    assert frame.values()["commonest"] == (0 if one else 0.5)
    assert ("wrong every time" in frame.verdict) == one
    assert all(text.endswith("wrong" if one else "half right") for text in frame.tables["said"]["text"])


def test_the_snippet_is_not_fooled_by_a_model_that_recognises_people():
    rng, person = np.random.default_rng(0), np.repeat(np.arange(100), 3)
    X = rng.normal(size=(100, 4))[person] + rng.normal(0, 0.01, (300, 4))
    scores = run_snippet("groups", arrays() | {"X": X, "y": person % 2, "groups": person})["scores"]
    assert abs(scores.mean() - 0.5) < 0.2


@pytest.mark.parametrize("split", ["row", "person"])
def test_a_scan_is_outlined_when_it_points_to_its_own_patient(split):
    cards = Groups.frame_at({"scene": "patients", "split": split}).tables["cards"]
    own = (cards["points_to"] >= 0) & (cards["group"][cards["points_to"]] == cards["group"])
    np.testing.assert_array_equal(cards["leak"], own)
    assert own.any() == (split == "row")
