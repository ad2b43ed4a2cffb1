"""An exported chapter inside other people's pages."""

import shutil
import subprocess
import sys

import pytest

from splitlab.notebook import show
from splitlab.web.export import snippet
from tests.browser.harness import ROOT, readouts, settle
from tests.browser.in_python import hosting
from tests.browser.student import show_everything, work_on

TITLE = "Accounts on both sides"


def working_frame(page):
    element = page.wait_for_selector("iframe")
    element.scroll_into_view_if_needed()
    frame = element.content_frame()
    show_everything(frame)
    frame.check("[name=split][value=grouped]")
    frame.wait_for_selector("[data-task=both-modes][data-done=true]", state="attached")
    assert readouts(frame)["leaked_accounts"] == 0
    return frame


def assert_fits_its_content(page, frame):
    frame.wait_for_function("Math.abs(innerHeight - document.body.offsetHeight) <= 2")
    assert page.locator("iframe").bounding_box()["height"] > snippet.FIXED_HEIGHT


def test_the_strictest_sandbox_works_offline_with_twenty_shuffles(exported, visit):
    host = exported / "strict.html"
    host.write_text('<iframe src="accounts.html" sandbox="allow-scripts" width="1200" height="700"></iframe>')
    frame = working_frame(visit(host.as_uri(), offline=True))
    errors = set()
    for _ in range(20):
        frame.click("[name=seed]")
        settle(frame)
        errors.add(readouts(frame)["mean_test_mae"])
    assert len(errors) == 20


def test_the_example_course_page_uses_the_printed_snippet_and_sizes_the_frame(exported, visit):
    example = ROOT / "assets" / "course-page.html"
    assert f"{snippet.iframe('splitlab/accounts.html', TITLE)}\n{snippet.RESIZER}" in example.read_text()
    host = exported.parent / example.name
    shutil.copy(example, host)
    page = visit(host.as_uri())
    assert_fits_its_content(page, working_frame(page))


def test_a_source_opens_from_the_printed_snippet(exported, visit):
    (exported / "sources.html").write_text(snippet.iframe("accounts.html", TITLE))
    (exported / "source.html").write_text("<script>document.title = typeof localStorage</script>")
    with hosting(exported) as address:
        page = visit(f"{address}/sources.html")
        source = working_frame(page).locator(".sources a").first
        source.evaluate("(link) => link.href = 'source.html'")
        with page.context.expect_page() as opened:
            source.click()
        opened.value.wait_for_function("document.title === 'object'")


def test_a_mkdocs_site_built_by_the_recipe(exported, tmp_path, visit):
    shutil.copytree(exported, tmp_path / "docs" / "splitlab")
    (tmp_path / "mkdocs.yml").write_text("site_name: Course\ntheme: {name: mkdocs, highlightjs: false}\n")
    embed = snippet.iframe("../splitlab/accounts.html", TITLE)
    (tmp_path / "docs" / "week3.md").write_text(f"# Week 3\n\n{embed}\n{snippet.RESIZER}\n")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--quiet"], cwd=tmp_path, check=True)
    with hosting(tmp_path / "site") as address:
        page = visit(f"{address}/week3/")
        assert_fits_its_content(page, working_frame(page))


@pytest.mark.slow
def test_notebook_output_works_and_starts_at_the_given_knobs(tmp_path, visit):
    host = tmp_path / "cell.html"
    host.write_text(f'<meta charset="utf-8">{show("accounts", accounts=7)._repr_html_()}', encoding="utf-8")
    assert settle(working_frame(visit(host.as_uri(), offline=True)))["accounts"] == 7


def embedded(visit, folder, address, page, **options):
    (folder / "host.html").write_text(snippet.iframe(page, "A page", **options))
    return visit(f"{address}/host.html").wait_for_selector("iframe").content_frame()


def test_a_chapter_that_was_copied_alone_links_to_no_other_file(exported, tmp_path, visit):
    shutil.copy(exported / "accounts.html", tmp_path)
    with hosting(tmp_path) as address:
        for place in (address, tmp_path.as_uri()):
            frame = embedded(visit, tmp_path, place, "accounts.html?scene=many")
            work_on(frame, "one-sale")
            assert not frame.locator("a[href*='.html']:not([href^=http]), [data-next]:visible").count()


def test_a_page_on_its_own_links_only_to_the_files_beside_it(exported, tmp_path, visit):
    shutil.copy(exported / "accounts.html", tmp_path / "Week 3.html")
    with hosting(tmp_path) as address:
        for place, beside in ((address, []), (tmp_path.as_uri(), ["progress.html"])):
            for name in beside:
                shutil.copy(exported / name, tmp_path)
            page = visit(f"{place}/Week 3.html?scene=many")
            page.wait_for_selector(".brand:not([href])")
            work_on(page, "one-sale")
            links = page.locator("a[href*='.html']:not([href^=http])").all()
            assert {link.get_attribute("href") for link in links} == set(beside)
            assert page.is_visible("[data-next]") == page.is_visible(".contents") == bool(beside)


def test_an_index_with_no_pages_says_what_to_do(exported, tmp_path, visit):
    shutil.copy(exported / "index.html", tmp_path)
    page = visit((tmp_path / "index.html").as_uri())
    page.get_by_text("unpack all of it").wait_for()
    assert not page.locator("main a:visible").count()


def test_an_embedded_index_leads_on_from_page_to_page(exported, tmp_path, visit):
    shutil.copytree(exported, tmp_path / "site")
    with hosting(tmp_path) as address:
        for place, own_origin in ((address, False), (tmp_path.as_uri(), True)):
            frame = embedded(visit, tmp_path, place, "site/index.html", own_origin=own_origin)
            frame.get_by_role("link", name="Start the course").click()
            frame.locator(".onward [rel=next]").click()
            frame.wait_for_selector("body[data-page=glossary]")
