"""Serving scripts, styles, fonts and the contents page's pictures."""

import gzip
from functools import cache
from pathlib import Path
from typing import Any

from tornado.web import HTTPError, RequestHandler

from splitlab.static import MEDIA_TYPES, STATIC
from splitlab.web.assets import BOKEH_JS
from splitlab.web.server.page_cache import PAGE_CACHE

YEAR_SECONDS = 365 * 24 * 3600


@cache
def static_files() -> dict[str, Path]:
    found = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*")}
    return {name: path for name, path in found.items() if path.suffix in MEDIA_TYPES} | {
        BOKEH_JS.name: BOKEH_JS
    }


@cache
def packed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), mtime=0)


class PackedFile(RequestHandler):
    """Scripts, styles and fonts, compressed once instead of once per student."""

    def initialize(self, **_bokeh_context: Any) -> None:
        pass

    def get(self, name: str) -> None:
        path = static_files().get(name)
        if path is None:
            raise HTTPError(404)
        self.set_header("Content-Type", f"{MEDIA_TYPES[path.suffix]}; charset=utf-8")
        if self.get_argument("v", None):
            self.set_header("Cache-Control", f"max-age={YEAR_SECONDS}, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(packed(path))
        else:
            self.write(path.read_bytes())


class Pictures(RequestHandler):
    """Apart from their page, which need not wait for a frame of every chapter."""

    def initialize(self, **_bokeh_context: Any) -> None:
        pass

    async def get(self) -> None:
        self.set_header("Content-Type", "application/json")
        self.write(await PAGE_CACHE.pictures())
