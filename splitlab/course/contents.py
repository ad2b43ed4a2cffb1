"""The table of contents."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from splitlab.course.folders import copies_of, folder_of
from splitlab.course.source_files import YamlFile, instead_of
from splitlab.errors import InputError

HOME, YOUR_DATA = "index", "your-data"
UNLISTED = (HOME, "host", "join")  # pages that every course has
FILE = "course.yaml"


@dataclass(frozen=True)
class Entry:
    slug: str
    title: str
    summary: str
    part: str
    optional: bool = False  # off the core route, and offered at the end of the core chapter before it
    table: dict[str, Any] | None = None  # a teacher's file and its roles, on which `your-data` then runs

    @property
    def code_slug(self) -> str:
        """The chapter whose code and lesson it uses."""
        return YOUR_DATA if self.table else self.slug

    @property
    def is_chapter(self) -> bool:
        return folder_of(self.code_slug).is_dir()


def as_mapping(entry: str | dict[str, Any]) -> dict[str, Any]:
    return {"slug": entry} if isinstance(entry, str) else entry


@cache
def our_entries() -> dict[str, Entry]:
    return _listed(YamlFile(copies_of(FILE)[0]).data, {})


@cache
def entries() -> dict[str, Entry]:
    """A teacher's own list takes the place of ours, and keeps our titles where it gives none."""
    return _listed(YamlFile(copies_of(FILE)[-1]).data, our_entries())


def _listed(parts: Any, known: dict[str, Entry]) -> dict[str, Entry]:
    def entry(part: str, slug: str, **words: Any) -> Entry:
        ours = known.get(YOUR_DATA if "table" in words else slug)
        usual: dict[str, Any] = (vars(ours) if ours else {"summary": ""}) | {"slug": slug, "optional": False}
        return Entry(**{**usual, **words, "part": part})

    listed = (entry(part["part"], **as_mapping(each)) for part in parts for each in part["entries"])
    return {each.slug: each for each in listed}


@cache
def chapter_slugs() -> list[str]:
    return [slug for slug, entry in entries().items() if entry.is_chapter]


def code_slug(slug: str) -> str:
    return entries()[slug].code_slug if slug in entries() else slug


def require(slug: str, among: list[str]) -> str:
    if slug not in among:
        raise InputError(f"There is no chapter called {slug[:40]!r} here. {instead_of(slug, among)}")
    return slug
