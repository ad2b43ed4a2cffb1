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
from tests.browser.harness import PHONE, ROOT, overflows_sideways, readouts, serious_violations, settle
from tests.browser.in_python import hosting
from tests.browser.student import show_everything, work_on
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
            held = (stored or {}) | {"core.student_id": learner}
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
    stored = saved(page)
    return stored["core.lesson_status"], stored.get("core.score.raw")


def percent(earned):
    """Of 2 tasks and 2 multiple-choice questions at 1 mark, and 2 numeric questions at 3."""
    return round(100 * earned / 10, 2)


def interactions(page):
    stored, fields = saved(page), ("id", "type", "weighting", "student_response", "result")
    return [tuple(stored.get(f"interactions.{place}.{field}") for field in fields) for place in range(4)]


def find(chapter, question, knob, stop, read):
    """Run the question's experiment, and type `read(readouts)`. Returns what was typed."""
    work_on(chapter, question)
    stops = chapter.evaluate(f"JSON.parse(config.textContent).table.stops.coins.{knob}")
    chapter.fill(f"[name={knob}]", str(stops.index(stop)))
    settle(chapter)
    typed = f"{100 * read(readouts(chapter)):.1f}".removesuffix(".0")
    chapter.fill(f"[data-question={question}] input", typed)
    chapter.press(f"[data-question={question}] input", "Enter")
    return typed


def find_optimism(chapter):
    return find(
        chapter,
        "find-optimism",
        "candidates",
        1000,
        lambda seen: seen["sweep_validation"] - seen["sweep_test"],
    )


def answer(chapter, question, *answers):
    work_on(chapter, question)
    for each in answers:
        chapter.click(f"[data-question={question}] [value={each}]")


def move(chapter, knob, key):
    chapter.press(f"input[name={knob}]", key)
    settle(chapter)


def test_first_answers_are_scored_and_the_work_goes_on_on_another_device(platform, visit):
    page = visit(platform(ANA))
    launcher, chapter = frames(page)
    assert marks(page) == ("incomplete", None)
    show_everything(chapter)
    assert "Your first answer is scored" in work_on(chapter, "in-use").inner_text()
    answer(chapter, "in-use", "same", "chance")
    assert marks(page) == ("incomplete", 0)
    move(chapter, "candidates", "End")
    assert marks(page) == ("incomplete", percent(1))
    launcher.click("#done")
    assert launcher.inner_text("#left") == "The optimism curve › Coin flips: 1 task and 3 questions left"
    assert launcher.inner_text("#earned").split("\n") == [
        "Tasks\t1\t1 of 2",
        "Questions with choices\t1\t0 of 2",
        "Numbers to find\t3\t0 of 6",
    ]
    assert not serious_violations(page)

    page = visit(platform(ANA, saved(page)), PHONE)
    launcher, chapter = frames(page)
    assert launcher.inner_text("#done") == "Homework: 2 of 6 done"
    assert chapter.is_visible("[data-question=in-use]"), "it opens on the screen that was left"
    assert "Your first try was" in work_on(chapter, "in-use").inner_text()
    assert not overflows_sideways(launcher)
    show_everything(chapter)
    answer(chapter, "four-times", "half", "gone")
    move(chapter, "validation_size", "End")
    assert marks(page) == ("incomplete", percent(3))
    optimism = find_optimism(chapter)
    flattering = find(
        chapter, "find-fair-score", "validation_size", 50, lambda seen: seen["sweep_validation"]
    )
    assert marks(page) == ("incomplete", percent(6))
    find(chapter, "find-fair-score", "validation_size", 50, lambda seen: seen["sweep_test"])
    assert marks(page) == ("completed", percent(6))
    assert interactions(page) == [
        ("optimism.in-use", "choice", 1, "same", "wrong"),
        ("optimism.four-times", "choice", 1, "half", "correct"),
        ("optimism.find-optimism", "numeric", 3, optimism, "correct"),
        ("optimism.find-fair-score", "numeric", 3, flattering, "wrong"),
    ]

    chapter.click("[rel=next]")
    chapter.wait_for_selector("[data-page=sealed-test]")
    settle(chapter)
    assert "not scored" in work_on(chapter, "bound").inner_text()
    answer(chapter, "bound", "adaptive")
    assert marks(page) == ("completed", percent(6))
    page.evaluate("document.querySelector('#sco').src = 'about:blank'")
    page.wait_for_function("calls.includes('LMSFinish')")
    calls, stored = page.evaluate("[calls, stored]")
    assert calls.count("LMSInitialize") == 1 and calls.index("LMSFinish") == len(calls) - 1
    assert stored["core.exit"] == "suspend" and page.evaluate("refused") == []
    assert settle(frames(visit(platform(ANA, stored)))[1])["scene"] == "leaderboard"


