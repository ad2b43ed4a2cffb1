"""A plot keeps its labels apart on the page, in a download, and as a HoloViews figure."""

from itertools import pairwise
from xml.etree import ElementTree

import holoviews as hv
import pytest
from bokeh.embed import file_html
from bokeh.resources import INLINE

from splitlab.course.figures import Axis, Plot, by, labels, line, vline
from splitlab.course.figures.drawing import draw
from splitlab.course.frame import Frame
from tests.browser.harness import DESKTOP, PHONE, link, settle

# Where Bokeh really paints each text: its middle, in the canvas's own pixels, and its two ends.
RECORD = """
    window.painted = {};
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const { x: left, y: top } = this.getTransform().transformPoint({ x, y });
        const right = left + this.measureText(text).width;
        painted[text] = { left, right, y: top, room: this.canvas.width };
        fillText.call(this, text, x, y);
    };
"""
NAMES = ["true accuracy", "winner", "average winner", "average on test"]


def painted(page, names):
    page.add_init_script(RECORD)
    page.reload()
    page.wait_for_function("(names) => names.every((name) => painted[name])", arg=names)
    page.wait_for_function("Object.values(Bokeh.index).some((view) => view.labelBoxes?.length)")
    return [page.evaluate("painted")[name] for name in names]


def assert_readable(places):
    assert all(lower - upper > 13 for upper, lower in pairwise(sorted(each["y"] for each in places)))
    assert all(each["left"] >= 0 and each["right"] <= each["room"] for each in places)


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_lines_that_end_together_have_their_names_apart(server, visit, viewport):
    page = visit(link(server, "optimism", candidates=1, beat=3), viewport)
    assert_readable(painted(page, NAMES))


def test_a_download_has_the_names_apart(server, visit, tmp_path):
    page = visit(link(server, "optimism", candidates=1, figure="curve", beat=3))
    settle(page)
    markup = page.evaluate(
        """async () => (await (await import("splitlab/stage")).figures[0].plot.asVectors()).outerHTML"""
    )
    texts = ElementTree.fromstring(markup).iter("{http://www.w3.org/2000/svg}text")
    heights = sorted(
        {float(each.get("transform")[:-1].split(",")[-1]) for each in texts if each.text in NAMES}
    )
    assert len(heights) == len(NAMES) and all(lower - upper > 13 for upper, lower in pairwise(heights))


def test_a_saved_figure_parts_names_in_order_and_leaves_a_row_of_cells_level(visit, tmp_path):
    ends = {"low": 0.499, "middle": 0.5, "high": 0.501}
    marks = [*(line(name, name=name) for name in ends), labels("cells"), labels("edge")]
    figure = Plot("lines", "", x=Axis("", (0, 1)), y=Axis("", (0, 1)), marks=marks)
    tables = {name: {"x": [0, 1], "y": [0, end]} for name, end in ends.items()}
    tables["cells"] = {"x": [0.5, 0.51], "y": 0.9, "text": ["one cell", "its neighbour"]}
    tables["edge"] = {"x": 1, "y": 0.1, "text": "a label that is much too long for the margin"}
    drawn = hv.render(draw(figure, Frame(tables, {}, "", {}).to_plain()))
    (tmp_path / "lines.html").write_text(file_html(drawn, INLINE), encoding="utf-8")
    texts = [*ends, tables["edge"]["text"], *tables["cells"]["text"]]
    low, middle, high, edge, cell, neighbour = painted(visit((tmp_path / "lines.html").as_uri()), texts)
    assert_readable([low, middle, high, edge])
    assert high["y"] < middle["y"] < low["y"] and cell["y"] == neighbour["y"]


def test_upright_lines_that_nearly_meet_have_their_names_apart(visit, tmp_path):
    figure = Plot(
        "lines", "", x=Axis("", (0, 1)), y=Axis("", (0, 1)), marks=[vline("rules", name=by("text"))]
    )
    tables = {"rules": {"x": [0.5, 0.51], "text": ["Dummy", "Simple rule"]}}
    drawn = hv.render(draw(figure, Frame(tables, {}, "", {}).to_plain()))
    (tmp_path / "lines.html").write_text(file_html(drawn, INLINE), encoding="utf-8")
    assert_readable(painted(visit((tmp_path / "lines.html").as_uri()), tables["rules"]["text"]))
