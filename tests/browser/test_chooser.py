from splitlab_course.chapters.chooser.scenario import Chooser
from tests.browser.harness import DESKTOP, link, serious_violations, settle
from tests.browser.student import beats, press_on, show_everything, skip_guess

LONGEST_PLAN = {
    "time": "delayed",
    "place": "new",
    "rare": "yes",
    "copies": "yes",
    "late_columns": "yes",
    "learning_steps": "yes",
    "holder": "everyone",
}
OVERLAPS = """() => {
  const button = document.querySelector("#all-controls").getBoundingClientRect();
  return [...document.querySelectorAll("#controls :is(fieldset, h2)")].filter((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    return left < button.right && button.left < right && top < button.bottom && button.top < bottom;
  }).map((each) => each.textContent);
}"""


def test_questions_come_three_at_a_time_and_a_changed_answer_stays_on_view(server, visit):
    page = visit(link(server, "chooser"))
    skip_guess(page)
    questions = page.locator("#controls fieldset:visible")
    assert [questions.count() for _ in beats(page)] == [1, 1, 3, 3, 3, 3]
    page.click("#back")
    page.check("[name=holder][value=colleague]")
    press_on(page)
    assert questions.count() == 4 and page.is_visible("[data-knob=holder]")
    page.click("#all-controls")
    assert questions.count() == 9
    for width in (1280, 714, 390):
        page.set_viewport_size({"width": width, "height": 720})
        assert page.evaluate(OVERLAPS) == [], width


def test_the_plan_is_shown_fits_the_screen_and_downloads_with_its_code(server, visit):
    page = visit(link(server, "chooser"))
    show_everything(page)
    for name, value in LONGEST_PLAN.items():
        page.check(f"[name={name}][value={value}]")
    frame = Chooser.frame_at(settle(page))
    (code,), paragraphs = frame.tables["code"]["text"], frame.tables["plan"]["text"]

    page.check("[name=view][value=code]")
    assert page.locator("[data-task=plan]").get_attribute("data-done") == "false"

    for view, figure, texts in [
        ("code", "code", [code.strip()]),
        ("plan", "plan", paragraphs),
        ("split", "limits", frame.tables["limits"]["text"]),
    ]:
        page.check(f"[name=view][value={view}]")
        shown = page.locator(f"[data-figure={figure}]:visible").inner_text()
        assert all(text in shown for text in texts)
        for screen in ("laptop", "projector"):
            settle(page)
            page.evaluate("scrollTo(0, 0)")
            box = page.locator("#stage").bounding_box()
            assert box["y"] + box["height"] <= DESKTOP["height"], (view, screen)
            page.click("#projector")
        assert not serious_violations(page), view

    with page.expect_download() as download:
        page.click("#download-plan")
    saved = download.value.path().read_text(encoding="utf-8")
    assert download.value.suggested_filename == "split-plan.md"
    assert all(
        text in saved for text in [f"```python\n{code}```", "Where will it be used? New regions", *paragraphs]
    )
    assert page.locator("[data-task=plan]").get_attribute("data-done") == "true"
