"""Results of our chapters, kept on disk between runs.

An entry is named after all of our code and the installed libraries' versions, so an edit or an upgrade never
finds an old one. A teacher's own Python may read any file, and a user's table is private, so nothing that
comes from either is kept.
"""

import contextlib
import hashlib
import os
import pickle
import platform
import sys
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import psutil
from platformdirs import user_cache_path

from splitlab.course.contents import entries
from splitlab.course.folders import APP, SIMULATIONS, folder_of, own_folder
from splitlab.course.frame import Frame
from splitlab.course.knobs import Knobs
from splitlab.course.lesson_files import header_of
from splitlab.course.loading import scenario_of
from splitlab.files import write_whole

T = TypeVar("T")

FOLDER = "SPLITLAB_CACHE"  # in the environment: a folder, or nothing to keep nothing
MOST_BYTES = 300 * 2**20
_SUFFIX = ".splitlab-cache"  # no other file in the folder is ever deleted


def load(slug: str, key: object, *, from_table: bool = True) -> Any:
    """What was saved under a key of the same `repr`, or None. An empty figure is not `from_table`."""
    if path := _path(slug, key, from_table):
        with contextlib.suppress(OSError, zlib.error):  # zlib's checksum notices a damaged file
            packed = zlib.decompress(path.read_bytes())
            os.utime(path)
            return pickle.loads(packed)
    return None


def save(slug: str, key: object, result: object, *, from_table: bool = True) -> None:
    if path := _path(slug, key, from_table):
        with contextlib.suppress(OSError):  # a full or read-only disk only costs time
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_whole(path, zlib.compress(pickle.dumps(result), 1))
            _drop_least_recently_used(path.parent)


def remembered(slug: str, compute: Callable[..., T], *args: Any, **named: Any) -> T:
    """`compute(*args, **named)`, which may depend on our code and on the chapter's title and questions."""
    key = (compute.__module__, compute.__qualname__, args, named, entries().get(slug), header_of(slug))
    if (result := load(slug, key)) is None:
        save(slug, key, result := compute(*args, **named))
    return result


def remembered_frame(slug: str, given: Knobs) -> Frame:
    """For the few positions that a page, a key or a worksheet quotes. Some take many seconds of fitting."""
    scenario = scenario_of(slug)
    knobs = scenario.in_play(scenario.settle(given))
    if (frame := load(slug, knobs)) is None:
        save(slug, knobs, frame := scenario.frame_at(knobs))
    return frame


def _path(slug: str, key: object, from_table: bool) -> Path | None:
    folder = os.environ.get(FOLDER, user_cache_path("splitlab", appauthor=False))
    ours = folder_of(slug).is_relative_to(APP) and not (from_table and scenario_of(slug).on_other_table)
    if not folder or not ours or _is_code_newer_than_process():
        return None
    return Path(folder, hashlib.sha256(repr((_version(), slug, key)).encode()).hexdigest() + _SUFFIX)


@cache
def _sources() -> list[Path]:
    own = own_folder()
    roots = (Path(__file__).parents[1], SIMULATIONS, APP, *([own / "chapters"] if own else []))
    files = (path for root in roots for path in sorted(root.rglob("[!.]*")))
    return [path for path in files if path.suffix in (".py", ".jinja")]


@cache
def _version() -> str:
    installed = {path.name for folder in sys.path for path in Path(folder).glob("*.*-info")}
    hashes = [hashlib.sha256(path.read_bytes()).hexdigest() for path in _sources()]
    return repr((sys.version, platform.machine(), sorted(installed), hashes))


def _is_code_newer_than_process() -> bool:
    """Then it may be running either the old code or the new."""
    started = psutil.Process().create_time()
    try:
        return any(path.stat().st_mtime > started for path in _sources())
    except FileNotFoundError:
        return True


def _drop_least_recently_used(folder: Path) -> None:
    entries = [(path.stat(), path) for path in folder.glob(f"*{_SUFFIX}")]
    held = 0
    for facts, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        held += facts.st_size
        if held > MOST_BYTES:
            path.unlink(missing_ok=True)
