"""Whether a chapter's figures and its frames fit each other, at each step's opening knobs."""

import inspect
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from splitlab.course.disk_cache import remembered_frame
from splitlab.course.figures import Figure, Plot, Sheet, Text, Tiles
from splitlab.course.figures.marks import By
from splitlab.course.folders import mistake
from splitlab.course.frame import Frame
from splitlab.course.linting.lessons import proofread_lesson
from splitlab.course.loading import scenario_of
from splitlab.course.scenario import Step
from splitlab.course.source_files import instead_of
from splitlab.errors import InputError
from splitlab.theme import TONES

Plain = dict[str, Any]


def proofread_chapter(slug: str) -> None:
    scenario = scenario_of(slug)
    frames = {step.scene: _opening_frame(slug, step) for step in scenario.steps}
    proofread_lesson(slug, frames)


def _opening_frame(slug: str, step: type[Step]) -> Plain:
    frame = remembered_frame(slug, {"scene": step.scene} if len(scenario_of(slug).steps) > 1 else {})
    try:
        plain = Frame.to_plain(frame)
        json.dumps(plain, allow_nan=False)
    except (ValueError, TypeError, AttributeError) as error:
        advice = "Return a Frame of Readouts, and of tables whose columns have one length and no NaN."
        raise _mistake_in(step, f"the page cannot show this frame ({error}). {advice}") from None
    if problem := next((each for figure in step.figures for each in misfits(figure, plain)), None):
        raise _mistake_in(step, problem)
    return plain


def _mistake_in(step: type[Step], problem: str) -> InputError:
    code = step.frame.__code__
    return mistake(Path(inspect.getfile(code)), code.co_firstlineno, problem)


def misfits(figure: Figure, frame: Plain) -> Iterator[str]:
    """What the figure needs of the frame, and does not find."""
    tables = frame["tables"]
    if figure.name in frame.get("hidden", ()):
        return
    if isinstance(figure, Plot):
        needs = [(mark.table, mark.columns) for mark in figure.marks if mark.table in tables]
        needs = needs or [(mark.table, []) for mark in figure.marks]
    elif isinstance(figure, Tiles | Sheet | Text):
        needs = [(figure.name, list(figure.columns) if isinstance(figure, Sheet) else ["text"])]
    else:
        return
    for table, columns in needs:
        if table not in tables:
            yield f"the figure {figure.name!r} draws the table {table!r}, which this frame lacks."
            return
        for column in columns:
            if column not in tables[table]:
                yield f"the table {table!r} has no column {column!r}. {instead_of(column, tables[table])}"
                return
    for tone in _tones(figure, tables):
        if tone not in (*TONES, "none", None):
            yield f"the figure {figure.name!r} has no tone {tone!r}. {instead_of(str(tone), TONES)}"


def _tones(figure: Figure, tables: Plain) -> Iterator[Any]:
    yield from figure.key
    for mark in getattr(figure, "marks", ()):
        for name, style in mark.style.items():
            if name.endswith("_color") and not isinstance(style, By):
                yield style
            elif name.endswith("_color") and not style.span and mark.table in tables:
                yield from set(tables[mark.table][style.column])
