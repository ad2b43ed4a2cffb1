"""The story, as a student meets it: by mouse, by touch and by keyboard, served and as one file."""

import re

import pytest
from playwright.sync_api import expect

from splitlab.course.loading import scenario_of
from splitlab.web.export.offline import export
from tests.browser.engines import launch
from tests.browser.harness import (
    DESKTOP,
    PHONE,
    SETTLED,
    link,
    overflows_sideways,
    readouts,
    serious_violations,
    settle,
)

STORY = scenario_of("start")
SCENES = STORY.scene_names()
STILL = {"reduced_motion": "reduce"}
NEEDS_NO_SCROLL = "() => document.documentElement.scrollHeight <= innerHeight"
SMALLEST_FRUIT = """() => Math.min(...[...document.querySelectorAll('.fruit:not(.away)')]
    .filter(({ row }) => !row.box || document.getElementById('map').hidden).map(({ place }) => place.size))"""
DRAWN = """() => [...document.querySelectorAll('.fruit:not(.away)')].map((fruit) => {
    const { left, top, width, height } = fruit.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const map = document.getElementById('shading').getBoundingClientRect();
    const box = [...document.querySelectorAll('.box')].find((each) => {
        const edges = each.getBoundingClientRect();
        return edges.left < x && x < edges.right && edges.top < y && y < edges.bottom;
    });
    return { ...fruit.dataset, box: box?.dataset.box ?? null,
             x: 55 + (40 * (x - map.left)) / (map.width || 1),
             y: 90 - (30 * (y - map.top)) / (map.height || 1) };
})"""


@pytest.fixture(scope="module")
def one_file(tmp_path_factory):
    """The exported story, alone in a folder."""
    file, _index = export(["start"], tmp_path_factory.mktemp("export"))
    return file.rename(tmp_path_factory.mktemp("alone") / file.name)


def assert_drawn_as_computed(drawn, knobs):
    tables = STORY.frame_at(knobs).to_plain()["tables"]
    wanted = {
        row["id"]: row
        for name in {"map", "boxed"} & set(tables)
        for row in (
            dict(zip(tables[name], each, strict=True)) for each in zip(*tables[name].values(), strict=True)
        )
    }
    assert sorted(int(fruit["id"]) for fruit in drawn) == sorted(wanted)
    for fruit in drawn:
        row = wanted[int(fruit["id"])]
        assert all(fruit[name] == row[name] for name in ("tone", "mark", "ring"))
        assert fruit["box"] == row.get("box"), knobs["scene"]
        if "box" not in row:
            assert (fruit["x"], fruit["y"]) == pytest.approx((row["x"], row["y"]), abs=0.15), knobs["scene"]


def assert_equals_python(page):
    knobs = settle(page)
    frame = STORY.frame_at(knobs)
    assert readouts(page) == pytest.approx(frame.values())
    assert page.locator("#verdict").text_content() == frame.verdict
    assert_drawn_as_computed(page.evaluate(DRAWN), knobs)
    return knobs


def assert_within_limits(page):
    assert len(f"{page.inner_text('#lesson-text')} {page.inner_text('#verdict')}".split()) <= 70
    assert page.locator("#controls :is([type=range], fieldset, button):visible").count() <= 2
    assert (
        len(set(re.findall(r"\d+", f"{page.inner_text('.lesson-panel')} {page.inner_text('#readouts')}")))
        <= 3
    )


