import numpy as np
import pytest
from sklearn.datasets import load_wine

from simulations.selection.nested import outcome, run_searches
from splitlab_course.chapters.nested.loops import STEPS
from splitlab_course.chapters.nested.scenario import Nested
from tests.chapters.contract import corners
from tests.chapters.snippets import run_snippet


@pytest.mark.parametrize("knobs", corners(Nested, "curve"), ids=str)
def test_verdict_follows_the_numbers(knobs):
    frame = Nested.frame_at(knobs)
    values = frame.values()
    shown = {name: float(frame.readouts[name].text[:-1]) for name in ("best_inner", "nested", "truth")}
    for name in ("best_inner", "nested"):
        gap = shown[name] - shown["truth"]
        said = f" {abs(gap):.1f} points too {'high' if gap > 0 else 'low'}" if gap else "equal"
        assert said in frame.verdict
    assert values["fits"] == 5 * (5 * knobs["settings"] + 1)


def test_one_setting_leaves_nothing_to_nest():
    values = Nested.frame_at({"settings": 1}).values()
    assert values["best_inner"] == pytest.approx(values["nested"])


def test_without_signal_the_truth_is_a_coin_flip():
    assert Nested.frame_at({"signal": 0, "settings": 50}).values()["truth"] == pytest.approx(0.5)


def test_stepping_ends_on_the_nested_score_with_every_fit_counted():
    steps = [
        Nested.frame_at({"scene": "loops", "step": step, "data_seed": 0}).values()
        for step in range(1, STEPS + 1)
    ]
    result = outcome(run_searches(100, 0.5, 1, 0, 0), 20)
    assert np.diff([0] + [each["fits_so_far"] for each in steps]).tolist() == [20, 20, 20, 20, 20, 1] * 6
    assert steps[-1]["outer_mean"] == pytest.approx(result.nested[0])
    assert steps[-1]["leading"] == pytest.approx(result.best_inner[0])


@pytest.mark.parametrize("fold", range(5))
def test_the_inner_loop_is_drawn_clear_of_the_outer_test_rows(fold):
    strips = Nested.frame_at({"scene": "loops", "step": 6 * fold + 5}).tables["strips"]
    inner = [
        (left, right)
        for left, right, top in zip(strips["x0"], strips["x1"], strips["y1"], strict=True)
        if top < 6
    ]
    assert inner and all(right <= fold / 5 or left >= (fold + 1) / 5 for left, right in inner)


def test_noise_in_the_nested_score_is_not_told_as_bias():
    best, nested = Nested.frame_at({"data_seed": 0}).verdict.split("The nested score")
    assert "chance" not in best and "could be chance" in nested


@pytest.mark.parametrize("knobs", corners(Nested, "curve"), ids=str)
def test_the_rows_drawn_right_add_up_to_the_nested_score(knobs):
    frame = Nested.frame_at(knobs)
    right, wrong = (len(frame.tables[name]["x0"]) for name in ("hidden_right", "hidden_wrong"))
    assert right + wrong == 100 and right / 100 == pytest.approx(frame.values()["one_nested"])


def test_the_first_dot_is_the_dataset_that_the_chapter_opened_on():
    one, dots = (Nested.frame_at({"scene": scene}).values() for scene in ("curve", "errors"))
    assert dots["best_first"] == pytest.approx(one["one_best"] - one["one_truth"])
    assert dots["nested_first"] == pytest.approx(one["one_nested"] - one["one_truth"])


@pytest.mark.parametrize("data_seed", range(3))
def test_nesting_pays_in_spread_and_lands_further_off_with_few_settings(data_seed):
    few, many = (
        Nested.frame_at({"scene": "errors", "settings": settings, "data_seed": data_seed}).values()
        for settings in (2, 20)
    )
    assert (many["nested_sd"], many["best_sd"]) == pytest.approx((0.06, 0.033), rel=0.2)
    assert few["nested_typical"] > few["best_typical"] and many["nested_typical"] < many["best_typical"]


def test_the_numbers_cover_only_the_datasets_that_are_drawn():
    frame = Nested.frame_at({"scene": "errors", "datasets": 3})
    drawn, values = frame.tables["misses"]["x"][1::2], frame.values()
    assert [values["nested_bias"], values["nested_sd"], values["nested_typical"]] == pytest.approx(
        [drawn.mean(), drawn.std(ddof=1), np.sqrt(np.mean(drawn**2))], abs=1e-3
    )


@pytest.mark.parametrize(
    "knobs", [each for each in corners(Nested, "errors") if each["datasets"] > 1], ids=str
)
def test_the_verdict_names_the_closer_score(knobs):
    frame = Nested.frame_at(knobs)
    own, nested = (float(frame.readouts[name].text[:-1]) for name in ("best_typical", "nested_typical"))
    said = [f"{name} score has the smaller" in frame.verdict for name in ("nested", "validation")]
    assert said == [nested < own, nested > own]
    assert (frame.values()["nested_sd"] > frame.values()["best_sd"] + 1e-9) == (knobs["settings"] > 1)


def test_the_snippet_is_not_misled_by_the_units_of_the_wine_data():
    features, kinds = load_wine(return_X_y=True)
    assert run_snippet("nested", {"X": features, "y": kinds})["nested"] > 0.95  # 0.74 with no scaler
