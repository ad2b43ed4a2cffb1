"""The file in a package from which `splitlab key` prints its answers."""

import base64
import json
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from splitlab.course.answer_key import chapter_key
from splitlab.course.disk_cache import remembered
from splitlab.course.homework import Homework, set_of
from splitlab.course.lesson_plan import to_plain
from splitlab.errors import InputError
from splitlab.web.export.scorm import version_1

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
                parts, keys = [version_1.SCORING], version_1.keys(archive, found)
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
