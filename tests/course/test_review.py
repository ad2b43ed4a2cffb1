"""A lesson's predictions, questions and tasks follow its knobs, or are left out."""

from dataclasses import asdict

import pytest

from splitlab.course.conditions import Blocker
from splitlab.course.contents import chapter_slugs
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import Review, review
from splitlab.course.loading import scenario_of
from splitlab.course.questions import PREDICTION, prompts_of, questions_of
from splitlab.course.tasks import tasks_of
from splitlab.web.outline import outline_of
from tests.node import run_js


def left_out(slug, knobs, hide=(), exported=False):
    return review(PlannedChapter(slug, knobs, list(hide)), exported=exported).left_out


@pytest.mark.parametrize("slug", chapter_slugs())
def test_a_chapter_with_no_presets_loses_nothing(slug):
    assert review(PlannedChapter(slug), exported=True) == Review()


def test_numbers_are_those_of_the_frame_at_the_lessons_knobs():
    knobs = {"candidates": 30, "validation_size": 50}
    fillings = review(PlannedChapter("optimism", knobs)).fillings
    measured = scenario_of("optimism").frame_at(knobs).readouts["sweep_validation"]
    assert fillings[PREDICTION].answer == measured.value
    assert fillings[PREDICTION].texts == {
        "candidates": "30",
        "validation_size": "50",
        "sweep_validation": measured.text,
    }
    # This question has its own number of models, and takes the lesson's rows.
    shown = scenario_of("optimism").frame_at(knobs | {"candidates": 1000}).readouts
    quoted = {name: shown[name].text for name in ("sweep_validation", "sweep_test")}
    assert fillings["find-optimism"].texts == {"candidates": "1,000", **quoted}


def test_what_does_not_hold_is_left_out_with_the_reason():
    reasons = left_out("optimism", {"candidates": 1}).questions
    assert set(reasons) == {PREDICTION, "in-use", "four-times", "find-fair-score"}
    assert reasons[PREDICTION] == "It does not hold when “Models, K” is 1."
    assert "vote lead" in left_out("sealed-test", {"submissions": 2}).questions["bound"]


def test_a_question_about_knobs_that_students_cannot_reach_is_left_out():
    assert set(left_out("optimism", {}, ["candidates"]).questions) == {"find-optimism"}
    assert not left_out("optimism", {"candidates": 1000}, ["candidates"]).questions


@pytest.mark.parametrize(("rows", "possible"), [(50, False), (500, False), (5000, True)])
def test_a_task_stays_only_if_the_knobs_on_show_can_bring_up_its_result(rows, possible):
    tasks = left_out("optimism", {"validation_size": rows}, ["validation_size"]).tasks
    assert set(tasks) == (set() if possible else {"more-rows"})


@pytest.mark.parametrize("slug", ["optimism", "sealed-test", "detective"])
def test_hiding_the_step_control_keeps_exactly_that_steps_work_in_python_and_on_the_page(slug):
    steps = [PlannedChapter(slug, {"scene": scene}, ["scene"]) for scene in scenario_of(slug).scene_names()]
    body = (
        "const { offered } = await load('task-rules'); return given[1].map((step) => offered(given[0], step))"
    )
    for step, on_page in zip(steps, run_js(body, [outline_of(slug), list(map(asdict, steps))]), strict=True):
        scene, out = step.knobs["scene"], review(step).left_out
        needs_steps = Blocker(["scene"])
        tasks = {
            task.id for task in tasks_of(slug) if task.scene == scene and needs_steps not in task.blockers
        }
        questions = {each.id for each in questions_of(slug) if each.scene == scene}
        assert {task.id for task in tasks_of(slug)} - set(out.tasks) == tasks
        assert set(prompts_of(slug)) - set(out.questions) == questions | (
            {PREDICTION} if step is steps[0] else set()
        )
        assert [{each["id"] for each in on_page[kind]} for kind in ("tasks", "questions")] == [
            tasks,
            questions,
        ]


@pytest.mark.parametrize(
    ("scale", "answer", "ends"),
    [
        ((0.4, 0.6, 0.002, ".1%"), 0.6, (0.4, 0.6, 0.002)),
        ((0.4, 0.6, 0.002, ".1%"), 0.7, (0.4, 0.8, 0.002)),
        ((0.4, 0.6, 0.002, ".1%"), 0.99, (0.4, 1, 0.002)),
        ((0.4, 0.6, 0.002, ".1%"), 0.01, (0, 0.6, 0.002)),
        ((0, 0.2, 0.01, ".1%"), -0.05, (-0.1, 0.2, 0.01)),
        ((0, 100, 1, ",.0f"), 4000, (0, 4400, 10)),
    ],
)
def test_the_guess_slider_grows_past_an_answer_that_has_left_it(scale, answer, ends):
    given = dict(zip(("low", "high", "step", "format"), scale, strict=True), answer=answer)
    assert tuple(run_js("return (await load('guess-range')).guessRange(given)", given).values()) == ends
