"""Questions put to the room, with a projector and phones."""

import base64
import csv
import json
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

from splitlab.course.loading import scenario_of
from tests.browser.conftest import TIMEOUT_MS
from tests.browser.engines import launch
from tests.browser.harness import (
    DESKTOP,
    PHONE,
    link,
    overflows_sideways,
    serious_violations,
    serving,
    settle,
)
from tests.browser.student import work_on
from tests.browser.test_classroom import BLOCK_STORAGE

MARKUP = "<img src=x onerror=alert(1)> & `co`"
# What a phone that has slept does with a message: nothing, and no error.
GO_QUIET = "WebSocket.prototype.send = () => {}"


def says(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=TIMEOUT_MS)


def start_class(server, visit, **query):
    host = visit(link(server, "host", **query))
    host.click("#open-asking")
    says(host, "#joined", "0 joined")
    host.wait_for_selector("#desk:visible")
    return host, host.locator("#address").get_attribute("href")


def guess(phone, number):
    phone.fill("#answers #guess", str(number))
    phone.keyboard.press("Enter")
    says(phone, "#status", "Sent")


def test_a_typed_question_is_voted_on_twice(server, visit):
    host, address = start_class(server, visit)
    phone = visit(f"{address}/", PHONE)
    says(host, "#joined", "1 joined")
    host.click("#pick")
    host.check("[value=choices]")
    host.fill("[name=ask]", MARKUP)
    host.fill("[name=choices]", "=1+1\n")
    host.click("#put")
    says(host, "#picker-problem", "2 to 6")
    assert not serious_violations(host)
    host.fill("[name=choices]", f"=1+1\n\n{MARKUP}\n")
    host.click("#put")
    for page in (host, phone):
        says(page, "h1", MARKUP)
        assert not page.locator("main img[src=x]").count()

    phone.click(".choice >> nth=1")
    says(host, "#answered", "1 of 1")
    phone.evaluate(GO_QUIET)
    phone.click(".choice >> nth=0")
    says(phone, "#status", "Sending")
    phone.reload()
    says(phone, "#status", "Sent: A")
    second_tab = phone.context.new_page()
    second_tab.goto(link(server, "join"))
    says(second_tab, "#status", "Sent: A")

    host.click("#again")
    says(second_tab, "#status", "You first said A")
    second_tab.click(".choice >> nth=1")
    says(phone, "#status", "Sent: B")
    host.select_option("#answer", "1")
    host.click("#reveal")
    says(host, "#verdict", "B is right. It was chosen by 0 of 1, then by 1 of 1.")
    says(phone, "#status", "Right. You said A, then B.")
    assert not serious_violations(host) and not serious_violations(phone)
    assert not overflows_sideways(phone)
    assert host.evaluate("document.documentElement.scrollHeight") <= DESKTOP["height"]
    with host.expect_download() as saved:
        host.click("#save")
    assert ",1,no,A: =1+1,no,,,1" in saved.value.path().read_text(encoding="utf-8-sig")

    host.click("#coins")
    phone.click("#play")
    says(host, "#players", "1")


