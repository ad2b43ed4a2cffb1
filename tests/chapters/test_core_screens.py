"""The core route keeps to its length, and each screen has on its stage what its task or question needs."""

import pytest

from splitlab.course.lesson import lesson_without_numbers
from splitlab.course.questions import questions_of
from splitlab.course.screens import screens_of
from splitlab.course.tasks import tasks_of

MOST_SCREENS = {"holdout": 8, "optimism": 9, "accounts": 8, "time": 8}
pytestmark = pytest.mark.parametrize("slug", MOST_SCREENS)


def test_the_core_is_short(slug):
    assert sum(not screen.optional for screen in screens_of(slug)) <= MOST_SCREENS[slug]


def test_the_controls_to_move_and_the_numbers_to_reach_are_on_the_stage(slug):
    """A numeric question's screen shows every control and readout by itself."""
    named = {each.id: set(each.knobs) for each in questions_of(slug) if not each.is_numeric}
    named |= {task.id: {name for goal in task.goals for name in goal.when} for task in tasks_of(slug)}
    beats = lesson_without_numbers(slug).beats
    for screen in screens_of(slug):
        away = beats[screen.scene][screen.beat].away
        for id in screen.ids:
            assert not named.get(id, set()) & {*away["controls"], *away["readouts"]}, id
