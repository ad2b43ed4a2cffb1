"""The lab's editor and stored work, none of which needs Python."""

import json
from pathlib import Path

import pytest

from splitlab.lab import exercises
from splitlab.web.export.offline import export
from tests.browser.in_python import hosting

KEY = "splitlab.code-lab"
FIRST = exercises()[0]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    list(export(["code-lab"], folder))
    with hosting(folder) as host:
        yield f"{host}/code-lab.html"


@pytest.fixture
def page(address, visit):
    return visit(address)


def focused(page):
    return page.evaluate("document.activeElement.id")


def store(page, text):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    page.reload()


def test_tab_passes_through_the_editor_until_typing_begins_and_escape_lets_go(page):
    page.focus("#reveal")
    page.keyboard.press("Tab")
    assert focused(page) == "code"
    page.keyboard.press("Tab")
    assert focused(page) == "run" and page.input_value("#code") == FIRST.starter

    page.fill("#code", "")
    page.keyboard.type("if x:\ny\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("z")
    assert page.input_value("#code") == "if x:\n    y\nz"
    page.keyboard.press("Control+a")
    page.keyboard.press("Tab")
    assert page.input_value("#code") == "    if x:\n        y\n    z"
    page.keyboard.press("Shift+Tab")
    assert page.input_value("#code") == page.text_content("#coloured").rstrip("\n") == "if x:\n    y\nz"
    page.keyboard.press("Control+z")
    assert page.input_value("#code").startswith("    if x:")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    assert focused(page) == "run"


def test_a_reset_can_be_undone_after_a_reload_and_the_solution_replaces_nothing(page):
    page.fill("#code", "mine = 1")
    assert not page.locator("#solution").is_visible()
    page.click("#reveal")
    assert page.text_content("#solution pre") == FIRST.solution
    assert page.input_value("#code") == "mine = 1"
    page.click("#reset")
    page.reload()
    assert page.input_value("#code") == FIRST.starter
    page.get_by_role("button", name="Undo reset").click()
    assert page.input_value("#code") == "mine = 1"


def test_no_run_of_resets_loses_code(page):
    page.fill("#code", "an hour of work")
    page.click("#reset")
    page.fill("#code", FIRST.starter + "x")
    page.click("#reset")
    page.reload()
    brought_back = []
    for _ in range(3):
        page.click("#undo-reset")
        brought_back.append(page.input_value("#code"))
    assert brought_back == [FIRST.starter + "x", "an hour of work", FIRST.starter + "x"]


def test_version_1_work_opens(page):
    sample = Path(__file__).with_name("code-lab-v1.json").read_text(encoding="utf-8")
    store(page, sample)
    assert page.input_value("#code") == json.loads(sample)["exercises"]["split_indices"]["code"]
    assert page.locator(".hints li:visible").count() == 2
    page.click("[value=k_fold]")
    page.get_by_role("button", name="Undo reset").click()
    assert page.input_value("#code") == "# my first try\n"


def test_two_tabs_keep_each_others_work(page, address):
    other = page.context.new_page()
    other.goto(f"{address}?exercise=k_fold")
    page.fill("#code", "first tab")
    other.wait_for_function(f"localStorage.getItem('{KEY}')")
    other.fill("#code", "second tab")
    other.click("[value=split_indices]")
    assert other.input_value("#code") == "first tab"
    other.fill("#code", "edited there")
    page.wait_for_function("document.getElementById('code').value === 'edited there'")
    page.click("[value=k_fold]")
    assert page.input_value("#code") == "second tab"


@pytest.mark.parametrize("text", ['{"version": 3, "files": []}', '{"version": 1, "exercises": {"k_f'])
def test_work_that_cannot_be_read_is_not_overwritten(page, text):
    store(page, text)
    page.fill("#code", "new work")
    assert text in page.evaluate("Object.values(localStorage)")
    is_kept = "new work" in page.evaluate(f"localStorage.getItem('{KEY}')")
    assert is_kept != page.locator("#not-kept").is_visible()


def test_sound_code_outlasts_a_malformed_entry(page):
    entries = {"split_indices": {"code": "mine = 1", "earlier": 7}, "k_fold": {"code": 5}}
    store(page, json.dumps({"version": 2, "entries": entries}))
    assert page.input_value("#code") == "mine = 1" and "“k_fold” could not be read" in page.inner_text(
        ".notice"
    )


def test_full_storage_is_reported_and_the_work_stays_in_the_page(page):
    page.evaluate("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }; 0")
    page.fill("#code", "mine = 1")
    assert "storage is full" in page.inner_text("#not-kept")
    page.click("[value=k_fold]")
    page.click("[value=split_indices]")
    assert page.input_value("#code") == "mine = 1"
