"""The core route is short, and every chapter ends on its point."""

import pytest

from splitlab.course import contents
from splitlab.course.folders import has_own_page
from splitlab.course.lesson import lesson_without_numbers
from splitlab.course.questions import questions_of
from splitlab.course.screens import minutes_of, screens_of
from splitlab.course.tasks import tasks_of
from tests.chapters.typical import CLAIMS

ROUTE = [slug for slug, entry in contents.entries().items() if not entry.optional]
IN_BEATS = [slug for slug in contents.chapter_slugs() if not has_own_page(slug)]


def test_the_route_has_at_most_80_screens_and_takes_about_two_hours():
    assert (
        " ".join(ROUTE)
        == "start holdout optimism accounts time rare-class preprocessing target-leak your-data"
    )
    assert sum(not each.optional for slug in ROUTE for each in screens_of(slug)) <= 80
    assert 105 <= sum(map(minutes_of, ROUTE)) < 135


@pytest.mark.parametrize("homework", [False, True])
@pytest.mark.parametrize("slug", IN_BEATS)
def test_each_beat_task_and_question_has_one_screen_and_what_is_required_comes_first(slug, homework):
    screens, lesson = screens_of(slug, homework=homework), lesson_without_numbers(slug)
    beats = [(scene, place) for scene, each in lesson.beats.items() for place in range(len(each))]
    assert sorted((each.scene, each.beat) for each in screens if each.kind == "text") == sorted(beats)
    work = [*tasks_of(slug), *questions_of(slug)]
    assert sorted(id for each in screens for id in each.ids) == sorted(each.id for each in work)
    end = [each.kind for each in screens].index("end")
    assert [each.optional for each in screens] == [place > end for place in range(len(screens))]
    assert len({(each.scene, each.name) for each in screens}) == len(screens)
    if homework:
        assert {id for each in screens[:end] for id in each.ids} == {
            each.id for each in work if not each.optional
        }


@pytest.mark.parametrize("slug", IN_BEATS)
def test_a_chapter_states_its_point_and_its_claims_are_tested(slug):
    assert lesson_without_numbers(slug).point.endswith(".") and (CLAIMS / f"{slug}.yaml").is_file()
