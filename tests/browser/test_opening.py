"""Each chapter opens on one idea, with the answer left out. Select one with `-k SLUG`."""

import re

import pytest

from splitlab.course.contents import chapter_slugs
from splitlab.course.folders import folder_of
from splitlab.course.lesson import lesson_of
from splitlab.course.loading import scenario_of
from splitlab.course.opening_screen import picture_of, setup_of
from tests.browser.chapter_page import assert_plots_show
from tests.browser.harness import DESKTOP, PHONE, link, readouts, settle
from tests.browser.student import beats, skip_guess

MOST_WORDS, MOST_READOUTS = 120, 3
IN_BEATS = [slug for slug in chapter_slugs() if not (folder_of(slug) / "page.html").exists()]
pytestmark = [pytest.mark.parametrize("slug", IN_BEATS), pytest.mark.slow]

# Tiles and ticket cards are a picture, as a plot is; the note under them is not.
TEXT_ON_SCREEN = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) {
        const [node, range] = [walker.currentNode, document.createRange()];
        const parent = node.parentElement;
        range.selectNode(node);
        const { top, width } = range.getBoundingClientRect();
        const folded = parent.closest("details:not([open])") && !parent.closest("summary");
        const apart = parent.closest(".plot, .tile-cards, .ticket, .unseen, .skip");
        if (width && top + scrollY < innerHeight && !folded && !apart) texts.push(node.data);
    }
    return texts.join(" ");
}"""
TEXT_AND_ATTRIBUTES = """() => {
    const main = document.querySelector("main").cloneNode(true);
    for (const part of main.querySelectorAll(".plot > *, #guess, #practice pre")) part.remove();
    const told = [...main.querySelectorAll("*")].flatMap((each) => [...each.attributes])
        .filter(({ name }) => /^(aria-|data-|title|value)/.test(name) && !/^data-(knobs|beat)$/.test(name));
    return [main.textContent, ...told.map(({ value }) => value)].join(" ");
}"""


def assert_one_idea(page):
    words = [word for word in page.evaluate(TEXT_ON_SCREEN).split() if re.search(r"\w", word)]
    assert len(words) <= MOST_WORDS, f"{len(words)} words: {' '.join(words)}"
    assert page.locator("[data-readout]:visible").count() <= MOST_READOUTS


def bottom(page, selector):
    return page.eval_on_selector(selector, "(each) => each.getBoundingClientRect().bottom + scrollY")


def test_the_opening_screen_is_short_and_keeps_the_answer_until_skip(slug, server, visit):
    page, prediction = visit(link(server, slug)), lesson_of(slug).prediction
    settle(page)
    assert_one_idea(page)
    for _ in ("laptop", "projector"):
        assert bottom(page, "#predict") <= DESKTOP["height"]
        page.click("#projector")
    answer = re.compile(rf"(?<![\d.,]){re.escape(prediction.answer_text)}(?![.,]?\d)")
    assert not answer.search(page.evaluate(TEXT_AND_ATTRIBUTES))
    assert not answer.search(page.locator(".chapter").aria_snapshot())
    assert set(readouts(page)) <= set(prediction.keeps) - {prediction.readout}
    _, setup = setup_of(slug)
    assert not answer.search(
        str([table.get(name) for table in setup["tables"].values() for name in ("text", "note")])
    )
    assert_plots_show(page, slug, setup)

    skip_guess(page)
    assert_one_idea(page)
    assert readouts(page) == pytest.approx(scenario_of(slug).frame_at({}).values())
    for button in ("Guess first", "Lock in"):
        page.locator("#predict").get_by_role("button", name=button).click()
    assert_one_idea(page)

    # The controls ride along on a phone, and all that they move fits below them.
    page.set_viewport_size(PHONE)
    heights = [page.locator(each).bounding_box()["height"] for each in ("#controls", ".figures", "#readouts")]
    assert sum(heights) <= PHONE["height"]


def test_the_landing_page_has_a_picture_of_it(slug):
    assert picture_of(slug), (
        "give the first figure a `still`, or leave something of it to draw before the guess"
    )


def test_every_beat_fits_a_laptop_and_a_projector_and_the_code_fits_a_phone(slug, server, visit):
    page, scenario = visit(link(server, slug)), scenario_of(slug)
    skip_guess(page)
    for place, scene in enumerate(scenario.scene_names()):
        if place:
            page.click("#continue")
        settle(page)
        for beat in beats(page):
            assert bottom(page, "#stage") <= DESKTOP["height"], (scene, beat)
        page.click("#projector")
        assert bottom(page, "#stage") <= DESKTOP["height"], (scene, "projector")
        page.click("#projector")
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        assert page.eval_on_selector_all(
            "pre", "(all) => all.every((pre) => pre.scrollWidth <= pre.clientWidth)"
        )
