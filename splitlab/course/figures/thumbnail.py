"""A figure as a small SVG with no words, for the contents page."""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from splitlab.course.figures.html_figures import Figure, Tiles
from splitlab.course.figures.layers import NO_COLOUR, Layer, Plain, axis_in, layers_of
from splitlab.course.figures.plot import Axis, Plot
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
    x = _scale(axis_in(figure, "x", frame), MARGIN, WIDTH - MARGIN)
    y = _scale(axis_in(figure, "y", frame), HEIGHT - MARGIN, MARGIN)
    wordless = [layer for layer in layers_of(figure) if layer.mark.element != "Labels"]
    shapes = (shape for layer in wordless for shape in _shapes(layer, layer.data(figure, frame), x, y))
    return f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" aria-hidden="true">{"".join(shapes)}</svg>'


def _scale(axis: Axis, start: float, end: float) -> Scale:
    along = math.log if axis.log else float
    low, high = map(along, axis.range)
    return lambda value: round(start + (along(value) - low) / (high - low) * (end - start), 1)


def _shapes(layer: Layer, data: Plain, x: Scale, y: Scale) -> Iterator[str]:
    if not data:
        return
    element = layer.mark.element
    places = list(zip(*(data[name] for name in layer.mark.positions), strict=True))
    if element in ("Curve", "Polygons"):
        points = " ".join(f"{x(a)},{y(b)}" for a, b in places)
        yield f'<polyline points="{points}" {_paint(layer.constants)}/>'
        return
    stride = math.ceil(len(places) / MOST_DOTS) if element == "Points" else 1
    for row in range(0, len(places), stride):
        own = {name: layer.colour(each[row]) if "color" in name else each[row] for name, each in data.items()}
        style = {**layer.constants, **own}
        x0, y0, *rest = (scale(value) for scale, value in zip((x, y, x, y), places[row], strict=False))
        if element == "Points":
            yield f'<circle cx="{x0}" cy="{y0}" r="{style["size"] * 0.6:.1f}" {_paint(style)}/>'
        else:
            path = "L{},{}" if element == "Segments" else f"H{{}}V{{}}H{x0}Z"
            yield f'<path d="M{x0},{y0}{path.format(*rest)}" {_paint(style)}/>'


def _paint(style: Mapping[str, Any]) -> str:
    paint = f'fill="{style.get("fill_color") or "none"}"'
    if style.get("fill_alpha", 1) != 1:
        paint += f' fill-opacity="{style["fill_alpha"]}"'
    if style["line_color"] not in (None, NO_COLOUR):
        paint += f' stroke="{style["line_color"]}" stroke-width="{style["line_width"]}"'
        paint += f' stroke-opacity="{style["line_alpha"]}"' * (style["line_alpha"] != 1)
    return paint
