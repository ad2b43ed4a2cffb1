"""A numeric question can be answered from the screen, and only on the student's own data."""

import re

import pytest

from splitlab.course.contents import chapter_slugs
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import review
from splitlab.course.loading import scenario_of
from splitlab.course.questions import field_of, filling_at, position_of, questions_of

CORE = ("holdout", "optimism", "accounts", "time", "rare-class", "preprocessing", "target-leak", "your-data")
NUMERIC = [(slug, each) for slug in chapter_slugs() for each in questions_of(slug) if each.is_numeric]


def test_each_core_chapter_scores_two():
    assert all(sum(slug == name and not each.optional for name, each in NUMERIC) >= 2 for slug in CORE)


@pytest.mark.parametrize(("slug", "question"), NUMERIC, ids=[f"{slug}-{each.id}" for slug, each in NUMERIC])
def test_the_numbers_as_printed_give_a_right_answer_that_changes_with_the_data(slug, question):
    scenario, field, answers = scenario_of(slug), field_of(slug, question.id), []
    for name, value in question.knobs.items():
        control = scenario.controls()[name]
        assert value in (control.stops or control.options)
    drawn = "data_seed" if "data_seed" in position_of(slug, question, {}) else "seed"
    for seed in range(3):
        knobs = position_of(slug, question, {drawn: seed})
        frame = scenario.frame_at(knobs)
        shown = [frame.readouts[name] for name in (question.readout, question.minus) if name]
        first, *less = (float(re.sub(r"[^\d.]", "", each.text)) for each in shown)
        answers.append(filling_at(slug, question, knobs, frame).answer * field.scale)
        assert all(each.label for each in shown)
        assert abs(first - sum(less) - answers[-1]) <= field.tolerance
    assert max(answers) - min(answers) > 2 * field.tolerance


def test_one_whose_settings_an_export_lacks_is_left_out(monkeypatch):
    (question,) = (each for each in questions_of("holdout") if each.id == "find-range")
    monkeypatch.setitem(question.knobs, "rows", 200)
    step = PlannedChapter("holdout")
    assert "does not hold the settings" in review(step, exported=True).left_out.questions["find-range"]
    assert not review(step).left_out.questions