def read_through(page):
    """Press Next to the end, using every control on the way."""
    for scene in SCENES:
        assert assert_equals_python(page)["scene"] == scene
        assert_within_limits(page)
        for control in page.locator(
            "#controls :is(button[name], [type=range], [type=radio]:not(:checked))"
        ).all():
            before = settle(page)
            far_end = "Home" if control.evaluate("({ value, max }) => value === max") else "End"
            control.press(far_end if control.get_attribute("type") == "range" else "Space")
            assert assert_equals_python(page) != before
            assert_within_limits(page)
        yield scene
        if scene != SCENES[-1]:
            page.click("#next")
    assert page.locator("#missed").is_hidden() and not page.locator(".notice").count()


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, start, end):
    """A real finger, which scrolls the page unless the fruit holds on to it."""
    session = page.context.new_cdp_session(page)
    for step in range(7):
        x, y = (a + (b - a) * step / 6 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(200)  # it comes to rest; after a flick, Chromium would swallow the next tap
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.slow
def test_served_story_equals_python_fits_the_screen_and_ends_done(server, visit):
    page = visit(link(server, "start"), **STILL)
    for scene in read_through(page):
        box = page.locator("#stage").bounding_box()
        assert box["y"] + box["height"] <= DESKTOP["height"], scene
        assert not serious_violations(page), scene
        ticked = page.locator(".contents [data-slug=start] .done").count()
        assert ticked == (scene == "end"), "only the last screen ticks the task `finish`"
    assert page.locator(".contents [data-slug=start] .done").text_content().strip() == "done"
    assert "three-sets" in page.get_attribute(".go-deeper a", "href")
    page.click("[data-next]")
    page.wait_for_selector("body[data-page=holdout] #stage")


@pytest.mark.slow
def test_one_offline_file_equals_python_on_a_phone(one_file, visit):
    assert one_file.stat().st_size <= 5_000_000
    page = visit(one_file.as_uri(), PHONE, offline=True, **STILL)
    for scene in read_through(page):
        assert not overflows_sideways(page), scene
        # Only the closing code is long enough to need a scroll.
        assert scene == "end" or page.evaluate(NEEDS_NO_SCROLL), scene
        assert page.evaluate(SMALLEST_FRUIT) >= {"overfit": 20}.get(scene, 14.5), scene
    assert page.locator("#practice pre").evaluate("(code) => code.scrollWidth <= code.clientWidth")
    assert not page.locator("main a[href]:not(.source a), .onward a").count()
    assert page.locator("#practice").get_by_role("button", name="Copy").is_visible()


def test_the_boundary_refits_while_the_pear_is_still_held(server, visit):
    page = visit(link(server, "start", scene="fit"))
    settle(page)
    before, area = page.get_attribute("#boundary", "d"), page.locator("#shading").bounding_box()
    page.mouse.move(*middle(page.locator("[data-held=true]")))
    page.mouse.down()
    page.mouse.move(area["x"] + area["width"] * 0.8, area["y"] + area["height"] * 0.8, steps=4)
    knobs = settle(page)
    assert (knobs["width"], knobs["height"]) == pytest.approx((87, 66), abs=1)
    assert page.get_attribute("#boundary", "d") != before
    page.mouse.up()
    page.wait_for_function("!document.getAnimations().length")
    assert assert_equals_python(page) == knobs


@pytest.mark.slow
def test_a_finger_picks_drags_and_deals(one_file, visit):
    page = visit(one_file.as_uri(), PHONE, has_touch=True, is_mobile=True, **STILL)
    settle(page)
    page.tap(".fruit[data-id='12']")
    assert assert_equals_python(page)["row"] == 13
    page.tap("#next")
    before, (x, y) = settle(page), middle(page.locator("[data-held=true]"))
    swipe(page, (x, y), (x + 60, y + 70))
    after = assert_equals_python(page)
    assert after["width"] > before["width"] and after["height"] < before["height"]

    page.tap("[value=deal]")
    assert settle(page)["scene"] == "deal"
    red = page.locator(".fruit:not(.away)[data-ring=leak]")
    leaking = red.count()
    swipe(page, middle(red.first), middle(page.locator("[data-box=train]")))
    assert_equals_python(page)
    assert red.count() == leaking - 1
    while settle(page) and red.count():
        red.first.tap()
    assert readouts(page)["solved"] == 1


def test_the_keyboard_deals_tree_by_tree_and_each_move_is_announced(server, visit):
    page = visit(link(server, "start", scene="leak"), **STILL)
    settle(page)
    page.press("#next", "Enter")
    expect(page.locator("#announcer")).to_contain_text("Stop the leak by hand. Here are a few")
    page.get_by_role("button", name="1 of tree A").focus()
    for key in ["ArrowDown"] * 3 + ["ArrowUp"] * 9:
        page.keyboard.press(key)
        page.keyboard.press("Tab")
    assert assert_equals_python(page)["deal"] == 0b111
    expect(page.locator("#announcer")).to_contain_text("Leaking fruit: 0. You did it!")
    page.get_by_role("button", name="2 of tree A").press("Space")
    expect(page.locator("#announcer")).to_contain_text("Both sets have fruit from tree A.")
    assert page.get_by_role("button", name="in the test set, red").count() == 2


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_same_fruit_travel_unless_motion_is_reduced(server, visit, motion):
    page = visit(link(server, "start"), reduced_motion=motion)
    settle(page)
    page.evaluate(
        """() => { window.travelled = new Set();
            for (const fruit of document.querySelectorAll('.fruit'))
                fruit.ontransitionrun = ({ propertyName }) =>
                    propertyName === 'transform' && travelled.add(fruit); }"""
    )
    page.click("#next")
    assert_equals_python(page)
    assert page.evaluate("travelled.size") == (0 if motion == "reduce" else 50)


def test_the_browsers_back_and_forward_turn_the_screens(server, visit):
    page = visit(link(server, "start", scene="again"), **STILL)
    settle(page)
    page.click("[name=splits]")
    page.click("#next")
    page.click("#next")
    assert "scene=leak" in page.url and "splits=0" in page.url
    for move, scene in [(page.go_back, "folds"), (page.go_back, "again"), (page.go_forward, "folds")]:
        move()
        page.wait_for_selector(f"body[data-screen={scene}]")
        assert assert_equals_python(page)["splits"] == (scene == "again")
    page.reload()
    assert settle(page)["scene"] == "folds"
    page.go_back()
    page.wait_for_selector("body[data-screen=again]")


def test_finish_is_ticked_only_when_every_screen_has_been_seen_in_some_visit(server, visit):
    page = visit(link(server, "start"), **STILL)
    settle(page)
    done = page.locator(".contents [data-slug=start] .done")
    for scene in ["end", *SCENES[2:]]:
        page.click(f"[value={scene}]")
        page.wait_for_selector(f"body[data-screen={scene}]")
    page.reload()
    settle(page)
    assert not done.count()
    page.locator("#missed").get_by_role("button", name=STORY.steps[1].title).click()
    expect(done).to_have_count(1)


def test_a_story_that_was_stored_as_done_stays_done(server, visit):
    page = visit(link(server, "start"), **STILL)
    settle(page)
    page.evaluate("import('splitlab/progress').then(({ revise }) => revise(() => ({ tasks: ['finish'] })))")
    page.goto(link(server, "start", scene="end"))
    settle(page)
    assert page.locator(".contents [data-slug=start] .done").count() and page.locator("#missed").is_hidden()


def test_play_splits_again_to_the_end_and_the_frame_names_the_button(server, visit):
    page = visit(link(server, "start", scene="again", splits=26), **STILL)
    settle(page)
    page.click("[data-plays=splits]")
    expect(page.locator("[name=splits]")).to_have_text("Start over")
    page.click("[name=splits]")
    assert assert_equals_python(page)["splits"] == 0


def test_words_and_picture_share_a_course_platforms_frame(server, visit):
    page = visit(link(server, "start", scene="overfit"), {"width": 714, "height": 600}, **STILL)
    assert_equals_python(page)
    assert page.evaluate(NEEDS_NO_SCROLL) and not overflows_sideways(page)


def test_the_test_set_opens_once(server, visit):
    page = visit(link(server, "start", scene="test"), **STILL)
    settle(page)
    assert readouts(page)["test_accuracy"] == "?"
    for _ in range(2):
        page.press("[name=opened]", "Enter")
        assert assert_equals_python(page)["opened"] == 1
    page.goto(link(server, "start", scene="test", opened=0))
    assert assert_equals_python(page)["opened"] == 1


@pytest.mark.slow
def test_the_story_turns_in_a_sandboxed_frame(one_file, visit):
    page = visit("about:blank", **STILL)
    page.set_content('<iframe sandbox="allow-scripts" width="1200" height="700"></iframe>')
    page.evaluate(
        "(html) => document.querySelector('iframe').srcdoc = html", one_file.read_text(encoding="utf-8")
    )
    page.frame_locator("iframe").locator("#stage[data-knobs]").wait_for()
    frame = page.frames[1]
    for button, scene in [("#next", "fit"), ("#next", "new"), ("#back", "fit"), ("[value=end]", "end")]:
        frame.click(button)
        assert assert_equals_python(frame)["scene"] == scene


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_other_browsers_put_every_fruit_in_its_place(one_file, engine):
    with launch(engine) as window:
        window.open(one_file.as_uri(), PHONE)
        for scene in SCENES:
            window.wait_for(f"() => document.body.dataset.screen === '{scene}' && ({SETTLED})()")
            assert_drawn_as_computed(window.evaluate(DRAWN), {"scene": scene})
            assert scene == "end" or window.evaluate(NEEDS_NO_SCROLL), scene
            window.evaluate("() => document.getElementById('next').click()")
        window.assert_no_faults()
