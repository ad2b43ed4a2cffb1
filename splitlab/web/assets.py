"""Where a page gets its scripts, styles and fonts: from its own server, or from inside itself."""

import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bokeh.util.paths import static_path

from splitlab.static import STATIC, data_url
from splitlab.web.runtime.bundles import FROM_CDN, Runtime

BOKEH_JS = Path(static_path()) / "js" / "bokeh.min.js"
_CLASS_SCRIPTS = STATIC / "js" / "classroom"  # a class needs the server
_IMPORT = re.compile(r'\b(?:import|from) "([\w/-]+)";')


@cache
def fingerprint(path: Path) -> str:
    return f"{zlib.crc32(path.read_bytes()):08x}"


@dataclass(frozen=True)
class Assets:
    """With no addresses given, everything is carried inside the page."""

    static_url: str | None = None
    bokeh_url: str | None = None
    runtime: Runtime = FROM_CDN  # Python for the browser, which a page loads only when asked
    storage_backend: Path | None = None  # homework's stand-in for static/js/storage-backend.js

    def url(self, path: Path) -> str:
        if self.static_url is None or not path.is_relative_to(STATIC):
            return data_url(path)
        return f"{self.static_url}/{path.relative_to(STATIC).as_posix()}?v={fingerprint(path)}"

    def static(self, name: str) -> str:
        return self.url(STATIC / name)

    def bokeh(self) -> str:
        return f"{self.bokeh_url}?v={fingerprint(BOKEH_JS)}" if self.bokeh_url else data_url(BOKEH_JS)

    def import_map(self, folder: Path, supplier: str) -> dict[str, dict[str, str]]:
        return {"imports": {name: self.url(path) for name, path in self._modules(folder, supplier).items()}}

    def preloads(self, script: str, folder: Path, supplier: str) -> list[str]:
        """All that `script` imports, however indirectly. A browser would find them one level at a time."""
        modules, texts, paths = self._modules(folder, supplier) if self.static_url else {}, [script], []
        for text in texts:
            for path in filter(None, (modules.pop(name, None) for name in _IMPORT.findall(text))):
                texts.append(path.read_text(encoding="utf-8"))
                paths.append(path)
        return [self.url(path) for path in paths if path.is_relative_to(STATIC)]

    def _modules(self, folder: Path, supplier: str) -> dict[str, Path]:
        """Scripts import `splitlab/<name>` and `page/<name>`, which works the same served and inlined."""
        roots = {"splitlab": STATIC / "js", "page": folder}
        modules = {
            f"{prefix}/{path.relative_to(root).with_suffix('').as_posix()}": path
            for prefix, root in roots.items()
            for path in sorted(root.rglob("*.js"))
            if supplier == "server" or not path.is_relative_to(_CLASS_SCRIPTS)
        }
        if self.storage_backend:
            modules["splitlab/storage-backend"] = self.storage_backend
        return modules | {"splitlab/supplier": STATIC / "js" / "supply" / f"{supplier}.js"}
