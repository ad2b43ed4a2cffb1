"""A lesson agrees with itself, however it reaches the page; and the builder says what it will hold."""

import zipfile

import pytest

from splitlab.course.export_grid import exported_stops
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import review
from splitlab.course.loading import scenario_of
from splitlab.course.questions import PREDICTION, prompts_of
from splitlab.course.tasks import tasks_of
from splitlab.web.assets import Assets
from splitlab.web.export.offline import export
from splitlab.web.site import Site
from tests.browser.harness import link, serious_violations, settle
from tests.browser.student import show_everything, work_on
from tests.lessons import lesson_code

FEW_ROWS = PlannedChapter("optimism", {"validation_size": 50}, ["validation_size", "scene", "seed", "gain"])


@pytest.mark.parametrize("way", ["served", "exported"])
def test_the_numbers_follow_the_lesson_and_the_chapter_can_be_finished(way, request, visit, tmp_path):
    if way == "served":
        page = visit(link(request.getfixturevalue("server"), "optimism", lesson=lesson_code(FEW_ROWS)))
    else:
        chapter, _index = export(["optimism"], tmp_path, [FEW_ROWS])
        page = visit(chapter.as_uri())
    settle(page)
    frame_at = scenario_of("optimism").frame_at
    measured = frame_at(FEW_ROWS.knobs).readouts["sweep_validation"]
    assert "on 50 validation rows" in page.inner_text("#predict-ask")
    assert 0.6 < measured.value < float(page.get_attribute("#guess", "max"))
    page.get_by_role("button", name="Lock in").click()
    assert page.inner_text("span.measured") == f"Measured {measured.text}"
    assert show_everything(page)["validation_size"] == 50

    assert f"scores {measured.text} on the validation" in work_on(page, "in-use").inner_text()
    page.click("[data-question=in-use] [value=chance]")
    work_on(page, "four-times").locator("[value=half]").click()
    work_on(page, "many")
    assert page.locator("[data-task]:visible").count() == 1
    page.press("input[name=candidates]", "End")
    for id, knobs in (("find-fair-score", {}), ("find-optimism", {"candidates": 1000})):
        work_on(page, id)
        while settle(page)["candidates"] < knobs.get("candidates", 0):
            page.press("input[name=candidates]", "ArrowRight")
        shown = frame_at(FEW_ROWS.knobs | knobs).values()
        number = shown["sweep_validation"] - shown["sweep_test"] if knobs else shown["sweep_test"]
        page.fill(f"[data-question={id}] input", f"{number:.1%}")
        page.press(f"[data-question={id}] input", "Enter")
        assert page.get_attribute(f"[data-question={id}]", "data-done") == "true"
    page.click(".brand")
    assert page.inner_text("#parts .done").strip() == "done"


def test_a_guess_belongs_to_its_knobs_and_what_does_not_hold_is_not_asked(server, visit):
    page = visit(link(server, "optimism"))
    settle(page)
    page.get_by_role("button", name="Lock in").click()
    for candidates, asked in ((30, True), (1, False)):
        page.goto(
            link(
                server, "optimism", lesson=lesson_code(PlannedChapter("optimism", {"candidates": candidates}))
            )
        )
        settle(page)
        assert page.is_visible("#guess") == asked and not page.is_visible(".guess-line")
    page.goto(link(server, "optimism"))
    settle(page)
    assert page.is_visible(".guess-line")


