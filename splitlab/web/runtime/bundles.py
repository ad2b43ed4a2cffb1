"""The files that a page hands to its worker, and where it finds each. `python/download.js` reads these."""

import base64
import gzip
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from splitlab.files import SEAL, sealed
from splitlab.web.runtime.release import CDN, CDN_NUMPY, files

WORKER = Path(__file__).with_name("worker.js")
CODE = "code.zip"  # the name under which the worker looks for our own Python
SCRIPT_START = b"document.currentScript.packed = "


@dataclass(frozen=True)
class Bundle:
    name: str
    url: str
    size: int
    script: bool = False  # wrapped by `as_script`


@dataclass(frozen=True)
class Runtime:
    bundles: tuple[Bundle, ...]

    @classmethod
    def at(cls, url: str, sizes: Mapping[str, int]) -> "Runtime":
        return cls(tuple(Bundle(name, f"{url}/{name}", size) for name, size in sizes.items()))

    @property
    def host(self) -> str | None:
        """The other site that it comes from, if any."""
        return urlsplit(self.bundles[0].url).hostname

    def config(self, code: Bundle) -> dict[str, Any]:
        """What `new Python(...)` takes in a page."""
        return {
            "host": self.host,
            "worker": f"data:text/javascript;base64,{_base64(WORKER.read_bytes())}",
            "bundles": [asdict(bundle) for bundle in (*self.bundles, code)],
        }


FROM_CDN = Runtime.at(CDN, files(CDN_NUMPY))


def zipped(paths: Mapping[str, Path]) -> bytes:
    """The same files always give the same bytes, so that an unchanged archive stays cached."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, path in sorted(paths.items()):
            add_to_zip(archive, name, path.read_bytes())
    return buffer.getvalue()


def add_to_zip(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o100644 << 16  # a web server must be able to read what is unpacked
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def inline(name: str, content: bytes) -> Bundle:
    return Bundle(name, f"data:application/octet-stream;base64,{_base64(content)}", len(content))


def as_script(name: str, content: bytes, folder: str) -> tuple[Bundle, bytes]:
    """Wrap a file in a classic script: all that a page may load from disk, or from inside a sandbox."""
    url = f"{folder}/{name.replace('.', '-')}-{zlib.crc32(content):08x}.js"
    packed = _base64(gzip.compress(content, compresslevel=6, mtime=0))
    script = sealed(f"{SCRIPT_START.decode()}{json.dumps(packed)};\n// {SEAL}\n")
    return Bundle(name, url, len(packed), script=True), script.encode()


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
