"""A lesson as homework: several data sets, on each of which the same work is asked."""

import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from splitlab.course.export_grid import exported_stops
from splitlab.course.folders import own_folder, package_name
from splitlab.course.knobs import LARGEST_SEED
from splitlab.course.lesson_plan import PlannedChapter, from_plain, to_plain
from splitlab.course.lesson_review import Review, review
from splitlab.course.loading import scenario_of
from splitlab.course.questions import Question, prompts_of, questions_of
from splitlab.course.tasks import Task, tasks_of
from splitlab.errors import InputError
from splitlab.files import digest

VERSION = 1
RECORD = "splitlab-homework.json"  # in the package: which data sets it holds
USUAL_SETS, MOST_SETS = 4, 12
SEEDS_TRIED = 5  # for each set that is wanted


@dataclass(frozen=True)
class Work:
    """What must be done in a chapter. Its questions are the scored ones."""

    tasks: list[Task]
    questions: list[Question]


@dataclass(frozen=True)
class Homework:
    sets: list[list[PlannedChapter]]
    reviews: list[dict[str, Review]]  # for each set
    work: dict[str, Work]

    def variety(self, slug: str) -> int:
        return len({str(step.knobs) for steps in self.sets for step in steps if step.slug == slug})

    def record(self) -> dict[str, Any]:
        own = {slug: found for slug in self.work if (found := _own_files(slug))}
        return {"version": VERSION, "sets": list(map(to_plain, self.sets)), "own": own}


def _own_files(slug: str) -> str | None:
    """A hash of what a teacher's course folder holds for this chapter, if anything."""
    course = own_folder()
    paths = sorted((course / "chapters" / package_name(slug)).rglob("[!.~]*")) if course else []
    hashes = [digest(path.read_bytes()) for path in paths if path.is_file() and path.suffix != ".pyc"]
    return digest("".join(sorted(hashes)).encode()) if hashes else None


def set_of(learner: str, sets: int) -> int:
    """By the id's 32-bit FNV-1a hash, as in the package's `learner.js`."""
    hashed = 0x811C9DC5
    for byte in learner.strip().lower().encode():
        hashed = (hashed ^ byte) * 0x01000193 % 2**32
    return (hashed ^ hashed >> 16) % sets


def deal(plan: Sequence[PlannedChapter], sets: int) -> Homework:
    if not 1 <= sets <= MOST_SETS:
        raise InputError(f"--sets must be from 1 to {MOST_SETS}, got {sets}.")
    draws = [_draws(step, sets) for step in plan]
    dealt = list(islice(zip(*map(cycle, draws), strict=True), max(map(len, draws))))
    work = {step.slug: _work(step.slug, found) for step, found in dealt[0]}
    if not any(each.tasks or each.questions for each in work.values()):
        raise InputError(
            "This lesson leaves no task or question to do, so nobody could complete it as homework."
        )
    return Homework(
        [[step for step, _ in hand] for hand in dealt],
        [{step.slug: found for step, found in hand} for hand in dealt],
        work,
    )


def _draws(step: PlannedChapter, sets: int) -> list[tuple[PlannedChapter, Review]]:
    """The lesson's own data, and the next seeds that leave the same questions and tasks."""
    scenario, first = scenario_of(step.slug), review(step, exported=True)
    draws = [(step, first)]
    in_play = {name for stops in exported_stops(scenario, step).values() for name in stops}
    drawn = next((name for name in ("data_seed", "seed") if name in in_play), None)
    if drawn is None or not prompts_of(step.slug):
        return draws
    start = scenario.settle(step.knobs)[drawn]
    for offset in range(1, SEEDS_TRIED * sets):
        if len(draws) == sets:
            break
        other = replace(step, knobs=step.knobs | {drawn: (start + offset) % (LARGEST_SEED + 1)})
        found = review(other, exported=True)
        if _lost(found) == _lost(first):
            draws.append((other, found))
    return draws


def _lost(found: Review) -> tuple[set[str], set[str]]:
    return set(found.left_out.questions), set(found.left_out.tasks)


def _work(slug: str, found: Review) -> Work:
    questions, tasks = _lost(found)
    return Work(
        [each for each in tasks_of(slug) if not each.optional and each.id not in tasks],
        [each for each in questions_of(slug) if not each.optional and each.id not in questions],
    )


def read_sets(package: Path) -> tuple[list[list[PlannedChapter]], list[str]]:
    """And the chapters whose files in the teacher's course are not as they were when it was made."""
    problem = InputError(f"{package} is not a package from `splitlab export --scorm`, or it is damaged.")
    try:
        with zipfile.ZipFile(package) as archive:
            record = json.loads(archive.read(RECORD))
        if record["version"] > VERSION:
            raise InputError(f"{package} was made by a newer SplitLab. Use that one for its key.")
        own = record.get("own", {})
        if own and not own_folder():
            raise InputError(f"{package} was made with a course of your own. Name its folder with --course.")
        sets = [from_plain(plan) for plan in record["sets"]]
        return sets, [step.slug for step in sets[0] if own.get(step.slug) != _own_files(step.slug)]
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError):
        raise problem from None
