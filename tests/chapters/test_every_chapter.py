"""Checks that hold for each chapter in the course. Select one with `-k SLUG`."""

import random

import pytest

from splitlab.course.contents import chapter_slugs
from splitlab.course.folders import folder_of
from splitlab.course.lesson import lesson_of
from splitlab.course.linting.chapters import proofread_chapter
from splitlab.course.loading import figures_of, scenario_of
from tests.chapters.contract import anywhere, check_frame, corners, in_scene

SCENES = [(slug, scene) for slug in chapter_slugs() for scene in scenario_of(slug).scene_names()]
every_chapter = pytest.mark.parametrize("slug", chapter_slugs())
every_scene = pytest.mark.parametrize(("slug", "scene"), SCENES)


@pytest.fixture
def quick(slug, request):
    if slug == "your-data":
        request.getfixturevalue("few_fits")


@every_scene
def test_frames_are_sound_at_the_corners_and_between(slug, scene, quick):
    scenario, rng = scenario_of(slug), random.Random(0)
    between = [anywhere(scenario, scene, rng) for _ in range(4)]
    ends = corners(scenario, scene)[: 8 if scenario.load_dataset else None]  # each of those needs new fits
    for knobs in [in_scene(scenario, scene), *ends, *between]:
        check_frame(slug, scenario, scene, knobs)


@every_scene
def test_no_control_is_dead(slug, scene, quick):
    scenario = scenario_of(slug)
    opening = scenario.frame_at(in_scene(scenario, scene)).to_plain()
    for name, control in scenario.controls().items():
        if name == "scene" or not control.shown_in(scene):
            continue
        presses = [value for value in (1, 2, 3) if value <= control.bounds[1]]
        others = {"choice": control.options, "button": presses}.get(control.kind, control.bounds)
        moved = (scenario.frame_at(in_scene(scenario, scene, **{name: value})).to_plain() for value in others)
        assert any(frame != opening for frame in moved), name


@every_chapter
def test_lesson_is_complete(slug):
    scenario, lesson = scenario_of(slug), lesson_of(slug)
    assert list(lesson.scenes) == scenario.scene_names()
    if (folder_of(slug) / "page.html").exists():
        return  # it asks in its own way
    assert lesson.prediction.low <= lesson.prediction.answer <= lesson.prediction.high
    assert lesson.prediction.figure in {None, *(figure.name for figure in figures_of(slug))}
    assert len(lesson.questions) >= 2
    for question in (each for each in lesson.questions if not each.is_numeric):
        assert sum(answer.right for answer in question.answers) == 1
        assert all(isinstance(answer.id, str) and answer.why for answer in question.answers)
    assert len(lesson.tasks) >= 2


@every_chapter
def test_the_lesson_names_only_what_the_chapter_has(slug):
    proofread_chapter(slug)
    prediction = lesson_of(slug).prediction
    assert not prediction or prediction.readout not in prediction.keeps
