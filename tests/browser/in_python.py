"""For running Python in a browser: a local runtime, a static host and a stand-in CDN."""

import json
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from splitlab.course.lesson_plan import PlannedChapter
from splitlab.web.export.offline import export
from splitlab.web.runtime import release
from tests.browser.harness import DESKTOP, ROOT

RUNTIME = ROOT / ".runtime"
PATIENCE_MS = 120_000
# Hiding a knob from the lesson keeps it out of the table, which makes the export quick.
SMALL_LESSON = [PlannedChapter("accounts", hide=["sales_per_account"])]


def local_runtime():
    """Gathered on first use. Each file appears whole and the manifest last, so workers may race safely."""
    if not release.is_gathered(RUNTIME):
        release.gather(RUNTIME)
    return RUNTIME


def export_small_live(out, runtime=None):
    page, _index = export(["accounts"], out, SMALL_LESSON, live=True, runtime=runtime)
    return page


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_args):
        pass


@contextmanager
def hosting(folder):
    """The plainest static host: no CORS headers, no compression. Yields its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}"
        host.shutdown()


class Outside:
    """Catches every request for another host. The CDN's files come from the local copy while `reachable`."""

    def __init__(self, context):
        self.asked, self.reachable = [], False
        context.route(re.compile(r"^https?://(?!localhost:|127\.0\.0\.1:)"), self._answer)

    def _answer(self, route):
        self.asked.append(route.request.url)
        folder, _, name = route.request.url.rpartition("/")
        if not self.reachable or folder != release.CDN:
            route.abort()
            return
        path = local_runtime() / (release.WHEEL if name.endswith(".whl") else name)
        route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})


@contextmanager
def visiting(browser, url):
    """A page with `.outside`, which stands between it and the internet. A script error fails the block."""
    faults = []
    # Only pages from disk name the CDN here, and those have no network at all.
    with browser.new_context(viewport=DESKTOP, offline=url.startswith("file:")) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.outside = Outside(context)
        page.on("pageerror", lambda error: faults.append(f"{error} {(error.stack or '')[:300]}"))
        page.goto(url)
        yield page
    assert not faults, faults


def start_worker(page):
    """Start a live page's worker, and expose it as `window.python`."""
    page.evaluate(
        """async () => {
            window.python = (await import("splitlab/supply/live")).python;
            await python.start();
        }"""
    )


def worker_frame(page, slug, knobs):
    # As text, which Playwright carries far faster than nested lists.
    call = "(values) => python.call('splitlab.web.runtime.frames', 'frame', ...values).then(JSON.stringify)"
    return json.loads(page.evaluate(call, [slug, knobs]))
