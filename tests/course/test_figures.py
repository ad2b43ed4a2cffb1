import holoviews as hv
import numpy as np
import pytest

from splitlab.course.figures import Axis, Plot, bars, boxes, by, hline, lanes, line, piles, ramp, vline
from splitlab.course.figures.drawing import draw
from splitlab.course.figures.thumbnail import thumbnail
from splitlab.course.frame import AxisState, Frame, fitted_axis
from splitlab.course.lanes import Lane, lane_tables
from splitlab.course.piles import PITCH, Pile, pile_tables
from splitlab.theme import RAMP, TONES

UNIT = Axis("", (0, 1))


def plain(tables, **axes):
    return Frame(tables, {}, "", {}, {f"it.{side}": state for side, state in axes.items()}).to_plain()


def test_the_ready_made_plots_are_functions():
    tables = lane_tables("it", [Lane(name, np.array([0.2, 0.4]), "test") for name in "ab"], ".0%")
    assert list(draw(lanes("it", "", UNIT), plain(tables)).Labels.It_names["text"]) == ["a: 30%", "b: 30%"]
    assert bars("it", "", UNIT).marks


def test_a_name_stands_at_its_lines_end_and_a_reference_line_spans_the_frames_axis():
    marks = [line("curve", name="best"), vline("dummy", name=by("text")), hline("absent", name="aim")]
    tables = {"curve": {"x": [0, 1], "y": [0.2, 0.7]}, "dummy": {"x": 0.5, "text": "dummy"}}
    drawn = draw(Plot("it", "", x=UNIT, y=UNIT, marks=marks), plain(tables, y=AxisState((-3, 5))))
    names = [each.dframe().iloc[:, :3].to_numpy().tolist() for each in drawn if isinstance(each, hv.Labels)]
    assert names == [[[1, 0.7, "best"]], [[0.5, 5, "dummy"]]]
    assert drawn.Segments.Dummy.array().tolist() == [[0.5, -3, 0.5, 5]]


def test_a_fill_and_an_outline_keep_their_own_colour_scales():
    figure = Plot("it", "", x=UNIT, y=UNIT, marks=[boxes("it", tone=ramp("rate", 0, 1), outline=by("tone"))])
    frame = plain({"it": {"x0": 0, "x1": 1, "y0": 0, "y1": 1, "rate": 1.0, "tone": "leak"}})
    filled, outlined = (each.glyph for each in hv.render(draw(figure, frame)).renderers)
    shades, tones = filled.fill_color.transform, outlined.line_color.transform
    assert (tuple(shades.palette), shades.low, shades.high) == (RAMP, 0, 1)
    assert tones.palette[tones.factors.index("leak")] == TONES["leak"].fill
    assert filled.line_color is None and outlined.fill_color is None
    assert f'fill="{RAMP[-1]}"' in (svg := thumbnail(figure, frame)) and TONES["leak"].fill in svg


@pytest.mark.parametrize("middle", [-40, 3e-6, 0.02, 0.8, 2e7])
@pytest.mark.parametrize("scores", [0, 1, 9, 200])
def test_piles_hold_every_score_in_any_units(middle, scores):
    values = np.random.default_rng(scores).normal(middle, abs(middle) / 10, (2, scores))
    axis = fitted_axis(values, ",.2f")
    assert len(set(axis.ticks.values())) == len(axis.ticks) > 1
    stacked = {name: Pile(name, each) for name, each in zip("ab", values, strict=True)}
    frame = plain(pile_tables(stacked, axis.range, ".3g"), x=axis)
    assert len(draw(piles("it", "", Axis("", (0, 1), ticks=()), "ab"), frame)) >= 2
    for place, name in enumerate("ab" * bool(scores)):
        bars, bricks = (frame["tables"][name + part] for part in ("", "_falling"))
        x0, x1, y0, y1 = (np.array(bars[side] + bricks[side]) for side in ("x0", "x1", "y0", "y1"))
        counts = np.rint((y1 - y0) / (y1 - y0)[-1])
        assert counts.sum() == scores and (x0 < x1).all() and y1.max() == pytest.approx(1 - PITCH * place)
        assert np.average((x0 + x1) / 2, weights=counts) == pytest.approx(values[place].mean(), rel=0.02)
