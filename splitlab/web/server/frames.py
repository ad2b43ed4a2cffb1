"""Supplying frames to visitors without holding up the event loop."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from cachetools import LRUCache

from splitlab.course.knobs import Knobs
from splitlab.course.loading import needs_scikit_learn, scenario_of
from splitlab.web.server.fitter import FITTER, Fitter, PrivateTable
from splitlab.web.server.pool import POOL, Pool, Worker, WorkerAffinity
from splitlab.web.server.wire import Json

CACHE_BYTES = 16 * 2**20
CACHE: "LRUCache[tuple[Any, ...], Json]" = LRUCache(CACHE_BYTES, getsizeof=len)

Compute = Callable[[Knobs], Awaitable[tuple[str, bool]]]  # the frame as JSON, and whether it is finished


@dataclass(frozen=True)
class _Request:
    knobs: Knobs
    reply: asyncio.Future[Json | None]


class FrameSupplier:
    """One visitor's frames, one at a time and in order.

    A newer position takes over the place in the queue, and the one that it overtook is answered `null`.
    The frames of a visitor's own `table` never enter the cache that all visitors share.
    """

    def __init__(
        self, slug: str, pool: Pool = POOL, table: PrivateTable | None = None, fitter: Fitter = FITTER
    ) -> None:
        self._slug, self._table = slug, table
        self._pool, self._fitter = pool, fitter
        self._affinity = WorkerAffinity()
        self._waiting: _Request | None = None
        self._serving: asyncio.Task[None] | None = None
        self._newest: Knobs | None = None
        self._unfinished: Knobs | None = None

    async def __call__(self, given: Knobs) -> Json | None:
        scenario = scenario_of(self._slug)
        self._newest = knobs = scenario.in_play(scenario.settle(given))
        if knobs == self._unfinished and not self._cached(knobs):
            await self._fitter.wait_to_refill()
            if self._newest is not knobs:
                return None
        self._affinity.overtaken = self._waiting is not None
        if self._waiting and not self._waiting.reply.done():
            self._waiting.reply.set_result(None)
        self._waiting = request = _Request(knobs, asyncio.get_running_loop().create_future())
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return await request.reply

    async def _serve(self) -> None:
        while self._waiting:
            step = scenario_of(self._slug).step_at(self._waiting.knobs)
            if self._cached(self._waiting.knobs):
                await self._answer_newest(None)
            elif step.fits_in_background:
                async with self._fitter.turn:
                    await self._answer_newest(
                        partial(self._fitter.frame, id(self), self._slug, table=self._table)
                    )
            else:
                self._affinity.libraries = needs_scikit_learn(self._slug, step)
                async with self._pool.turn(self._affinity) as worker:
                    # The newest position may belong to a step that needs another kind of worker.
                    if scenario_of(self._slug).step_at(self._waiting.knobs) is step:
                        await self._answer_newest(partial(self._in_pool, worker))

    async def _in_pool(self, worker: Worker, knobs: Knobs) -> tuple[str, bool]:
        text, seconds = await worker.compute(self._slug, knobs)
        self._affinity.note(seconds)
        return text, True

    def _cached(self, knobs: Knobs) -> Json | None:
        return None if self._table else CACHE.get((self._slug, *knobs.values()))

    async def _answer_newest(self, compute: Compute | None) -> None:
        request, self._waiting = self._waiting, None
        if request is None or request.reply.done():  # the tab has closed
            return
        try:
            frame = self._cached(request.knobs) or await self._computed(compute, request.knobs)
            if not request.reply.done():
                request.reply.set_result(frame)
        except Exception as error:
            if not request.reply.done():
                request.reply.set_exception(error)

    async def _computed(self, compute: Compute | None, knobs: Knobs) -> Json:
        assert compute
        try:
            text, finished = await compute(knobs)
        except (BrokenExecutor, ConnectionError):  # the system may end a worker; the next call starts another
            text, finished = await compute(knobs)
        self._unfinished = None if finished else knobs
        if finished and not self._table:
            CACHE[self._slug, *knobs.values()] = Json(text)
        return Json(text)
