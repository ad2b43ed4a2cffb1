"""Reading a teacher's course folder through before it is used. A mistake names its file and line."""

import os
import re
from functools import cache
from pathlib import Path

from splitlab.course import contents
from splitlab.course.folders import OWN_COURSE, folder_of, mistake, package_name
from splitlab.course.linting.chapters import proofread_chapter
from splitlab.course.linting.schema import require_form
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
    _proofread_folders(folder)
    _proofread_contents(YamlFile(folder / contents.FILE))
    if (folder / "glossary.yaml").is_file():
        require_form(YamlFile(folder / "glossary.yaml"), "glossary")
    for slug in contents.chapter_slugs():
        if (folder / "chapters" / package_name(slug)).is_dir():
            proofread_chapter(slug)


def _proofread_contents(file: YamlFile) -> None:
    require_form(file, "course")
    ours, seen = contents.our_entries(), set()
    for part, written in enumerate(file.data):
        for place, entry in enumerate(map(contents.as_mapping, written["entries"])):
            slug = entry["slug"]
            problem = f"{slug} is listed twice." if slug in seen else "" if slug in ours else _fault_of(entry)
            if problem:
                raise file.mistake_at([part, "entries", place], problem)
            seen.add(slug)


def _fault_of(own_entry: dict[str, str]) -> str:
    slug = own_entry["slug"]
    hint = instead_of(slug, contents.our_entries())
    if not _SLUG.fullmatch(slug):
        return f"a slug is made of small letters, digits and hyphens, unlike {slug!r}. {hint}"
    if not folder_of(slug).is_dir():
        return f"there is no chapters/{package_name(slug)}/scenario.py. {hint}"
    return "" if "title" in own_entry else f"this needs a title, as in {{slug: {slug}, title: My chapter}}."


def _proofread_folders(folder: Path) -> None:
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
    for path in sorted(folder.glob("chapters/*/lesson.md")):
        if (name := path.parent.name) not in names and not path.with_name("scenario.py").is_file():
            problem = f"it has no scenario.py beside it, and SplitLab has no chapter in a folder {name!r}."
            raise mistake(path, 1, f"{problem} {instead_of(name, names)}")
