"""The rule language, apart from any one chapter's tasks."""

from dataclasses import asdict

import pytest

from splitlab.course import tasks
from splitlab.errors import InputError
from tests.chapters.tasks import PLAY, sights
from tests.node import run_js

SLUG = "sealed-test"
PEEK = {"id": "task", "scene": "peek"}
BOTH = PEEK | {"each": [{"choose_on": "test"}, {"choose_on": "validation"}]}
THRICE = PEEK | {"when": {"choose_on": "validation"}, "moving": "data_seed", "times": 3}
ONE_LOOK = PEEK | {"when": {"test_looks": 1}, "moving": ["choose_on", "tries"]}
IN_ORDER = PEEK | {"each": [{"tries": 5}, {"tries": 10}], "in_order": True}


def rule(written):
    return asdict(tasks.read_task(SLUG, written))


def ticks(written, seen):
    return [bool(each) for each in run_js(PLAY, {"tasks": [rule(written)], "plays": [seen]})[0]]


@pytest.mark.parametrize(
    ("written", "moves", "at"),
    [
        (BOTH, "choose_on=validation", 1),
        (BOTH, "hidden; choose_on=validation; skip; choose_on=test", 3),
        (BOTH, "hidden; skip; link choose_on=validation", None),
        (ONE_LOOK, "hidden; choose_on=validation; skip", 2),
        (ONE_LOOK, "link choose_on=validation; data_seed; scene=prompt; scene=peek; reload", None),
        (THRICE, "data_seed; choose_on=validation; data_seed; data_seed; reload; data_seed", 6),
        (THRICE, "hidden; choose_on=validation; data_seed; data_seed; data_seed; skip", None),
        (IN_ORDER, "tries=10; tries=5; tries=10", 3),
        (PEEK | {"when": {"tries": [5, 10]}}, "tries=3; tries=10; tries=3", 2),
    ],
)
def test_a_task_ticks_at_the_move_that_does_it_and_stays_ticked(written, moves, at):
    ticked = ticks(written, list(sights(SLUG, "peek", moves)))
    assert ticked == [at is not None and place >= at for place in range(len(ticked))]


def test_quick_presses_all_count_when_only_the_last_frame_arrives():
    body = """
    const referee = new (await load("task-rules")).Referee([given]);
    const at = (data_seed) => ({ scene: "peek", choose_on: "validation", data_seed });
    for (const seed of [0, 1, 2, 3]) referee.turned(at(seed), { hidden: false });
    const blank = { tasks: [], underway: {} };
    return [1, 3].map((seed) => referee.saw(at(seed), {}, blank).map(([, { done }]) => done));
    """
    assert run_js(body, rule(THRICE)) == [[], [True]]


@pytest.mark.parametrize(
    ("written", "step", "possible"),
    [
        (BOTH, {"hide": ["scene"]}, False),
        (BOTH, {"hide": ["scene"], "knobs": {"scene": "peek"}}, True),
        (BOTH, {"hide": ["choose_on"]}, False),
        (BOTH, {"hide": ["tries"]}, True),
        (BOTH, {"hide": [":tasks"]}, False),
        (THRICE, {"hide": ["choose_on"]}, False),
        (THRICE, {"hide": ["choose_on"], "knobs": {"choose_on": "validation"}}, True),
        (THRICE, {"hide": ["data_seed"]}, False),
        (ONE_LOOK, {"hide": ["choose_on", "tries"]}, False),
        (PEEK | {"scripted": True, "needs": "tries"}, {"hide": ["tries"]}, False),
    ],
)
def test_a_lesson_keeps_the_tasks_that_can_still_be_done(written, step, possible):
    outline = {"tasks": [rule(written)], "questions": [], "defaults": {"scene": "tune", "choose_on": "test"}}
    kept = run_js("return (await load('task-rules')).offered(...given).tasks", [outline, step])
    assert bool(kept) == possible


@pytest.mark.parametrize(
    ("fault", "message"),
    [({"moving": "sead"}, "no knob called 'sead'"), ({"scene": "x"}, "no step"), ({"wen": {}}, "key 'wen'")],
)
def test_a_mistake_in_a_rule_is_named(fault, message):
    with pytest.raises(InputError, match=message):
        rule(PEEK | fault)


def test_what_was_seen_on_two_devices_adds_up():
    records = [
        {"underway": {"finish": {"seen": seen}, "press": {"count": 1}}} for seen in (["a"], ["b", "a"])
    ]
    underway = run_js('return (await load("progress-records")).joined(...given).underway;', records)
    assert underway == {"finish": {"seen": ["a", "b"]}, "press": {"count": 1}}
