"""A worker that the event loop talks to over a socket, for calls that come hundreds of times a second.

loky's own way goes through two threads and three queues, which costs more than a cheap frame does.
"""

import asyncio
import contextlib
import ctypes
import pickle
import socket
import struct
import sys
import time
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import Any, TypeVar

from splitlab.web.workers import Workers, collect_less_often

T = TypeVar("T")

LONG_JOB_SECONDS, TRIM_SECONDS = 0.05, 1  # freed memory goes back after one such job, or this much work
_LENGTH = struct.Struct("!Q")
_MOST_AT_ONCE = 2**16
_far_end: socket.socket  # in a worker


class SocketWorker:
    """One process, for one call at a time. It starts when first needed, and again after a stop or a death."""

    def __init__(self) -> None:
        self.process = Workers()
        self._socket: socket.socket | None = None

    def start(self, first_job: Callable[[], Any] | None = None) -> socket.socket:
        self.stop()
        self._socket, far_end = socket.socketpair()
        self._socket.setblocking(False)
        with far_end:
            self.process = Workers(prepare=partial(_keep, far_end))
            if first_job:
                self.process.submit(first_job)
            self.process.submit(_answer_calls)
        return self._socket

    async def call(self, job: Callable[..., T], *args: Any, seconds: float) -> T:
        """The result. Cancelling, or a `TimeoutError`, ends the process; its death is a `BrokenExecutor`."""
        line = self._socket if self._socket and _is_open(self._socket) else self.start()
        loop, request = asyncio.get_running_loop(), pickle.dumps((job, args))
        try:
            async with asyncio.timeout(seconds):
                await loop.sock_sendall(line, request)
                reply = bytearray()
                while len(reply) < _LENGTH.size or len(reply) < _LENGTH.size + _LENGTH.unpack_from(reply)[0]:
                    if not (piece := await loop.sock_recv(line, _MOST_AT_ONCE)):
                        raise BrokenExecutor("The worker ended in the middle of a job.")
                    reply += piece
        except BaseException:
            self.stop()
            raise
        result, error = pickle.loads(reply[_LENGTH.size :])
        if error:
            raise error
        return result

    def stop(self) -> None:
        self.process.stop()
        if self._socket:
            self._socket.close()
            self._socket = None


def _is_open(line: socket.socket) -> bool:
    """Between calls there is nothing to read, unless the other end has closed."""
    try:
        line.recv(1)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def _keep(far_end: socket.socket) -> None:
    global _far_end
    _far_end = far_end
    collect_less_often()


def _answer_calls() -> None:
    trimmed = 0.0
    with _far_end, _far_end.makefile("rb") as requests, contextlib.suppress(EOFError, ConnectionError):
        while True:
            job, args = pickle.load(requests)
            started = time.process_time()
            try:
                reply = pickle.dumps((job(*args), None))
            except Exception as error:
                error.add_note(traceback.format_exc())  # a traceback is not pickled
                reply = pickle.dumps((None, error))
            _far_end.sendall(_LENGTH.pack(len(reply)) + reply)
            if (now := time.process_time()) > min(started + LONG_JOB_SECONDS, trimmed + TRIM_SECONDS):
                _give_memory_back()
                trimmed = now


def _give_memory_back() -> None:
    """glibc keeps what large arrays leave between those that are cached: over 100 MB a worker."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
