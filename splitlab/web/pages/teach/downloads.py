"""A built lesson as a zip file. One is made at a time, at low priority, so that no class waits for it."""

import asyncio
import base64
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from splitlab.course.lesson_plan import PlannedChapter, from_plain
from splitlab.errors import InputError
from splitlab.web.workers import Workers, report, step_back

MOST_CHAPTERS = {"offline": 8, "scorm": 4}
MOST_VISITORS = 4  # who have a file in the making, waiting or not yet fetched
LONGEST_SECONDS = 900
KEPT_SECONDS = 300
PIECE_BYTES = 2**18  # small enough that sending one holds nobody's sliders up
USE_THE_COMMAND = "Run the command below instead."

_TURN = asyncio.Lock()
_HOLDERS: set["Download"] = set()


def _write(kind: str, plan: list[PlannedChapter], out: Path) -> None:
    """In the worker."""
    from splitlab.web.export import offline, scorm
    from splitlab.web.runtime.bundles import zipped

    if kind == "scorm":
        scorm.export(plan, out, workers=1, progress=lambda done, total: report(done / total))
        return
    files = {}
    for path in offline.export([step.slug for step in plan], out.with_suffix(""), plan, workers=1):
        files[f"lesson/{path.name}"] = path
        report(len(files) / (len(plan) + 1))
    out.write_bytes(zipped(files))


class Download:
    """One visitor's."""

    def __init__(self, tell: Callable[[Any], None]) -> None:
        self._tell = tell
        self._making: asyncio.Task[None] | None = None
        self._content = b""
        self._expiry: asyncio.TimerHandle | None = None

    async def make(self, body: dict[str, Any]) -> int | None:
        """The number of pieces, or None if it was cancelled."""
        kind, plan = body["kind"], from_plain(body["plan"])
        if len(plan) > MOST_CHAPTERS[kind]:
            raise InputError(f"This download takes at most {MOST_CHAPTERS[kind]} chapters. {USE_THE_COMMAND}")
        self.close()
        if len(_HOLDERS) >= MOST_VISITORS:
            raise InputError("The server is making other lessons. Try again in a few minutes.")
        _HOLDERS.add(self)
        self._making = making = asyncio.create_task(self._make(kind, plan))
        await asyncio.wait([making])
        if making.cancelled() or making is not self._making:
            return None
        if error := making.exception():
            self.close()
            raise error
        self._expiry = asyncio.get_running_loop().call_later(KEPT_SECONDS, self.close)
        return -(-len(self._content) // PIECE_BYTES)

    async def _make(self, kind: str, plan: list[PlannedChapter]) -> None:
        if _TURN.locked():
            self._tell(None)
        async with _TURN:
            self._tell(0)
            try:
                with (
                    TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
                    Workers(prepare=step_back) as worker,
                ):
                    out = Path(scratch, "lesson.zip")
                    await worker.call(_write, kind, plan, out, seconds=LONGEST_SECONDS, listener=self._tell)
                    self._content = out.read_bytes()
            except TimeoutError:
                raise InputError(
                    f"This took over {LONGEST_SECONDS // 60} minutes. {USE_THE_COMMAND}"
                ) from None
            except (BrokenExecutor, MemoryError):
                raise InputError(
                    f"The work stopped early, perhaps for lack of memory. {USE_THE_COMMAND}"
                ) from None

    async def piece(self, place: int) -> str:
        if not (piece := self._content[place * PIECE_BYTES : (place + 1) * PIECE_BYTES]):
            raise InputError("The server no longer has the file. Ask for it again.")
        if (place + 1) * PIECE_BYTES >= len(self._content):
            self.close()
        return base64.b64encode(piece).decode()

    async def cancel(self, _body: None) -> None:
        self.close()

    def close(self) -> None:
        for pending in (self._making, self._expiry):
            if pending:
                pending.cancel()
        self._making, self._expiry, self._content = None, None, b""
        _HOLDERS.discard(self)
