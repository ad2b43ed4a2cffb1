"""What becomes of a chapter's prediction, questions and tasks in a teacher's lesson.

An exported page that is given a lesson in its link has no Python, so `static/js/table-review.js` works out
the same from its table.
"""

from dataclasses import dataclass, field

from splitlab.course.conditions import unmet
from splitlab.course.frame import Frame
from splitlab.course.knobs import Knobs
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.loading import scenario_of
from splitlab.course.questions import PREDICTION, Filling, Question, filling_at, position_of, prompts_of
from splitlab.course.task_feasibility import OTHER_STEP, hides, open_stops, why_impossible
from splitlab.course.tasks import tasks_of
from splitlab.phrases import listing

HIDDEN = "The lesson hides it."


@dataclass(frozen=True)
class LeftOut:
    """Each id, with the reason."""

    questions: dict[str, str] = field(default_factory=dict)  # the prediction among them
    tasks: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Review:
    fillings: dict[str, Filling] = field(default_factory=dict)  # where the numbers are not the usual ones
    left_out: LeftOut = field(default_factory=LeftOut)


def review(step: PlannedChapter, *, exported: bool = False) -> Review:
    found, stops = Review(), open_stops(step, exported=exported)
    for id, question in prompts_of(step.slug).items():
        why = _why_out_of_reach(question, step)
        knobs = position_of(step.slug, question, step.knobs)
        if not why and knobs != position_of(step.slug, question, {}):
            frame = scenario_of(step.slug).frame_at(knobs)
            if not (why := why_untrue(step.slug, question, knobs, frame)):
                found.fillings[id] = filling_at(step.slug, question, knobs, frame)
        if why:
            found.left_out.questions[id] = why
    for task in tasks_of(step.slug):
        if why := HIDDEN if ":tasks" in step.hide else why_impossible(task, step, stops):
            found.left_out.tasks[task.id] = why
    return found


def _why_out_of_reach(question: Question, step: PlannedChapter) -> str | None:
    if (PREDICTION if question.id == PREDICTION else ":questions") in step.hide:
        return HIDDEN
    starts = scenario_of(step.slug).settle(step.knobs)
    wanted = ({"scene": question.scene} if question.scene and "scene" in starts else {}) | question.knobs
    # Its numbers would be ones that the student can never bring up.
    held = [name for name in unmet(wanted, starts) if name in step.hide]
    return OTHER_STEP if "scene" in held else hides(step, held) if held else None


def why_untrue(slug: str, question: Question, knobs: Knobs, frame: Frame) -> str | None:
    scenario, filling = scenario_of(slug), filling_at(slug, question, knobs, frame)
    every = scenario.settle(knobs)
    state = every | frame.values()

    def reading(name: str) -> str:
        if readout := frame.readouts.get(name):
            return f"“{readout.label or name.replace('_', ' ')}” is {readout.text}"
        control = scenario.controls().get(name)
        return f"“{control.label}” is {control.text(every[name])}" if control else f"there is no {name}"

    if failing := unmet(question.holds, state):
        return f"It does not hold when {listing(map(reading, failing))}."
    if missing := [name for name in question.names if state.get(name) is None]:
        return f"It has no number to quote, as {listing(map(reading, missing))}."
    if question.readout and isinstance(filling.answer, str):
        return f"There is no number to guess, as {reading(question.readout)}."
    texts = [answer.text for answer in question.filled(filling).answers]
    return "Two of its answers would read the same." if len(set(texts)) < len(texts) else None
