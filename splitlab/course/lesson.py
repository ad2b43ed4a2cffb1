"""A chapter's `lesson.md`: YAML for the prediction, tasks, questions and sources, then the prose."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from splitlab.course.beats import Beat, beats_of
from splitlab.course.disk_cache import remembered_frame
from splitlab.course.figures import Plot
from splitlab.course.lesson_files import header_of, prose_of
from splitlab.course.loading import figures_of
from splitlab.course.questions import (
    PREDICTION,
    Question,
    prompts_of,
    questions_of,
    usual_filling,
    written_prediction,
)

_PYTHON = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Prediction:
    ask: str
    readout: str
    low: float
    high: float
    step: float
    format: str
    unit: str
    answer: float
    answer_text: str
    figure: str | None = None
    axis: str = "x"
    hides: list[str] = field(default_factory=list)  # the tables that hold the answer
    keeps: list[str] = field(default_factory=list)  # the readouts that do not


@dataclass(frozen=True)
class Lesson:
    prediction: Prediction | None
    scenes: dict[str, str]  # scene → Markdown
    tasks: list[dict[str, Any]]
    questions: list[Question]
    practice: str  # Markdown with the scikit-learn lines to take home
    sources: list[dict[str, str]]
    point: str  # what the student should be able to say at the end

    @property
    def beats(self) -> dict[str, list[Beat]]:
        return {scene: beats_of(markdown) for scene, markdown in self.scenes.items()}

    @property
    def code(self) -> str:
        return "\n".join(_PYTHON.findall(self.practice))


def prediction_of(slug: str) -> Prediction | None:
    asked = prompts_of(slug).get(PREDICTION)
    if asked is None:
        return None
    written, filling = written_prediction(slug), usual_filling(slug, PREDICTION)
    scale = {key: value for key, value in written.items() if key not in ("ask", "holds")}
    measured = remembered_frame(slug, {}).readouts[written["readout"]]
    plots = [each for each in figures_of(slug) if each.name == scale.get("figure") and isinstance(each, Plot)]
    scale.setdefault("hides", [mark.table for plot in plots for mark in plot.marks])
    return Prediction(
        ask=asked.filled(filling).ask,
        format=measured.format,
        unit=measured.unit,
        answer=float(measured.value or 0),
        answer_text=measured.text,
        **scale,
    )


def lesson_without_numbers(slug: str) -> Lesson:
    """Nothing is computed, so it has no prediction and no questions."""
    header, (scenes, practice) = header_of(slug), prose_of(slug)
    tasks, sources, point = header.get("tasks", []), header.get("sources", []), header.get("point", "")
    return Lesson(None, scenes, tasks, [], practice, sources, point)


@cache
def lesson_of(slug: str) -> Lesson:
    """With the numbers of the default knobs."""
    questions = [each.filled(usual_filling(slug, each.id)) for each in questions_of(slug)]
    return replace(lesson_without_numbers(slug), prediction=prediction_of(slug), questions=questions)
