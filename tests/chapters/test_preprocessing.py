import re

import numpy as np
import pytest

from splitlab.course.contents import folder_of
from splitlab_course.chapters.preprocessing.preparations import PREPARATIONS as STEPS
from splitlab_course.chapters.preprocessing.scenario import Preprocessing
from tests.chapters.contract import corners
from tests.chapters.snippets import arrays, run_snippet


@pytest.mark.parametrize("knobs", corners(Preprocessing, "move"), ids=str)
def test_the_drawing_and_the_verdict_follow_the_split(knobs):
    frame, leaky = Preprocessing.frame_at(knobs), knobs["split"] == "after"
    values, stages = frame.values(), frame.tables["stages"]
    step_height = stages["y"][list(stages["text"]).index(STEPS[knobs["step"]].action)]
    assert (step_height > frame.tables["split"]["y"]) == leaky
    assert values["reported"] == pytest.approx(values["leaky" if leaky else "honest"])
    assert ("a leak" in frame.verdict) == leaky != (f"{values['reported']:.1%} is a fair" in frame.verdict)
    assert ("lower" in frame.verdict) == (leaky and values["inflation"] > 0.02)


def test_keeping_every_column_leaves_no_gap():
    values = Preprocessing.frame_at({"scene": "luck", "columns": 20}).values()
    assert values["leaky"] == values["honest"]


@pytest.mark.parametrize("rows", [40, 100, 200])
def test_steps_that_read_labels_or_copy_rows_lead_the_ranking(rows):
    frame = Preprocessing.frame_at({"scene": "rank", "rows": rows})
    costs = {name: frame.values()[f"{name}_cost"] for name in STEPS}
    ranked = sorted(costs, key=costs.get, reverse=True)
    assert set(ranked[-2:]) == {"impute", "scale"}
    assert f"rows, {STEPS[ranked[0]].name.lower()} adds" in frame.verdict
    assert [name.split(" (")[0] for name in frame.tables["ranking"]["name"]] == [
        STEPS[name].caption for name in ranked
    ]


@pytest.mark.parametrize(("rows", "alone"), [(40, True), (200, False)])
def test_a_step_leads_the_ranking_only_by_more_than_chance(rows, alone):
    verdict = Preprocessing.frame_at({"scene": "rank", "rows": rows, "seed": 0, "data_seed": 0}).verdict
    assert ("more than any other" in verdict) == alone != ("about as much as" in verdict)


@pytest.mark.parametrize("step", STEPS)
def test_the_gap_is_the_difference_of_the_printed_scores(step):
    frame = Preprocessing.frame_at({"step": step})
    leaky, honest = (float(frame.readouts[side].text[:-1]) for side in ("leaky", "honest"))
    assert f" {abs(leaky - honest):.1f} percentage points" in frame.verdict


def inside(**knobs):
    return Preprocessing.frame_at({"scene": "inside", **knobs})


@pytest.mark.parametrize("step", ["select", "encode"])
def test_over_five_rounds_the_drawn_test_rows_show_the_leak_whatever_the_seed(step):
    frames = [inside(step=step, seed=seed, data_seed=seed // 3) for seed in range(18)]
    leads = np.array([[frame.values()[f"{side}_lead"] for side in ("leaky", "honest")] for frame in frames])
    assert (leads[:, 0] > leads[:, 1].clip(0)).all()
    assert leads[:, 1].min() < 0 < leads[:, 1].max(), "with the split first, either way round"
    for frame, (leaky, honest) in zip(frames, leads, strict=True):
        no, yes, *_ = frame.tables["leaky_means"]["x"]
        assert yes - no == pytest.approx(leaky, abs=0.01)
        assert ("chance can hide" in frame.verdict) == (leaky <= 1.5 * max(honest, 0))


def test_one_round_that_hides_the_leak_says_so():
    ones = [inside(step="encode", rounds=1, seed=seed, data_seed=0) for seed in range(21)]
    hidden = [frame for frame in ones if frame.values()["leaky_lead"] <= 0]
    assert hidden and all("more rounds" in frame.verdict for frame in hidden)
    one, five = ones[0], inside(step="encode")
    assert "higher than the “no” ones. Split first" in five.verdict and "chance" not in five.verdict
    assert [len(frame.tables["honest_test"]["x"]) for frame in (one, five)] == [20, 100]


def test_red_rows_are_counted_and_joined_to_their_copies():
    frame = inside(step="oversample")
    red = list(frame.tables["leaky_test"]["tone"]).count("leak")
    assert f"Step first: {red} of 80" in frame.verdict and "Split first: 0 of 20" in frame.verdict
    twins, train = frame.tables["leaky_twins"], frame.tables["leaky_train"]
    assert set(zip(twins["x"], twins["y1"], strict=True)) <= set(zip(train["x"], train["y"], strict=True))


def test_the_two_orders_have_one_name_each():
    words = " ".join(
        path.read_text(encoding="utf-8") for path in folder_of("preprocessing").glob("*.[mp][dy]")
    )
    assert not re.search(r"(before|after)\s+the\s+(split|step)|split\s+(before|after)", words, re.I)


def test_the_snippet_finds_no_skill_in_noise_and_some_in_signal():
    on_noise, on_signal = (
        run_snippet("preprocessing", each)["rounds"]["test_score"].mean() for each in (None, arrays())
    )
    assert on_noise == pytest.approx(0.5, abs=0.1) and on_signal > 0.75
