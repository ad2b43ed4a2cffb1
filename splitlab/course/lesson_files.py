"""A chapter's `lesson.md` as written, with a teacher's own words laid over ours."""

from functools import cache
from typing import Any

from splitlab.course.contents import code_slug
from splitlab.course.folders import copies_of, package_name
from splitlab.course.scenario import ONLY_SCENE
from splitlab.course.source_files import LessonFile

PRACTICE = "practice"


@cache
def lesson_files(slug: str) -> list[LessonFile]:
    """The one beside the chapter's code, and then any that replaces parts of it."""
    names = dict.fromkeys([code_slug(slug), slug])
    return [
        LessonFile(path) for name in names for path in copies_of(f"chapters/{package_name(name)}/lesson.md")
    ]


def sections_of(file: LessonFile) -> dict[str, str]:
    """Text with no marker is the only step's."""
    marked = file.sections
    opening = marked.pop("")
    return ({ONLY_SCENE: opening} if opening.strip() else {}) | marked


@cache
def header_of(slug: str) -> dict[str, Any]:
    """The YAML as written, for a caller that needs no computed numbers."""
    written = {key: value for file in lesson_files(slug) for key, value in (file.data or {}).items()}
    return {key: value for key, value in written.items() if value is not None}


def prose_of(slug: str) -> tuple[dict[str, str], str]:
    """Each scene's Markdown, and the take-home part's."""
    sections = {name: text for file in lesson_files(slug) for name, text in sections_of(file).items()}
    practice = sections.pop(PRACTICE, "")
    return sections, practice
