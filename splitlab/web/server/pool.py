"""Worker processes, and whose turn it is to use one."""

import asyncio
import contextlib
import os
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass

from splitlab.course.knobs import Knobs
from splitlab.web.server import jobs
from splitlab.web.server.socket_worker import SocketWorker

MOST_WORKERS = 3  # a fourth would take the server past 1.2 GB
WITH_LIBRARIES = 2  # the workers that may load scikit-learn and pandas
CACHE_BYTES, LEAN_CACHE_BYTES = 192 * 2**20, 24 * 2**20  # for all the workers together
LONGEST_FRAME_SECONDS = 120
SLOW_SECONDS = 0.04  # a visitor whose frames cost more may not take the last free worker
HANDICAP = 2  # a visitor queues as if they had come this many of their own frames later
# A first move gives way further. Under load the costly ones are then those that share a frame with the next.
FIRST_MOVE_HANDICAP, MOST_FIRST_MOVE_SECONDS = 40, 0.2
# A visitor waits for the worker whose caches hold their data: this long, and longer if the data cost more.
LEAST_PATIENCE_SECONDS, MOST_PATIENCE_SECONDS = 0.03, 0.2
PATIENCE_PER_SETTLING = 8  # everyone behind them would wait for that work too


class Worker(SocketWorker):
    """One process, whose caches stay warm from frame to frame."""

    libraries = True
    cache_bytes = 0

    async def compute(self, slug: str, knobs: Knobs) -> tuple[str, float]:
        """The frame as JSON, and the CPU seconds taken."""
        return await self.call(jobs.frame, slug, knobs, self.cache_bytes, seconds=LONGEST_FRAME_SECONDS)


@dataclass
class WorkerAffinity:
    """What the pool knows of one visitor."""

    seconds: float = 0  # per frame, lately
    worker: Worker | None = None  # the one whose caches hold this visitor's data
    loyal: bool = False  # takes no other
    libraries: bool = True  # takes only a worker that may load them
    settling: float | None = None  # the seconds of their first frame with that worker
    overtaken: bool = False  # they have moved again while waiting

    @property
    def handicap(self) -> float:
        further = 0 if self.overtaken else min(FIRST_MOVE_HANDICAP * self.seconds, MOST_FIRST_MOVE_SECONDS)
        return HANDICAP * self.seconds + further

    @property
    def patience(self) -> float:
        wait = LEAST_PATIENCE_SECONDS + PATIENCE_PER_SETTLING * (self.settling or 0)
        return min(wait, MOST_PATIENCE_SECONDS)

    def takes(self, worker: Worker) -> bool:
        return worker is self.worker if self.loyal else worker.libraries or not self.libraries

    def note(self, seconds: float) -> None:
        self.seconds += (seconds - self.seconds) / 3
        self.settling = self.settling or seconds

    def move_to(self, worker: Worker) -> None:
        if worker is not self.worker:
            self.worker, self.settling = worker, None


@dataclass(eq=False)
class _Claim:
    affinity: WorkerAffinity
    slow: bool
    made: float
    granted: asyncio.Future[Worker]
    patient: bool  # still takes only the habit's own worker

    def takes(self, worker: Worker) -> bool:
        return worker is self.affinity.worker if self.patient else self.affinity.takes(worker)

    def due_at(self, worker: Worker) -> float:
        return (
            self.made
            + self.affinity.handicap
            + (0 if worker is self.affinity.worker else self.affinity.patience)
        )


class Pool:
    """Cheap frames go first, slow ones still get their turn, and one worker is kept for cheap ones."""

    def __init__(self, size: int) -> None:
        self.workers = [Worker() for _ in range(size)]
        self._busy: dict[Worker, _Claim] = {}
        self._queue: list[_Claim] = []
        self.allow(lean=False)

    def allow(self, *, lean: bool) -> None:
        """Say what each worker may hold from now on. The first keeps its libraries and its cache."""
        for place, worker in enumerate(self.workers):
            worker.libraries = place < (1 if lean else WITH_LIBRARIES)
            worker.cache_bytes = (LEAN_CACHE_BYTES if lean and place else CACHE_BYTES) // len(self.workers)
        self._grant()

    @contextlib.asynccontextmanager
    async def turn(self, affinity: WorkerAffinity) -> AsyncIterator[Worker]:
        loop, patient = asyncio.get_running_loop(), bool(affinity.worker and affinity.takes(affinity.worker))
        claim = _Claim(
            affinity, affinity.seconds > SLOW_SECONDS, time.monotonic(), loop.create_future(), patient
        )
        self._queue.append(claim)
        self._grant()
        waiting = loop.call_later(affinity.patience, self._take_any, claim)
        try:
            yield await claim.granted
        finally:
            waiting.cancel()
            self._queue = [each for each in self._queue if each is not claim]
            self._busy = {worker: each for worker, each in self._busy.items() if each is not claim}
            self._grant()

    def _take_any(self, claim: _Claim) -> None:
        claim.patient = False
        self._grant()

    def _grant(self) -> None:
        while matches := self._matches():
            claim, worker = min(matches, key=lambda match: match[0].due_at(match[1]))
            claim.affinity.move_to(worker)
            self._queue.remove(claim)
            self._busy[worker] = claim
            claim.granted.set_result(worker)

    def _matches(self) -> list[tuple[_Claim, Worker]]:
        free = [(each, self._open_to_slow(each)) for each in self.workers if each not in self._busy]
        return [
            (claim, worker)
            for worker, open_to_slow in free
            for claim in self._queue
            if not claim.granted.cancelled() and (open_to_slow or not claim.slow)
            if claim.takes(worker)
        ]

    def _open_to_slow(self, worker: Worker) -> bool:
        """Slow frames leave one of the workers with libraries, since those can serve every cheap frame."""
        others = [each for each in self.workers if each.libraries and each is not worker]
        if not (worker.libraries and others):
            others = [each for each in self.workers if each is not worker]
        held = {each for each, claim in self._busy.items() if claim.slow}
        return not held.issuperset(others)


POOL = Pool(min(max(os.cpu_count() or 1, 2), MOST_WORKERS))
