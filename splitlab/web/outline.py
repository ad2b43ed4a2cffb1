"""What each page asks of a student. Every page carries this, to count progress by today's lessons."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from typing import Any

from splitlab.course.conditions import Blocker
from splitlab.course.contents import entries
from splitlab.course.loading import scenario_of
from splitlab.course.questions import blockers_of, questions_of
from splitlab.course.tasks import Task, tasks_of
from splitlab.lab import exercises

_CODE_LAB = "code-lab"


def outlines(slugs: Iterable[str], *, homework: bool = False) -> dict[str, dict[str, Any]]:
    asking = [slug for slug in slugs if slug == _CODE_LAB or entries()[slug].is_chapter]
    return {slug: outline_of(slug, homework) for slug in asking}


@cache
def outline_of(slug: str, homework: bool = False) -> dict[str, Any]:
    if slug == _CODE_LAB:
        tasks = [
            Task(each.name, scene=None, optional=False, goals=[], blockers=[Blocker([":tasks"])])
            for each in exercises()
        ]
        return {"tasks": list(map(asdict, tasks)), "questions": [], "defaults": {}}
    return {
        "tasks": list(map(asdict, tasks_of(slug))),
        "questions": [
            {"id": each.id, "scene": each.scene, "optional": each.is_optional(homework=homework)}
            | {"blockers": list(map(asdict, blockers_of(slug, each)))}
            for each in questions_of(slug)
        ],
        "defaults": scenario_of(slug).settle({}),
    }
