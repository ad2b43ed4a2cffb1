"""The chapters' own Python, packed for the worker, and which of their scenes can run there."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import param

from splitlab.course.folders import APP, SIMULATIONS, folder_of
from splitlab.web.runtime import probe
from splitlab.web.runtime.bundles import zipped
from splitlab.web.workers import Workers

_FOR_THE_PAGE = ("lesson.md", "*.html", "*.js", "*.css", "*.pyc")


@cache
def code(own: tuple[str, ...] = ()) -> bytes:
    """Our chapters and these of a teacher's. Pyodide has no param, so ours goes along."""
    package, library = SIMULATIONS.with_name("splitlab"), Path(param.__file__).parent
    ours = [
        *package.glob("*.py"),
        *(package / "course").rglob("*.py"),
        *(package / "web" / name for name in ("__init__.py", "runtime/__init__.py", "runtime/frames.py")),
        *SIMULATIONS.rglob("*.py"),
    ]
    paths = {path.relative_to(package.parent).as_posix(): path for path in ours}
    paths |= {
        f"app/chapters/{path.relative_to(folder.parent).as_posix()}": path
        for folder in (*(APP / "chapters").iterdir(), *map(folder_of, own))
        for path in folder.rglob("*")
        if path.is_file() and not any(map(path.match, _FOR_THE_PAGE))
    }
    theirs = [*library.rglob("*.py"), *library.parent.glob("param-*.dist-info/**/LICENSE*")]
    paths |= {path.relative_to(library.parent).as_posix(): path for path in theirs}
    return zipped(paths)


def own_among(slugs: Iterable[str]) -> tuple[str, ...]:
    return tuple(slug for slug in slugs if not folder_of(slug).is_relative_to(APP))


def live_scenes(slugs: Sequence[str]) -> dict[str, list[str]]:
    """Chapter → its scenes that need NumPy alone, found by running that archive with nothing else."""
    with TemporaryDirectory() as scratch, Workers() as process:
        archive = Path(scratch, "code.zip")
        archive.write_bytes(code(own_among(slugs)))
        return process.submit(probe.live_scenes, archive, list(slugs)).result()
