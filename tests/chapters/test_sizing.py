import pytest
from scipy import stats

from simulations.uncertainty.sizing import wilson
from splitlab_course.chapters.sizing.scenario import Sizing
from tests.chapters.contract import corners
from tests.chapters.snippets import arrays, run_snippet


def test_the_opening_scene_gives_the_rows_needed():
    assert Sizing.frame_at({}).values()["rows_needed"] == 1225
    assert Sizing.frame_at({"accuracy": 0.85, "half_width": 0.01}).values()["rows_needed"] == 4899


@pytest.mark.parametrize("knobs", corners(Sizing, "rows"), ids=str)
def test_the_share_within_the_margin_is_the_binomial_one_and_few_errors_get_a_warning(knobs):
    frame = Sizing.frame_at(knobs)
    rows, accuracy, half_width = frame.values()["rows_needed"], knobs["accuracy"], knobs["half_width"]
    below, up_to = stats.binom.cdf(
        [rows * (accuracy - half_width) - 1e-6, rows * (accuracy + half_width)], rows, accuracy
    )
    assert frame.values()["within"] == pytest.approx(up_to - below, abs=0.025)
    assert ("only rough" in frame.verdict) == (rows * (1 - accuracy) < 10)


@pytest.mark.parametrize("knobs", corners(Sizing, "quadruple"), ids=str)
def test_four_times_the_rows_halve_the_simulated_interval(knobs):
    assert Sizing.frame_at(knobs).values()["shrink"] == pytest.approx(2, rel=0.12)


@pytest.mark.parametrize("knobs", corners(Sizing, "intervals"), ids=str)
def test_crosses_mark_exactly_the_intervals_that_miss(knobs):
    for method in ("wald", "wilson"):
        table = Sizing.frame_at(knobs).tables[f"{method}_intervals"]
        misses = (table["x0"] > knobs["true_accuracy"]) | (table["x1"] < knobs["true_accuracy"])
        assert ((table["marker"] == "x") == misses).all()


def test_the_two_intervals_agree_with_many_rows_and_errors():
    values = Sizing.frame_at({"scene": "intervals", "few_rows": 1000, "true_accuracy": 0.5}).values()
    assert [values["wald_coverage"], values["wilson_coverage"]] == pytest.approx([0.95, 0.95], abs=0.005)


@pytest.mark.parametrize("knobs", corners(Sizing, "compare"), ids=str)
def test_finds_are_called_false_alarms_exactly_when_there_is_no_gain(knobs):
    frame = Sizing.frame_at(knobs)
    assert ("false alarms" in frame.verdict) == (knobs["gain"] == 0)
    assert "undefined" not in [each.text for each in frame.readouts.values()]


def test_a_power_just_short_of_certain_is_not_rounded_to_it():
    frame = Sizing.frame_at({"scene": "compare", "test_rows": 5000})
    assert 0.98 < frame.values()["paired_power"] < 1
    assert frame.readouts["paired_power"].text in frame.verdict


@pytest.mark.parametrize("scene", ["rows", "quadruple", "intervals"])
def test_no_score_is_drawn_below_0_or_above_100_percent(scene):
    for knobs in corners(Sizing, scene):
        tables = Sizing.frame_at(knobs).to_plain()["tables"]
        for figure in Sizing.step_named(scene).figures:
            side = "y" if figure.name == "funnel" else "x"
            for mark in (each for each in figure.marks if each.element != "Labels"):
                for column in (each for each in mark.positions.values() if each.startswith(side)):
                    assert all(0 <= at <= 1 for at in tables[mark.table][column]), (mark.table, knobs)


@pytest.mark.parametrize("sets", [1, 7, 20])
def test_the_rows_drawn_are_those_of_the_ringed_score(sets):
    tables = Sizing.frame_at({"sets": sets}).tables
    right, wrong = len(tables["right"]["x"]), len(tables["wrong"]["x"])
    assert right + wrong == 100 and right / 100 == tables["newest"]["x"]


@pytest.mark.parametrize("gain", [0.005, 0.02, 0.05])
@pytest.mark.parametrize("disagreement", [0.05, 0.2, 0.22, 0.24, 0.25])
def test_sharing_never_loses_without_a_reason(gain, disagreement):
    frame = Sizing.frame_at({"scene": "compare", "gain": gain, "disagreement": disagreement})
    values = frame.values()
    assert ("cannot help" in frame.verdict) == (disagreement > values["unrelated"] - 1e-9)
    if values["paired_power"] < values["unpaired_power"] or values["paired_rows"] > values["unpaired_rows"]:
        assert "sharing" in frame.verdict.lower()


def test_the_snippet_gives_wilsons_interval_and_the_exact_paired_test():
    got = run_snippet("sizing", arrays())
    assert (got["low"], got["high"]) == pytest.approx(wilson(got["new"].sum(), len(got["new"])), abs=1e-4)
    tail = stats.binom.cdf(min(got["wins"], got["losses"]), (got["old"] != got["new"]).sum(), 0.5)
    assert got["p"] == pytest.approx(min(1, 2 * tail))
