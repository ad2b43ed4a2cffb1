"""The lesson builder, projector mode and the pages around the chapters."""

import shlex

import pytest

from splitlab.commands._main import main
from splitlab.course.loading import scenario_of
from tests.browser.harness import PHONE, link, overflows_sideways, readouts, serious_violations, settle
from tests.browser.student import skip_guess, work_on

BUILT = {"accounts": 17, "split": "grouped"}


def build_lesson(page):
    accounts = page.locator("[data-pick=accounts]")
    accounts.get_by_role("checkbox").check()
    accounts.locator("summary").click()
    accounts.get_by_label("Accounts starts at").select_option("17")
    accounts.get_by_label("Split starts at").select_option("Grouped")
    for name in ("Show Accounts", "Show Split", "Questions"):
        accounts.get_by_label(name, exact=True).uncheck()
    page.locator("[data-pick=rare-class]").get_by_role("checkbox").check()


def assert_is_the_lesson(page):
    skip_guess(page)
    assert readouts(page) == pytest.approx(scenario_of("accounts").frame_at(BUILT).values())
    assert not page.locator("[name=accounts], [name=split], #questions:visible, .notice").count()
    work_on(page, "reshuffle")
    assert page.locator("[data-task]:visible").count() == 1
    assert page.locator(".contents a").count() == 2
    page.click("[rel=next]")
    page.get_by_role("heading", name="When a class is rare").wait_for()
    settle(page)
    assert page.locator(".onward a").all_text_contents() == ["PreviousAccounts on both sides"]


@pytest.mark.slow
def test_a_built_lesson_is_the_same_as_a_link_an_iframe_and_an_export(server, visit, tmp_path, monkeypatch):
    builder = visit(link(server, "teach"))
    build_lesson(builder)
    assert not serious_violations(builder)
    assert builder.get_by_text("work on this computer only").is_visible()
    builder.reload()
    address, snippet, command = (builder.locator("textarea").nth(place).input_value() for place in range(3))
    assert_is_the_lesson(visit(address))

    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(command)[1:]) == 0
    assert {file.stem for file in (tmp_path / "lesson").iterdir()} == {"accounts", "rare-class", "index"}
    index = visit((tmp_path / "lesson" / "index.html").as_uri())
    index.get_by_role("link", name="Start the lesson").click()
    assert_is_the_lesson(index)

    (tmp_path / "host.html").write_text(snippet)
    frame = visit((tmp_path / "host.html").as_uri()).wait_for_selector("iframe").content_frame()
    assert settle(frame).items() >= BUILT.items()


def test_a_damaged_lesson_link_says_so_and_shows_the_chapter(server, visit):
    page = visit(link(server, "accounts", lesson="eyJ2ZXJz"))
    assert settle(page)["accounts"] == 10
    assert "damaged" in page.inner_text(".notice")


def test_projector_mode_enlarges_the_type_and_follows_the_teacher(server, visit):
    page = visit(link(server, "accounts"))
    skip_guess(page)
    sizes = """() => [getComputedStyle(document.querySelector('#verdict')).fontSize,
        document.querySelector('.plot').bokehFigure.below[0].major_label_text_font_size].map(parseFloat)"""
    before = page.evaluate(sizes)
    page.click("#projector")
    assert all(after > 1.15 * size for after, size in zip(page.evaluate(sizes), before, strict=True))
    page.click("[rel=next]")
    page.wait_for_selector("html.projector body:not([data-page=accounts])")


@pytest.mark.parametrize("slug", ["index", "glossary", "progress", "teach"])
@pytest.mark.slow
def test_pages_are_accessible_offline_on_a_phone(slug, exported, visit):
    page = visit((exported / f"{slug}.html").as_uri(), PHONE, offline=True)
    page.click(".contents summary")
    assert not overflows_sideways(page)
    assert not serious_violations(page)


def test_the_landing_page_opens_with_a_working_experiment(server, visit):
    page = visit(server)
    page.wait_for_selector(".tile.leak")
    page.get_by_label("Split by account").check()
    assert not page.locator(".tile.leak").count()
    assert page.inner_text("#leaks") == "0"
