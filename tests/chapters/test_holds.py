"""Every prediction and question holds where its chapter asks it."""

import pytest

from splitlab.course.contents import chapter_slugs
from splitlab.course.lesson_files import header_of
from splitlab.course.lesson_review import why_untrue
from splitlab.course.loading import scenario_of
from splitlab.course.questions import position_of, prompts_of


@pytest.mark.parametrize("slug", chapter_slugs())
def test_each_holds_at_the_defaults_and_reads_only_its_own_step(slug):
    for id, question in prompts_of(slug).items():
        knobs = position_of(slug, question, {})
        frame = scenario_of(slug).frame_at(knobs)
        assert why_untrue(slug, question, knobs, frame) is None, id
        assert {*question.holds, *question.knobs} <= {*knobs, *frame.readouts}, id
        bounds = [wanted for wanted in question.holds.values() if isinstance(wanted, dict)]
        assert all(wanted and set(wanted) <= {"at_least", "at_most"} for wanted in bounds), id


@pytest.mark.parametrize("slug", chapter_slugs())
def test_each_question_says_where_it_holds(slug):
    assert [each["id"] for each in header_of(slug).get("questions", []) if "holds" not in each] == []