def test_two_learners_in_one_browser_have_their_own_work_data_and_key(platform, package, visit, capsys):
    page, quoted = visit("about:blank"), set()
    for learner in (ANA, BEN):
        page.goto(platform(learner))
        launcher, chapter = frames(page)
        assert launcher.inner_text("#done") == "Homework: 0 of 6 done"
        chapter.get_by_role("button", name="Lock in").click()
        measured = scenario_of("optimism").frame_at(settle(chapter)).readouts["sweep_validation"].text
        assert chapter.inner_text("span.measured") == f"Measured {measured}"
        answer(chapter, "in-use", "chance")
        optimism = find_optimism(chapter)
        assert marks(page) == ("incomplete", percent(5))
        chapter.click("[rel=next]")
        chapter.wait_for_selector("[data-page=sealed-test]")
        vote = scenario_of("sealed-test").frame_at(settle(chapter)).readouts["vote_public"].text
        answer(chapter, "bound", "adaptive")
        assert f"coin flips scores {vote}" in chapter.inner_text(".why:visible")
        assert page.evaluate("localStorage.length + sessionStorage.length") == 0
        assert main(["key", "--scorm", str(package), "--student", learner.upper()]) == 0
        key = capsys.readouterr().out
        assert (
            f"**{measured}**" in key and f"coin flips scores {vote}" in key and key.count("# Data set") == 1
        )
        assert f"*{float(optimism):.1f} points*, within 0.1 points" in key
        quoted.add(optimism)
    assert len(quoted) == 2


@pytest.mark.parametrize("fault", ["refused", "offline", "dropped"])
def test_a_failed_save_is_made_good_with_no_further_work(fault, platform, visit):
    page = visit("about:blank")
    page.clock.install()
    page.goto(platform(ANA))
    launcher, chapter = frames(page)
    show_everything(chapter)
    page.wait_for_function("stored.suspend_data")
    before = saved(page)
    page.evaluate(
        "(given) => faults = given", {"refused": ["refuse"] * 2, "dropped": ["drop"]}.get(fault, [])
    )
    page.context.set_offline(fault == "offline")
    answer(chapter, "in-use", "chance")
    if fault != "dropped":
        assert "has not saved" in launcher.inner_text(".notice")
        assert launcher.inner_text("#saved") == "Not saved" and page.evaluate("stored") == before
        page.context.set_offline(False)
        page.clock.fast_forward(10_000)
    assert marks(page) == ("incomplete", percent(1)) and not launcher.locator(".notice").count()
    if fault != "dropped":
        assert interactions(page)[0] == ("optimism.in-use", "choice", 1, "chance", "correct")
    again = visit(platform(ANA, saved(page)))
    assert frames(again)[0].inner_text("#score") == "Marks: 1 of 10"
    assert interactions(again)[0] == ("optimism.in-use", "choice", 1, "chance", "correct")


def test_finishing_the_story_earns_full_marks(platform, package, visit):
    story = package.with_name("story")
    assert main(["export", "start", "--scorm", "--out", f"{story}.zip"]) == 0
    shutil.unpack_archive(f"{story}.zip", story)
    mock = package.with_name("platform.html")
    mock.with_stem("story").write_text(mock.read_text().replace("package/", "story/"))
    page = visit(platform(ANA).replace("platform.html", "story.html"))
    chapter = frames(page)[1]
    while settle(chapter)["scene"] != "end":
        chapter.click("#next")
    page.wait_for_function("stored['core.score.raw'] === 100")
    assert marks(page) == ("completed", 100)


def test_a_platform_without_interactions_still_saves(platform, visit):
    page = visit(platform(ANA))
    chapter = frames(page)[1]
    page.evaluate("lacks = 'interactions'")
    show_everything(chapter)
    answer(chapter, "in-use", "chance")
    assert marks(page) == ("incomplete", percent(1))


def test_newer_work_is_left_alone_and_damaged_work_costs_no_marks(platform, visit):
    core = {"core.lesson_status": "completed", "core.score.raw": 50}
    page = visit(platform(ANA, {"suspend_data": "splitlab2:abc"} | core))
    assert "newer version" in page.frame_locator("#sco").locator("#closed:visible").inner_text()
    assert page.evaluate("[API.cmi.suspend_data, API.cmi.core.lesson_status]") == [
        "splitlab2:abc",
        "completed",
    ]

    page = visit(platform(ANA, {"suspend_data": "splitlab1:eJyrVk"} | core))
    assert marks(page) == ("completed", 50) and saved(page)["comments"] == "splitlab1:eJyrVk"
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
        press(window, "#skip:not([hidden])")
        press(window, "[data-question=in-use] [value=chance]")
        window.wait_for(f"stored['core.score.raw'] === {percent(1)}")
        assert window.evaluate("refused") == []
        window.goto(platform(BEN, window.evaluate("stored")))
        window.wait_for(f"!!{inside}?.querySelector('[data-question=in-use][data-done=true]')")
        window.assert_no_faults()
