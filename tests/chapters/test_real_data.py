import re

import numpy as np
import pytest

from splitlab_course.chapters.real_data.scenario import RealData
from tests.chapters.snippets import run_snippet


@pytest.mark.parametrize("seed", range(2))
def test_penguins_show_no_gap(seed):
    values = RealData.frame_at({"seed": seed}).values()
    assert values["naive"] == pytest.approx(values["honest"], abs=0.02)
    assert values["dummy"] == pytest.approx(0.442, abs=0.005)
    assert 0.9 < values["rule"] < values["honest"]


@pytest.mark.parametrize("scene", ["countries", "sea", "stations"])
def test_the_error_at_least_doubles_and_still_beats_the_dummy(scene):
    frame = RealData.frame_at({"scene": scene})
    values = frame.values()
    assert 2 * values["naive"] < values["honest"] < values["dummy"]
    times = float(re.search(r"about (\d+) times its shuffled", frame.verdict)[1])
    assert times == pytest.approx(values["honest"] / values["naive"], rel=0.1)


@pytest.mark.parametrize("split", ["naive", "honest"])
def test_the_ring_and_the_mistakes_belong_to_the_fold_drawn(split):
    for fold in range(1, 6):
        frame = RealData.frame_at({"split": split, "fold": fold})
        score, tested = frame.values()["fold_score"], np.sum(frame.tables["birds"]["tone"] == "test")
        assert 1 - len(frame.tables["mistakes"]["x"]) / tested == pytest.approx(score)
        assert frame.tables[f"{split}_ring"]["x"] == pytest.approx(score, abs=5e-4)


@pytest.mark.parametrize(
    ("scene", "rule", "said"),
    [("countries", 4.58, "loses to"), ("sea", 2.743, "does as well as"), ("stations", 3.9, "beats")],
)
def test_the_forest_is_credited_only_with_its_lead_over_a_simple_rule(scene, rule, said):
    frame = RealData.frame_at({"scene": scene})
    assert frame.values()["rule"] == pytest.approx(rule, rel=0.05)
    assert f"It {said} the simple rule" in frame.verdict


def test_what_the_text_says_of_the_sea_and_the_countries():
    sea, countries = (RealData.frame_at({"scene": scene}).readouts for scene in ("sea", "countries"))
    assert sea["rule"].text == sea["honest"].text and 2 * sea["honest"].value < sea["dummy"].value
    assert countries["naive"].value < countries["naive_rule"].value


def test_the_snippet_shows_a_forest_that_only_remembers_groups_losing_to_the_line():
    shuffled, honest, dummy, line = run_snippet("real-data")["errors"].values()
    assert shuffled < line < honest < dummy
