"""Chapters on paper: each step as it opens on the screen, with its tasks and questions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from markupsafe import Markup

from splitlab.course import contents
from splitlab.course.answer_key import chapter_key
from splitlab.course.lesson import prediction_of
from splitlab.course.lesson_files import header_of
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import Review, review
from splitlab.course.loading import scenario_of
from splitlab.course.questions import PREDICTION, Question, field_of, prompts_of, usual_filling
from splitlab.errors import InputError
from splitlab.files import require_replaceable_page, require_writable, sealed_page, write_whole
from splitlab.theme import tone_css
from splitlab.web.assets import Assets
from splitlab.web.export.worksheet.screens import html_of, screen_of
from splitlab.web.site import TEMPLATES


def write(plan: Sequence[PlannedChapter], out: Path) -> Path:
    """Returns the key's path."""
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A worksheet is a web page, so --out must end in .html, got {out}.")
    key = out.with_stem(f"{out.stem}-key")
    for path in (out, key):
        require_replaceable_page(path)
    require_writable(out.parent)
    reviewed = [(step, review(step)) for step in plan]
    answers = [html_of(step.slug, chapter_key(step, found)) for step, found in reviewed]
    pages = {
        out: _page("Worksheet", chapters=[_chapter(*each) for each in reviewed], answers=[]),
        key: _page("Worksheet key", chapters=[], answers=answers),
    }
    for path, html in pages.items():
        write_whole(path, sealed_page(html))
    return key


def _page(title: str, **context: Any) -> str:
    template = TEMPLATES.get_template("export/worksheet/page.html")
    style = Path(__file__).with_name("style.css")
    return template.render(context, title=title, assets=Assets(), style=style, tone_css=Markup(tone_css()))


def _chapter(step: PlannedChapter, found: Review) -> dict[str, Any]:
    slug, scenes = step.slug, _scenes(step)
    asked = {
        id: each.filled(found.fillings.get(id) or usual_filling(slug, id))
        for id, each in prompts_of(slug).items()
        if id not in found.left_out.questions
    }
    screens, prediction = {scene: screen_of(step, scene) for scene in scenes}, None
    if (question := asked.pop(PREDICTION, None)) and (written := prediction_of(slug)):
        opening = screens[scenes[0]]
        prediction = {"screen": opening.before(written), "ask": html_of(slug, question.ask, inline=True)}
        screens[scenes[0]] = opening.after_prediction()
    parts: dict[str, dict[str, Any]] = {
        scene: {"step": scenario_of(slug).step_named(scene), "screen": screen, "tasks": [], "questions": []}
        for scene, screen in screens.items()
    }
    for task in header_of(slug).get("tasks", []):
        if task["id"] not in found.left_out.tasks:
            parts[task.get("scene", scenes[0])]["tasks"].append(html_of(slug, task["text"], inline=True))
    for number, question in enumerate(asked.values(), 1):  # as the key numbers them
        parts[question.scene or scenes[0]]["questions"].append(_question(slug, number, question))
    return {"title": contents.entries()[slug].title, "prediction": prediction, "parts": parts.values()}


def _scenes(step: PlannedChapter) -> list[str]:
    """The steps that the lesson lets a student open."""
    scenario = scenario_of(step.slug)
    scenes = scenario.scene_names()
    start = scenario.settle(step.knobs).get("scene", scenes[0])
    if step.figure:
        (having,) = (each.scenes or scenes for each in scenario.figures() if each.name == step.figure)
        return [start if start in having else having[0]]
    return [start] if "scene" in step.hide else scenes


def _question(slug: str, number: int, question: Question) -> dict[str, Any]:
    return {
        "number": number,
        "ask": html_of(slug, question.ask, inline=True),
        "optional": question.optional,
        "choices": [html_of(slug, each.text, inline=True) for each in question.answers],
        "unit": field_of(slug, question.id).unit if question.is_numeric else None,
    }
