"""A figure as a small SVG with no words, for the contents page."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from splitlab.course.figures.colours import NO_COLOUR, resolved
from splitlab.course.figures.html_figures import Figure, Tiles
from splitlab.course.figures.marks import Mark
from splitlab.course.figures.plot import Plot
from splitlab.course.figures.tile_layout import tiles_frame, tiles_plot

WIDTH, HEIGHT, MARGIN = 480, 270, 10
MOST_DOTS = 500  # of one mark; more would only make the page heavy

Scale = Callable[[float], float]


def thumbnail(figure: Figure, frame: dict[str, Any]) -> str:
    """`frame` is `Frame.to_plain()`. A figure that is only text gives an empty string."""
    figure = figure.still or figure
    if isinstance(figure, Tiles):
        frame, figure = tiles_frame(figure, frame), tiles_plot(figure)
    if not isinstance(figure, Plot):
        return ""
    x = _scale(figure, "x", frame, MARGIN, WIDTH - MARGIN)
    y = _scale(figure, "y", frame, HEIGHT - MARGIN, MARGIN)
    shapes = (
        shape
        for mark in figure.marks
        if mark.table in frame["tables"]
        for shape in _shapes(mark, frame["tables"][mark.table], x, y)
    )
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden="true">{"".join(shapes)}</svg>'


def _scale(figure: Plot, side: str, frame: dict[str, Any], start: float, end: float) -> Scale:
    axis = getattr(figure, side)
    along = math.log if axis.log else float
    low, high = map(along, frame["axes"].get(f"{figure.name}.{side}", {}).get("range", axis.range))
    return lambda value: round(start + (along(value) - low) / (high - low) * (end - start), 1)


def _shapes(mark: Mark, table: dict[str, list[Any]], x: Scale, y: Scale) -> Iterator[str]:
    if mark.element == "Labels":
        return
    styles = {name: resolved(name, style, table) for name, style in mark.style.items()}
    places = list(zip(*(table[column] for column in mark.positions.values()), strict=True))
    if mark.element in ("Curve", "Area"):
        yield f'<polyline points="{" ".join(f"{x(a)},{y(b)}" for a, b in places)}" {_paint(styles)}/>'
        return
    stride = math.ceil(len(places) / MOST_DOTS) if mark.element == "Points" and places else 1
    for row in range(0, len(places), stride):
        style = {name: each[row] if isinstance(each, list) else each for name, each in styles.items()}
        x0, y0, *rest = (scale(value) for scale, value in zip((x, y, x, y), places[row], strict=False))
        if mark.element == "Points":
            yield f'<circle cx="{x0}" cy="{y0}" r="{style["size"] * 0.6:.1f}" {_paint(style)}/>'
        else:
            path = "L{},{}" if mark.element == "Segments" else f"H{{}}V{{}}H{x0}Z"
            yield f'<path d="M{x0},{y0}{path.format(*rest)}" {_paint(style)}/>'


def _paint(style: dict[str, Any]) -> str:
    paint = f'fill="{style.get("fill_color", "none")}"'
    if style.get("fill_alpha", 1) != 1:
        paint += f' fill-opacity="{style["fill_alpha"]}"'
    if style["line_color"] != NO_COLOUR:
        paint += f' stroke="{style["line_color"]}" stroke-width="{style["line_width"]}"'
        paint += f' stroke-opacity="{style["line_alpha"]}"' * (style["line_alpha"] != 1)
    return paint
