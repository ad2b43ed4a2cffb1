"""Finding a number in the experiment, and typing it."""

from splitlab.course.lesson_plan import PlannedChapter
from tests.browser.harness import PHONE, link, overflows_sideways, readouts, serious_violations, settle
from tests.browser.student import skip_guess
from tests.lessons import lesson_code


def check(question, text):
    question.locator("input").fill(text)
    question.get_by_role("button", name="Check").click()
    return question.locator(".why").inner_text()


def test_only_a_number_given_at_the_questions_settings_is_a_try(server, visit):
    page = visit(link(server, "accounts", seed=3, data_seed=2), PHONE)
    skip_guess(page)
    question = page.locator("[data-question=find-honest-miss]")
    said = check(question, "1")
    assert "Press “Start this experiment”. Set “Accounts” to 30." in said and "Not checked" in said
    question.get_by_role("button", name="Start this experiment").click()
    assert (settle(page)["data_seed"], settle(page)["accounts"]) == (0, 10)
    page.fill("[name=accounts]", "30")
    settle(page)
    assert "Set Accounts to 30." in page.inner_text(".reminder")
    page.get_by_role("button", name="Type the answer").click()
    assert question.locator("input:focus").count() and not page.is_visible(".reminder")
    assert "not a number" in check(question, "many")
    random, grouped = (page.inner_text(f"[data-readout=mean_{kind}_mae]") for kind in ("random", "grouped"))
    assert "Not quite" in check(question, random) and grouped not in question.inner_text()
    assert f"Right. The answer is {grouped}" in check(question, grouped)
    assert not overflows_sideways(page) and not serious_violations(page)
    page.reload()
    settle(page)
    assert f"Your first try was {random.replace(',', '')}" in question.inner_text()
    assert question.get_attribute("data-done") == "true"


def test_an_exported_page_judges_a_difference_at_a_linked_lessons_settings(exported, visit):
    code = lesson_code(PlannedChapter("accounts", {"accounts": 20}, [":prose"]))
    page = visit(f"{(exported / 'accounts.html').as_uri()}?lesson={code}")
    skip_guess(page)
    question = page.locator("[data-question=find-hidden-miss]")
    question.get_by_role("button", name="Start this experiment").click()
    page.fill("[name=sales_per_account]", "6")
    assert settle(page)["accounts"] == 20
    gap = readouts(page)["mean_grouped_mae"] - readouts(page)["mean_random_mae"]
    assert "Not quite" in check(question, f"{gap + 101:.0f}")
    assert "Right." in check(question, f"{gap + 99:,.1f}".replace(",", " ").replace(".", ","))
