"""Finding a number in the experiment, and typing it."""

from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.loading import scenario_of
from tests.browser.harness import PHONE, link, overflows_sideways, readouts, serious_violations, settle
from tests.browser.student import work_on
from tests.lessons import lesson_code


def check(question, text):
    question.locator("input").fill(text)
    question.get_by_role("button", name="Check").click()
    return question.locator(".why").inner_text()


def test_only_a_number_given_at_the_questions_settings_is_a_try(server, visit):
    page = visit(link(server, "accounts", seed=3, data_seed=2), PHONE)
    question = work_on(page, "find-honest-miss")
    assert settle(page) == scenario_of("accounts").settle({}) and "put back" in question.inner_text()
    assert check(question, "1").startswith("Not checked. Set “Accounts” to 30.")
    page.fill("[name=accounts]", "30")
    settle(page)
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
    question = work_on(page, "find-hidden-miss")
    page.fill("[name=sales_per_account]", "6")
    assert settle(page)["accounts"] == 20
    gap = readouts(page)["mean_grouped_mae"] - readouts(page)["mean_random_mae"]
    assert "Not quite" in check(question, f"{gap + 101:.0f}")
    assert "Right." in check(question, f"{gap + 99:,.1f}".replace(",", " ").replace(".", ","))
