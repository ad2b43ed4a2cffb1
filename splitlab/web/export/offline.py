"""One HTML file per page: self-contained, but for a Python runtime."""

import os
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from threadpoolctl import threadpool_limits

from splitlab.course import contents
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.files import require_replaceable_page, require_writable, sealed_page, write_whole
from splitlab.web.assets import Assets
from splitlab.web.export.folder import (
    is_as_written,
    page_path,
    pages_that_stay,
    require_room_for,
    sole_use_of,
)
from splitlab.web.export.live import live_settings, runtime_of, share_runtime
from splitlab.web.export.table import frame_table
from splitlab.web.page_finder import page_of
from splitlab.web.runtime.bundles import FROM_CDN
from splitlab.web.site import Site
from splitlab.web.workers import Workers, collect_less_often

MOST_WORKERS = 4  # each holds its own copy of the libraries

Settings = Mapping[str, Mapping[str, Any]]  # chapter → additions to its page's config
Job = tuple[Site, str]  # and the slug of the page to render


def exportable() -> list[str]:
    return [slug for slug, entry in contents.entries().items() if entry.is_chapter or page_of(slug).exported]


def render(site: Site, slug: str, settings: Settings | None = None) -> tuple[str, str]:
    if slug not in contents.chapter_slugs():
        return slug, site.render(slug)
    with threadpool_limits(1):
        table = frame_table(slug, site.step(slug))
        return slug, site.render(slug, table=table, **(settings or {}).get(slug, {}))


def export(
    slugs: Sequence[str],
    out: Path,
    plan: Sequence[PlannedChapter] = (),
    *,
    live: bool = False,
    runtime: Path | None = None,
    workers: int = MOST_WORKERS,
) -> Iterator[Path]:
    """Write the pages and then the index, yielding each file when it is whole.

    Every page lists the others and counts their tasks, so the folder's earlier pages are written again too.
    """
    with sole_use_of(out), deaths_explained():
        for slug in (*slugs, contents.HOME):
            require_replaceable_page(page_path(out, slug))
        staying = pages_that_stay(out, (slug for slug in exportable() if slug not in slugs), plan)
        python, shared = share_runtime(runtime) if runtime else (FROM_CDN, {})
        pythons = dict.fromkeys(slugs, python)
        settings = live_settings(python, slugs) if live else {}
        for slug, config in staying.items():
            if is_as_written(page_path(out, slug)):
                pythons[slug] = runtime_of(config)
                settings |= live_settings(pythons[slug], [slug]) if config.get("supplier") == "live" else {}
        require_room_for(out, shared)
        for folder in {out, *((out / name).parent for name in shared)}:
            require_writable(folder)
        for name, content in shared.items():
            write_whole(out / name, content)
        listed = tuple(slug for slug in exportable() if slug in slugs or slug in staying)
        site = Site("table", listed, Assets(runtime=python)).following(plan)
        jobs = [(replace(site, assets=Assets(runtime=each)), slug) for slug, each in pythons.items()]
        for (_, slug), html in rendered(jobs, settings, workers):
            yield _written(page_path(out, slug), html)
        yield _written(page_path(out, contents.HOME), site.render(contents.HOME))


def _written(path: Path, html: str) -> Path:
    require_replaceable_page(path)  # a long export leaves time for an edit
    write_whole(path, sealed_page(html))
    return path


def rendered(
    jobs: Sequence[Job], settings: Settings, workers: int = MOST_WORKERS
) -> Iterator[tuple[Job, str]]:
    """Each page's HTML, in the order of finishing."""
    chapters = sum(slug in contents.chapter_slugs() for _, slug in jobs)  # other pages take no time
    count = min(chapters, os.cpu_count() or 1, workers)
    if count <= 1:
        yield from ((job, render(*job, settings)[1]) for job in jobs)
        return
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        Workers(count, collect_less_often) as pool,
    ):
        pages = {Path(scratch, str(place)): job for place, job in enumerate(jobs)}
        for done in as_completed(pool.submit(_draft, job, settings, path) for path, job in pages.items()):
            yield pages[done.result()], done.result().read_bytes().decode()


def _draft(job: Job, settings: Settings, path: Path) -> Path:
    """By way of a file: a worker killed halfway through a long answer would leave its reader waiting."""
    path.write_bytes(render(*job, settings)[1].encode())
    return path


@contextmanager
def deaths_explained() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise ChildProcessError(
            "a worker process was ended, perhaps for lack of memory, so the export stopped. "
            "The files written so far are whole. Try again, or export fewer chapters at a time."
        ) from None
