import asyncio
import base64
import contextlib
import os
import re
import sys
from pathlib import Path

import psutil
import pytest

from splitlab.auditing.metrics import metric_named
from splitlab.errors import InputError
from splitlab.tables.limits import UPLOAD_LIMIT
from splitlab.web.pages.audit import jobs
from splitlab.web.pages.audit import upload_session as sessions
from splitlab.web.pages.audit.describe import describe
from splitlab.web.pages.audit.examine import examine
from splitlab.web.pages.audit.examples import EXAMPLES
from splitlab.web.pages.audit.page import METRICS
from splitlab.web.pages.audit.upload_session import UploadSession
from splitlab.web.pages.audit.wording import on_the_page
from splitlab.web.workers import MOST_MEMORY
from tests.web.processes import survivors

CSV = b"x,y\n1,0\n2,1\n"
LONG_AUDIT = {"example": "countries", "roles": EXAMPLES["countries"].roles}


@pytest.fixture(autouse=True)
def no_other_sessions(monkeypatch):
    monkeypatch.setattr(sessions, "_OPEN", {})
    monkeypatch.setattr(jobs, "memory_in_use", lambda: 0)  # it would count what earlier tests left running


def ignore(*progress):
    pass


async def send(uploads, data, size=None):
    await uploads.begin({"slot": "data", "name": "a.csv", "size": size or len(data)})
    await uploads.chunk({"slot": "data", "at": 0, "data": base64.b64encode(data).decode()})


@pytest.fixture
def processes(monkeypatch):
    started = []

    class Watched(jobs.Workers):
        def submit(self, job, *args):
            if job is jobs.worker.perform:
                started.append(self.pid)
            return super().submit(job, *args)

    monkeypatch.setattr(jobs, "Workers", Watched)
    monkeypatch.setattr(jobs, "_LANES", {task: jobs.Lane(1, 1) for task in jobs._LANES})
    return started


def test_an_upload_belongs_to_one_visitor_until_they_leave():
    async def visit():
        mine, theirs = UploadSession(ignore), UploadSession(ignore)
        await send(mine, CSV)
        assert (await mine.describe({}))["columns"] == ["x", "y"]
        with pytest.raises(InputError, match="Choose the data file"):
            await theirs.describe({})
        mine.close()
        with pytest.raises(InputError, match="Choose the data file"):
            await mine.describe({})

    asyncio.run(visit())


def test_only_its_secret_finds_a_session_again_and_only_for_a_while(monkeypatch):
    monkeypatch.setattr(sessions, "GRACE_SECONDS", 0.01)

    async def visit():
        mine = UploadSession.resumed(None, ignore)
        await send(mine, CSV)
        mine.leave()
        assert UploadSession.resumed(mine.secret, ignore) is mine
        await asyncio.sleep(0.05)
        assert mine.held == len(CSV)
        assert not any(UploadSession.resumed(guess, ignore).held for guess in (None, "", "mine", [1]))
        mine.leave()
        await asyncio.sleep(0.05)
        assert not mine.held and UploadSession.resumed(mine.secret, ignore) is not mine

    asyncio.run(visit())


@pytest.mark.parametrize(("size", "message"), [(UPLOAD_LIMIT + 1, "50 MB"), (3, "interrupted")])
def test_more_bytes_than_allowed_or_announced_are_refused(size, message):
    with pytest.raises(InputError, match=message):
        asyncio.run(send(UploadSession(ignore), CSV, size))


def test_all_visitors_uploads_together_are_limited(monkeypatch):
    monkeypatch.setattr(sessions, "ALL_UPLOADS_LIMIT", 1500)
    first, second = UploadSession(ignore), UploadSession(ignore)
    asyncio.run(send(first, CSV, 1000))
    with pytest.raises(InputError, match="as many uploads as it can"):
        asyncio.run(send(second, CSV, 1000))
    first.close()
    asyncio.run(send(second, CSV, 1000))
    assert second.held == 1000


@pytest.mark.skipif(sys.platform == "win32", reason="reads a POSIX priority")
def test_audits_queue_at_low_priority_and_end_when_their_visitor_leaves(processes):
    async def visit():
        working, waiting = asyncio.Queue(), asyncio.Queue()
        first, second = UploadSession(working.put_nowait), UploadSession(waiting.put_nowait)
        audits = [asyncio.create_task(uploads.examine(LONG_AUDIT)) for uploads in (first, second)]
        assert "Waiting" in (await waiting.get())["label"]
        await working.get()
        assert os.getpriority(os.PRIO_PROCESS, processes[0]) >= 10
        if sys.platform == "linux":
            assert psutil.Process(processes[0]).rlimit(psutil.RLIMIT_DATA)[0] <= MOST_MEMORY
        await second.cancel()
        first.close()
        assert await asyncio.gather(*audits) == [None, None]

    asyncio.run(visit())
    assert len(processes) == 1 and not survivors(processes)


