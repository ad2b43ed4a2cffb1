"""Figures as HoloViews objects that hold their data, to show, compose and save."""

import html
from functools import partial
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh  # registers the renderer without loading a notebook extension
import numpy as np
from bokeh.models import NumeralTickFormatter

from splitlab.course.figures.colours import resolved
from splitlab.course.figures.html_figures import Figure, Sheet, Text, Tiles
from splitlab.course.figures.marks import By, Mark
from splitlab.course.figures.plot import Axis, Plot
from splitlab.course.figures.tile_layout import tiles_frame, tiles_plot

Plain = dict[str, Any]
COLUMN_WIDTH = 80  # pixels for each of the grid's twelve columns
_PIXEL_OFFSETS = ("x_offset", "y_offset")
_ROLE_NAMES = {"left": "x0", "bottom": "y0", "right": "x1", "top": "y1"}


def draw(figure: Figure, frame: Plain, *, stretch: bool = False) -> Any:
    """`frame` is `Frame.to_plain()`. With `stretch`, a plot fills its width, with no toolbar."""
    if isinstance(figure, Tiles):
        frame, figure = tiles_frame(figure, frame), tiles_plot(figure)
    if isinstance(figure, Plot):
        size = {"responsive": True, "toolbar": None} if stretch else {"width": figure.span * COLUMN_WIDTH}
        return _overlay(figure, frame, {**size, "height": figure.height + 40})
    table = frame["tables"].get(figure.name, {})
    if isinstance(figure, Sheet):
        columns = [hv.Dimension(name, label=heading or name) for name, heading in figure.columns.items()]
        return hv.Table({name: table.get(name, []) for name in figure.columns}, columns, label=figure.title)
    return hv.Div(as_html(figure, frame), label=figure.title)


def as_html(figure: Figure, frame: Plain) -> str:
    """A figure that is read: a sheet, paragraphs or code."""
    table = {
        name: [html.escape(str(cell)) for cell in column]
        for name, column in frame["tables"].get(figure.name, {}).items()
    }
    if not table:
        return ""
    if isinstance(figure, Sheet):
        head = "".join(f"<th>{html.escape(heading)}</th>" for heading in figure.columns.values())
        rows = zip(*(table[name] for name in figure.columns), strict=True)
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
        return f"<table><tr>{head}</tr>{body}</table>"
    if isinstance(figure, Text) and figure.code:
        return "<pre>{}</pre>".format("\n".join(table["text"]))
    headings = table.get("heading", [""] * len(table["text"]))
    return "".join(
        f"<p>{heading and f'<b>{heading}</b><br>'}{text}</p>"
        for heading, text in zip(headings, table["text"], strict=True)
    )


def _overlay(figure: Plot, frame: Plain, size: Plain) -> Any:
    states = {side: frame["axes"].get(f"{figure.name}.{side}", {}) for side in "xy"}
    # On each element and not on the overlay, whose options would be lost in composing it.
    options = {
        **_axis_options("x", figure.x, states["x"]),
        **_axis_options("y", figure.y, states["y"]),
        **size,
        "title": figure.title,
        "show_grid": figure.x.grid or figure.y.grid,
        "gridstyle": {f"{side}grid_line_color": None for side in "xy" if not getattr(figure, side).grid},
        "active_tools": [],  # or the wheel would zoom a plot that the reader is scrolling past
        "show_legend": False,
        "show_frame": False,
        "shared_axes": False,
        "framewise": True,
        "axiswise": True,
    }
    tables = {name: table for name, table in frame["tables"].items() if any(table.values())}
    return hv.Overlay(
        [_element(mark, tables[mark.table], options) for mark in figure.marks if mark.table in tables]
    )


def _axis_options(side: str, axis: Axis, state: Plain) -> Plain:
    low, high = state.get("range", axis.range)
    ticks: Any = state.get("ticks") or (axis.ticks.items() if isinstance(axis.ticks, dict) else axis.ticks)
    options = {
        f"{side}lim": (min(low, high), max(low, high)),
        f"invert_{side}axis": bool(low > high),
        f"log{side}": axis.log,
        f"{side}label": state.get("label", axis.label),
        f"{side}formatter": NumeralTickFormatter(format=axis.format),
    }
    if axis.hidden:
        options[f"{side}axis"] = None
    elif ticks is not None:
        options[f"{side}ticks"] = [tuple(tick) if np.ndim(tick) else tick for tick in ticks] or 0
    return options


def _element(mark: Mark, table: Plain, options: Plain) -> Any:
    """Its dimensions are the mark's positions, then the columns that style it, then its `note`."""
    data = {_ROLE_NAMES.get(role, role): table[column] for role, column in mark.positions.items()}
    keys = [name for name in data if name != "text"][: 1 if mark.element == "Curve" else None]
    style = {}
    for name, given in mark.style.items():
        style[name] = resolved(name, given, table)
        if isinstance(given, By):
            data[name], style[name] = style[name], hv.dim(name)
    if "note" in table:
        data["note"] = table["note"]
    if mark.element == "Labels":
        del style["text_font"]  # only the course's own pages load it
        style["hooks"] = [partial(_place_labels, {name: style.pop(name) for name in _PIXEL_OFFSETS})]
    elif mark.pointable and "note" in data:
        style |= {"tools": ["hover"], "hover_tooltips": "@note"}
    arrays = {name: np.array(values) for name, values in data.items()}
    values = [name for name in data if name not in keys]
    if mark.element == "Area":
        element = hv.Polygons([arrays], keys, label=mark.table)
    else:
        element = getattr(hv, mark.element)(arrays, keys, values, label=mark.table, datatype=["dictionary"])
    return element.opts(**options, **style, backend="bokeh")


def _place_labels(offsets: Plain, plot: Any, element: Any) -> None:
    """HoloViews shifts labels in the axes' units only, and cuts them off at the frame."""
    plot.handles["glyph_renderer"].level = "annotation"
    for name, offset in offsets.items():
        by_row = isinstance(offset, hv.dim)
        if by_row:
            plot.handles["source"].data[name] = offset.apply(element)
        setattr(plot.handles["glyph"], name, name if by_row else offset)
