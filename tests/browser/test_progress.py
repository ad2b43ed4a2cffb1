"""Progress is kept, carried and never lost."""

import base64
import json
import time
from pathlib import Path

import pytest

from splitlab.course.loading import scenario_of
from splitlab.web.outline import outline_of
from tests.browser.harness import link, settle
from tests.browser.student import show_everything, work_on

VERSION_1 = Path(__file__).with_name("progress-v1.json").read_text()
CODE_1 = Path(__file__).with_name("progress-link-v1.txt").read_text().strip()
KEY = "splitlab.progress"
TOTAL = sum(not each["optional"] for part in ("tasks", "questions") for each in outline_of("accounts")[part])


@pytest.fixture
def with_stored(server, visit):
    def open_page(text, slug="accounts"):
        page = visit(link(server, "glossary"))
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
        page.goto(link(server, slug))
        return page

    return open_page


def stored(page, key=KEY):
    return page.evaluate("(key) => localStorage.getItem(key)", key)


def do_a_task(page):
    show_everything(page)
    page.check("[name=split][value=grouped]")
    page.wait_for_selector("[data-task=both-modes][data-done=true]", state="attached")


def mark(page):
    return page.text_content(".contents [data-slug=accounts]")


def answer(page, value):
    work_on(page, "which-number").locator(f"[value={value}]").click()


def test_version_1_opens_whole_and_is_counted_against_todays_lesson(with_stored):
    page = with_stored(VERSION_1.replace('"total": 5', '"total": 2').replace('"grouped"', '"random"'))
    settle(page)
    assert "You said 30,000" in page.text_content("#predict")
    assert page.get_attribute("[data-task=both-modes]", "data-done") == "true"
    assert page.get_attribute("[data-question=which-number] [value=random]", "aria-pressed") == "true"
    assert f"2 of {TOTAL}" in mark(page)


def test_a_wrong_answer_does_not_count_and_the_first_try_outlasts_a_reload(server, visit):
    page = visit(link(server, "accounts"))
    show_everything(page)
    answer(page, "random")
    assert " of " not in mark(page)
    answer(page, "grouped")
    page.reload()
    settle(page)
    assert f"1 of {TOTAL}" in mark(page)
    assert page.text_content(".answer[value=random]") in page.text_content(".first-try")


def test_presses_add_up_over_a_reload_and_no_tick_is_taken_away(server, visit):
    page = visit(link(server, "accounts"))
    do_a_task(page)
    for press in range(3):
        assert page.get_attribute("[data-task=reshuffle]", "data-done") == "false"
        page.click("[name=seed]")
        page.wait_for_url(f"**&seed={scenario_of('accounts').settle({})['seed'] + press + 1}*")
        settle(page)
        page.reload()
        show_everything(page)
    page.check("[name=split][value=random]")
    settle(page)
    assert f"2 of {TOTAL}" in mark(page)


def test_a_released_link_adds_to_this_device_and_a_damaged_one_changes_nothing(server, with_stored):
    own = {"version": 2, "entries": {"accounts": {"guess": 5, "tasks": ["reshuffle"]}}}
    page, address = with_stored(json.dumps(own), "index"), f"{link(server, 'progress')}#progress={CODE_1}"
    for damaged in (address[:-30], address[:-40] + address[-40:].swapcase()):
        page.goto(damaged)
        assert "damaged" in page.inner_text("#news:visible")
        assert json.loads(stored(page)) == own
    page.goto(address)
    page.get_by_text(f"3 of {TOTAL}").last.wait_for()
    record = json.loads(stored(page))["entries"]["accounts"]
    assert (record["guess"], record["tasks"]) == (5, ["reshuffle", "both-modes"])


