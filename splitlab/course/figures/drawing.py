"""Figures as HoloViews objects that hold their data, to show, compose and save."""

import html
from typing import Any

import holoviews as hv

from splitlab.course.figures.html_figures import Figure, Sheet, Text, Tiles
from splitlab.course.figures.layers import Plain
from splitlab.course.figures.plot import Plot
from splitlab.course.figures.tile_layout import tiles_frame, tiles_plot
from splitlab.course.figures.view import view

COLUMN_WIDTH = 80  # pixels for each of the grid's twelve columns


def draw(figure: Figure, frame: Plain, *, stretch: bool = False) -> Any:
    """`frame` is `Frame.to_plain()`. With `stretch`, a plot fills its width, with no toolbar."""
    if isinstance(figure, Tiles):
        frame, figure = tiles_frame(figure, frame), tiles_plot(figure)
    if isinstance(figure, Plot):
        size = {"responsive": True, "toolbar": None} if stretch else {"width": figure.span * COLUMN_WIDTH}
        return view(figure, frame, **size, height=figure.height + 40)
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
