"""Marks: what a plot draws from each of a frame's tables.

A position is a column's name, or an edge of the plot: `LEFT`, `RIGHT`, `BOTTOM` or `TOP`. A style is a
constant, or `by("column")`. A tone is a name from `splitlab.theme`.
Pointing at a mark shows its row's `note` column, or else its values on the axes that are drawn.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from splitlab.theme import FONT

EDGES = LEFT, RIGHT, BOTTOM, TOP = "@left", "@right", "@bottom", "@top"
NAME_SIZE = 13  # in pixels


@dataclass(frozen=True)
class By:
    column: str
    span: tuple[float, float] | None = None


Tone = str | By
Number = float | By


def by(column: str) -> By:
    """A style that each row gives for itself.

    Parameters
    ----------
    column : str
        A column of the mark's table.

    Examples
    --------
    >>> from splitlab.course.figures import by, dots
    >>> dots("rows", tone=by("set")).columns
    ['x', 'y', 'set']
    """
    return By(column)


def ramp(column: str, low: float, high: float) -> By:
    """A tone that runs from light to dark with a numeric column.

    Parameters
    ----------
    column : str
        A column of the mark's table.
    low, high : float
        The values that get the lightest and the darkest shade.

    Examples
    --------
    >>> from splitlab.course.figures import dots, ramp
    >>> dots("gauges", tone=ramp("rain", 0, 900)).columns
    ['x', 'y', 'rain']
    """
    return By(column, (low, high))


@dataclass(frozen=True)
class Mark:
    element: str  # the name of a HoloViews element
    table: str
    positions: Mapping[str, str]  # glyph property → column, in the element's order of dimensions
    style: Mapping[str, Any]  # glyph property → constant or By
    pointable: bool = True
    drops: bool = False  # a new row falls in from the top of the plot
    name: "Mark | None" = None  # the label that says what a line is called
    last_row: bool = False  # the table's other rows are not drawn

    @property
    def columns(self) -> list[str]:
        """Those that its table must have."""
        styled = (each.column for each in self.style.values() if isinstance(each, By))
        named = self.name.columns if self.name else []
        return [
            each for each in dict.fromkeys([*self.positions.values(), *styled, *named]) if each not in EDGES
        ]


def backdrop(mark: Mark) -> Mark:
    """The same mark, with no value to give when pointed at.

    Parameters
    ----------
    mark : Mark
        Any mark.

    Examples
    --------
    >>> from splitlab.course.figures import backdrop, line
    >>> backdrop(line("truth")).pointable
    False
    """
    return replace(mark, pointable=False)


def dropping(mark: Mark) -> Mark:
    """The same mark, whose new rows fall into place. A column `id` says which rows are the old ones.

    Parameters
    ----------
    mark : Mark
        Dots or boxes.

    Examples
    --------
    >>> from splitlab.course.figures import dots, dropping
    >>> dropping(dots("scores")).drops
    True
    """
    return replace(mark, drops=True)


def dots(
    table: str,
    x: str = "x",
    y: str = "y",
    *,
    tone: Tone = "ink",
    size: Number = 7,
    alpha: Number = 1,
    marker: str | By = "circle",
    outline: Tone | None = None,
    outline_width: float = 1.5,
) -> Mark:
    """A marker for each row.

    Parameters
    ----------
    table, x, y : str
        The frame's table, and its columns of positions.
    tone, size, alpha, marker
        The colour, the width in pixels, the opacity, and the name of a Bokeh marker.
    outline, outline_width
        A tone and a width in pixels. In a column of tones, "none" draws nothing.

    Examples
    --------
    >>> from splitlab.course.figures import dots
    >>> dots("scores", y="test", tone="test").columns
    ['x', 'test']
    """
    style = {"fill_color": tone, "fill_alpha": alpha, "size": size, "marker": marker}
    return Mark("Points", table, {"x": x, "y": y}, {**style, **_stroke(outline, outline_width)})


def line(
    table: str,
    x: str = "x",
    y: str = "y",
    *,
    tone: str = "ink",
    width: float = 2.5,
    dash: str = "solid",
    alpha: float = 1,
    name: str | By | None = None,
) -> Mark:
    """One line through the rows, in their order.

    Parameters
    ----------
    table, x, y : str
        The frame's table, and its columns of positions.
    tone, width, dash, alpha
        The colour, the width in pixels, the pattern ("solid", "dashed" or "dotted") and the opacity.
    name : str or by(column), optional
        Stands to the right of the last row. The plot makes room for it.

    Examples
    --------
    >>> from splitlab.course.figures import line
    >>> line("curves", y="best", name="the winner").columns
    ['x', 'best']
    """
    style = _stroke(tone, width, dash, alpha)
    return Mark("Curve", table, {"x": x, "y": y}, style, name=_end_name(name, table, x, y, tone))


def vline(
    table: str,
    x: str = "x",
    *,
    tone: Tone = "ink",
    width: Number = 1.5,
    dash: str = "dashed",
    name: str | By | None = None,
) -> Mark:
    """An upright reference line through the whole plot, for each row.

    Parameters
    ----------
    table, x : str
        The frame's table, and its column of positions.
    tone, width, dash
        As for `line`.
    name : str or by(column), optional
        Stands above the line.

    Examples
    --------
    >>> from splitlab.course.figures import by, vline
    >>> vline("baselines", name=by("model")).columns
    ['x', 'model']
    """
    rule = segments(table, x, BOTTOM, x, TOP, tone=tone, width=width, dash=dash)
    return replace(rule, name=_name(name, table, x, TOP, tone=tone, dy=-10))


def hline(
    table: str,
    y: str = "y",
    *,
    tone: Tone = "ink",
    width: Number = 1.5,
    dash: str = "dashed",
    name: str | By | None = None,
) -> Mark:
    """A level reference line through the whole plot, for each row.

    Parameters
    ----------
    table, y : str
        The frame's table, and its column of positions.
    tone, width, dash
        As for `line`.
    name : str or by(column), optional
        Stands over the line's right end.

    Examples
    --------
    >>> from splitlab.course.figures import hline
    >>> hline("chance", name="a coin flip").columns
    ['y']
    """
    rule = segments(table, LEFT, y, RIGHT, y, tone=tone, width=width, dash=dash)
    return replace(rule, name=_name(name, table, RIGHT, y, tone=tone, align="right", dy=-10))


def area(table: str, x: str = "x", y: str = "y", *, tone: str = "muted", alpha: float = 0.2) -> Mark:
    """A filled outline; `splitlab.course.frame.band` makes one from two curves.

    Parameters
    ----------
    table, x, y : str
        The frame's table, and its columns of positions.
    tone, alpha
        The colour and the opacity.

    Examples
    --------
    >>> from splitlab.course.figures import area
    >>> area("most_scores").columns
    ['x', 'y']
    """
    return Mark(
        "Polygons", table, {"x": x, "y": y}, {"fill_color": tone, "fill_alpha": alpha, "line_color": None}
    )


def segments(
    table: str,
    x0: str = "x0",
    y0: str = "y0",
    x1: str = "x1",
    y1: str = "y1",
    *,
    tone: Tone = "ink",
    width: Number = 1.5,
    dash: str = "solid",
    alpha: Number = 1,
    name: str | By | None = None,
) -> Mark:
    """A straight line for each row.

    Parameters
    ----------
    table, x0, y0, x1, y1 : str
        The frame's table, and its columns of positions.
    tone, width, dash, alpha, name
        As for `line`. The name stands to the right of the last segment.

    Examples
    --------
    >>> from splitlab.course.figures import segments
    >>> segments("ranges", "low", "y", "high", "y").columns
    ['low', 'y', 'high']
    """
    ends, style = {"x0": x0, "y0": y0, "x1": x1, "y1": y1}, _stroke(tone, width, dash, alpha)
    return Mark("Segments", table, ends, style, name=_end_name(name, table, x1, y1, tone))


def boxes(
    table: str,
    x0: str = "x0",
    y0: str = "y0",
    x1: str = "x1",
    y1: str = "y1",
    *,
    tone: Tone = "muted",
    alpha: Number = 1,
    outline: Tone | None = None,
    outline_width: float = 1,
) -> Mark:
    """A rectangle for each row: bars, histogram bins, strips and map cells.

    Parameters
    ----------
    table, x0, y0, x1, y1 : str
        The frame's table, and its columns of positions.
    tone, alpha, outline, outline_width
        As for `dots`.

    Examples
    --------
    >>> from splitlab.course.figures import BOTTOM, TOP, boxes
    >>> boxes("margin", y0=BOTTOM, y1=TOP).columns
    ['x0', 'x1']
    """
    style = {"fill_color": tone, "fill_alpha": alpha, **_stroke(outline, outline_width)}
    return Mark("Rectangles", table, {"left": x0, "bottom": y0, "right": x1, "top": y1}, style)


def labels(
    table: str,
    x: str = "x",
    y: str = "y",
    text: str = "text",
    *,
    tone: Tone = "ink",
    align: str | By = "center",
    baseline: str | By = "middle",
    dx: Number = 0,
    dy: Number = 0,
    size: int = 13,
    bold: bool = False,
) -> Mark:
    """A text for each row. The plot moves those that would collide or leave it.

    Parameters
    ----------
    table, x, y, text : str
        The frame's table, and its columns of positions and of words.
    align, baseline
        The part of the text that stands at the position: "left", "center" or "right", and "top", "middle"
        or "bottom".
    dx, dy
        A shift in pixels, rightwards and downwards.
    tone, size, bold
        The colour, the size in pixels, and the weight.

    Examples
    --------
    >>> from splitlab.course.figures import LEFT, labels
    >>> labels("headings", LEFT, align="left").columns
    ['y', 'text']
    """
    style = {
        "text_color": tone,
        "text_align": align,
        "text_baseline": baseline,
        "x_offset": dx,
        "y_offset": dy,
        "text_font": FONT,
        "text_font_size": f"{size}px",
        "text_font_style": "bold" if bold else "normal",
        "level": "annotation",  # may overhang the axes
    }
    return Mark("Labels", table, {"x": x, "y": y, "text": text}, style)


def _name(name: str | By | None, table: str, x: str, y: str, **look: Any) -> Mark | None:
    if name is None:
        return None
    style = labels(table, size=NAME_SIZE, bold=True, **look).style
    return Mark("Labels", table, {"x": x, "y": y}, {"text": name, **style})


def _end_name(name: str | By | None, table: str, x: str, y: str, tone: Tone) -> Mark | None:
    label = _name(name, table, x, y, tone=tone, align="left", dx=9)
    return label and replace(label, last_row=True)


def _stroke(tone: Tone | None, width: Number, dash: str = "solid", alpha: Number = 1) -> dict[str, Any]:
    return {"line_color": tone, "line_width": width, "line_dash": dash, "line_alpha": alpha}
