"""Running code in the lab: served, from disk and in a sandboxed frame. The CDN is never contacted."""

import pytest

from splitlab.lab import exercises
from splitlab.web.export import snippet
from splitlab.web.export.offline import export
from splitlab.web.runtime.bundles import FROM_CDN
from tests.browser.harness import PHONE, link, overflows_sideways, serious_violations
from tests.browser.in_python import hosting, local_runtime, visiting

SOLUTIONS = {each.name: each.solution for each in exercises()}
BY_ROW = SOLUTIONS["group_split"].replace("np.isin(groups, chosen)", "np.arange(len(groups)) % 3 == 1")
LARGEST_EXPORT_BYTES = 5_000_000


def run(page, code=None):
    if code is not None:
        page.fill("#code", code)
    page.press("#code", "Control+Enter")
    page.wait_for_selector("#run[aria-disabled=false]")
    return page.inner_text("#status")


@pytest.mark.slow
def test_a_student_works_through_the_served_lab(browser, server):
    with visiting(browser, link(server, "code-lab")) as page:
        sent = []
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(str(frame))))
        page.on("request", lambda request: sent.append(request.url + (request.post_data or "")))
        page.reload()
        assert run(page).startswith("0 of")

        run(page, "print('<b>my_marker</b>')\n1 / 0")
        assert page.inner_text("#output").strip() == "<b>my_marker</b>"
        assert "line 2" in page.inner_text("#traceback") and "ZeroDivisionError" in page.inner_text(
            "#traceback"
        )

        page.click("[value=group_split]")
        run(page, BY_ROW)
        assert "Account b is in both train and test." in page.inner_text("#checks")
        assert page.locator(".tile.leak").count() == 10
        assert not serious_violations(page)
        page.set_viewport_size(PHONE)
        assert not overflows_sideways(page)

        endless = "while True: print('again')"
        page.fill("#code", endless)
        page.click("#run")
        page.get_by_text("the rest is not shown").wait_for()
        assert not page.locator("#checks li, #picture:visible, #next:visible").count()
        downloads = sum("/runtime/" in each for each in sent)
        page.click("#stop")
        page.get_by_text("Stopped.").wait_for()
        assert page.input_value("#code") == endless

        for name, solution in SOLUTIONS.items():
            page.click(f"[value={name}]")
            assert run(page, solution).startswith("All"), page.inner_text("#checks")
        assert sum("/runtime/" in each for each in sent) == downloads > 0
        page.reload()
        page.wait_for_selector("[value=nested_cv][data-done=true]")
        assert page.input_value("#code") == SOLUTIONS["nested_cv"]
        assert not page.outside.asked
        assert not any("my_marker" in each for each in sent)


@pytest.mark.slow
def test_the_default_export_asks_the_cdn_only_on_run_and_recovers_from_its_absence(browser, tmp_path):
    file, _index = export(["code-lab"], tmp_path)
    assert file.stat().st_size <= LARGEST_EXPORT_BYTES
    assert sorted(path.name for path in tmp_path.iterdir()) == ["code-lab.html", "index.html"]
    with visiting(browser, file.as_uri()) as page:
        page.fill("#code", SOLUTIONS["split_indices"])
        page.click("#hint")
        assert "cdn.jsdelivr.net" in page.inner_text("#status")
        assert not page.outside.asked
        assert "splitlab runtime DIR" in run(page)
        page.outside.reachable = True
        assert run(page).startswith("All")
        assert set(page.outside.asked) == {each.url for each in FROM_CDN.bundles}

        before = page.inner_text("#tiles")
        page.click("#reshuffle")
        page.wait_for_selector("#run[aria-disabled=false]")
        assert page.inner_text("#tiles") != before
        assert "start afresh" in run(page, "import os; os._exit(1)")


@pytest.mark.slow
def test_an_export_with_its_runtime_runs_in_a_sandboxed_frame(browser, tmp_path):
    list(export(["code-lab"], tmp_path, runtime=local_runtime()))
    (tmp_path / "course.html").write_text(snippet.iframe("code-lab.html?exercise=group_split", "Code lab"))
    with hosting(tmp_path) as host, visiting(browser, f"{host}/course.html") as page:
        frame = page.wait_for_selector("iframe").content_frame()
        assert run(frame, SOLUTIONS["group_split"]).startswith("All")
        assert "Download my work" in frame.inner_text("#not-kept")
        frame.click("#next")
        with page.expect_download() as download:
            frame.click("#download")
        assert SOLUTIONS["group_split"] in download.value.path().read_text()
        assert not page.outside.asked
