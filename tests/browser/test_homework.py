"""A homework package in scorm-again, an independent SCORM 1.2 runtime."""

import json
import shutil
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest

from splitlab.commands._main import main
from splitlab.course.homework import set_of
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.loading import scenario_of
from tests.browser.engines import launch
from tests.browser.harness import PHONE, ROOT, overflows_sideways, serious_violations, settle
from tests.browser.in_python import hosting
from tests.browser.student import show_everything
from tests.lessons import lesson_code

pytestmark = pytest.mark.slow

LESSON = lesson_code(
    PlannedChapter("optimism", hide=["scene", "seed", "gain"]),
    PlannedChapter("sealed-test", {"scene": "leaderboard"}, ["scene", "public_rows"]),
)
# One learner for each data set.
ANA, BEN = (
    next(f"u{number}" for number in count() if set_of(f"u{number}", 2) == place) for place in range(2)
)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    out = tmp_path_factory.mktemp("platform") / "week3.zip"
    assert main(["export", "--scorm", "--sets", "2", "--lesson", LESSON, "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="module")
def platform(package):
    """A function from what the platform holds of a learner to the address that launches the package."""
    shutil.unpack_archive(package, package.with_name("package"))
    shutil.copy(ROOT / "node_modules" / "scorm-again" / "dist" / "scorm12.min.js", package.parent)
    shutil.copy(Path(__file__).with_name("platform.html"), package.parent)
    visits = count()
    with hosting(package.parent) as address:

        def launching(learner, stored=None):
            core = {
                key: (stored or {}).get("core", {}).get(key)
                for key in ("lesson_location", "lesson_status", "score")
            }
            held = {"core": {key: value for key, value in core.items() if value} | {"student_id": learner}}
            held["suspend_data"] = (stored or {}).get("suspend_data", "")
            return f"{address}/platform.html?{next(visits)}#{quote(json.dumps(held))}"

        yield launching


def frames(page):
    launcher = page.wait_for_selector("#sco").content_frame()
    chapter = launcher.wait_for_selector("#pages").content_frame()
    settle(chapter)
    return launcher, chapter


def saved(page):
    frames(page)[0].locator("#saved").get_by_text("Saved", exact=True).wait_for()
    assert page.evaluate("refused") == []
    return page.evaluate("stored")


def marks(page):
    core = saved(page)["core"]
    return core["lesson_status"], core["score"]["raw"]


def answer(chapter, question, *answers):
    for each in answers:
        chapter.click(f"[data-question={question}] [value={each}]")


def move(chapter, knob, key):
    chapter.press(f"input[name={knob}]", key)
    settle(chapter)


def test_first_answers_are_scored_and_the_work_goes_on_on_another_device(platform, visit):
    page = visit(platform(ANA))
    launcher, chapter = frames(page)
    assert marks(page) == ("incomplete", "")
    show_everything(chapter)
    assert "Your first answer is scored" in chapter.inner_text("[data-question=in-use]")
    answer(chapter, "in-use", "same", "chance")
    move(chapter, "candidates", "End")
    assert marks(page) == ("incomplete", "0")
    launcher.click("#done")
    assert launcher.inner_text("#left") == "The optimism curve › Coin flips: 2 tasks and 1 question left"
    assert not serious_violations(page)

    page = visit(platform(ANA, saved(page)), PHONE)
    launcher, chapter = frames(page)
    assert launcher.inner_text("#done") == "Homework: 2 of 5 done"
    assert "Your first try was" in chapter.inner_text("[data-question=in-use]")
    assert not overflows_sideways(launcher)
    show_everything(chapter)
    answer(chapter, "four-times", "half", "gone")
    move(chapter, "validation_size", "End")
    assert marks(page) == ("incomplete", "50")
    move(chapter, "candidates", "Home")
    assert marks(page) == ("completed", "50")

    chapter.click("[rel=next]")
    chapter.wait_for_selector("[data-page=sealed-test]")
    settle(chapter)
    assert "not scored" in chapter.inner_text("[data-question=bound]")
    answer(chapter, "bound", "adaptive")
    assert marks(page) == ("completed", "50")
    page.evaluate("document.querySelector('#sco').src = 'about:blank'")
    page.wait_for_function("calls.includes('LMSFinish')")
    calls, stored = page.evaluate("[calls, stored]")
    assert calls.count("LMSInitialize") == 1 and calls.index("LMSFinish") == len(calls) - 1
    assert stored["core"]["exit"] == "suspend" and page.evaluate("refused") == []
    assert settle(frames(visit(platform(ANA, stored)))[1])["scene"] == "leaderboard"


def test_two_learners_in_one_browser_have_their_own_work_data_and_key(platform, package, visit, capsys):
    page, quoted = visit("about:blank"), set()
    for learner in (ANA, BEN):
        page.goto(platform(learner))
        launcher, chapter = frames(page)
        assert launcher.inner_text("#done") == "Homework: 0 of 5 done"
        chapter.get_by_role("button", name="Lock in").click()
        measured = scenario_of("optimism").frame_at(settle(chapter)).readouts["sweep_validation"].text
        assert chapter.inner_text("span.measured") == f"Measured {measured}"
        answer(chapter, "in-use", "chance")
        assert marks(page) == ("incomplete", "50")
        chapter.click("[rel=next]")
        chapter.wait_for_selector("[data-page=sealed-test]")
        vote = scenario_of("sealed-test").frame_at(settle(chapter)).readouts["vote_public"].text
        answer(chapter, "bound", "adaptive")
        assert f"scores {vote} here" in chapter.inner_text(".why:visible")
        assert page.evaluate("localStorage.length + sessionStorage.length") == 0
        assert main(["key", "--scorm", str(package), "--student", learner.upper()]) == 0
        key = capsys.readouterr().out
        assert f"**{measured}**" in key and f"scores {vote} here" in key and key.count("# Data set") == 1
        quoted.add((measured, vote))
    assert len(quoted) == 2


def test_a_failed_save_is_told_and_made_good(platform, visit):
    page = visit(platform(ANA))
    launcher, chapter = frames(page)
    show_everything(chapter)
    saved(page)
    page.evaluate("down = true")
    answer(chapter, "in-use", "chance")
    assert "has not saved" in launcher.inner_text(".notice")
    page.evaluate("down = false")
    answer(chapter, "four-times", "half")
    assert marks(page) == ("incomplete", "100") and not launcher.locator(".notice").count()


def test_newer_work_is_left_alone_and_damaged_work_costs_no_marks(platform, visit):
    core = {"lesson_status": "completed", "score": {"raw": "50"}}
    page = visit(platform(ANA, {"suspend_data": "splitlab2:abc", "core": core}))
    assert "newer version" in page.frame_locator("#sco").locator("#closed:visible").inner_text()
    assert page.evaluate("[API.cmi.suspend_data, API.cmi.core.lesson_status]") == [
        "splitlab2:abc",
        "completed",
    ]

    page = visit(platform(ANA, {"suspend_data": "splitlab1:eJyrVk", "core": core}))
    assert marks(page) == ("completed", "50") and saved(page)["comments"] == "splitlab1:eJyrVk"
    assert "could not be read" in frames(page)[0].inner_text(".notice")


def test_outside_a_platform_it_says_what_to_do(platform, package, visit):
    alone = platform(ANA).partition("platform.html")[0] + "package/set-1/optimism.html"
    for address in (alone, (package.with_name("package") / "index.html").as_uri()):
        page = visit("about:blank")
        page.goto(address, wait_until="commit")
        assert "opened from its course page" in page.locator("#closed:visible").inner_text()


def test_it_scores_and_resumes_in_webkit(platform):
    inside = "document.querySelector('#sco').contentDocument.querySelector('#pages')?.contentDocument"

    def press(window, selector):
        window.wait_for(f"(selector) => !!{inside}?.querySelector(selector)", selector)
        window.evaluate(f"(selector) => {inside}.querySelector(selector).click()", selector)

    with launch("webkit") as window:
        window.open(platform(BEN))
        press(window, ".predict-actions :last-child")
        press(window, "[data-question=in-use] [value=chance]")
        window.wait_for("stored.core.score?.raw === '50'")
        assert window.evaluate("refused") == []
        window.goto(platform(BEN, window.evaluate("stored")))
        window.wait_for(f"!!{inside}?.querySelector('[data-question=in-use][data-done=true]')")
        window.assert_no_faults()
