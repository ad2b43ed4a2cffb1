"""A teacher's lesson, as the builder packs it into a link. `static/js/lesson-plan.js` reads the same form."""

import base64
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any
from urllib.parse import parse_qs, urlsplit

from splitlab.course import contents
from splitlab.course.knobs import Knobs
from splitlab.course.loading import figures_of, scenario_of
from splitlab.errors import InputError

VERSION = 1


@dataclass(frozen=True)
class PlannedChapter:
    slug: str
    knobs: Knobs = field(default_factory=dict)  # where they start
    hide: list[str] = field(default_factory=list)  # knobs, and parts of the text such as ":tasks"
    figure: str | None = None  # shown alone


def checked_step(slug: str, knobs: Knobs, hide: list[str], figure: str | None = None) -> PlannedChapter:
    settled = scenario_of(contents.require(slug, contents.chapter_slugs())).settle(knobs)
    if figure not in (None, *(names := [each.name for each in figures_of(slug)])):
        raise InputError(f"{slug} has no figure {str(figure)[:40]!r}. Choose from {', '.join(names)}.")
    return PlannedChapter(slug, {name: settled[name] for name in knobs}, [str(name) for name in hide], figure)


def read_plan(code_or_link: str) -> list[PlannedChapter]:
    code = parse_qs(urlsplit(code_or_link).query).get("lesson", [code_or_link])[0].strip()
    try:
        plan = json.loads(base64.urlsafe_b64decode(code + "=="))
    except ValueError:
        plan = None
    return from_plain(plan)


def plan_of(chapters: Sequence[str], lesson: str | None) -> list[PlannedChapter]:
    """What a command was given: a lesson's code or link, or chapters, or with neither the whole course."""
    if lesson is not None and chapters:
        raise InputError("Give chapters or --lesson, not both: a lesson names its own chapters.")
    if lesson is not None:
        return read_plan(lesson)
    known = contents.chapter_slugs()
    if pages := [slug for slug in chapters if slug in contents.entries() and slug not in known]:
        raise InputError(f"This takes chapters only, and {pages[0]} is another kind of page.")
    return [PlannedChapter(contents.require(slug, known)) for slug in dict.fromkeys(chapters or known)]


def from_plain(plan: Any) -> list[PlannedChapter]:
    try:
        if plan["version"] == VERSION and plan["steps"]:
            steps = [checked_step(**step) for step in plan["steps"]]
            # As on the page, a chapter that is named twice follows its first mention.
            return [step for step in steps if step is next(each for each in steps if each.slug == step.slug)]
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise InputError("The lesson code is damaged or cut short. Copy it again from the lesson builder.")


def to_plain(steps: Sequence[PlannedChapter]) -> dict[str, Any]:
    given = [{key: value for key, value in asdict(step).items() if value is not None} for step in steps]
    return {"version": VERSION, "steps": given}
