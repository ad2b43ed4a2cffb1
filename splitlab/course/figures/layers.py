"""A plot's marks with their properties resolved. The view, the page and the thumbnail draw these."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from splitlab.course.figures.marks import BOTTOM, LEFT, RIGHT, TOP, By, Mark
from splitlab.course.figures.plot import Axis, Plot
from splitlab.theme import RAMP, TONES

Plain = dict[str, Any]
NO_COLOUR = "#00000000"


@dataclass(frozen=True)
class Layer:
    mark: Mark
    columns: Mapping[str, str]  # glyph property → the column that gives it
    constants: Mapping[str, Any]  # glyph property → its value, with tones as colours
    palette: Mapping[str, str]  # for columns of tones
    span: tuple[float, float] | None  # for columns that run through the ramp

    def data(self, figure: Plot, frame: Plain) -> dict[str, list[Any]]:
        """Glyph property → a value for each row, or nothing if there are no rows. As in `figures/plot.js`."""
        table = frame["tables"].get(self.mark.table, {})
        rows = len(next(iter(table.values()), ()))
        ends = (*axis_in(figure, "x", frame).range, *axis_in(figure, "y", frame).range)
        table = table | {
            edge: [end] * rows for edge, end in zip((LEFT, RIGHT, BOTTOM, TOP), ends, strict=True)
        }
        first = rows - 1 if self.mark.last_row else 0
        return {name: table[column][first:] for name, column in self.columns.items()} if rows else {}

    def colour(self, value: Any) -> str:
        if not self.span:
            return self.palette.get(value, NO_COLOUR)
        low, high = self.span
        return RAMP[min(max(int((value - low) / (high - low) * len(RAMP)), 0), len(RAMP) - 1)]


def axis_in(figure: Plot, side: str, frame: Plain) -> Axis:
    """The axis with what this frame changes on it."""
    state = frame["axes"].get(f"{figure.name}.{side}", {})
    return replace(
        getattr(figure, side), **state | ({"ticks": dict(state["ticks"])} if "ticks" in state else {})
    )


def layers_of(figure: Plot) -> list[Layer]:
    marks = [*figure.marks, *(mark.name for mark in figure.marks if mark.name)]
    return [_resolved(part) for mark in marks for part in _by_colour_scale(mark)]


def _spans(mark: Mark) -> set[tuple[float, float] | None]:
    return {
        each.span for name, each in mark.style.items() if name.endswith("_color") and isinstance(each, By)
    }


def _by_colour_scale(mark: Mark) -> Iterator[Mark]:
    """An element has one colour scale, so a fill and an outline that need two are drawn in turn."""
    if len(_spans(mark)) < 2:
        yield mark
    else:
        yield from (replace(mark, style={**mark.style, name: None}) for name in ("line_color", "fill_color"))


def _resolved(mark: Mark) -> Layer:
    palette = {name: tone.text if mark.element == "Labels" else tone.fill for name, tone in TONES.items()}
    columns, constants = dict(mark.positions), {}
    for name, style in mark.style.items():
        if isinstance(style, By):
            columns[name] = style.column
        else:
            constants[name] = palette[style] if style and name.endswith("_color") else style
    return Layer(mark, columns, constants, palette, next(iter(_spans(mark)), None))
