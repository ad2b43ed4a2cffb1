"""Python for the positions that a page's table lacks."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from splitlab.course.contents import chapter_slugs
from splitlab.web.runtime import chapters, release
from splitlab.web.runtime.bundles import CODE, FROM_CDN, Bundle, Runtime, as_script, inline

Files = dict[str, bytes]  # by their names in the folder


def share_runtime(folder: Path) -> tuple[Runtime, Files]:
    """Named after their content, so that they replace no file of the user's, nor an earlier export's."""
    release.require(folder)
    scripts = dict(as_script(name, (folder / name).read_bytes(), "runtime") for name in release.FILES)
    return Runtime(tuple(scripts)), {bundle.url: content for bundle, content in scripts.items()}


def runtime_of(config: Mapping[str, Any]) -> Runtime:
    """The one that an exported page uses."""
    bundles = config.get("python", {}).get("bundles", [])
    shared = tuple(Bundle(**each) for each in bundles if each.get("script"))
    return Runtime(shared) if shared else FROM_CDN


def live_settings(runtime: Runtime, slugs: Sequence[str]) -> dict[str, dict[str, Any]]:
    """For each chapter with a live scene. Its page carries the code: a sandbox on disk can load no file."""
    return {
        slug: {
            "supplier": "live",
            "liveScenes": scenes,
            "python": runtime.config(inline(CODE, chapters.code(chapters.own_among([slug])))),
        }
        for slug, scenes in chapters.live_scenes([slug for slug in slugs if slug in chapter_slugs()]).items()
        if scenes
    }
