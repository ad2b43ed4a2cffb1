"""A server and a room of students, with what can be measured from outside."""

import asyncio
import gc
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count, cycle, islice

import numpy as np
import psutil

from splitlab.web.server.warm_up import HEAD_START_SECONDS
from tests.benchmarks.load.students import Student
from tests.browser.harness import serving
from tests.web.server.tab import Tab

MOVES_PER_SECOND = 5
DRAIN_SECONDS = 10
MB = 10**6
numbers = count(1000, 1000)  # far apart, because neighbouring seeds can share work


@dataclass(frozen=True)
class Outcome:
    waits: np.ndarray
    unanswered: int  # their waits are counted up to the end of the run, so they are lower bounds
    frames: int
    errors: list

    @property
    def p95(self):
        return np.percentile(self.waits, 95)

    def __str__(self):
        return (
            f"median {np.median(self.waits) * 1000:,.0f} ms, p95 {self.p95 * 1000:,.0f} ms; "
            f"{len(self.waits):,} moves, {self.frames:,} frames, {self.unanswered} unanswered, "
            f"{len(self.errors)} errors {' '.join(self.errors[:3])}"
        ).rstrip()


class Room:
    def __init__(self, process, slugs):
        self.url, self.slugs = process.url, slugs
        self._process = psutil.Process(process.pid)

    def _each(self, measure):
        """For the server, and for its workers together."""
        workers = 0
        for child in self._process.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                workers += measure(child)
        return np.array([measure(self._process), workers], dtype=float)

    def cpu(self):
        return self._each(lambda process: sum(process.cpu_times()[:2]))

    def memory(self):
        return self._each(lambda process: process.memory_info().rss / MB)

    async def until_idle(self, longest=300):
        await asyncio.sleep(HEAD_START_SECONDS)
        deadline = time.monotonic() + longest
        while time.monotonic() < deadline:
            before = self.cpu().sum()
            await asyncio.sleep(1)
            if abs(self.cpu().sum() - before) < 0.03:
                return
        raise TimeoutError(f"The server was still warming up after {longest} s. Is the machine busy?")

    def students(self, size, kind=Student):
        return [kind(slug, next(numbers)) for slug in islice(cycle(self.slugs), size)]

    async def admit(self, students, files=False):
        return await asyncio.gather(*(each.arrive(self.url, files) for each in students))

    async def tab(self, slug):
        return await Tab().open(self.url, slug)


@contextmanager
def room(slugs, app="app/", *options, warm=True):
    with serving(
        "panel", "serve", app, "--address", "127.0.0.1", "--log-level", "warning", *options, warm=warm
    ) as process:
        yield Room(process, slugs)
        if app != "app/":
            process.kill()  # a swamped baseline would take its time


async def move(students, seconds, per_second=MOVES_PER_SECOND):
    plans = {each: each.plan(round(seconds * per_second)) for each in students}
    gc.freeze()  # or one collection would stall every student at once, which no real class suffers
    await asyncio.gather(*(each.move_through(planned, per_second) for each, planned in plans.items()))
    deadline = time.monotonic() + DRAIN_SECONDS
    while any(each.behind for each in students) and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
    unanswered = sum(each.behind for each in students)
    for each in students:
        each.shown(len(each.moved_at))
    dropped = [f"{each.slug}: disconnected" for each in students if each.tab.listening.done()]
    return Outcome(
        np.concatenate([each.waits for each in students]),
        unanswered,
        sum(each.frames for each in students),
        [error for each in students for error in each.errors] + dropped,
    )


def dismiss(students):
    for each in students:
        each.tab.close()
