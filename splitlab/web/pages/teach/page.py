import shlex
from functools import partial
from typing import TYPE_CHECKING, Any

from splitlab.course import prose
from splitlab.course.export_grid import exported_stops
from splitlab.course.folders import own_folder
from splitlab.course.lesson_files import header_of
from splitlab.course.loading import figures_of, scenario_of
from splitlab.course.questions import prompts_of, written_prediction
from splitlab.web.export import snippet
from splitlab.web.pages import Page
from splitlab.web.pages.teach.downloads import Download
from splitlab.web.server.reviews import reviewed
from splitlab.web.site import Site, control_specs

if TYPE_CHECKING:
    from splitlab.web.server.wire import Wire


def _words(markdown: str) -> str:
    return prose.to_html(markdown, lambda _slug: None, inline=True).striptags()


def _chapter(site: Site, slug: str) -> dict[str, Any]:
    return {
        "href": site.href(slug),
        "controls": control_specs(slug),
        "figures": [[each.name, each.title, each.scenes] for each in figures_of(slug)],
        "stops": exported_stops(scenario_of(slug)),
        "questions": {id: _words(each.ask) for id, each in prompts_of(slug).items()},
        "readout": written_prediction(slug).get("readout"),
        "tasks": {each["id"]: _words(each["text"]) for each in header_of(slug).get("tasks", [])},
    }


def context(site: Site) -> dict[str, Any]:
    chapters = {
        entry.slug: {"title": entry.title, **_chapter(site, entry.slug)}
        for entry in site.entries
        if entry.is_chapter
    }
    embed = {"frame": snippet.iframe("ADDRESS", "TITLE", own_origin=True), "resizer": snippet.RESIZER}
    # Only the folder's name, since students can open this page too.
    course = folder.name if (folder := own_folder()) else None
    option = f" --course {shlex.quote(course)}" if course else ""
    return {"course": course, "config": {"chapters": chapters, "embed": embed, "courseOption": option}}


def _connect(wire: "Wire") -> None:
    download = Download(partial(wire.push, "exporting"))
    wire.answer("review", reviewed)
    for handler in (download.make, download.piece, download.cancel):
        wire.answer(handler.__name__, handler)
    wire.on_close(download.close)


PAGE = Page(context=context, connect=_connect)
