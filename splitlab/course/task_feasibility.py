"""Whether a task can still be done in a teacher's lesson, found by trying the positions that are left."""

import random
from collections.abc import Iterator
from itertools import islice

from splitlab.course.conditions import allows, unmet
from splitlab.course.export_grid import exported_stops, positions
from splitlab.course.knobs import Knobs, Value
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.loading import scenario_of
from splitlab.course.tasks import Goal, Task

MOST_FRAMES = 300  # for one goal; a result that is rarer than this is not one to ask of a student

Stops = dict[str, list[Value]]


def open_stops(step: PlannedChapter, *, exported: bool) -> dict[str, Stops]:
    """Step → knob → the values to try. Only an export holds a knob still that the lesson shows."""
    scenario = scenario_of(step.slug)
    stops, usual = exported_stops(scenario, step), exported_stops(scenario)
    if exported:
        return stops
    return {
        scene: {
            name: values if name in step.hide else list(dict.fromkeys([*values, *usual[scene][name]]))
            for name, values in knobs.items()
        }
        for scene, knobs in stops.items()
    }


def is_possible(task: Task, step: PlannedChapter, stops: dict[str, Stops]) -> bool:
    def scenes(goal: Goal) -> list[str]:
        return [scene for scene in stops if allows(goal.when.get("scene", scene), scene)]

    return all(
        any(_in_reach(goal, step, scene, stops[scene]) for scene in scenes(goal)) for goal in task.goals
    )


def movable(goal: Goal, stops: Stops) -> list[str]:
    """The knobs whose move could bring the goal up."""
    return [name for name in goal.moving if len(stops.get(name, ())) > 1]


def _in_reach(goal: Goal, step: PlannedChapter, scene: str, stops: Stops) -> bool:
    scenario = scenario_of(step.slug)
    usual = exported_stops(scenario)[scene]
    if not scenario.on_other_table and all(set(usual[name]) <= set(values) for name, values in stops.items()):
        return True  # the chapter's own tests find a way on the usual stops
    if not movable(goal, stops):
        return False
    fitting = {
        name: [value for value in values if allows(goal.when.get(name, value), value)]
        for name, values in stops.items()
    }
    if not goal.reads_result:
        return all(fitting.values())
    starts = scenario.settle(step.knobs)
    return any(
        not unmet(goal.when, scenario.settle(knobs) | scenario.frame_at(knobs).values())
        for knobs in islice(_likeliest_first(fitting, starts), MOST_FRAMES)
    )


def _likeliest_first(stops: Stops, starts: Knobs) -> Iterator[Knobs]:
    """Spread over the settings, on the lesson's own draw before any other."""
    every = list(positions(stops))
    random.Random(0).shuffle(every)
    draws = [name for name in ("seed", "data_seed") if name in stops]
    return iter(sorted(every, key=lambda knobs: any(knobs[name] != starts[name] for name in draws)))