def test_a_long_task_holds_up_the_next_only_for_its_head_start(monkeypatch):
    monkeypatch.setattr(jobs, "HEAD_START_SECONDS", 0.01)
    monkeypatch.setattr(jobs, "SPARE_MEMORY", 0)

    async def visit():
        lane = jobs.Lane(1, 2)
        async with asyncio.timeout(30), lane.turn(), lane.turn():
            assert lane.busy
        async with asyncio.timeout(30), lane.turn():
            assert lane.busy
        await asyncio.sleep(0.01)
        assert not lane.busy

    asyncio.run(visit())


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Say which with --day-first or --year-first.", "Say which under “Date order”."),
        ("Say which with --decimal comma or --decimal point.", "Say which under “Decimal mark”."),
        ("The model's '--time' is a group (--group).", "The model's '--time' is a group (“Group”)."),
        ("Read it with --no-header.", "Read it with “First row” set to “Data: no header”."),
        ("As splitlab split --lat --lon does.", "As “Take an honest split” does."),
    ],
)
def test_messages_name_the_pages_controls(message, shown):
    assert on_the_page(message) == shown


def test_every_option_that_a_message_names_has_a_control():
    package = Path(jobs.__file__).parents[3]
    code = "".join(
        path.read_text(encoding="utf-8")
        for folder in ("tables", "splitting", "auditing")
        for path in (package / folder).rglob("*.py")
    )
    page = Path(jobs.__file__).with_name("page.html").read_text(encoding="utf-8")
    for flag in set(re.findall(r"(?<=[ (])--[a-z][a-z-]+(?: 0)?", code)):
        assert (controls := re.findall("“(.*?)”", on_the_page(flag))), flag
        assert all(re.search(rf'[>"]{control}[ <"\n]', page) for control in controls), flag


def test_a_task_that_runs_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST_SECONDS", 0)
    with pytest.raises(InputError, match="took over"):
        asyncio.run(UploadSession(ignore).examine(LONG_AUDIT))


def test_a_killed_audit_says_so(processes):
    def kill(_progress):
        with contextlib.suppress(psutil.NoSuchProcess):
            psutil.Process(processes[0]).kill()

    with pytest.raises(InputError, match="stopped early"):
        asyncio.run(UploadSession(kill).examine(LONG_AUDIT))


def test_a_visitors_split_is_never_taken_for_a_file_on_the_server():
    with pytest.raises(InputError, match="There is no column"):
        examine({"roles": {"target": "y", "split": "other.json"}}, [("a.csv", CSV)], ignore)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_has_the_columns_that_it_names(name):
    table = describe({"example": name}, [], ignore)
    assert set(table["roles"].values()) <= set(table["columns"])


def test_the_visitors_task_and_metric_reach_the_audit():
    async def visit():
        uploads = UploadSession(ignore)
        await send(uploads, ("x,y\n" + "".join(f"{n},{n * 7 % 3}\n" for n in range(60))).encode())
        return await uploads.examine({"roles": {"target": "y"}, "task": "regression", "scoring": "r2"})

    assert "(r2)" in asyncio.run(visit())["body"]


def test_every_metric_on_offer_is_the_audits():
    for task, labels in METRICS.items():
        for name, label in labels.items():
            metric = metric_named(name)
            assert (metric.task, metric.label.lower()) == (task, label.lower())


def test_a_process_that_was_got_ready_serves_one_job_or_expires(processes, monkeypatch):
    monkeypatch.setattr(jobs, "SPARE_MEMORY", 0)

    async def visit():
        uploads = UploadSession(ignore)
        await uploads.expect("describe")
        ready = await jobs._READY["describe"].call(os.getpid, seconds=120)
        await send(uploads, CSV)
        await uploads.describe({})
        assert processes == [ready]
        monkeypatch.setattr(jobs, "READY_SECONDS", 0)
        await uploads.expect("describe")
        await asyncio.sleep(0.01)

    asyncio.run(visit())
    assert not jobs._READY and not survivors(processes)


def test_a_visitor_is_served_while_anothers_upload_is_still_being_read(processes, monkeypatch):
    monkeypatch.setattr(jobs, "_LANES", {job: jobs.Lane(1, 2) for job in jobs.JOBS})
    monkeypatch.setattr(jobs, "SPARE_MEMORY", 0)

    async def visit():
        first, second = UploadSession(ignore), UploadSession(ignore)
        for uploads in (first, second):
            await send(uploads, CSV)
        endless = asyncio.create_task(first.describe({}))
        while not processes:
            await asyncio.sleep(0.01)
        psutil.Process(processes[0]).suspend()
        assert (await asyncio.wait_for(second.describe({}), 120))["rows"] == 2
        assert not endless.done()
        first.close()
        await endless

    asyncio.run(visit())
    assert not survivors(processes)
