"""Where the course's files are: in our folder, and in a teacher's own if one is named."""

import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from splitlab.errors import InputError

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the course inside the package; a checkout has it alongside.
APP = _PACKAGE / "app" if (_PACKAGE / "app").is_dir() else _PACKAGE.parent / "app"
SIMULATIONS = _PACKAGE.parent / "simulations"
OWN_COURSE = "SPLITLAB_COURSE"  # in the environment, so that every worker finds it too


def own_folder() -> Path | None:
    named = os.environ.get(OWN_COURSE)
    return Path(named).resolve() if named else None


def course_folders() -> list[Path]:
    return [folder for folder in (APP, own_folder()) if folder]


def copies_of(name: str) -> list[Path]:
    """The file of that name in each course folder that has one, ours first."""
    return [folder / name for folder in course_folders() if (folder / name).is_file()]


def package_name(slug: str) -> str:
    return slug.replace("-", "_")


def folder_of(slug: str) -> Path:
    """Where the chapter's code is, or would be if there were such a chapter."""
    name = f"chapters/{package_name(slug)}"
    return next((path.parent for path in copies_of(f"{name}/scenario.py")), APP / name)


def has_own_page(slug: str) -> bool:
    """Then its own scripts draw its figures."""
    return (folder_of(slug) / "page.html").exists()


class _Located(InputError):
    """An error whose message already names a file and a line."""


def mistake(path: Path, line: int, problem: str) -> InputError:
    """The path starts at its course folder, since a student's page may show the message."""
    home = next((folder for folder in course_folders() if path.is_relative_to(folder)), path.parent)
    return _Located(f"{path.relative_to(home.parent)}, line {line}: {problem}")


@contextmanager
def blaming_own_code() -> Iterator[None]:
    """An error that arose in a teacher's Python becomes a message with its file and line."""
    try:
        yield
    except _Located:
        raise
    except Exception as error:
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno or 1))
        own = own_folder()
        theirs = [(Path(name), line) for name, line in places if own and Path(name).is_relative_to(own)]
        if not theirs:
            raise
        problem = error.msg if isinstance(error, SyntaxError) else error
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise mistake(*theirs[-1], f"{kind}{problem}") from error
