"""What the server's workers do."""

import importlib
import json
import sys
import time
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import orjson

from splitlab.course.knobs import Knobs
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import review
from splitlab.course.loading import caching, scenario_of

if TYPE_CHECKING:
    from splitlab.web.site import Site

_LIBRARIES = {"pandas", "pyarrow", "scipy", "sklearn"}  # 150 MB in every process that loads them


class _NeedsLibraries(BaseException):
    """Not an `Exception`, so that no chapter's code takes it for a mistake."""


class _NoLibraries:
    @staticmethod
    def find_spec(name: str, _path: Any, _target: Any = None, /) -> None:
        if name in _LIBRARIES:
            raise _NeedsLibraries


def frame(slug: str, knobs: Knobs, libraries: bool, cache_bytes: int) -> tuple[str | None, float]:
    """The frame as JSON, or None if it needs libraries that it may not load, and the CPU seconds taken."""
    started = time.process_time()
    caching().set_budget(cache_bytes)
    if not libraries:
        sys.meta_path.insert(0, _NoLibraries)
    try:
        plain = scenario_of(slug).frame_at(knobs).to_plain()
    except _NeedsLibraries:
        return None, 0
    finally:
        if not libraries:
            sys.meta_path.remove(_NoLibraries)
    return orjson.dumps(plain, option=orjson.OPT_SERIALIZE_NUMPY).decode(), time.process_time() - started


def review_json(step: PlannedChapter, exported: bool) -> str:
    return json.dumps(asdict(review(step, exported=exported)), allow_nan=False)


def load_holoviews() -> None:
    importlib.import_module("splitlab.web.plots")


def load_chapters() -> None:
    from splitlab.course.contents import chapter_slugs
    from splitlab.web.outline import outlines

    importlib.import_module("splitlab.web.site")
    outlines(chapter_slugs())


def work_out_numbers(slug: str) -> None:
    """Those that the chapter's page quotes. They stay in this worker, for `page`."""
    from splitlab.web.site import chapter_context

    chapter_context(slug)


def page(site: "Site", slug: str, figures: dict[str, Any]) -> str:
    return site.render(slug, figures=figures)


def pictures() -> str:
    from splitlab.course.contents import chapter_slugs
    from splitlab.course.opening_screen import picture_of

    return json.dumps({slug: picture_of(slug) for slug in chapter_slugs()})
