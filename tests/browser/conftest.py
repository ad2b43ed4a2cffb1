import pytest
from filelock import FileLock

from splitlab.web.export.offline import export
from tests.browser.harness import DESKTOP, chromium, serving
from tests.browser.in_python import local_runtime

TIMEOUT_MS = 90_000


@pytest.fixture(scope="session")
def server():
    """The address of `splitlab serve`, which has its own copy of the code lab's Python."""
    with serving("splitlab", "serve", "--runtime", str(local_runtime())) as process:
        yield process.url


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """A folder with the accounts chapter, the reference pages and the index."""
    folder = tmp_path_factory.mktemp("course") / "splitlab"
    list(export(["accounts", "glossary", "progress", "teach"], folder))
    return folder


@pytest.fixture(scope="session")
def export_of(tmp_path_factory, worker_id):
    """A function from a slug to its exported file, which all tests, browsers and workers share."""
    mine = tmp_path_factory.getbasetemp()
    shared = mine if worker_id == "master" else mine.parent

    def file_of(slug):
        folder = shared / f"export-of-{slug}"
        with FileLock(f"{folder}.lock"):
            if not (folder / "index.html").exists():  # which is written last
                list(export([slug], folder))
        return folder / f"{slug}.html"

    return file_of


@pytest.fixture(scope="package")
def browser():
    """Not for the session: while Playwright's event loop is open, other tests cannot start their own."""
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Open an address as a new visitor. The test fails on a script error, or a request to another host."""
    contexts, faults = [], []

    def check(request):
        if not request.url.startswith(("data:", "blob:", "file:", "http://localhost:", "http://127.0.0.1:")):
            faults.append(f"outside request: {request.url}")

    def open_page(url, viewport=DESKTOP, **options):
        # Drawing each frame of an easing takes most of a test's time. test_motion.py asks for them.
        context = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce", **options})
        context.set_default_timeout(TIMEOUT_MS)
        context.on("request", check)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
