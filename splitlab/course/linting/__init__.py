"""Reading a teacher's course folder through before it is used. A mistake names its file and line."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any

from splitlab.course import contents
from splitlab.course.folders import OWN_COURSE, folder_of, mistake, package_name
from splitlab.course.linting.chapters import proofread_chapter
from splitlab.course.linting.schema import require_form
from splitlab.course.loading import scenario_of
from splitlab.course.source_files import YamlFile, instead_of
from splitlab.errors import InputError

_SLUG = re.compile(r"[a-z][a-z0-9-]*")


def open_course(folder: Path) -> None:
    """Make it the course of this process and its workers. Call this before anything reads the course."""
    if not (folder / contents.FILE).is_file():
        raise InputError(f"{folder} has no {contents.FILE}. `splitlab new DIR` writes a course folder.")
    os.environ[OWN_COURSE] = str(folder.resolve())
    _proofread(folder.resolve())


@cache  # `splitlab serve` opens the course, and so does the app that it then loads
def _proofread(folder: Path) -> None:
    require_form(file := YamlFile(folder / contents.FILE), "course")
    _proofread_folders(folder, file)
    _proofread_contents(file)
    if (folder / "glossary.yaml").is_file():
        require_form(YamlFile(folder / "glossary.yaml"), "glossary")
    for slug in contents.chapter_slugs():
        if (folder / "chapters" / package_name(slug)).is_dir():
            proofread_chapter(slug)


def _proofread_contents(file: YamlFile) -> None:
    ours, seen = contents.our_entries(), set()
    for part, written in enumerate(file.data):
        for place, entry in enumerate(map(contents.as_mapping, written["entries"])):
            slug = entry["slug"]
            problem = f"{slug} is listed twice." if slug in seen else _fault_of(entry, ours)
            if problem:
                raise file.mistake_at([part, "entries", place], problem)
            seen.add(slug)
    for part, written in enumerate(file.data):
        for place, entry in enumerate(map(contents.as_mapping, written["entries"])):
            if load := "table" in entry and scenario_of(entry["slug"]).load_dataset:
                try:
                    load()
                except InputError as error:
                    raise file.mistake_at([part, "entries", place, "table"], str(error)) from None


def _fault_of(own_entry: dict[str, Any], ours: dict[str, contents.Entry]) -> str:
    slug, on_a_table = own_entry["slug"], "table" in own_entry
    if (
        on_a_table
        and slug != contents.YOUR_DATA
        and (slug in (*ours, *contents.UNLISTED) or folder_of(slug).is_dir())
    ):
        return f"only {contents.YOUR_DATA} runs on a table. Give this entry that slug, or a new one."
    if slug in ours:
        return ""
    hint = instead_of(slug, ours)
    if not _SLUG.fullmatch(slug):
        return f"a slug is made of small letters, digits and hyphens, unlike {slug!r}. {hint}"
    if on_a_table:
        return ""
    if not folder_of(slug).is_dir():
        return f"there is no chapters/{package_name(slug)}/scenario.py. {hint}"
    return "" if "title" in own_entry else f"this needs a title, as in {{slug: {slug}, title: My chapter}}."


def _proofread_folders(folder: Path, listing: YamlFile) -> None:
    """Neither code under one of our names nor words in a misspelt folder would ever be read."""
    ours = contents.our_entries()
    for path in sorted(folder.glob("chapters/*/scenario.py")):
        if path.parent.name in map(package_name, (*ours, *contents.UNLISTED)):
            raise mistake(path, 1, f"{path.parent.name} is a name of SplitLab's. Give your chapter another.")
        if "-" in path.parent.name:
            raise mistake(
                path, 1, f"a folder's name has _ for -. Call this one {package_name(path.parent.name)}."
            )
    names = [package_name(slug) for slug, entry in ours.items() if entry.is_chapter]
    listed = (contents.as_mapping(entry) for part in listing.data for entry in part["entries"])
    names += [package_name(entry["slug"]) for entry in listed if "table" in entry]
    for path in sorted(folder.glob("chapters/*/lesson.md")):
        if (name := path.parent.name) not in names and not path.with_name("scenario.py").is_file():
            problem = f"it has no scenario.py beside it, and SplitLab has no chapter in a folder {name!r}."
            raise mistake(path, 1, f"{problem} {instead_of(name, names)}")
