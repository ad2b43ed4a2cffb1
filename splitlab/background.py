"""Slow results, such as model fits, that a frame can be drawn without until they arrive.

A step asks for each with `later`. Ordinarily that computes it there and then. Inside `deferring`, a missing
result is None and its job joins a backlog, which a server or a notebook works through between frames.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")
Results = dict[Hashable, Any]

MOST_RESULTS = 20_000  # in one store; a frame needs a few hundred


@dataclass
class Backlog:
    jobs: list[Callable[[], object]] = field(default_factory=list)
    done: int = 0

    @property
    def progress(self) -> float | None:
        """The share of the results that are there, or None when all are."""
        return self.done / (self.done + len(self.jobs)) if self.jobs else None


_backlog: ContextVar[Backlog | None] = ContextVar("backlog", default=None)


@contextmanager
def deferring() -> Iterator[Backlog]:
    token = _backlog.set(backlog := Backlog())
    try:
        yield backlog
    finally:
        _backlog.reset(token)


def later(results: Results, job: Callable[..., T], *args: Hashable) -> T | None:
    """As `now`, but None for a result that is left to the backlog."""
    if backlog := _backlog.get():
        if (job, *args) not in results:
            backlog.jobs.append(partial(_outcome, results, job, *args))
            return None
        backlog.done += 1
    return now(results, job, *args)


def now(results: Results, job: Callable[..., T], *args: Hashable) -> T:
    """`job(*args)`, which is kept in `results`. If the job raised an error, so does this."""
    if isinstance(outcome := _outcome(results, job, *args), Exception):
        raise outcome
    return outcome


def _outcome(results: Results, job: Callable[..., T], *args: Hashable) -> T | Exception:
    if (outcome := results.get(key := (job, *args))) is None:
        try:
            outcome = job(*args)
        except Exception as error:
            outcome = error
        if len(results) >= MOST_RESULTS:
            for oldest in list(results)[: MOST_RESULTS // 2]:
                results.pop(oldest, None)
        results[key] = outcome
    return outcome
