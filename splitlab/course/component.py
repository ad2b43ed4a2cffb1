"""A chapter as a Panel component, for a user's own app or notebook."""

from typing import Any

import panel as pn
import param

from splitlab.course import contents
from splitlab.course.beats import beats_of
from splitlab.course.figures.drawing import Plain, draw
from splitlab.course.frame import Frame
from splitlab.course.lesson_files import prose_of
from splitlab.course.loading import figures_of, scenario_of
from splitlab.course.panes import FigurePane, html_pane, summary
from splitlab.course.prose import fill, plain
from splitlab.course.scenario import ONLY_SCENE
from splitlab.course.widgets import widget_for
from splitlab.errors import InputError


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
    return Chapter(slug, **knobs)


class Chapter(pn.viewable.Viewer):
    """`knobs` is the chapter's param object. Its widgets and figures follow it, and it follows them."""

    readouts = param.Dict(constant=True, doc="The numbers at the knobs' position, in plain units.")
    _frame = param.ClassSelector(class_=Frame)

    def __init__(self, slug: str, /, **knobs: Any) -> None:
        super().__init__()
        self.slug = contents.require(slug, contents.chapter_slugs())
        scenario = scenario_of(slug)
        self.knobs = scenario(**scenario.settle(knobs))
        self._figures = {
            figure.name: (drawn, figure)
            for figure in figures_of(slug)
            if (drawn := figure.still if figure.kind == "custom" else figure)
        }
        self._beats = {scene: beats_of(markdown) for scene, markdown in prose_of(slug)[0].items()}
        self._layout: pn.Column | None = None
        self._compute()
        self.knobs.param.watch(self._compute, list(scenario.controls()))

    def __repr__(self) -> str:
        moved = (
            f", {name}={getattr(self.knobs, name)!r}"
            for name, control in self.knobs.controls().items()
            if getattr(self.knobs, name) != control.default
        )
        return f"splitlab.chapter({self.slug!r}{''.join(moved)})"

    @property
    def figure_names(self) -> list[str]:
        return list(self._figures)

    def figure(self, name: str) -> Any:
        """The figure as it is now, as a HoloViews object. One from another step is drawn for that step."""
        if name not in self._figures:
            raise InputError(f"{self.slug} has no figure {name!r}. Choose from {', '.join(self._figures)}.")
        drawn, figure = self._figures[name]
        frame, scene = self._frame, self._scene
        if figure.scenes and self._scene not in figure.scenes:
            scene = figure.scenes[0]
            frame = self.knobs.frame_at(self._position() | {"scene": scene})
        return draw(drawn, self._as_told(name, scene, frame.to_plain()))

    def __panel__(self) -> pn.Column:
        if self._layout is None:
            self._layout = pn.Column(sizing_mode="stretch_width")
            self._lay_out()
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
        frame = self.knobs.frame_at(self._position())
        with param.edit_constant(self):
            self.param.update(_frame=frame, readouts=frame.values())
        if self._layout is None:
            return
        with pn.io.hold():
            if self._scene == self._laid_out:
                self._follow()
            else:
                self._lay_out()

    def _lay_out(self) -> None:
        assert self._layout is not None
        if not self._layout.objects:
            self._widgets = {name: widget_for(self.knobs, name) for name in self.knobs.controls()}
        self._laid_out = self._scene
        self._summary = html_pane()
        # Lessons have no bare addresses, and markdown-it-py 4.4 fails to look for them with linkify-it-py 3.
        self._lesson = pn.pane.Markdown(sizing_mode="stretch_width", renderer_options={"linkify": False})
        self._panes = {
            name: FigurePane(drawn)
            for name, (drawn, each) in self._figures.items()
            if each.shown_in(self._scene)
        }
        self._follow()
        controls = self.knobs.controls()
        shown = [name for name in controls if name != "scene" and controls[name].shown_in(self._scene)]
        self._layout.objects = [
            *([self._widgets["scene"]] if "scene" in controls else []),
            pn.FlexBox(*(self._widgets[name] for name in shown), align_items="flex-end"),
            pn.FlexBox(*(pane.layout for pane in self._panes.values())),
            self._summary,
            pn.Card(self._lesson, title="The lesson", collapsed=True, sizing_mode="stretch_width"),
        ]

    def _follow(self) -> None:
        frame = self._frame.to_plain()
        for name, pane in self._panes.items():
            pane.show(self._as_told(name, self._scene, frame))
        self._summary.object = summary(self._frame)
        texts = {name: each.text(getattr(self.knobs, name)) for name, each in self.knobs.controls().items()}
        texts |= {name: readout.text for name, readout in self._frame.readouts.items()}
        self._lesson.object = fill(plain("".join(beat.markdown for beat in self._beats[self._scene])), texts)
