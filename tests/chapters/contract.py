"""What every frame owes its page, whichever chapter it is from."""

import itertools
import json
import random
import re

import numpy as np

from splitlab.course.figures import Plot, Sheet, Text, Tiles
from splitlab.course.figures.marks import EDGES, By
from splitlab.course.lesson import lesson_of
from splitlab.course.loading import figures_of
from splitlab.course.opening_screen import stand_ins
from splitlab.course.prose import PLACEHOLDER
from splitlab.theme import TONES

MOST_CORNERS = 48
LARGEST_FRAME_BYTES = 150_000


def corners(scenario, scene):
    """Both ends of every slider with every option, or a seeded sample when there are very many."""
    ends = {
        name: list(control.options) if control.kind == "choice" else control.bounds
        for name, control in scenario.controls().items()
        if control.shown_in(scene) and name not in ("scene", "seed", "data_seed")
    }
    every = list(itertools.product(*ends.values()))
    chosen = every if len(every) <= MOST_CORNERS else random.Random(0).sample(every, MOST_CORNERS)
    return [in_scene(scenario, scene, **dict(zip(ends, values, strict=True))) for values in chosen]


def anywhere(scenario, scene, rng):
    """A position that a link could give: between the stops, on any seeds."""

    def draw(control):
        if control.kind == "choice":
            return rng.choice(list(control.options))
        return rng.randint(*control.bounds) if control.whole else round(rng.uniform(*control.bounds), 3)

    knobs = {name: draw(control) for name, control in scenario.controls().items() if name != "scene"}
    return in_scene(scenario, scene, **knobs)


def in_scene(scenario, scene, /, **knobs):
    return {**knobs, "scene": scene} if "scene" in scenario.controls() else knobs


def check_frame(slug, scenario, scene, knobs, dataset=None):
    frame = scenario.frame_at(knobs, dataset).to_plain()
    assert len(json.dumps(frame, allow_nan=False)) < LARGEST_FRAME_BYTES, knobs
    words = " ".join([frame["verdict"], *frame["descriptions"].values()])
    assert frame["verdict"] and not re.search(r"\b(nan|inf|None)\b(?! of)|np\.|[-−]0\.0+(?!\d)", words), (
        knobs,
        words,
    )
    for name in PLACEHOLDER.findall(re.sub(r"`[^`]*`", "", lesson_of(slug).scenes[scene])):
        assert name in frame["readouts"] or name in scenario.in_play(scenario.settle(knobs)), name
    for figure in figures_of(slug):
        if not figure.shown_in(scene) or figure.name in frame.get("hidden", ()):
            continue
        if isinstance(figure, Plot | Tiles):
            assert frame["descriptions"].get(figure.name), f"{figure.name} has no text equivalent"
        if isinstance(figure, Plot):
            _check_plot(figure, frame, knobs)
            _check_plot(figure, frame | {"tables": frame["tables"] | stand_ins(frame["tables"])}, knobs)
        elif isinstance(figure, Tiles | Sheet | Text):
            needed = figure.columns if isinstance(figure, Sheet) else ["text"]
            assert set(needed) <= set(frame["tables"][figure.name])


def _check_plot(figure, frame, knobs):
    drawn = [mark for mark in figure.marks if mark.table in frame["tables"]]
    assert drawn, f"{figure.name} is empty"
    for mark in drawn:
        table, where = frame["tables"][mark.table], (figure.name, mark.table, knobs)
        assert set(mark.columns) <= set(table), where
        for name, style in mark.style.items():
            if name.endswith("_color") and isinstance(style, By) and not style.span:
                assert set(table[style.column]) <= {*TONES, "none"}, where
        for name, column in mark.positions.items():
            if column in EDGES:
                continue
            if name == "text":
                assert all(isinstance(text, str) for text in table[column]), where
                continue
            side = "x" if name[0] in "xlr" else "y"
            axis = frame["axes"].get(f"{figure.name}.{side}", {})
            low, high = sorted(axis.get("range", getattr(figure, side).range))
            values, slack = np.array(table[column], dtype=float), 1e-4
            assert np.all((low - slack <= values) & (values <= high + slack)), (
                f"{column} leaves its axis",
                where,
            )