@pytest.mark.slow
def test_an_exported_page_works_out_a_linked_lesson_as_python_does(exported, visit):
    stops = exported_stops(scenario_of("accounts"))
    presets = {name: values[-1] for name, values in next(iter(stops.values())).items() if name != "scene"}
    for name in presets:
        step = PlannedChapter("accounts", {name: presets[name]}, [name, "scene"])
        page = visit(f"{(exported / 'accounts.html').as_uri()}?lesson={lesson_code(step)}")
        show_everything(page)
        found = review(step, exported=True)
        kept = page.evaluate(
            "async () => (await import('splitlab/screens')).screens.flatMap(({ ids }) => ids)"
        )
        kept += [PREDICTION] * page.locator("#predict:not([hidden])").count()
        every = {*prompts_of("accounts"), *(task.id for task in tasks_of("accounts"))}
        assert every - set(kept) == {*found.left_out.questions, *found.left_out.tasks}, name
        for id, filling in found.fillings.items():
            place = "#predict" if id == PREDICTION else f"[data-question={id}]"
            live = page.eval_on_selector_all(
                f"{place} [data-live]", "(all) => all.map((it) => [it.dataset.live, it.textContent])"
            )
            assert dict(live).items() <= filling.texts.items() and (
                live or not prompts_of("accounts")[id].names
            ), name


def test_the_builder_says_what_is_fixed_refilled_and_left_out_and_can_undo_it(server, visit):
    page = visit(link(server, "teach"))
    chapter = page.locator("[data-pick=optimism]")
    chapter.get_by_role("checkbox").check()
    chapter.locator("summary").click()
    plain = page.locator("textarea").first.input_value()
    assert "Fixed in the export, in “Coin flips”" in chapter.locator("[data-row=data_seed]").inner_text()
    assert "Fixed" not in chapter.locator("[data-row=candidates]").inner_text()

    chapter.get_by_label("Validation rows starts at").select_option("50")
    answer = scenario_of("optimism").frame_at({"validation_size": 50}).readouts["sweep_validation"].text
    assert f"Its answer is {answer}." in chapter.locator("[data-refilled=':predict']").inner_text()
    chapter.get_by_label("Show Validation rows").uncheck()
    assert "do not bring up its result" in chapter.locator("[data-left-out=more-rows]").inner_text()
    chapter.get_by_label("Show Models, K").first.uncheck()
    reason = chapter.locator("[data-left-out=find-optimism]").inner_text()
    assert "“Models, K”, which the lesson hides" in reason
    assert not serious_violations(page)

    chapter.get_by_role("button", name="Undo Validation rows").click()
    chapter.locator("[data-refilled=':predict']").wait_for(state="detached")
    chapter.get_by_role("button", name="Undo all").click()
    chapter.locator(".report li").first.wait_for(state="detached")
    assert page.locator("textarea").first.input_value() == plain


def test_the_builders_commands_name_the_teachers_course_but_not_its_path(visit, tmp_path, monkeypatch):
    monkeypatch.setattr("splitlab.web.pages.teach.page.own_folder", lambda: tmp_path / "week 3")
    (builder := tmp_path / "teach.html").write_text(
        Site("table", ("accounts", "teach"), Assets()).render("teach"), "utf-8"
    )
    page = visit(f"{builder.as_uri()}?draft={lesson_code(PlannedChapter('accounts'))}")
    commands = [box.input_value() for box in page.locator("#commands textarea").all()]
    assert len(commands) == 4 and all(" --course 'week 3' --lesson " in each for each in commands)
    assert str(tmp_path) not in builder.read_text("utf-8")


@pytest.mark.slow
def test_the_builder_gives_the_files_and_can_be_cancelled(server, visit):
    page = visit(link(server, "teach", draft=lesson_code(FEW_ROWS)))
    page.click("[data-download=scorm]")
    page.get_by_text("Computing.").wait_for()
    page.click("#download-cancel")
    page.get_by_text("Cancelled.").wait_for()
    for kind, needed in (("offline", "lesson/optimism.html"), ("scorm", "set-4/optimism.html")):
        with page.expect_download(timeout=300_000) as arrival:
            page.click(f"[data-download={kind}]")
        with zipfile.ZipFile(arrival.value.path()) as archive:
            assert {each.external_attr >> 16 & 0o777 for each in archive.infolist()} == {0o644}
            assert archive.testzip() is None and b'"validation_size":50' in archive.read(needed)