def test_the_code_follows_another_tab_and_names_no_local_address(server, visit):
    page = visit(link(server, "progress"))
    other = page.context.new_page()
    other.goto(link(server, "accounts"))
    do_a_task(other)
    page.locator("[data-record=accounts]").get_by_text(f"1 of {TOTAL}").wait_for()
    code = page.input_value("#carry textarea")
    assert "localhost" not in code and page.is_visible("#by-code")
    device = visit(link(server, "progress"))
    device.fill("#brought", f" {code} ")
    device.keyboard.press("Enter")
    assert f"1 of {TOTAL}" in device.inner_text("[data-record=accounts]")


def test_two_tabs_that_write_at_once_lose_no_edit(server, visit):
    first = visit(link(server, "glossary"))
    second = first.context.new_page()
    second.goto(link(server, "glossary"))
    writing = """async ([name, start]) => {
      const notes = (await import("splitlab/store")).shelf("notes");
      const add = (item) => notes.update("all", ({ items = [] }) => ({ items: [...items, item] }));
      const beat = setInterval(() => {
        if (Date.now() < start) return;
        window.count = (window.count ?? 0) + 1;
        add(`${name}${count}`);
        if (count === 100) clearInterval(beat);
      }, 4);
    }"""
    start = time.time() * 1000 + 500
    for name, page in (("a", first), ("b", second)):
        page.evaluate(writing, [name, start])
    items = "JSON.parse(localStorage['splitlab.notes']).entries.all.items"
    for page in (first, second):
        page.wait_for_function(f"window.count === 100 && {items}.length >= 200")
    assert sorted(first.evaluate(items)) == sorted(f"{name}{n}" for name in "ab" for n in range(1, 101))


def test_unreadable_progress_is_set_aside_and_newer_progress_is_left_alone(with_stored):
    page = with_stored(VERSION_1[:50])
    do_a_task(page)
    assert VERSION_1[:50] in page.evaluate("Object.values(localStorage)")
    with page.expect_download() as rescued:
        page.get_by_role("button", name="Download what was saved").click()
    assert rescued.value.path().read_text() == VERSION_1[:50]
    page = with_stored('{"version":99}')
    do_a_task(page)
    assert stored(page) == '{"version":99}'


def test_blocked_storage_breaks_nothing(server, visit):
    page = visit("about:blank")
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked'); } })"
    )
    page.goto(link(server, "accounts"))
    do_a_task(page)
    page.goto(link(server, "progress"))
    assert "cannot be saved" in page.inner_text("#not-kept:visible")


def test_a_state_counts_only_once_the_student_could_see_it_and_stayed(server, visit):
    page = visit(link(server, "accounts"))
    settle(page)
    page.check("[name=split][value=grouped]")
    show_everything(page)
    assert page.get_attribute("[data-task=both-modes]", "data-done") == "false"

    page.goto(link(server, "sealed-test", scene="leaderboard"))
    show_everything(page)
    page.clock.install()
    page.clock.pause_at(time.time() + 60)  # so that a slow machine is not taken for a rest
    box = page.locator("[name=submissions]").bounding_box()
    for last, ticked in ((0.1, "false"), (1, "true")):
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.mouse.down()
        for share in (1, last):
            page.mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] / 2)
            stop = 300 if share == 1 else 2
            page.wait_for_selector(f"#stage[data-knobs*='\"submissions\":{stop},']")
        page.mouse.up()
        assert page.get_attribute("[data-task=climb]", "data-done") == ticked


def test_a_lesson_held_on_one_step_is_done_when_that_step_is(server, visit):
    plan = {"version": 1, "steps": [{"slug": "sealed-test", "knobs": {"scene": "peek"}, "hide": ["scene"]}]}
    code = base64.urlsafe_b64encode(json.dumps(plan).encode()).decode().rstrip("=")
    page = visit(link(server, "sealed-test", lesson=code))
    show_everything(page)
    page.check("[name=choose_on][value=validation]")
    settle(page)
    assert page.text_content("[data-slug=sealed-test] .done") == " 1 of 2"
    work_on(page, "benchmarks").locator("[data-right=true]").click()
    assert page.text_content("[data-slug=sealed-test] .done") == " done"
