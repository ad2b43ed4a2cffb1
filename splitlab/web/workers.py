"""The one way to run work in another process: for frames, pages, audits, exports and the live probe.

loky starts a fresh interpreter on every system and, unlike `multiprocessing`, never runs the caller's
script again in it. So a worker loads no Panel, and a user's script needs no `__main__` guard.
"""

import asyncio
import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, Self, TypeVar
from weakref import WeakSet

import psutil
from loky import ProcessPoolExecutor

T = TypeVar("T")

LISTEN_SECONDS = 0.05
CROWDED_BYTES = 950 * 2**20  # past this a server economises, to stay under 1.2 GB
NICENESS = 10  # about a tenth of a busy core: sliders come first, and the job still ends
MOST_MEMORY = 4 * 2**30  # for one job that has stepped back
_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_ENVIRONMENT = dict.fromkeys(_THREAD_COUNTS, "1") | {
    "LOKY_MAX_MEMORY_LEAK_SIZE": str(sys.maxsize),  # loky would take a warm cache for a leak
    "PYTHONSAFEPATH": "1",  # a user's random.py in the current folder is not the standard library's
}
_ALL: "WeakSet[Workers]" = WeakSet()
_line_to_parent: Any = None  # in a worker


class Workers:
    """Processes that start when first needed, and again after a stop or a death.

    Work whose process dies raises `BrokenExecutor`. However the parent ends, they end with it.
    """

    def __init__(self, count: int = 1, prepare: Callable[[], None] | None = None) -> None:
        self._count, self._prepare = count, prepare
        self._executor: Any = None
        _ALL.add(self)

    def submit(self, job: Callable[..., T], *args: Any) -> Future[T]:
        if self._executor:
            with contextlib.suppress(BrokenExecutor):  # it died while idle
                return self._executor.submit(job, *args)
        self._start()
        return self._executor.submit(job, *args)

    async def call(
        self, job: Callable[..., T], *args: Any, seconds: float, listener: Callable[[Any], None] | None = None
    ) -> T:
        """The result. `listener` hears the job's `report`s. Cancelling, or a `TimeoutError`, ends the job."""
        result = asyncio.wrap_future(self.submit(job, *args))
        try:
            async with asyncio.timeout(seconds):
                while not result.done():
                    await asyncio.wait([result], timeout=LISTEN_SECONDS if listener else None)
                    if listener:
                        self._pass_on(listener)
        except BaseException:
            result.cancel()
            self.stop()
            raise
        return result.result()

    @property
    def pid(self) -> int | None:
        """Of the first process, once it has started."""
        started = self._executor and self._pid.done() and not self._pid.exception()
        return self._pid.result() if started else None

    def memory(self) -> int:
        """The first process's resident bytes."""
        try:
            return psutil.Process(self.pid).memory_info().rss if self.pid else 0
        except psutil.NoSuchProcess:
            return 0

    def stop(self) -> None:
        if executor := self._executor:
            self._executor = None
            executor.shutdown(wait=False, kill_workers=True)
            self._line.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()

    def _start(self) -> None:
        self.stop()
        self._line, far_end = multiprocessing.Pipe()
        with far_end:
            executor = ProcessPoolExecutor(
                self._count, initializer=_begin, initargs=(far_end, self._prepare), env=_ENVIRONMENT
            )
            self._pid: Future[int] = executor.submit(os.getpid)  # this starts every process
        self._executor = executor

    def _pass_on(self, listener: Callable[[Any], None]) -> None:
        with contextlib.suppress(EOFError, OSError):  # the result says that the process has died
            while self._line.poll():
                listener(self._line.recv())


def stop_all() -> None:
    """Without this, Python would wait at its exit for the work in hand."""
    for workers in list(_ALL):
        workers.stop()


def running() -> list[Workers]:
    return [workers for workers in _ALL if workers.pid]


def memory_in_use() -> int:
    """The resident bytes of this process and its workers."""
    return psutil.Process().memory_info().rss + sum(workers.memory() for workers in running())


def collect_less_often() -> None:
    """Libraries and plots make many objects that all stay. Looking through them slows a start."""
    gc.set_threshold(50_000)


def step_back() -> None:
    """In a worker with a long job: give way to the server."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
    prepare_for_uploads()


def prepare_for_uploads() -> None:
    """In a worker: never leave an upload on disk in a core dump, and never take all of the memory."""
    if sys.platform == "win32":
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError, OSError):  # a lower limit is already set, or macOS
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def report(progress: Any) -> None:
    """From a job, to the `listener` of its call."""
    _line_to_parent.send(progress)


def _begin(line: Any, prepare: Callable[[], None] | None) -> None:
    global _line_to_parent
    _line_to_parent = line
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to report
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    with contextlib.suppress(EOFError, OSError):
        _line_to_parent.recv()  # nothing is ever sent: this returns when the other end closes
    os._exit(0)
