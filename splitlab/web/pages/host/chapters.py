"""The class's ways into the course: a chapter's question, and a page to send the phones to."""

from urllib.parse import parse_qsl, urlencode

from splitlab.course import contents
from splitlab.course.lesson_plan import read_plan
from splitlab.course.questions import PREDICTION
from splitlab.errors import InputError
from splitlab.web.pages.host.prompts import Prompt, askable, from_chapter
from splitlab.web.server.pool import LONGEST_FRAME_SECONDS, POOL, SLOW_SECONDS, WorkerAffinity

_TEACHERS_OWN = ("projector", "bokeh-")


async def chapter_prompt(slug: str, id: str, lesson: str | None) -> tuple[Prompt, str]:
    """The prompt, and the query that opens the chapter where it is asked."""
    if id not in askable(contents.require(slug, contents.chapter_slugs())):
        raise InputError(f"That chapter has no question called {id[:40]!r}.")
    presets = next((step.knobs for step in (read_plan(lesson) if lesson else []) if step.slug == slug), {})
    async with POOL.turn(WorkerAffinity(2 * SLOW_SECONDS)) as worker:
        prompt = await worker.call(from_chapter, slug, id, presets, seconds=LONGEST_FRAME_SECONDS)
    knobs = prompt.knobs or {}
    if id == PREDICTION:
        knobs = {name: at for name, at in knobs.items() if name == "scene"}  # the lesson sets the others
    return prompt, urlencode({"chapter": slug, **knobs} | ({"lesson": lesson} if lesson else {}))


def page_query(query: str) -> str:
    """Phones get a query and never an address, so they can be sent only to a page of this course."""
    settings = {name: value for name, value in parse_qsl(query) if not name.startswith(_TEACHERS_OWN)}
    contents.require(settings.setdefault("chapter", contents.HOME), [*contents.entries(), contents.HOME])
    return urlencode(settings, errors="replace")
