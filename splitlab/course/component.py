"""A chapter as a Panel component, for a user's own app or notebook."""

import asyncio
import io
import re
import time
from functools import partial
from typing import Any

import panel as pn
import param

from splitlab.background import Backlog
from splitlab.course import contents
from splitlab.course.beats import beats_of
from splitlab.course.figures.drawing import Plain, draw
from splitlab.course.frame import Frame
from splitlab.course.lesson_files import prose_of
from splitlab.course.loading import figures_of, scenario_of
from splitlab.course.panes import FigurePane, html_pane, summary
from splitlab.course.prose import fill, plain
from splitlab.course.scenario import ONLY_SCENE, from_seed_zero
from splitlab.course.widgets import widget_for
from splitlab.errors import InputError

REDRAW_SECONDS = 0.5  # between two pictures of fits that are still arriving


def chapter(slug: str, /, **knobs: Any) -> "Chapter":
    """A chapter's controls, figures and numbers, to show in a notebook or to put in a Panel layout.

    Parameters
    ----------
    slug : str
        The chapter's name in links, such as "optimism".
    **knobs
        Where its knobs start. `splitlab run CHAPTER` lists them.

    Returns
    -------
    Chapter
        Its `knobs` can be read and set, `readouts` is a dict of its present numbers, and `figure(name)`
        gives one of its `figure_names` as a HoloViews object.

    Examples
    --------
    >>> import splitlab
    >>> curve = splitlab.chapter("optimism", candidates=100)
    >>> round(curve.readouts["expected_best"], 3)
    0.556
    >>> curve.knobs.candidates = 1000
    >>> round(curve.readouts["expected_best"], 3)
    0.572
    """
    return Chapter(slug, None, **knobs)


class _Finished(param.Dict):
    """Reading it waits for any fits that are still to come."""

    def __get__(self, chapter: "Chapter | None", kind: type) -> Any:
        if chapter is not None:
            chapter._finish()
        return super().__get__(chapter, kind)


