"""Supplying frames to visitors without holding up the event loop."""

import asyncio
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache

from splitlab.course.knobs import Knobs
from splitlab.course.loading import scenario_of
from splitlab.course.scenario import ONLY_SCENE
from splitlab.web.server.pool import POOL, Pool, Scene, Worker, WorkerAffinity
from splitlab.web.server.wire import Json

CACHE_BYTES = 16 * 2**20
CACHE: "LRUCache[tuple[Any, ...], Json]" = LRUCache(CACHE_BYTES, getsizeof=len)


@dataclass(frozen=True)
class _Request:
    slug: str
    knobs: Knobs
    reply: asyncio.Future[Json | None]

    @property
    def key(self) -> tuple[Any, ...]:
        return self.slug, *self.knobs.values()

    @property
    def scene(self) -> Scene:
        return self.slug, self.knobs.get("scene", ONLY_SCENE)


class FrameSupplier:
    """One visitor's frames, one at a time and in order.

    A newer position takes over the place in the queue, and the one that it overtook is answered `null`.
    """

    def __init__(self, slug: str, pool: Pool = POOL) -> None:
        self._slug = slug
        self._pool = pool
        self._affinity = WorkerAffinity()
        self._waiting: _Request | None = None
        self._serving: asyncio.Task[None] | None = None

    async def __call__(self, given: Knobs) -> Json | None:
        scenario = scenario_of(self._slug)
        knobs = scenario.in_play(scenario.settle(given))
        self._affinity.overtaken = self._waiting is not None
        if self._waiting and not self._waiting.reply.done():
            self._waiting.reply.set_result(None)
        self._waiting = request = _Request(self._slug, knobs, asyncio.get_running_loop().create_future())
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return await request.reply

    async def _serve(self) -> None:
        while self._waiting:
            if self._waiting.key in CACHE:
                await self._answer_newest(None)
                continue
            scene, pool = self._waiting.scene, self._pool
            self._affinity.libraries = scene in pool.need_libraries
            affinity = (
                WorkerAffinity(worker=pool.workers[0], loyal=True) if scene in pool.costly else self._affinity
            )
            async with pool.turn(affinity) as worker:
                await self._answer_newest(worker)

    async def _answer_newest(self, worker: Worker | None) -> None:
        request, self._waiting = self._waiting, None
        if request is None or request.reply.done():  # the tab has closed
            return
        try:
            if worker and request.key not in CACHE:
                text, seconds = await worker.compute(request.slug, request.knobs)
                if text is None:
                    self._try_with_libraries(request)
                    return
                self._affinity.note(seconds)
                CACHE[request.key] = Json(text)
            if not request.reply.done():
                request.reply.set_result(CACHE[request.key])
        except Exception as error:
            if not request.reply.done():
                request.reply.set_exception(error)

    def _try_with_libraries(self, request: _Request) -> None:
        self._pool.need_libraries.add(request.scene)
        if self._waiting is None:
            self._waiting = request
        elif not request.reply.done():
            request.reply.set_result(None)
