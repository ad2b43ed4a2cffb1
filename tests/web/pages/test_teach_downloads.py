"""The limits on lessons that the server makes into files."""

import asyncio

import pytest

from splitlab.course.contents import chapter_slugs
from splitlab.course.lesson_plan import PlannedChapter, to_plain
from splitlab.errors import InputError
from splitlab.web.pages.teach import downloads


def asking(*slugs):
    return {"kind": "offline", "plan": to_plain(list(map(PlannedChapter, slugs)))}


def test_a_long_lesson_is_sent_to_the_command():
    with pytest.raises(InputError, match="at most 8 chapters"):
        asyncio.run(downloads.Download(print).make(asking(*chapter_slugs())))


def test_the_queue_is_short_and_a_closed_tab_gives_up_its_place(monkeypatch):
    async def crowd():
        monkeypatch.setattr(downloads, "_TURN", asyncio.Lock())
        told = []
        *tabs, late = (downloads.Download(told.append) for _ in range(downloads.MOST_VISITORS + 1))
        async with downloads._TURN:
            waiting = [asyncio.create_task(tab.make(asking("optimism"))) for tab in tabs]
            while len(told) < len(tabs):
                await asyncio.sleep(0)
            with pytest.raises(InputError, match="making other lessons"):
                await late.make(asking("optimism"))
            for tab in tabs:
                tab.close()
            assert await asyncio.gather(*waiting) == told == [None] * len(tabs)
        assert not downloads._HOLDERS

    asyncio.run(crowd())
