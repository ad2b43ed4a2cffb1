"""A local runtime on the server, for `splitlab serve --runtime DIR`."""

import re
from pathlib import Path
from typing import Any

from tornado.web import StaticFileHandler

from splitlab.web.runtime import release
from splitlab.web.runtime.bundles import FROM_CDN, Runtime

_ROUTE = f"runtime/{release.PYODIDE}"
_offered = FROM_CDN


class _Pinned(StaticFileHandler):
    def get_cache_time(self, path: str, modified: Any, mime_type: str) -> int:
        return self.CACHE_MAX_AGE  # the address names the version


def offer(folder: Path | None) -> list[tuple[str, type, dict[str, str]]]:
    """Point this process's pages at the folder, and return the route that serves the runtime's own files."""
    global _offered
    if folder is None:
        return []
    path = str(release.require(folder).resolve())
    _offered = Runtime.at(f"./{_ROUTE}", release.FILES)
    return [(f"/{re.escape(_ROUTE)}/({'|'.join(map(re.escape, release.FILES))})", _Pinned, {"path": path})]


def offered() -> Runtime:
    return _offered
