"""Python for the positions that a page's table lacks."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from splitlab.web.runtime import chapters, release
from splitlab.web.runtime.bundles import CODE, Runtime, as_script, inline

Files = dict[str, bytes]  # by their names in the folder


def share_runtime(folder: Path) -> tuple[Runtime, Files]:
    """Named after their content, so that they replace no file of the user's, nor an earlier export's."""
    release.require(folder)
    scripts = dict(as_script(name, (folder / name).read_bytes(), "runtime") for name in release.FILES)
    return Runtime(tuple(scripts)), {bundle.url: content for bundle, content in scripts.items()}


def live_settings(runtime: Runtime, slugs: Sequence[str]) -> dict[str, dict[str, Any]]:
    """For each chapter with a live scene. Its page carries the code: a sandbox on disk can load no file."""
    return {
        slug: {
            "supplier": "live",
            "liveScenes": scenes,
            "python": runtime.config(inline(CODE, chapters.code(chapters.own_among([slug])))),
        }
        for slug, scenes in chapters.live_scenes(slugs).items()
        if scenes
    }
