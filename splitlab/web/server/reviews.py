"""Reviewing a step of a teacher's lesson in a worker, once for the whole class."""

from typing import Any

from cachetools import LRUCache

from splitlab.course.lesson_plan import VERSION, from_plain
from splitlab.course.loading import scenario_of
from splitlab.web.server import jobs
from splitlab.web.server.pool import LONGEST_FRAME_SECONDS, POOL, SLOW_SECONDS, WorkerAffinity
from splitlab.web.server.wire import Json

_PARTS = (":predict", ":questions", ":tasks")  # the hidden text that a review depends on
_CACHE: "LRUCache[tuple[Any, ...], Json]" = LRUCache(2**20, getsizeof=len)


async def reviewed(body: dict[str, Any]) -> Json:
    (step,) = from_plain({"version": VERSION, "steps": [body["step"]]})
    knobs, exported = scenario_of(step.slug).settle(step.knobs), bool(body.get("exported"))
    key = (step.slug, exported, *knobs.values(), *(name in step.hide for name in (*knobs, *_PARTS)))
    if key not in _CACHE:
        # Counted as slow, so that a worker stays free for those who are dragging.
        async with POOL.turn(WorkerAffinity(2 * SLOW_SECONDS)) as worker:
            if key not in _CACHE:
                text = await worker.call(jobs.review_json, step, exported, seconds=LONGEST_FRAME_SECONDS)
                _CACHE[key] = Json(text)
    return _CACHE[key]
