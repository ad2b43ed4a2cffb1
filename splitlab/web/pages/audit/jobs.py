"""Running tasks in low-priority processes, so that no slider and no other visitor waits for an audit."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor
from typing import Any

import psutil

from splitlab.errors import InputError
from splitlab.web.pages.audit import worker
from splitlab.web.workers import CROWDED_BYTES, Workers, memory_in_use, step_back

AT_ONCE = 1  # more would start before their memory could be counted
MOST_RUNNING = AT_ONCE + 5
HEAD_START_SECONDS = 2
SPARE_MEMORY = 2**30
TASK_BYTES = 200 * 2**20  # a process with its libraries
LONGEST_SECONDS = 600
READY_SECONDS = 180
JOBS = ("describe", "examine")

Progress = Callable[[dict[str, Any]], None]


def _room_for_another() -> bool:
    return psutil.virtual_memory().available >= SPARE_MEMORY and memory_in_use() + TASK_BYTES <= CROWDED_BYTES


class Lane:
    """Tasks start in turn. One that outlasts its head start runs on beside the next, if memory allows."""

    def __init__(self, at_once: int, most: int) -> None:
        self._starting, self._running = asyncio.Semaphore(at_once), asyncio.Semaphore(most)

    @property
    def busy(self) -> bool:
        return self._starting.locked() or self._running.locked()

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._running:
            await self._starting.acquire()
            head_start = asyncio.create_task(self._head_start())
            head_start.add_done_callback(lambda _: self._starting.release())
            try:
                yield
            finally:
                head_start.cancel()

    @staticmethod
    async def _head_start() -> None:
        await asyncio.sleep(HEAD_START_SECONDS)
        while not _room_for_another():
            await asyncio.sleep(HEAD_START_SECONDS)


# A lane for each job, so that reading a new file never queues behind whole audits.
_LANES = {job: Lane(AT_ONCE, MOST_RUNNING) for job in JOBS}
_READY: dict[str, Workers] = {}


def get_ready(job: str) -> None:
    """Let the next such job's process load its libraries while the visitor is still choosing."""
    if job not in JOBS or job in _READY or not _room_for_another():
        return
    process = _READY[job] = Workers(prepare=step_back)
    process.submit(worker.warm, job)

    def expire() -> None:
        if _READY.get(job) is process:
            _READY.pop(job).stop()

    asyncio.get_running_loop().call_later(READY_SECONDS, expire)


async def run_task(
    request: dict[str, Any], files: list[tuple[str, bytes | bytearray]], progress: Progress
) -> Any:
    """The task's result. Cancelling this ends the process, or gives up the place in the queue."""
    kind = "describe" if request["job"] == "describe" else "examine"  # exploring needs the audit's libraries
    lane = _LANES[kind]
    if lane.busy:
        progress({"share": None, "label": "Waiting for another visitor’s table"})
    async with lane.turn():
        try:
            with _READY.pop(kind, None) or Workers(prepare=step_back) as process:
                # Ending a process that has not begun to read would leave the upload stuck in its pipe.
                await process.call(os.getpid, seconds=LONGEST_SECONDS)
                return await process.call(
                    worker.perform, request, files, seconds=LONGEST_SECONDS, listener=progress
                )
        except TimeoutError:
            raise InputError(
                f"This took over {LONGEST_SECONDS // 60} minutes. Run splitlab audit on your own machine."
            ) from None
        except (BrokenExecutor, MemoryError):
            raise InputError(
                "The work stopped early, perhaps for lack of memory. Try splitlab audit on your own machine."
            ) from None
