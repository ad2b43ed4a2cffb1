"""Keeping the workers warm, and the memory of the server and its workers within bounds."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Iterator
from functools import partial

from splitlab.course.contents import chapter_slugs
from splitlab.course.knobs import Knobs
from splitlab.course.loading import needs_scikit_learn, scenario_of
from splitlab.web import workers
from splitlab.web.server.fitter import FITTER
from splitlab.web.server.frames import CACHE
from splitlab.web.server.pool import POOL, SLOW_SECONDS, Pool, Worker, WorkerAffinity

log = logging.getLogger(__name__)

QUIET_SECONDS = 15
STRAGGLERS = 0.1  # the class has left when this share of its tabs remains
MOST_GROWTH = 1.1
WATCH_SECONDS = 0.2
ROOMY = 0.85
FULL_BYTES = 1030 * 2**20  # with frames alone, which grow far more slowly than an audit does


def workers_to_warm() -> int:
    return int(os.environ.get("SPLITLAB_WARM", len(POOL.workers)))


def _openings() -> Iterator[tuple[str, Knobs]]:
    """Every scene of every chapter, at its defaults."""
    for slug in chapter_slugs():
        scenario = scenario_of(slug)
        for scene in scenario.scene_names():
            yield (
                slug,
                scenario.in_play(scenario.settle({"scene": scene} if "scene" in scenario.param else {})),
            )


class Maintenance:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._warm_memory: dict[Worker, int] = {}
        self._tabs = self._most_tabs = 0
        self._changed_at = 0.0
        self._tidying: asyncio.Task[None] | None = None

    async def warm(self, places: slice = slice(None)) -> None:
        await asyncio.gather(*map(self._warm, self._pool.workers[: workers_to_warm()][places]))

    async def watch_memory(self) -> None:
        """When an audit, an export or the drawing of pages crowds the server, frames make do with less."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if workers.memory_in_use() > (workers.CROWDED_BYTES if self._other_work else FULL_BYTES):
                self._pool.allow(lean=True)
                await asyncio.gather(*map(self._empty, self._pool.workers[1:]))
                while self._other_work:
                    await asyncio.sleep(WATCH_SECONDS)
                # If tabs alone fill the server, the workers must not be emptied again and again.
                while workers.memory_in_use() > ROOMY * workers.CROWDED_BYTES:
                    await asyncio.sleep(WATCH_SECONDS)
                self._pool.allow(lean=False)

    @property
    def _other_work(self) -> bool:
        return bool(set(workers.running()) - {each.process for each in (*self._pool.workers, FITTER.worker)})

    def tab_opened(self) -> Callable[[], None]:
        """Returns what to call when that tab closes."""
        self._count_tabs(+1)
        return partial(self._count_tabs, -1)

    def _count_tabs(self, change: int) -> None:
        self._tabs += change
        self._most_tabs = max(self._most_tabs, self._tabs)
        self._changed_at = time.monotonic()
        if self._class_has_left and (self._tidying is None or self._tidying.done()):
            self._tidying = asyncio.create_task(self._tidy_when_quiet())

    @property
    def _class_has_left(self) -> bool:
        return self._most_tabs > 0 and self._tabs <= STRAGGLERS * self._most_tabs

    async def _tidy_when_quiet(self) -> None:
        while self._class_has_left:
            if (wait := self._changed_at + QUIET_SECONDS - time.monotonic()) > 0:
                await asyncio.sleep(wait)
                continue
            self._most_tabs = self._tabs
            CACHE.clear()
            grown = [
                each for each, warm in self._warm_memory.items() if each.process.memory() > MOST_GROWTH * warm
            ]
            await asyncio.gather(*map(self._replace, grown))

    async def _empty(self, worker: Worker) -> None:
        # Clearing its caches would not hand the memory back to the system. It starts again when next needed.
        async with self._pool.turn(WorkerAffinity(worker=worker, loyal=True)):
            worker.stop()

    async def _replace(self, worker: Worker) -> None:
        await self._empty(worker)
        await self._warm(worker)

    async def _warm(self, worker: Worker) -> None:
        for slug, knobs in _openings():
            try:
                await self._warm_scene(worker, slug, knobs)
            except Exception:
                log.exception("Could not prepare %s", slug)
        self._warm_memory[worker] = worker.process.memory()

    async def _warm_scene(self, worker: Worker, slug: str, knobs: Knobs) -> None:
        step = scenario_of(slug).step_at(knobs)
        if step.fits_in_background or (needs_scikit_learn(slug, step) and not worker.libraries):
            return
        # Counted as slow, so that visitors still find a worker.
        async with self._pool.turn(WorkerAffinity(2 * SLOW_SECONDS, worker, loyal=True)):
            await worker.compute(slug, knobs)


MAINTENANCE = Maintenance(POOL)
