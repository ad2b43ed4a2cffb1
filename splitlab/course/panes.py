"""Panel panes that show a frame, and follow it as it changes."""

import html
from typing import Any

import holoviews as hv
import panel as pn

from splitlab.course.figures import Figure, Plot, Tiles
from splitlab.course.figures.drawing import Plain, as_html, draw
from splitlab.course.frame import Frame
from splitlab.theme import TONES

_STYLE = """
.readouts { display: flex; flex-wrap: wrap; gap: 0.4em 2em; }
.readouts b { display: block; font-size: 1.6em; }
.key { margin-right: 1em; white-space: nowrap; }
p { margin: 0.5em 0; font-size: 1.1em; }
pre { max-height: 24em; overflow: auto; }
th, td { padding: 0.1em 0.8em 0.1em 0; text-align: left; }
"""


def html_pane(markup: str = "") -> pn.pane.HTML:
    return pn.pane.HTML(markup, sizing_mode="stretch_width", stylesheets=[_STYLE], margin=(2, 10))


class FigurePane:
    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._pipe = hv.streams.Pipe()
        self._layers: list[Any] | None = None
        if isinstance(figure, Plot | Tiles):
            self._body = pn.pane.HoloViews(linked_axes=False, sizing_mode="stretch_width")
            parts = [self._body, html_pane(_key(figure))]
        else:
            self._body = html_pane()
            parts = [html_pane(f"<b>{html.escape(figure.title)}</b>"), self._body]
        share = f"{figure.span} 1 max(300px, {figure.span / 12 - 0.02:.0%})"
        self.layout = pn.Column(*parts, sizing_mode="stretch_width", styles={"flex": share, "min-width": "0"})

    def show(self, frame: Plain) -> None:
        if not isinstance(self._figure, Plot | Tiles):
            self._body.object = as_html(self._figure, frame)
            return
        overlay = draw(self._figure, frame, stretch=True)
        # HoloViews swaps the data of the layers that it has, but keeps one that has gone.
        if overlay.keys() == self._layers:
            self._pipe.send(overlay)
        else:
            self._layers, self._pipe = overlay.keys(), hv.streams.Pipe(data=overlay)
            self._body.object = (
                hv.DynamicMap(lambda data: data, streams=[self._pipe]) if self._layers else None
            )


def _key(figure: Figure) -> str:
    return " ".join(
        f'<span class="key"><span style="color:{TONES[tone].fill}">■</span> {html.escape(meaning)}</span>'
        for tone, meaning in figure.key.items()
    )


def summary(frame: Frame) -> str:
    numbers = "".join(
        f'<div><b data-readout="{name}" style="color:{TONES[each.tone].text}">{html.escape(each.text)}</b>'
        f"{html.escape(each.label)}</div>"
        for name, each in frame.readouts.items()
        if each.label
    )
    filling = "" if frame.progress is None else f'<progress value="{frame.progress}"></progress>'
    note = frame.note and f"<p><small>{html.escape(frame.note)}</small></p>"
    verdict = f'<p role="status">{html.escape(frame.verdict)}</p>'
    return f'{filling}<div class="readouts">{numbers}</div>{verdict}{note}'
