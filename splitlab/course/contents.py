"""The table of contents."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from splitlab.course.folders import copies_of, folder_of
from splitlab.course.source_files import YamlFile, instead_of
from splitlab.errors import InputError

HOME = "index"
UNLISTED = (HOME, "host", "join")  # pages that every course has
FILE = "course.yaml"


@dataclass(frozen=True)
class Entry:
    slug: str
    title: str
    summary: str
    part: str

    @property
    def is_chapter(self) -> bool:
        return folder_of(self.slug).is_dir()


def as_mapping(entry: str | dict[str, str]) -> dict[str, str]:
    return {"slug": entry} if isinstance(entry, str) else entry


@cache
def our_entries() -> dict[str, Entry]:
    return _listed(YamlFile(copies_of(FILE)[0]).data, {})


@cache
def entries() -> dict[str, Entry]:
    """A teacher's own list takes the place of ours, and keeps our titles where it gives none."""
    return _listed(YamlFile(copies_of(FILE)[-1]).data, our_entries())


def _listed(parts: Any, known: dict[str, Entry]) -> dict[str, Entry]:
    def entry(part: str, slug: str, **words: str) -> Entry:
        usual = vars(known[slug]) if slug in known else {"slug": slug, "summary": ""}
        return Entry(**usual | words | {"part": part})

    listed = (entry(part["part"], **as_mapping(each)) for part in parts for each in part["entries"])
    return {each.slug: each for each in listed}


@cache
def chapter_slugs() -> list[str]:
    return [slug for slug, entry in entries().items() if entry.is_chapter]


def require(slug: str, among: list[str]) -> str:
    if slug not in among:
        raise InputError(f"There is no chapter called {slug[:40]!r} here. {instead_of(slug, among)}")
    return slug
