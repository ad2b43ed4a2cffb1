"""The books that the sealed test set keeps in the page."""

from pathlib import Path

import pytest

from splitlab_course.chapters.sealed_test.scenario import SealedTest
from tests.browser.harness import link, serious_violations, settle
from tests.browser.student import press_on, show_everything, work_on


@pytest.fixture(params=["served", "exported"])
def page(request, visit, export_of):
    if request.param == "served":
        page = visit(link(request.getfixturevalue("server"), "sealed-test"))
    else:
        page = visit(export_of("sealed-test").as_uri(), offline=True)
    settle(page)
    return page


def choose(page, *settings):
    for setting in settings:
        page.click(f"[data-setting='{setting}']")
        knobs = settle(page)
    return SealedTest.frame_at(knobs).readouts


def done(page):
    return set(
        page.eval_on_selector_all("[data-task][data-done=true]", "all => all.map((it) => it.dataset.task)")
    )


def outcomes(page):
    return page.eval_on_selector_all("#look-log li", "items => items.map((item) => item.dataset.outcome)")


def test_tries_are_counted_and_the_test_set_opens_once(page):
    chosen = choose(page, "9/20", "9/4", "9/20", "1/20", "21/6")
    assert not page.is_visible("#open-test")
    page.click("[data-next]")  # Lock in
    press_on(page)
    assert "21 neighbours and 6 features" in page.inner_text(".envelope[data-open=false]")
    assert page.inner_text("#tries") == "4"
    assert page.locator("[data-setting].tried").count() == 4
    assert not page.locator("#test-score").count()

    assert done(page) == set()
    page.dblclick("#open-test")
    assert page.inner_text("#test-score") == chosen["test_accuracy"].text
    assert (outcomes(page), done(page)) == (["opened"], {"open"})
    assert choose(page, "1/1")["test_accuracy"] != chosen["test_accuracy"]
    page.click("#open-test")
    assert "21 neighbours and 6 features" in page.inner_text(".envelope[data-open=true]")
    press_on(page)
    page.click("button[name=seed]")
    page.reload()
    show_everything(page)
    page.click("#open-test")
    assert page.inner_text("#test-score") == chosen["test_accuracy"].text
    assert outcomes(page) == ["refused", "refused", "opened"]
    choose(page, "3/1", "3/2")
    assert done(page) == {"open", "refused"}
    choose(page, "3/4")
    assert done(page) == {"open", "refused", "tune"}
    assert not serious_violations(page)

    page.click("button[name=data_seed]")
    settle(page)
    assert (page.inner_text("#tries"), outcomes(page), page.locator("#test-score").count()) == ("1", [], 0)


def test_a_test_set_opened_in_one_tab_is_open_in_every_other(server, visit):
    page = visit(link(server, "sealed-test", neighbours=9))
    earlier = page.context.new_page()
    earlier.goto(link(server, "sealed-test", neighbours=3))
    for tab in (earlier, page):
        work_on(tab, "open")
    page.click("#open-test")
    later = page.context.new_page()
    later.goto(link(server, "sealed-test", neighbours=5))
    for tab in (earlier, later):
        assert tab.text_content("#test-score") == page.inner_text("#test-score")
    earlier.click("#open-test")
    assert outcomes(earlier) == ["refused", "opened"]


def test_an_opened_test_set_is_still_open_where_its_progress_is_carried(server, visit):
    page = visit(link(server, "sealed-test", neighbours=9))
    work_on(page, "open")
    page.click("#open-test")
    score = page.inner_text("#test-score")
    page.goto(link(server, "progress"))
    device = visit(f"{link(server, 'progress')}#progress={page.input_value('#carry textarea')}")
    assert "was added" in device.inner_text("#news:visible")
    device.goto(link(server, "sealed-test"))
    work_on(device, "open")
    device.click("#open-test")
    assert (device.inner_text("#test-score"), outcomes(device)) == (score, ["refused", "opened"])


def test_version_1_books_keep_the_test_set_shut(server, visit):
    page = visit(link(server, "sealed-test"))
    settle(page)
    books = Path(__file__).with_name("sealed-test-v1.json").read_text()
    page.evaluate("(books) => sessionStorage.setItem('splitlab.sealed-test', books)", books)
    for _ in range(2):
        page.reload()
        settle(page)
    assert (page.inner_text("#tries"), page.text_content("#test-score"), outcomes(page)) == (
        "3",
        "74.5%",
        ["opened"],
    )
