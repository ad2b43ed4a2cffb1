"""Beats, the prediction, Play and the take-home code, on the chapter that has them all."""

import pytest

from splitlab.course.contents import chapter_slugs
from splitlab.course.lesson import lesson_of
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.web.export.offline import export
from tests.browser.harness import link, plotted, readouts, serious_violations, settle
from tests.browser.student import skip_guess, work_on
from tests.browser.test_phone import hiding

WATCH = """async () => {
    const { chapter } = await import("splitlab/chapter");
    window.played = [];
    chapter.on("frame", ({ knobs }) => played.push(knobs.candidates));
}"""


def on_view(page, attribute):
    return [
        each.get_attribute(f"data-{attribute}") for each in page.locator(f"[data-{attribute}]:visible").all()
    ]


def drawn(page):
    settle(page)
    return {name: columns for name, columns in plotted(page) if any(map(len, columns.values()))}


def test_a_beat_brings_in_what_it_names_and_back_takes_it_away(server, visit):
    page = visit(link(server, "optimism"))
    skip_guess(page)
    assert "on_test" not in drawn(page) and "seed" not in on_view(page, "knob")
    page.get_by_role("button", name="Test one winner").press("Enter")
    for _ in range(2):
        assert "on_test" in drawn(page) and "seed" in on_view(page, "knob")
        assert on_view(page, "readout") == ["sweep_validation", "sweep_test"]
        page.reload()
    page.click("#back")
    assert "on_test" not in drawn(page)
    page.get_by_role("button", name="All controls").click()
    assert {"gain", "seed", "data_seed"} <= set(on_view(page, "knob"))
    for id, tasks, questions in (("many", ["many", "more-rows"], []), ("in-use", [], ["in-use"])):
        work_on(page, id)
        assert (on_view(page, "task"), on_view(page, "question")) == (tasks, questions)
        assert not page.is_visible("#lesson-text p") and not serious_violations(page)


def test_a_link_shows_the_control_that_it_sets_and_a_lesson_without_text_shows_all(server, visit):
    page = visit(link(server, "optimism", gain=0.05))
    assert "claim" in drawn(page) and "seed" not in on_view(page, "knob")
    page.fill("[name=gain]", "0.02")
    assert settle(page)["gain"] == 0.02 and "gain" in on_view(page, "knob")
    page.goto(hiding(server, "optimism", ":prose", ":predict", "gain"))
    assert "formulas" in drawn(page)
    assert on_view(page, "knob") == ["scene", "candidates", "validation_size", "seed", "data_seed"]
    assert page.inner_text("[data-next]") == "Next: try it yourself"


def test_a_move_before_the_guess_changes_only_the_setup(server, visit):
    page = visit(link(server, "optimism"))
    before = drawn(page)["tried"]
    page.press("[name=validation_size]", "Home")
    page.click("#all-controls")
    assert drawn(page)["tried"] != before
    assert set(drawn(page)) == {"tried", "to_come", "truth"} and not readouts(page)
    assert "orange line" not in page.text_content("main")
    page.get_by_role("button", name="Lock in").click()
    assert settle(page).items() >= {"candidates": 100, "validation_size": 50}.items()
    assert "orange line" in page.inner_text("#predict + *")
    assert f"Measured {readouts(page)['sweep_validation']:.1%}" in page.inner_text("#predict")
    assert not page.locator("[data-done=true]").count()


def test_play_brings_models_one_by_one_pauses_and_ticks_nothing_on_the_way(server, visit):
    page = visit(link(server, "optimism"), reduced_motion="no-preference")
    skip_guess(page)
    page.evaluate(WATCH)
    page.get_by_role("button", name="Play").press("Enter")
    page.wait_for_function("played.length >= 4")
    page.keyboard.press("Enter")
    paused = settle(page)["candidates"]
    page.wait_for_timeout(300)
    assert page.evaluate("played") == list(range(1, paused + 1))
    page.keyboard.press("Enter")
    page.wait_for_function(f"played.length > {paused}")
    page.press("[name=candidates]", "End")
    assert settle(page)["candidates"] == 10_000 and page.get_by_role("button", name="Play").is_visible()
    assert page.get_attribute("[data-task=control]", "data-done") == "false"


@pytest.mark.slow
def test_an_export_plays_its_own_stops_as_a_few_stills_under_reduced_motion(tmp_path, visit):
    file, _ = export(["optimism"], tmp_path, [PlannedChapter("optimism", hide=["scene", "seed", "gain"])])
    page = visit(file.as_uri(), offline=True, reduced_motion="reduce")
    skip_guess(page)
    page.evaluate(WATCH)
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("played.at(-1) === 100 && !document.querySelector('[data-playing]')")
    played = page.evaluate("played")
    assert 5 <= len(played) <= 10 and played == sorted(set(played))
    assert not page.locator(".notice").count()


def test_the_code_is_copied_whole(server, visit):
    page = visit(link(server, "optimism", scene="recall"), permissions=["clipboard-read"])
    settle(page)
    assert page.locator("#practice .kn").first.inner_text() == "import"
    page.get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == lesson_of("optimism").code
    assert page.inner_text("#practice pre").strip() == lesson_of("optimism").code.strip()
    assert page.get_attribute(".sources a", "target") == "_blank"


def test_the_landing_page_has_pictures_and_says_where_to_carry_on(server, visit):
    page = visit(server)
    page.wait_for_selector("#parts svg")
    assert page.locator("#parts .picture > *").count() == len(chapter_slugs())
    dots = page.locator("#parts [data-slug=optimism] svg circle")
    dots.first.wait_for()  # a server sends the pictures after the page
    assert dots.count() > 100
    assert not page.is_visible("#carry-on") and page.locator("#route .minutes").count() == 9
    page.click("#parts [data-slug=optimism] a")
    skip_guess(page)
    page.click(".brand")
    page.get_by_role("link", name="Carry on: The optimism curve").click()
    assert settle(page)["scene"] == "coins"


def test_the_landing_page_does_without_pictures_that_do_not_come(server, visit):
    page = visit(link(server, "glossary"))
    page.route("**/pictures.json", lambda request: request.abort())
    page.goto(server)
    page.wait_for_function("!document.querySelector('#parts .picture')")
    assert page.is_visible("#parts [data-slug=optimism] h3")
