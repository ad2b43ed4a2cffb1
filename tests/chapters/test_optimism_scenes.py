import subprocess
import sys

import numpy as np
import pytest

from simulations.selection.optimism import one_sweep
from splitlab.web.export.table import exported_stops
from splitlab_course.chapters.optimism.scenario import Optimism
from tests.chapters.contract import corners
from tests.chapters.snippets import arrays, run_snippet


def values_at(scene, **knobs):
    return Optimism.frame_at({"scene": scene, **knobs}).values()


def test_the_formula_holds_only_for_independent_equal_models():
    for knobs in corners(Optimism, "related"):
        frame = Optimism.frame_at(knobs)
        values = frame.values()
        if knobs["models"] == 1 or knobs["correlation"] == 1:
            assert (values["exact_optimism"], values["effective_candidates"]) == pytest.approx((0, 1))
        elif knobs["skill"] == 0:
            assert "formula is right" in frame.verdict
            assert values["effective_candidates"] == pytest.approx(knobs["models"], rel=1e-4)
        else:
            assert "differ in skill" in frame.verdict and "share their luck" not in frame.verdict
            assert values["exact_optimism"] < values["formula_optimism"]


def test_the_real_sweep_gives_the_reference_formulas_and_less_optimism():
    real = values_at("real")
    assert real["formula_optimism"] == pytest.approx(0.015, abs=0.003)
    assert real["one_fold_formula"] == pytest.approx(0.033, abs=0.006)
    assert 0 < real["measured_optimism"] < real["formula_optimism"] / 2
    alone = values_at("real", search="one")
    assert (alone["measured_optimism"], alone["formula_optimism"]) == pytest.approx((0, 0), abs=1e-9)


def test_one_rule_or_one_bidder_has_no_curse_and_more_rows_shrink_it():
    assert values_at("recall", rules=1)["small_expected"] == pytest.approx(0.2)
    assert values_at("curse", rivals=1)["expected_overpayment"] == pytest.approx(0, abs=1e-6)
    assert 0.2 < values_at("recall")["large_expected"] < values_at("recall")["small_expected"]
    assert (
        0
        < values_at("curse", samples=500)["expected_overpayment"]
        < values_at("curse")["expected_overpayment"]
    )


def test_only_the_real_sweep_needs_scikit_learn():
    code = (
        "import sys; sys.modules['sklearn'] = None\n"
        "from splitlab.course.loading import scenario_of; Optimism = scenario_of('optimism')\n"
        "for scene in set(Optimism.scene_names()) - {'real'}: Optimism.frame_at({'scene': scene})"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("candidates", "words"), [(2, "less than"), (3, "about the same as"), (4, "more than")]
)
def test_luck_and_gain_that_print_alike_are_not_ranked(candidates, words):
    assert values_at("coins", candidates=candidates, gain=0.019)["luck_against_claim"] == words


def test_the_export_keeps_the_main_slider_fine():
    stops = exported_stops(Optimism)["coins"]["candidates"]
    assert len(stops) >= 13 and {1, 10, 100, 1000, 10_000} <= set(stops)


@pytest.mark.parametrize("candidates", [1, 37, 100, 10_000])
def test_the_line_is_the_best_score_so_far_and_every_leader_has_a_dot(candidates):
    tables = Optimism.frame_at({"candidates": candidates, "seed": 3, "data_seed": 0}).to_plain()["tables"]
    scores = one_sweep(candidates, 500, seed=3, data_seed=0).validation
    line, dots = tables["best_so_far"], set(zip(tables["tried"]["x"], tables["tried"]["y"], strict=True))
    for number, height in dict(zip(line["x"], line["y"], strict=True)).items():
        assert height == pytest.approx(max(scores[:number]))
    assert set(zip(line["x"][::2], line["y"][::2], strict=True)) <= dots


def test_the_take_home_code_counts_its_tries_and_reports_the_test_score():
    left = run_snippet("optimism", arrays())
    right = np.mean(left["search"].predict(left["X_test"]) == left["y_test"])
    assert "tried: 10\n" in left["printed"] and f"report: {right:.3f}" in left["printed"]


def test_the_take_home_example_wins_by_luck():
    left = run_snippet("optimism")
    assert left["search"].best_score_ > max(0.5, left["search"].score(left["X_test"], left["y_test"]))


def test_the_lucky_models_are_the_dots_above_the_line():
    frame = Optimism.frame_at({"scene": "related"})
    dots = frame.tables["models"]  # rounded, so a few lie on the line
    assert sum(dots["y"] > dots["x"]) <= frame.values()["lucky_models"] <= sum(dots["y"] >= dots["x"])