class Chapter(pn.viewable.Viewer):
    """`knobs` is the chapter's param object. Its widgets and figures follow it, and it follows them."""

    readouts = _Finished(constant=True, doc="The numbers at the knobs' position, in plain units.")
    _frame = param.ClassSelector(class_=Frame)

    def __init__(self, slug: str, dataset: Any = None, /, **knobs: Any) -> None:
        super().__init__()
        self.slug = slug if dataset else contents.require(slug, contents.chapter_slugs())
        self._dataset = dataset
        scenario = from_seed_zero(scenario_of(slug)) if dataset else scenario_of(slug)
        self.knobs = scenario(**scenario.settle(knobs))
        self._figures = {
            figure.name: (drawn, figure)
            for figure in figures_of(slug)
            if (drawn := figure.still if figure.kind == "custom" else figure)
        }
        self._beats = {scene: beats_of(markdown) for scene, markdown in prose_of(slug)[0].items()}
        self._layout: pn.Column | None = None
        self._widgets: dict[str, Any] = {}
        self._backlog = Backlog()
        self._compute()
        self.knobs.param.watch(self._compute, list(scenario.controls()))

    def __repr__(self) -> str:
        moved = (
            f", {name}={getattr(self.knobs, name)!r}"
            for name, control in self.knobs.controls().items()
            if getattr(self.knobs, name) != control.default
        )
        if self._dataset:
            return f"splitlab.explore(..., target={self._dataset.table.roles.target!r}{''.join(moved)})"
        return f"splitlab.chapter({self.slug!r}{''.join(moved)})"

    @property
    def figure_names(self) -> list[str]:
        return list(self._figures)

    def figure(self, name: str | None = None) -> Any:
        """The figure as it is now, as a HoloViews object. One from another step is drawn for that step.

        With no name, it is the open step's first figure.
        """
        self._finish()
        name = name or next(key for key, (_, each) in self._figures.items() if each.shown_in(self._scene))
        if name not in self._figures:
            raise InputError(f"{self.slug} has no figure {name!r}. Choose from {', '.join(self._figures)}.")
        drawn, figure = self._figures[name]
        frame, scene = self._frame, self._scene
        if figure.scenes and self._scene not in figure.scenes:
            scene = figure.scenes[0]
            frame = self.knobs.frame_at(self._position() | {"scene": scene}, self._dataset)
        return draw(drawn, self._as_told(name, scene, frame.to_plain()))

    def __panel__(self) -> pn.Column:
        if self._layout is None:
            self._layout = pn.Column(sizing_mode="stretch_width")
            self._lay_out()
            self._keep_filling()
        return self._layout

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        if not pn.extension._loaded:
            pn.extension(inline=True)  # so that a notebook needs no set-up line, and works offline
        return super()._repr_mimebundle_(include, exclude)

    @property
    def _scene(self) -> str:
        return getattr(self.knobs, "scene", ONLY_SCENE)

    def _position(self) -> dict[str, Any]:
        return {name: getattr(self.knobs, name) for name in self.knobs.controls()}

    def _as_told(self, figure: str, scene: str, frame: Plain) -> Plain:
        """The tables that the lesson ends on for this figure. Those of all its beats at once would clash."""
        beats = self._beats[scene]
        last = next((beat for beat in reversed(beats) if figure not in beat.away["figures"]), beats[-1])
        tables = {name: table for name, table in frame["tables"].items() if name not in last.away["tables"]}
        return frame | {"tables": tables}

    def _compute(self, *_events: Any) -> None:
        self._refresh()
        if self._layout is not None:
            self._keep_filling()
        elif self.param.watchers.get("readouts"):
            self._finish()

    def _finish(self) -> None:
        if self._frame is not None and self._frame.progress is not None:
            self._backlog = Backlog()
            self._show(self.knobs.frame_at(self._position(), self._dataset))

    def _refresh(self) -> None:
        frame, self._backlog = self.knobs.frame_so_far(self._position(), self._dataset)
        self._show(frame)

    def _keep_filling(self) -> None:
        if self._backlog.jobs:
            pn.state.execute(partial(self._fill, self._backlog))

    async def _fill(self, backlog: Backlog) -> None:
        """In a thread, so that the widgets stay alive. A newer move has a newer backlog, which ends this."""

        def fit_for_a_while() -> None:
            until = time.monotonic() + REDRAW_SECONDS
            while backlog.jobs and backlog is self._backlog and time.monotonic() < until:
                backlog.jobs.pop(0)()

        while backlog.jobs:
            await asyncio.to_thread(fit_for_a_while)
            if backlog is not self._backlog:
                return
            self._refresh()
            backlog = self._backlog

    def _show(self, frame: Frame) -> None:
        self._frame = frame
        if frame.progress is None:
            with param.edit_constant(self):
                self.readouts = frame.values()
        if self._layout is None:
            return
        with pn.io.hold():
            if self._shape == self._laid_out:
                self._follow()
            else:
                self._lay_out()

    @property
    def _shape(self) -> tuple[Any, ...]:
        """What decides which widgets and panes there are."""
        return self._scene, self._frame.controls, self._frame.hidden

    def _widget(self, name: str) -> Any:
        state = self._frame.controls.get(name)
        if name not in self._widgets or self._widgets[name][0] != state:
            self._widgets[name] = state, widget_for(self.knobs, name, state)
        return self._widgets[name][1]

    def _lay_out(self) -> None:
        assert self._layout is not None
        self._laid_out = self._shape
        self._summary, self._files = html_pane(), pn.FlexBox()
        # Lessons have no bare addresses, and markdown-it-py 4.4 fails to look for them with linkify-it-py 3.
        self._lesson = pn.pane.Markdown(sizing_mode="stretch_width", renderer_options={"linkify": False})
        self._panes = {
            name: FigurePane(drawn)
            for name, (drawn, each) in self._figures.items()
            if each.shown_in(self._scene) and name not in self._frame.hidden
        }
        self._follow()
        controls = self.knobs.controls()
        shown = [
            self._widget(name)
            for name in controls
            if name != "scene" and controls[name].shown_in(self._scene)
        ]
        self._layout.objects = [
            *([self._widget("scene")] if "scene" in controls else []),
            pn.FlexBox(*(widget for widget in shown if widget is not None), align_items="flex-end"),
            pn.FlexBox(*(pane.layout for pane in self._panes.values())),
            self._summary,
            self._files,
            pn.Card(self._lesson, title="The lesson", collapsed=True, sizing_mode="stretch_width"),
        ]

    def _follow(self) -> None:
        frame = self._frame.to_plain()
        for name, pane in self._panes.items():
            pane.show(self._as_told(name, self._scene, frame))
        self._summary.object = summary(self._frame)
        self._files.objects = [
            pn.widgets.FileDownload(callback=partial(io.BytesIO, text.encode()), filename=name)
            for name, text in self._frame.files.items()
        ]
        texts = {name: each.text(getattr(self.knobs, name)) for name, each in self.knobs.controls().items()}
        texts |= {name: _as_text(readout.text) for name, readout in self._frame.readouts.items()}
        self._lesson.object = fill(plain("".join(beat.markdown for beat in self._beats[self._scene])), texts)


def _as_text(words: str) -> str:
    """A column's name must not become Markdown, a formula or HTML."""
    return re.sub(r"[<>&*_`$\\\[\]]", lambda found: f"&#{ord(found[0])};", words)
