"""What an export's folder holds already: the user's files, and pages from earlier exports."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from filelock import FileLock

from splitlab.course.lesson_plan import PlannedChapter, to_plain
from splitlab.errors import InputError
from splitlab.files import SEAL, digest, has_broken_seal, is_our_page, require_replaceable
from splitlab.web.runtime.bundles import SCRIPT_START

_CONFIG = re.compile(rb'<script type="application/json" id="config">(.*?)</script>', re.S)


def page_path(out: Path, slug: str) -> Path:
    return out / f"{slug}.html"


def pages_that_stay(
    out: Path, slugs: Iterable[str], plan: Sequence[PlannedChapter]
) -> dict[str, dict[str, Any]]:
    """The config of each of `slugs` that an earlier export left here, which must be of the same lesson."""
    found = {slug: config for slug in slugs if (config := _config(page_path(out, slug))).get("slug") == slug}
    lesson = to_plain(plan) if plan else None
    for slug, config in found.items():
        if (theirs := config.get("lessonPlan")) != lesson:
            kind = "a plain export" if not theirs else "another lesson" if lesson else "a lesson"
            raise InputError(
                f"{out} holds {kind} ({slug}.html), which would mix with this export. "
                "Give each its own folder with --out."
            )
    return found


def is_as_written(page: Path) -> bool:
    """A page of the first release has no checksum, so it may have been edited."""
    return SEAL.encode() in page.read_bytes() and not has_broken_seal(page)


def sole_use_of(out: Path) -> AbstractContextManager[object]:
    """Another export to this folder waits. The lock lies elsewhere, since the folder is published."""
    return FileLock(Path(gettempdir(), f"splitlab-{digest(bytes(out.resolve()))[:16]}.lock"))


def require_room_for(out: Path, names: Iterable[str]) -> None:
    for name in names:
        require_replaceable(out / name, lambda path: path.read_bytes().startswith(SCRIPT_START))


def _config(path: Path) -> dict[str, Any]:
    found = path.is_file() and is_our_page(path) and _CONFIG.search(path.read_bytes())
    try:
        return json.loads(found[1]) if found else {}
    except ValueError:  # an edit has broken the page, so no other should link to it
        return {}
