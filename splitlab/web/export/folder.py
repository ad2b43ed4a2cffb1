"""What an export's folder holds already: the user's files, and pages from earlier exports."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from splitlab.course.lesson_plan import PlannedChapter, to_plain
from splitlab.errors import InputError
from splitlab.files import is_our_page, require_replaceable
from splitlab.web.runtime.bundles import SCRIPT_START

_CONFIG = re.compile(rb'<script type="application/json" id="config">(.*?)</script>', re.S)


def page_path(out: Path, slug: str) -> Path:
    return out / f"{slug}.html"


def pages_that_stay(out: Path, slugs: Iterable[str], plan: Sequence[PlannedChapter]) -> list[str]:
    """Those of `slugs` that an earlier export left here. It must have been of the same lesson, or of none."""
    found = {slug: config for slug in slugs if (config := _config(page_path(out, slug))).get("slug") == slug}
    lesson = to_plain(plan) if plan else None
    for slug, config in found.items():
        if (theirs := config.get("lessonPlan")) != lesson:
            kind = "a plain export" if not theirs else "another lesson" if lesson else "a lesson"
            raise InputError(
                f"{out} holds {kind} ({slug}.html), which would mix with this export. "
                "Give each its own folder with --out."
            )
    return list(found)


def require_room_for(out: Path, names: Iterable[str]) -> None:
    for name in names:
        require_replaceable(out / name, lambda path: path.read_bytes().startswith(SCRIPT_START))


def _config(path: Path) -> dict[str, Any]:
    found = path.is_file() and is_our_page(path) and _CONFIG.search(path.read_bytes())
    try:
        return json.loads(found[1]) if found else {}
    except ValueError:  # an edit has broken the page, so no other should link to it
        return {}
