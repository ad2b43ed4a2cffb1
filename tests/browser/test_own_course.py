"""A teacher's course folder, served and exported."""

import base64
import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from splitlab.commands._main import main
from tests.browser.harness import link, plotted, readouts, serving, settle
from tests.browser.in_python import local_runtime, start_worker, worker_frame
from tests.own_course import COINS, write


def test_a_served_course_has_its_own_order_chapter_and_words(tmp_path, visit):
    with serving("splitlab", "serve", "--course", str(write(tmp_path, COINS))) as server:
        page = visit(server.url)
        assert page.locator("#parts h3").all_inner_texts()[:2] == ["Coins", "Accounts on both sides"]
        page.get_by_role("link", name="Start the course").click()
        settle(page)
        expect(page.locator("#lesson-text")).to_contain_text("We flip 10 coins")
        assert page.locator("[data-term=face]").get_attribute("data-meaning") == "A side of a coin."
        assert not page.locator("#lesson-text a").count()  # `time` is left out
        page.get_by_role("button", name="Skip").click()
        page.locator("[name=flips]").press("End")
        assert settle(page)["flips"] == 40
        expect(page.locator("[data-task=many]")).to_have_attribute("data-done", "true")

        page.goto(link(server.url, "accounts"))
        expect(page.locator("#lesson-text")).to_contain_text("Our class splits <b>again</b>.")
        expect(page.locator("#predict")).to_be_visible()  # what was not replaced stays
        for left_out in ("optimism", "audit"):
            page.goto(link(server.url, left_out))
            expect(page.locator("#notices")).to_contain_text(f"no chapter called '{left_out}'")


def export(course, *arguments):
    command = [sys.executable, "-m", "splitlab", "export", "--course", course, "--out", course / "site"]
    subprocess.run([*command, *arguments], check=True)


@pytest.mark.slow
def test_the_new_course_exports_its_own_chapter(tmp_path, visit):
    assert main(["new", str(tmp_path)]) == 0
    export(tmp_path, "my-data")
    page = visit((tmp_path / "site/my-data.html").as_uri())
    settle(page)
    assert set(dict(plotted(page))["rows"]["marker"]) == {"circle"}
    page.get_by_role("button", name="Skip").click()
    settle(page)
    wrong = dict(plotted(page))["rows"]["marker"].count("x")
    shown = readouts(page)
    assert wrong == round(133 * (1 - shown["train"]) + 45 * (1 - shown["validation"]))


@pytest.mark.slow
def test_a_live_export_runs_an_own_chapter_and_carries_no_other(tmp_path, visit):
    draft = {name.replace("coins", "draft"): text for name, text in COINS.items() if "coins" in name}
    export(write(tmp_path, COINS | draft), "coins", "--live", "--runtime", local_runtime())
    page = visit((tmp_path / "site/coins.html").as_uri())
    settle(page)
    bundles = page.evaluate("JSON.parse(document.getElementById('config').textContent).python.bundles")
    archive = base64.b64decode(bundles[-1]["url"].partition(",")[2])
    assert b"chapters/coins/bias.txt" in archive and b"chapters/draft" not in archive
    start_worker(page)
    heads = np.random.default_rng(7).random(23) < 0.5
    assert worker_frame(page, "coins", {"flips": 23, "seed": 7})["tables"]["flips"]["y"] == heads.tolist()
