"""The core route, taken with the one button, and nothing left out."""

import pytest

from splitlab.course import contents
from splitlab.course.lesson import lesson_of
from splitlab.course.loading import scenario_of
from splitlab.course.screens import screens_of
from tests.browser.harness import PHONE, link, overflows_sideways, settle
from tests.browser.student import open_screen, press_on
from tests.chapters.tasks import moves_of

ROUTE = [slug for slug, entry in contents.entries().items() if not entry.optional]
FRAME = {"width": 714, "height": 560}
IN_VIEW = """(selector) => {
    const it = [...document.querySelectorAll(selector)].find((each) => each.getClientRects().length);
    const { left, top, width, height } = it.getBoundingClientRect();
    return it.contains(document.elementFromPoint(left + width / 2, top + Math.min(height / 2, 12)));
}"""


def move(page, slug, name, text):
    """With a control that is on the screen."""
    control, selector = scenario_of(slug).controls()[name], f"#controls [name={name}]"
    assert page.locator(selector).first.is_visible(), f"the task needs {name}"
    if control.kind == "button":
        page.click(selector)
    elif control.kind == "slider":
        by_place = page.get_attribute(selector, "max") != str(control.stops[-1])
        page.fill(selector, str(control.stops.index(control.checked(name, text))) if by_place else text)
    else:
        page.check(f"{selector}[value='{text}']")
    settle(page)


def do_task(page, slug, id):
    usual = scenario_of(slug).settle({"scene": settle(page)["scene"]})  # where its moves start
    page.evaluate("async (knobs) => (await import('splitlab/live-numbers')).putBack(knobs)", usual)
    settle(page)
    for each in moves_of(slug)[id]["ticks"][0].replace(";", " ").split():
        move(page, slug, *each.partition("=")[::2])
    assert page.get_attribute(f"[data-task={id}]", "data-done") == "true", id


def do_screen(page, slug, screen):
    if page.is_visible("#guess"):
        assert page.evaluate(IN_VIEW, "#guess") and press_on(page) == screen
        assert "Measured" in page.inner_text("#predict")
    for id in screen["ids"]:
        if screen["kind"] == "question":
            assert page.evaluate(IN_VIEW, f"[data-question={id}] legend")
            page.click(f"[data-question={id}] [data-right=true]")
        elif page.get_attribute(f"[data-task={id}]", "data-done") == "false":
            do_task(page, slug, id)
    assert page.evaluate(IN_VIEW, "[data-next]") and not overflows_sideways(page), (slug, screen)


def take(page, slug):
    for expected in (each for each in screens_of(slug) if not each.optional):
        screen = open_screen(page)
        assert (page.get_attribute("body", "data-page"), screen["scene"]) == (slug, expected.scene)
        assert screen["name"] == expected.name
        do_screen(page, slug, screen)
        if expected.kind == "end":
            assert lesson_of(slug).point.split()[0] in page.inner_text("#ending") and not page.is_visible(
                ".left"
            )
        page.click("[data-next]")
    page.wait_for_selector(f"body:not([data-page={slug}])")


@pytest.mark.slow
def test_a_phone_gets_from_the_landing_page_to_the_end_with_everything_done(server, visit):
    page = visit(server, PHONE)
    page.get_by_role("link", name="Start the core route").click()
    for slug in ROUTE:
        take(page, slug)
    page.wait_for_selector("#route .done")
    assert [each.strip() for each in page.locator("#route .done").all_text_contents()] == ["done"] * len(
        ROUTE
    )


def test_a_course_platforms_frame_shows_the_text_the_picture_and_the_button_together(server, visit):
    page = visit(link(server, "optimism"), FRAME)
    settle(page)
    assert all(page.evaluate(IN_VIEW, each) for each in ("#lesson-text p", ".figure-body", "#guess"))
    take(page, "optimism")
    assert page.get_attribute("body", "data-page") == "accounts"


def test_the_picture_grows_on_a_wide_screen(server, visit):
    page = visit(link(server, "optimism"))
    settle(page)
    before = page.locator(".plot:visible").bounding_box()
    page.set_viewport_size({"width": 1920, "height": 1080})
    after = page.locator(".plot:visible").bounding_box()
    assert after["width"] > 1.4 * before["width"] and after["height"] > 1.4 * before["height"]
