"""The worker for steps that fit models in the background. Those fits never hold up the pool's frames."""

import asyncio
import secrets
import time
from dataclasses import dataclass, field
from typing import Any

from splitlab.course.knobs import Knobs
from splitlab.web.server import background_fits, jobs
from splitlab.web.server.pool import LONGEST_FRAME_SECONDS
from splitlab.web.server.socket_worker import SocketWorker

IDLE_SECONDS = 600  # then its memory goes back to the system
REFILL_SECONDS = 0.03  # between two refills, over all visitors


@dataclass(frozen=True)
class PrivateTable:
    """One visitor's `Dataset`, pickled, since the server's own process loads no pandas."""

    pickled: bytes = field(repr=False)
    key: str = field(default_factory=secrets.token_hex)


@dataclass(frozen=True)
class Preset:
    """The table that `splitlab explore` was started on. Every tab of that server begins with it."""

    table: PrivateTable
    files: dict[str, tuple[str, bytes]]
    """As if uploaded, for the audit page. Empty where that page could not take them."""
    request: dict[str, Any] | None


class Fitter:
    def __init__(self) -> None:
        self.worker = SocketWorker()
        self.turn = asyncio.Lock()
        self.preset: Preset | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._next_refill = 0.0
        self._chores: set[asyncio.Task[None]] = set()

    def start_early(self) -> None:
        self.worker.start(jobs.load_exploring)

    def get_ready(self) -> None:
        """Load the libraries while a visitor is still choosing roles."""
        self._chore(jobs.load_exploring)

    def forget(self, table: PrivateTable) -> None:
        if self.worker.process.pid and not (self.preset and table is self.preset.table):
            self._chore(background_fits.forget, table.key)

    async def wait_to_refill(self) -> None:
        """A whole class that kept asking for its unfinished frames would leave no time for the fits."""
        now = time.monotonic()
        wait, self._next_refill = self._next_refill - now, max(now, self._next_refill) + REFILL_SECONDS
        await asyncio.sleep(wait)

    async def frame(
        self, visitor: int, slug: str, knobs: Knobs, table: PrivateTable | None
    ) -> tuple[str, bool]:
        """The frame as JSON, and whether it is finished. The caller holds `turn`."""
        while not (
            found := await self._call(background_fits.frame, visitor, slug, knobs, table and table.key)
        ):
            assert table
            await self._call(background_fits.hold, table.key, table.pickled)
        return found

    async def _call(self, *job: Any) -> Any:
        if self._idle:
            self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.worker.stop)
        return await self.worker.call(*job, seconds=LONGEST_FRAME_SECONDS)

    def _chore(self, *job: Any) -> None:
        async def in_turn() -> None:
            async with self.turn:
                await self._call(*job)

        self._chores.add(task := asyncio.create_task(in_turn()))
        task.add_done_callback(self._chores.discard)


FITTER = Fitter()
