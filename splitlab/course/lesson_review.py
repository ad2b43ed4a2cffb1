"""What becomes of a chapter's prediction, questions and tasks in a teacher's lesson.

An exported page that is given a lesson in its link has no Python. So it carries `findings` for each of its
positions, and `static/js/table-review.js` looks them up.
"""

from dataclasses import dataclass, field
from typing import Any

from splitlab.course.conditions import Blocker, unmet
from splitlab.course.frame import Frame
from splitlab.course.knobs import Knobs
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.loading import scenario_of
from splitlab.course.prose import fill
from splitlab.course.questions import (
    Filling,
    Question,
    blockers_of,
    filling_at,
    is_asked_at,
    position_of,
    prompts_of,
)
from splitlab.course.scenario import ONLY_SCENE
from splitlab.course.task_feasibility import Stops, is_possible, movable, open_stops
from splitlab.course.tasks import tasks_of
from splitlab.phrases import listing

HIDDEN = "The lesson hides it."
OTHER_STEP = "It belongs to a step that students cannot open."
NOT_EXPORTED = "An exported page does not hold the settings at which its number is found."
OUT_OF_REACH = "The controls that students can move do not bring up its result."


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
    scenario, found, stops = scenario_of(step.slug), Review(), open_stops(step, exported=exported)
    for id, question in prompts_of(step.slug).items():
        why = _why_blocked(blockers_of(step.slug, question), step)
        knobs = position_of(step.slug, question, step.knobs)
        if not why and exported and question.is_numeric:
            why = NOT_EXPORTED if unmet(stops[knobs.get("scene", ONLY_SCENE)], knobs) else None
        untested = scenario.on_other_table or knobs != position_of(step.slug, question, {})
        if not why and untested and question.needs_numbers:
            frame = scenario.frame_at(knobs)
            if not (why := why_untrue(step.slug, question, knobs, frame)):
                found.fillings[id] = filling_at(step.slug, question, knobs, frame)
        if why:
            found.left_out.questions[id] = why
    for task in tasks_of(step.slug):
        if why := _why_blocked(task.blockers, step):
            found.left_out.tasks[task.id] = why
        elif not is_possible(task, step, stops):
            found.left_out.tasks[task.id] = OUT_OF_REACH
    return found


def findings(slug: str, stops: Stops, knobs: Knobs, frame: Frame) -> dict[str, Any]:
    """At one position among a step's stops: the questions that can be asked, and the goals that are met."""
    fillings = {
        id: filling_at(slug, question, knobs, frame)
        for id, question in prompts_of(slug).items()
        if is_asked_at(slug, question, knobs) and not why_untrue(slug, question, knobs, frame)
    }
    state = scenario_of(slug).settle(knobs) | frame.values()
    ways = {
        task.id: [[] if unmet(goal.when, state) else movable(goal, stops) for goal in task.goals]
        for task in tasks_of(slug)
    }
    return {
        "fillings": {id: {"texts": each.texts, "answer": each.answer} for id, each in fillings.items()},
        "ways": {id: each for id, each in ways.items() if any(each)},
    }


def _why_blocked(blockers: list[Blocker], step: PlannedChapter) -> str | None:
    scenario = scenario_of(step.slug)
    starts, controls = scenario.settle(step.knobs), scenario.controls()
    found = [each for each in blockers if each.applies(starts, step.hide)]
    names = list(dict.fromkeys(name for each in found for name in each.hidden))
    if not found and not step.figure:
        return None
    if step.figure or not set(names) <= set(controls):
        return HIDDEN
    if any("scene" in each.unless for each in found):
        return OTHER_STEP
    return f"It needs {listing(f'“{controls[name].label}”' for name in names)}, which the lesson hides."


def why_untrue(slug: str, question: Question, knobs: Knobs, frame: Frame) -> str | None:
    scenario = scenario_of(slug)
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
    filling = filling_at(slug, question, knobs, frame)
    if question.readout and filling.answer is None:
        return f"There is no number to guess, as {reading(question.readout)}."
    texts = [fill(answer.text, filling.texts) for answer in question.answers]
    return "Two of its answers would read the same." if len(set(texts)) < len(texts) else None
