"""One visitor's uploads and running task. Nothing here is shared or written to disk."""

import asyncio
import base64
import binascii
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakSet

from splitlab.errors import InputError
from splitlab.tables.limits import UPLOAD_LIMIT
from splitlab.web.pages.audit.examples import EXAMPLES
from splitlab.web.pages.audit.jobs import Progress, get_ready, run_task

ALL_UPLOADS_LIMIT = 3 * UPLOAD_LIMIT
SLOTS = ("data", "test")
_OPEN: "WeakSet[UploadSession]" = WeakSet()


@dataclass
class Upload:
    name: str
    size: int
    data: bytearray = field(default_factory=bytearray, repr=False)


class UploadSession:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._uploads: dict[str, Upload] = {}
        self._task: asyncio.Task[Any] | None = None
        _OPEN.add(self)

    @property
    def held(self) -> int:
        return sum(upload.size for upload in self._uploads.values())

    async def begin(self, body: dict[str, Any]) -> None:
        slot, size = body["slot"], body["size"]
        if slot not in SLOTS or not isinstance(size, int) or size < 0:
            raise InputError("That is not a file.")
        self._stop()
        self._uploads.pop(slot, None)
        if size > UPLOAD_LIMIT:
            raise InputError(f"The limit for an upload is {UPLOAD_LIMIT // 2**20} MB.")
        if size + sum(uploads.held for uploads in _OPEN) > ALL_UPLOADS_LIMIT:
            raise InputError("The server is holding as many uploads as it can. Try again in a few minutes.")
        self._uploads[slot] = Upload(str(body["name"])[:200], size)

    async def chunk(self, body: dict[str, Any]) -> None:
        upload = self._uploads.get(body["slot"])
        try:
            piece = base64.b64decode(body["data"], validate=True)
        except binascii.Error:
            upload = None
        if upload is None or body["at"] != len(upload.data) or body["at"] + len(piece) > upload.size:
            raise InputError("The upload was interrupted. Choose the file again.")
        upload.data += piece

    async def expect(self, job: str) -> None:
        get_ready(job)

    async def describe(self, body: dict[str, Any]) -> Any:
        return await self._run({**body, "job": "describe"})

    async def examine(self, body: dict[str, Any]) -> Any:
        return await self._run({**body, "job": "examine"})

    async def cancel(self, body: None = None) -> None:
        self._stop()

    async def forget(self, body: None = None) -> None:
        self.close()

    def close(self) -> None:
        self._stop()
        self._uploads.clear()

    def _stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            self._task = None

    def _whole(self, slot: str) -> tuple[str, bytearray]:
        upload = self._uploads.get(slot)
        if upload is None or len(upload.data) != upload.size:
            raise InputError(f"Choose the {slot} file first.")
        return upload.name, upload.data

    async def _run(self, request: dict[str, Any]) -> Any:
        """The result, or None if it was cancelled. A new task replaces the visitor's last one."""
        if (example := request.get("example")) and example not in EXAMPLES:
            raise InputError("There is no such example.")
        slots = ([] if example else ["data"]) + (["test"] if request.get("with_test") else [])
        files = [self._whole(slot) for slot in slots]
        self._stop()
        self._task = task = asyncio.create_task(run_task(request, files, self._progress))
        await asyncio.wait([task])
        if self._task is task:
            self._task = None
        return None if task.cancelled() else task.result()
