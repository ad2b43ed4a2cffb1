"""Finding the pages in `pages/` by their folders, so that pages import the site and it imports none."""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from splitlab.course import contents
from splitlab.course.folders import package_name

_PAGES = Path(__file__).with_name("pages")


class PageLike(Protocol):
    """What the site, the server and the export need of a `pages.Page`."""

    title: str
    exported: bool
    context: Callable[..., dict[str, Any]]
    connect: Callable[..., None] | None


def page_slugs() -> list[str]:
    """The course's pages that are not chapters."""
    return [*(slug for slug, entry in contents.entries().items() if not entry.is_chapter), *contents.UNLISTED]


def page_folder(slug: str) -> Path:
    return _PAGES / package_name(slug)


def page_of(slug: str) -> PageLike:
    return importlib.import_module(f"{__package__}.pages.{package_name(slug)}.page").PAGE
