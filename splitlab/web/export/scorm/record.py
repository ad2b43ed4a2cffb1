"""The file in a package from which `splitlab key` prints its answers."""

import base64
import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from splitlab.course.answer_key import chapter_key
from splitlab.course.disk_cache import remembered
from splitlab.course.folders import own_folder, package_name
from splitlab.course.homework import Homework, set_of
from splitlab.course.lesson_plan import from_plain, to_plain
from splitlab.course.lesson_review import review
from splitlab.errors import InputError
from splitlab.files import digest

VERSION = 2
RECORD = "splitlab-homework.json"


def record(homework: Homework) -> bytes:
    """It holds each set's key as written, so that no later edit or upgrade changes the key."""
    keys = [
        "\n".join(remembered(step.slug, chapter_key, step, reviews[step.slug]) for step in steps)
        for steps, reviews in zip(homework.sets, homework.reviews, strict=True)
    ]
    packed = base64.b64encode(zlib.compress(json.dumps(keys).encode())).decode()
    return json.dumps(
        {"version": VERSION, "sets": list(map(to_plain, homework.sets)), "keys": packed}
    ).encode()


def homework_key(package: Path, students: Sequence[str]) -> list[str]:
    """Markdown for the data sets of these learner ids, or with none for every set."""
    try:
        with zipfile.ZipFile(package) as archive:
            found = json.loads(archive.read(RECORD))
        if found["version"] > VERSION:
            raise InputError(f"{package} was made by a newer SplitLab. Use that one for its key.")
        if found["version"] == 1:
            parts, keys = list(_version_1_notes(package, found)), _version_1_keys(found)
        else:
            parts, keys = [], json.loads(zlib.decompress(base64.b64decode(found["keys"])))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError):
        raise InputError(
            f"{package} is not a package from `splitlab export --scorm`, or it is damaged."
        ) from None
    for place, key in enumerate(keys):
        theirs = [f"`{student}`" for student in students if set_of(student, len(keys)) == place]
        if theirs or not students:
            parts += [f"# Data set {place + 1}" + (f": {', '.join(theirs)}\n" if theirs else "\n"), key]
    return parts


def _version_1_keys(found: dict[str, Any]) -> list[str]:
    """It holds only seeds, so its key is computed. It asked no numeric question."""
    return [
        "\n".join(chapter_key(step, review(step), numeric=False) for step in from_plain(plan))
        for plan in found["sets"]
    ]


def _version_1_notes(package: Path, found: dict[str, Any]) -> Iterator[str]:
    own = found.get("own", {})
    if own and not own_folder():
        raise InputError(f"{package} was made with a course of your own. Name its folder with --course.")
    yield "This package scores only first answers to multiple-choice questions, which all count the same.\n"
    for step in from_plain(found["sets"][0]):
        if own.get(step.slug) != _own_files(step.slug):
            yield (
                f"**Your files for `{step.slug}` have changed since this package was made.** Its key below "
                "follows the files as they are now, so it may differ from what students saw.\n"
            )


def _own_files(slug: str) -> str | None:
    """A hash of what a teacher's course folder holds for this chapter, if anything."""
    course = own_folder()
    paths = sorted((course / "chapters" / package_name(slug)).rglob("[!.~]*")) if course else []
    hashes = [digest(path.read_bytes()) for path in paths if path.is_file() and path.suffix != ".pyc"]
    return digest("".join(sorted(hashes)).encode()) if hashes else None
