"""Predictions, tasks, questions and terms, as a student meets them."""

import pytest

from tests.browser.harness import link, readouts, serious_violations, settle
from tests.browser.student import show_everything, skip_guess, work_on


@pytest.fixture(params=["served", "exported"])
def accounts(request, visit):
    if request.param == "served":
        page = visit(link(request.getfixturevalue("server"), "accounts"))
    else:
        page = visit((request.getfixturevalue("exported") / "accounts.html").as_uri())
    settle(page)
    return page


def ticked(page):
    settle(page)
    return page.eval_on_selector_all("[data-done=true]", "(items) => items.map((item) => item.dataset.task)")


def tab_to(page, selector):
    for _ in range(80):
        page.keyboard.press("Tab")
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
    raise AssertionError(f"Tab never reaches {selector}")


def test_tasks_tick_from_real_actions_by_keyboard_alone(accounts):
    page = accounts
    show_everything(page)
    assert ticked(page) == []
    tab_to(page, "[name=seed]")
    for _ in range(3):
        page.keyboard.press("Enter")
        assert "reshuffle" not in ticked(page)
    tab_to(page, "[name=split]")
    page.keyboard.press("ArrowRight")
    assert ticked(page) == ["both-modes"]
    tab_to(page, "[name=seed]")
    for press in range(3):
        page.keyboard.press("Enter")
        assert ("reshuffle" in ticked(page)) == (press == 2)
    page.check("[name=split][value=random]")
    assert ticked(page) == ["both-modes", "reshuffle"]
    assert page.locator(".tile.leak").count() >= readouts(page)["leaked_accounts"] > 0


def test_focusing_or_pointing_at_a_test_sale_shows_the_sale_it_copied(accounts):
    page = accounts
    skip_guess(page)
    tab_to(page, ".tile")
    assert page.get_attribute(".tile.pointed", "data-tone") == "train"
    first = page.inner_text(".tile-note")
    assert "copied" in first
    page.locator("button.tile").last.hover()
    assert page.inner_text(".tile-note") != first


def test_a_guess_lifts_the_veil_and_survives_a_reload(accounts):
    page = accounts
    assert page.locator(".veiled").count()
    assert not serious_violations(page)
    page.fill("#guess", "30000")
    page.get_by_role("button", name="Lock in").click()
    for _ in range(2):
        settle(page)
        assert not page.locator(".veiled").count()
        assert "You said 30,000" in page.inner_text("#predict")
        page.reload()


def test_a_guess_is_drawn_on_the_plot_also_after_a_reload(server, visit):
    page = visit(link(server, "optimism"))
    settle(page)
    page.fill("#guess", "0.52")
    page.get_by_role("button", name="Lock in").click()
    for _ in range(2):
        settle(page)
        guess = """(plot) => plot.bokehFigure.center
            .filter((model) => model.name === 'guess' && model.visible).map((model) => model.location)"""
        assert page.eval_on_selector(".plot", guess) == [0.52]
        page.reload()


def test_answers_explain_themselves_and_terms_open_in_place(accounts):
    page = accounts
    page.locator("[data-term='nearest neighbour']").press("Enter")
    assert "most similar training row" in page.inner_text(".meaning")
    question = work_on(page, "which-number")
    question.locator("[value=random]").click()
    assert question.locator(".why").inner_text().startswith("Not quite. In a random split")
    question.locator("[value=grouped]").click()
    assert question.locator(".why").inner_text().startswith("Right.")
