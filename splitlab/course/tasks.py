"""A lesson's task rules, checked and put in the one form that `static/js/task-rules.js` judges."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from splitlab.course.conditions import Blocker, Condition, blockers_for
from splitlab.course.knobs import Control
from splitlab.course.lesson_files import header_of
from splitlab.course.loading import scenario_of
from splitlab.errors import InputError

_KEYS = {
    "id",
    "text",
    "scene",
    "optional",
    "when",
    "each",
    "in_order",
    "moving",
    "times",
    "needs",
    "scripted",
}


@dataclass(frozen=True)
class Goal:
    """A state to be seen."""

    when: Condition
    moving: list[str]  # a move of one of these must bring it up
    reads_result: bool


@dataclass(frozen=True)
class Task:
    id: str
    scene: str | None
    optional: bool
    goals: list[Goal]  # none if the page's own script ticks it
    blockers: list[Blocker]
    times: int | None = None
    in_order: bool = False


def is_optional(slug: str, written: Mapping[str, Any]) -> bool:
    """Whether a task or question is marked as optional, or belongs to a step that is."""
    steps = [step for step in scenario_of(slug).steps if step.scene == written.get("scene")]
    return bool(written.get("optional")) or any(step.optional for step in steps)


@cache
def tasks_of(slug: str) -> list[Task]:
    return [read_task(slug, written) for written in header_of(slug).get("tasks", [])]


def _names(written: str | list[str]) -> list[str]:
    return [written] if isinstance(written, str) else list(written)


def read_task(slug: str, written: Mapping[str, Any]) -> Task:
    scenario = scenario_of(slug)
    controls, scene = scenario.controls(), written.get("scene")
    moving, needs = _names(written.get("moving", [])), _names(written.get("needs", []))
    faults = [
        *(f"no rule has the key {key!r}" for key in written if key not in _KEYS),
        *(f"there is no knob called {name!r}" for name in moving + needs if name not in controls),
        *([f"there is no step called {scene!r}"] if scene not in (None, *scenario.scene_names()) else []),
        *(["`times` needs `moving`"] if "times" in written and not moving else []),
        *(["`times` cannot go with `each`"] if {"times", "each"} <= set(written) else []),
    ]
    if faults:
        raise InputError(f"In {slug}'s lesson.md, task {written.get('id')!r}: {faults[0]}.")

    shared = ({"scene": scene} if scene and "scene" in controls else {}) | written.get("when", {})
    conditions = [] if written.get("scripted") else [shared | each for each in written.get("each", [{}])]
    goals = [_goal(condition, moving, controls) for condition in conditions]
    blockers = [
        Blocker([":tasks"]),
        *blockers_for({"scene": scene}, controls),
        *(Blocker([name]) for name in needs),
        *(each for goal in goals for each in (*blockers_for(goal.when, controls), Blocker(goal.moving))),
    ]
    distinct = [each for place, each in enumerate(blockers) if each not in blockers[:place]]
    order = written.get("times"), written.get("in_order", False)
    return Task(written["id"], scene, is_optional(slug, written), goals, distinct, *order)


def _goal(when: Condition, moving: list[str], controls: Mapping[str, Control]) -> Goal:
    reads_result = not set(when) <= set(controls)
    named = [name for name in (controls if reads_result else when) if name != "scene"]
    return Goal(when, moving or named, reads_result)
