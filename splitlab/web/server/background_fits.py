"""In the fitting worker: frames from the fits so far, and a thread that brings the others."""

import gc
import pickle
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any

from cachetools import LRUCache

from splitlab.course.knobs import Knobs
from splitlab.course.loading import scenario_of
from splitlab.web.server.jobs import as_json
from splitlab.web.workers import prepare_for_uploads

ABANDONED_SECONDS = 5  # a page that wants its fits asks again well within this
TABLES_BYTES, RESULTS_BYTES = 300 * 2**20, 8 * 2**20
SWITCH_SECONDS = 0.0005  # how long a fit may keep a frame waiting for Python's lock

_tables: "LRUCache[str, tuple[Any, int]]" = LRUCache(TABLES_BYTES, getsizeof=lambda held: held[1])
_backlogs: dict[
    int, tuple[float, deque[Callable[[], object]]]
] = {}  # by visitor, in the order of their turns
_changed = threading.Condition()


def frame(visitor: int, slug: str, knobs: Knobs, table: str | None) -> tuple[str, bool] | None:
    """The frame as JSON, and whether it is finished. None if this worker does not hold the table."""
    if table and table not in _tables:
        return None
    _start_fitting()
    with _changed:  # no new fit begins until the frame is made
        so_far, backlog = scenario_of(slug).frame_so_far(knobs, _tables[table][0] if table else None)
        _backlogs[visitor] = (
            time.monotonic() + ABANDONED_SECONDS,
            deque(backlog.jobs),
        )  # an older move's jobs go
        _changed.notify()
        return as_json(so_far), so_far.progress is None


def hold(table: str, pickled: bytes) -> None:
    """The bytes are from another of our workers, never from a visitor."""
    prepare_for_uploads()
    _tables[table] = pickle.loads(pickled), min(2 * len(pickled) + RESULTS_BYTES, TABLES_BYTES)


def forget(table: str) -> None:
    if _tables.pop(table, None):
        gc.collect()  # a table and its results refer to each other


@cache
def _start_fitting() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    threading.Thread(target=_fit, daemon=True).start()


def _fit() -> None:
    while True:
        _next_job()()


def _next_job() -> Callable[[], object]:
    with _changed:
        while _changed.wait_for(lambda: _backlogs):
            visitor = next(iter(_backlogs))
            wanted_until, jobs = _backlogs.pop(visitor)
            if jobs and time.monotonic() < wanted_until:
                _backlogs[visitor] = wanted_until, jobs
                return jobs.popleft()
    raise AssertionError("a wait with no time limit ends only when there is a backlog")