@pytest.mark.slow
def test_a_chapters_prediction_at_a_lessons_knobs(server, visit):
    knobs = {"accounts": 6}
    plan = {"version": 1, "steps": [{"slug": "accounts", "knobs": knobs, "hide": []}]}
    lesson = base64.urlsafe_b64encode(json.dumps(plan).encode()).decode().rstrip("=")
    measured = scenario_of("accounts").frame_at(knobs).readouts["mean_grouped_mae"].text
    chapter = link(server, "accounts", lesson=lesson)

    host = visit(chapter)
    host.get_by_role("button", name="Skip").click()  # in rehearsal
    assert not host.locator("#class-bar").count()
    host.goto(link(server, "host"))
    host.click("#open-asking")
    host.wait_for_selector("#desk:visible")
    address = host.locator("#address").get_attribute("href")
    phone = visit(address, PHONE)
    says(phone, "h1 :visible", "You have joined")
    host.wait_for_selector("#joined:text('1 joined')")
    phone.goto(link(server, "glossary"))
    says(phone, "#class-bar", f"Class {address[-4:]}")

    host.goto(chapter)
    says(host, "#class-bar", address.removeprefix("http://"))
    assert host.locator("body.veiled").count()
    host.get_by_role("button", name="Ask the prediction").click()
    guess(phone, 30000)
    says(host, "#answered", "1 of 1")
    assert measured not in host.content() + phone.content()
    host.click("#reveal")
    for page in (host, phone):
        says(page, "main", f"Measured {measured}")
    assert not serious_violations(host) and not serious_violations(phone)

    host.click("#back")
    host.wait_for_selector("#class-bar")
    host.wait_for_selector("body:not(.veiled)")
    host.get_by_role("button", name="Send phones here").click()
    phone.wait_for_url(re.compile("chapter=accounts"))
    says(phone, "#predict", re.compile(f"You said .?30,000.*Measured {re.escape(measured)}"))
    assert settle(phone)["accounts"] == 6
    host.goto(f"{chapter}&seed=4")
    host.get_by_role("button", name="Send phones here").click()
    for page in (phone, latecomer := visit(address, PHONE)):
        page.wait_for_url(re.compile("seed=4"))
        page.wait_for_selector("[data-readout=mean_grouped_mae]:visible")
        assert settle(page) == settle(host)
    latecomer.close()
    assert not serious_violations(host) and not overflows_sideways(phone)

    work_on(host, "which-number").locator(".ask-room").click()
    phone.click(".choice >> nth=0")
    says(host, "#answered", "1 of 2")
    phone.click("#back")  # a call is heeded once
    says(phone, "#class-bar", "Class")
    host.on("dialog", lambda dialog: dialog.accept())
    host.click("#end")
    phone.wait_for_selector("#class-bar", state="detached")
    assert "chapter=accounts" in phone.url


def a_whole_poll_with_decimal_commas(host, phone):
    def shows(selector, text):
        phone.wait_for("(it, text) => document.querySelector(it)?.textContent.includes(text)", selector, text)

    def type_guess(*keys):
        field = phone.wait_for("document.querySelector('#answers #guess')")
        field.clear()
        field.send_keys(*keys)

    host.click("#pick")
    host.check("[value=number]")
    for name, text in {"ask": "How far?", "low": "−1,5", "high": "2 000 m", "unit": "m"}.items():
        host.fill(f"[name={name}]", text)
    host.click("#put")
    shows("#ask", "How far?")
    type_guess("1,000", Keys.ENTER)
    shows("#misread", "Not sent. “1,000” can mean two numbers. Write 1000 or 1.")
    says(host, "#answered", "0 of 1")
    type_guess("-0,35", Keys.ENTER)
    shows("#status", "Sent: −0.35 m")
    host.fill("#answer", "1,2,3")
    host.click("#reveal")
    says(host, ".notice", "“1,2,3” is not a number")
    host.fill("#answer", "-0,5")
    host.click("#reveal")
    shows("#status", "Answer −0.5 m You said −0.35 m.")

    host.click("#again")
    type_guess("0,5 m")
    phone.click(".sign")  # an iPhone's number pad has no minus
    phone.click(".guess .primary")
    shows("#status", "Sent: −0.5 m")
    assert not overflows_sideways(phone)
    host.click("#reveal")
    shows("#status", "You said −0.35 m, then −0.5 m.")
    with host.expect_download() as saved:
        host.click("#save")
    rows = csv.DictReader(saved.value.path().read_text(encoding="utf-8-sig").splitlines())
    counts = [(row["vote"], row["guess"], row["answer"], row["count"]) for row in rows if not row["chapter"]]
    assert counts == [("1", "-0.35", "-0.5", "1"), ("2", "-0.5", "-0.5", "1")]


