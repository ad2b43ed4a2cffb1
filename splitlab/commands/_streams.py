"""Standard output and error, made safe for a command to print to at any moment."""

import contextlib
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO


class _Stream:
    """When its reader goes away, as `head` does, the rest is thrown away and the command carries on."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self.lost_reader = stream, False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._try(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._try(self._stream.flush)

    def _try(self, action: Callable[..., object], *arguments: str) -> None:
        try:
            action(*arguments)
        except BrokenPipeError:
            self.lost_reader = True
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, self._stream.fileno())  # also for Python's last flush, and for child processes
            os.close(nowhere)


@contextlib.contextmanager
def safe_streams() -> Iterator[None]:
    """Raises `BrokenPipeError` for a closed standard output only once the work inside is done."""
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a redirected stream its local code page, which lacks most of the world's letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    output, errors = (stream and _Stream(stream) for stream in (sys.stdout, sys.stderr))  # None if closed
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
        yield
        print(end="", flush=True)  # a full disk or a closed pipe may show only now
    if output and output.lost_reader:
        raise BrokenPipeError
