"""The order of the screens, what each step keeps, and that a question is about the stage."""

import json
import re

from splitlab.course.loading import scenario_of
from tests.browser.harness import link, readouts, serious_violations, settle
from tests.browser.student import open_screen, press_on, skip_guess, turn_to, work_on

USUAL = scenario_of("accounts").settle({})


def text_of(page, readout):
    return page.text_content(f"[data-readout={readout}]")


def test_the_end_says_what_is_left_and_offers_what_is_optional(server, visit):
    page = visit(link(server, "accounts"))
    work_on(page, "which-number").locator("[data-right=true]").click()
    assert page.inner_text("[data-next]") == "Next: a question"
    press_on(page)
    assert page.inner_text("[data-next]") == "Leave this for later"
    assert press_on(page)["kind"] == "end" and not serious_violations(page)
    assert "You have left 2 tasks and 1 question for later." in page.inner_text("#ending")
    assert page.inner_text("[data-next]") == "Next chapter: Training on the future"
    assert page.locator(".go-deeper li").all_inner_texts() == [
        "More on “One split”",
        "Make a split yourself",
        "Many splits",
        "Rows from the same person",
        "Neighbours on a map",
    ]
    page.locator(".go-deeper").get_by_text("Many splits").click()
    assert settle(page)["scene"] == "many"
    page.click("#back")
    assert open_screen(page)["kind"] == "end"
    page.get_by_role("button", name="Go back and finish").click()
    assert open_screen(page)["kind"] == "tasks"
    page.go_back()
    assert open_screen(page)["kind"] == "end"


def test_carry_on_returns_to_the_screen_that_was_left(server, visit):
    page = visit(link(server, "accounts"))
    work_on(page, "known-accounts")
    for slug, scene, name in (("accounts", "main", "ask-known-accounts"), ("start", "folds", "1")):
        page.click(".brand")
        page.click("#carry-on")
        screen = open_screen(page)
        assert (page.get_attribute("body", "data-page"), screen["scene"], screen["name"]) == (
            slug,
            scene,
            name,
        )
        page.goto(link(server, "start", scene="folds"))
        settle(page)


def test_a_step_keeps_its_own_knobs_and_the_links_seed_lasts(server, visit):
    page = visit(link(server, "accounts", data_seed=5))
    skip_guess(page)
    page.fill("[name=accounts]", "30")
    page.click("[name=seed]")
    page.check("[name=scene][value=many]")
    assert settle(page) == USUAL | {"scene": "many", "data_seed": 5}
    page.check("[name=scene][value=main]")
    assert settle(page) == USUAL | {"accounts": 30, "seed": USUAL["seed"] + 1, "data_seed": 5}


def test_the_prediction_is_about_the_knobs_as_the_student_has_them(server, visit):
    page = visit(link(server, "accounts", data_seed=5))
    settle(page)
    page.fill("[name=accounts]", "30")
    knobs = settle(page)
    shown = scenario_of("accounts").frame_at(knobs).readouts
    assert shown["mean_random_mae"].text in page.inner_text("#predict-ask")
    page.click("[data-next]")
    for _ in range(2):
        assert settle(page) == knobs
        assert page.inner_text("span.measured") == f"Measured {shown['mean_grouped_mae'].text}"
        page.reload()
    settle(page)
    page.click("[name=seed]")
    settle(page)
    assert page.inner_text("span.measured").endswith("before your change")


def test_a_prediction_that_does_not_hold_offers_its_own_settings(server, visit):
    page = visit(link(server, "optimism"))
    settle(page)
    page.press("[name=candidates]", "Home")
    settle(page)
    assert not page.is_visible("#guess") and page.inner_text("[data-next]") == "Put the controls back"
    page.click("[data-next]")
    assert settle(page)["candidates"] == 100 and page.inner_text("[data-next]") == "Lock in"


def test_a_question_quotes_the_stage_and_waits_where_it_does_not_hold(server, visit):
    page = visit(link(server, "accounts"))
    question = work_on(page, "which-number")
    before = readouts(page)
    page.click("[name=seed]")
    settle(page)
    assert readouts(page)["mean_random_mae"] != before["mean_random_mae"]
    assert question.locator("[value=random]").inner_text().startswith(text_of(page, "mean_random_mae"))
    page.press("[name=sales_per_account]", "Home")
    settle(page)
    assert not question.locator(".answer:visible").count()
    question.get_by_role("button", name="Put the controls back").click()
    assert settle(page) == USUAL and question.locator(".answer:visible").count() == 3

    turn_to(page, "tasks")
    page.press("[name=sales_per_account]", "Home")
    press_on(page)
    assert settle(page) == USUAL and "have been put back" in question.inner_text()


def test_the_stage_shows_what_a_task_or_a_question_names(server, visit):
    page = visit(link(server, "visits", scene="window", beat=3))
    settle(page)
    assert not page.is_visible("[data-readout=censored]")
    work_on(page, "wait")
    assert page.is_visible("[data-readout=censored]")


def test_a_question_about_settings_that_an_export_lacks_keeps_its_own_numbers(exported, tmp_path, visit):
    html = (exported / "accounts.html").read_text(encoding="utf-8")
    written = re.search(r'id="config">(.*?)</script>', html)[1]
    config = json.loads(written)
    prompt = config["prompts"]["which-number"]
    prompt["knobs"]["accounts"] = prompt["usual"]["knobs"]["accounts"] = 17
    prompt["usual"]["texts"]["mean_random_mae"] = "its own number"
    changed = json.dumps(config).replace("<", "\\u003c")
    (file := tmp_path / "accounts.html").write_text(html.replace(written, changed), encoding="utf-8")
    question = work_on(visit(file.as_uri()), "which-number")
    assert question.locator("[value=random]:visible").inner_text().startswith("its own number")