@pytest.mark.slow
def test_a_phone_with_webkit_votes_is_sent_and_is_called_back(server, visit):
    host, address = start_class(server, visit)
    with launch("webkit") as phone:
        phone.open(address, PHONE)
        says(host, "#joined", "1 joined")
        host.goto(link(server, "accounts"))
        host.get_by_role("button", name="Send phones here").click()
        phone.wait_for("document.querySelector('[data-page=accounts] #class-bar')")
        host.get_by_role("button", name="Ask the prediction").click()
        phone.wait_for("document.querySelector('#answers #guess')").send_keys("30000", Keys.ENTER)
        says(host, "#answered", "1 of 1")
        host.click("#reveal")
        phone.wait_for("document.querySelector('#status').textContent.includes('You said 30,000')")
        a_whole_poll_with_decimal_commas(host, phone)
        phone.assert_no_faults()


@pytest.mark.slow
def test_a_student_who_would_lose_work_or_their_ticket_gets_a_link(server, visit):
    host, address = start_class(server, visit)
    auditor, forgetful = visit(address, PHONE), visit("about:blank", PHONE)
    forgetful.add_init_script(BLOCK_STORAGE)
    forgetful.goto(address)
    says(auditor, "h1 :visible", "You have joined")
    auditor.goto(link(server, "audit"))
    says(auditor, "#class-bar", "Class")
    host.goto(link(server, "glossary"))
    host.get_by_role("button", name="Send phones here").click()
    for page, way in ((auditor, ".notice a"), (forgetful, "#sent:visible")):
        assert page.locator(way).get_attribute("href") == "?chapter=glossary"
        assert "glossary" not in page.url

    host.click("#class-bar a")
    host.click("#call-back")
    forgetful.wait_for_selector("#sent", state="hidden")
    host.click("#pick")
    host.check("[value=number]")
    for name, text in {"ask": "How cold?", "low": "-20", "high": "20", "unit": "°C"}.items():
        host.fill(f"[name={name}]", text)
    host.keyboard.press("Enter")
    says(auditor, "#class-bar", "Answer the question")
    host.check("#cover")
    guess(forgetful, -2.5)
    says(host, "#answered", "1 of 2")
    assert not host.locator("#poll .dots i").count()
    host.fill("#answer", "0")
    host.keyboard.press("Enter")
    says(forgetful, "#status", "Answer 0 °C You said −2.5 °C.")
    expect(host.locator("#poll .dots i")).to_have_count(1)


def test_an_export_holds_nothing_of_the_class(exported):
    for page in exported.glob("*.html"):
        assert "splitlab/classroom/" not in page.read_text(encoding="utf-8")


@pytest.mark.slow
def test_hidden_votes_stay_hidden_and_their_counts_outlast_a_restart(visit):
    question = "כמה שורות צריך?"
    with serving() as first:
        host, address = start_class(first.url, visit)
        phone = visit(address, PHONE)
        host.click("#pick")
        host.check("[value=number]")
        host.fill("[name=ask]", question)
        host.click("#put")
        host.check("#cover")
        guess(phone, 42)
        for page, heading in ((host, "#poll-ask"), (phone, "#ask")):
            assert page.locator(heading).evaluate("(each) => getComputedStyle(each).direction") == "rtl"
        host.goto(link(first.url, "glossary"))
        host.click("#class-bar a.button")
        says(host, "#answered", "1 of 1")
        assert host.is_checked("#cover") and not host.locator(".guesses .dots i").count()
        guess(phone, 43)
        host.wait_for_function("localStorage['splitlab.counts']?.includes('43.0')")
        first.kill()
    with serving(port=urlsplit(first.url).port):
        says(host, "#lost", f"no longer has class {address[-4:]}")
        with host.expect_download() as saved:
            host.locator("#lost").get_by_role("button", name="Save counts").click()
        (row,) = csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines())
        assert (row["question"], row["guess"], row["count"]) == (f"Q1: {question}", "43.0", "1")
        host.get_by_role("button", name="Discard them").click()
        assert "43.0" not in host.evaluate("localStorage['splitlab.counts']")
        for page in (host, phone):
            page.close()
