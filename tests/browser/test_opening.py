"""Each chapter opens on one idea, with the answer left out. Select one with `-k SLUG`."""

import re

import pytest

from splitlab.course.contents import chapter_slugs
from splitlab.course.folders import has_own_page
from splitlab.course.lesson import lesson_of
from splitlab.course.loading import scenario_of
from splitlab.course.opening_screen import picture_of, stand_ins
from tests.browser.chapter_page import assert_plots_show, go_to_scene
from tests.browser.harness import DESKTOP, PHONE, link, readouts, settle
from tests.browser.student import beats, skip_guess

MOST_READOUTS = 3
IN_BEATS = [slug for slug in chapter_slugs() if not has_own_page(slug)]
pytestmark = [pytest.mark.parametrize("slug", IN_BEATS), pytest.mark.slow]

SET_UP = "[data-live], #controls .slider-value"
TEXT_AND_ATTRIBUTES = """() => {
    const main = document.querySelector("main").cloneNode(true);
    for (const part of main.querySelectorAll(".plot > *, #guess, #dots, #practice pre")) part.remove();
    const told = [...main.querySelectorAll("*")].flatMap((each) => [...each.attributes])
        .filter(({ name }) => /^(aria-|data-|title|value)/.test(name) && !/^data-(knobs|beat)$/.test(name));
    return [main.textContent, ...told.map(({ value }) => value)].join(" ");
}"""


def assert_one_idea(page):
    """Its words are not hidden behind the guess and the button."""
    assert bottom(page, "#lesson-text") <= page.locator(".dock").bounding_box()["y"] + 1
    assert page.locator("[data-readout]:visible").count() <= MOST_READOUTS


def setup_of(slug):
    """The plain frame that the figures get before the guess."""
    scenario, lesson = scenario_of(slug), lesson_of(slug)
    frame = scenario.frame_at({}).to_plain()
    hidden = {*lesson.beats[scenario.scene_names()[0]][0].away["tables"], *lesson.prediction.hides}
    tables = {name: table for name, table in frame["tables"].items() if name not in hidden}
    return frame | {"tables": tables | stand_ins(tables)}


def bottom(page, selector):
    return page.eval_on_selector(selector, "(each) => each.getBoundingClientRect().bottom + scrollY")


def test_the_opening_screen_fits_and_keeps_the_answer_until_skip(slug, server, visit):
    page, prediction = visit(link(server, slug)), lesson_of(slug).prediction
    settle(page)
    assert_one_idea(page)
    for _ in ("laptop", "projector"):
        assert bottom(page, "#predict") <= DESKTOP["height"]
        page.click("#projector")
    setup = setup_of(slug)
    drawn = str([table.get(name) for table in setup["tables"].values() for name in ("text", "note")])
    # The answer can happen to equal a number of the set-up, such as the other split's score.
    if prediction.answer_text not in page.locator(SET_UP).all_text_contents():
        answer = re.compile(rf"(?<![\d.,]){re.escape(prediction.answer_text)}(?![.,]?\d)")
        for text in (page.evaluate(TEXT_AND_ATTRIBUTES), page.locator(".chapter").aria_snapshot(), drawn):
            assert not answer.search(text)
    assert set(readouts(page)) <= set(prediction.keeps) - {prediction.readout}
    assert set(page.locator(f"[data-live={prediction.readout}]").all_text_contents()) <= {"?"}
    assert_plots_show(page, slug, setup)

    skip_guess(page)
    assert_one_idea(page)
    assert readouts(page) == pytest.approx(scenario_of(slug).frame_at({}).values())
    for button in ("Guess first", "Lock in"):
        page.get_by_role("button", name=button).click()
    assert_one_idea(page)

    # The controls ride along on a phone, and all that they move fits below them.
    page.set_viewport_size(PHONE)
    heights = [page.locator(each).bounding_box()["height"] for each in ("#controls", ".figures", "#readouts")]
    assert sum(heights) <= PHONE["height"]


def test_the_landing_page_has_a_picture_of_it(slug):
    assert picture_of(slug), "give the first figure a `still`, or the chapter a cover.svg"


@pytest.mark.sample(
    "holdout", "optimism", "accounts", "time", "rare-class", "pre*", "target-leak", "your-data"
)
def test_every_beat_fits_a_laptop_and_a_projector_and_the_code_fits_a_phone(slug, server, visit):
    page, scenario = visit(link(server, slug)), scenario_of(slug)
    skip_guess(page)
    for scene in scenario.scene_names():
        go_to_scene(page, scene)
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
