"""Moving sales between sets by hand."""

import pytest

from splitlab.course.loading import scenario_of
from tests.browser.harness import PHONE, link, overflows_sideways, readouts, serious_violations, settle


def sale(page, number):
    return page.locator(f"[data-sale='{number}']")


def sets(page):
    settle(page)
    return page.eval_on_selector_all("[data-sale]", "(all) => all.map((each) => each.dataset.tone)")


def assert_shows_what_python_scores(page):
    frame = scenario_of("accounts").frame_at(settle(page))
    assert sets(page) == list(frame.tables["board"]["tone"])
    assert page.locator(".board .leak").count() == frame.tables["board"]["leak"].sum()
    assert readouts(page) == pytest.approx(frame.values())


def test_a_drag_a_click_and_a_key_each_move_one_sale_and_the_link_holds_them(server, visit):
    page = visit(link(server, "accounts", scene="hand"))
    dealt = sets(page)
    sale(page, 16).drag_to(page.locator(".board-heads [data-tone=test]"))
    sale(page, 1).click()
    sale(page, 7).press("ArrowDown")
    for _ in range(3):  # the last has nowhere to go
        page.keyboard.press("ArrowLeft")
    moved = {place: now for place, now in enumerate(sets(page)) if now != dealt[place]}
    assert moved == {16: "test", 1: "train", 8: "train"}
    assert page.locator("[data-sale='8']:focus").count()
    assert page.text_content("[data-figure=board] [role=status]").endswith("moved to train.")
    page.wait_for_selector("#announcer:has-text('No account is in both the training')", state="attached")
    assert page.get_attribute("[data-task=clear-red]", "data-done") == "true"
    assert_shows_what_python_scores(page)
    assert not serious_violations(page) and not page.is_visible(".board-limit")
    assert sets(visit(page.url)) == sets(page)
    page.get_by_role("button", name="Start again").click()
    assert sets(page) == dealt


def test_a_finger_taps_and_drags_on_a_phone(server, browser):
    with browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True) as context:
        page = context.new_page()
        page.goto(link(server, "accounts", scene="hand"))
        settle(page)
        sale(page, 3).tap()
        box, touch = sale(page, 0).bounding_box(), context.new_cdp_session(page)
        for kind, x in (("Start", box["x"] + 9), ("Move", 150), ("Move", 340), ("End", None)):
            points = [{"x": x, "y": box["y"] + 9}] if x else []
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        page.wait_for_selector("[data-sale='0'][data-tone=test]")
        assert sets(page)[3] == "validation" and not overflows_sideways(page)
        assert_shows_what_python_scores(page)


def test_an_export_moves_the_sales_that_it_holds_and_says_which(exported, visit):
    page = visit(f"{(exported / 'accounts.html').as_uri()}?scene=hand")
    dealt = sets(page)
    assert "can move only 6 sales" in page.inner_text(".board-limit")
    sale(page, 0).press("ArrowRight")
    assert sets(page) == dealt and "cannot be moved" in page.inner_text(".board-foot")
    sale(page, 1).click()
    assert sets(page)[1] == "train"
    assert_shows_what_python_scores(page)
