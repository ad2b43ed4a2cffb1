"""The detective, played from start to finish in an exported file."""

from simulations.detective.cases import deal
from tests.browser.harness import readouts, settle
from tests.browser.student import show_everything


def choose(page, **knobs):
    for name, value in knobs.items():
        page.check(f"[name={name}][value='{value}']")
        shown = settle(page)
    return shown


def done(page):
    return set(
        page.eval_on_selector_all(
            "[data-task][data-done=true]", "(items) => items.map((item) => item.dataset.task)"
        )
    )


def test_a_whole_game_offline(export_of, visit):
    file = export_of("detective")
    page, causes = visit(file.as_uri(), offline=True), deal(0)
    show_everything(page)
    notebook = page.locator("[data-figure=notebook]")
    assert page.locator("[data-figure=sample] tbody tr").count() == 6

    choose(page, scene="probe", probe="baseline")
    finding = readouts(page)["finding"]
    choose(page, probe="overlap")
    choose(page, probe="adversarial", scene="accuse")
    page.wait_for_url("**scene=accuse*")
    page.reload()
    settle(page)
    assert finding in notebook.inner_text() and done(page) == {"probe"}

    # Arrows pass over suspects without accusing them; Space accuses.
    page.focus("[name=suspect]:checked")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    assert settle(page)["suspect"] == "none"
    page.keyboard.press("Space")
    assert settle(page)["suspect"] == "ids" != causes[0]
    assert "Not the cause. Shared IDs" in notebook.inner_text() and readouts(page)["ruling"] == "Wrong cause"
    choose(page, suspect=causes[0])
    assert "solve" in done(page) and "sharp" not in done(page)

    # The next case starts with nothing run and nobody accused.
    shown = choose(page, case=2)
    assert (shown["probe"], shown["suspect"]) == ("none", "none") and finding not in notebook.inner_text()
    choose(page, scene="probe", probe="metadata")
    choose(page, scene="accuse", suspect=causes[1])
    assert "sharp" in done(page) and "all" not in done(page)

    # A closed case opens as solved, also on a later visit.
    assert choose(page, case=1)["suspect"] == causes[0] and readouts(page)["ruling"] == "Solved"
    page.goto(f"{file.as_uri()}?scene=accuse&case=2")
    assert settle(page)["suspect"] == causes[1] and readouts(page)["ruling"] == "Solved"

    # A link to a ruling closes no case.
    page.goto(f"{file.as_uri()}?scene=accuse&case=8&suspect={causes[7]}")
    settle(page)
    assert page.locator("#closed").inner_text().startswith("2 of 8")
    for number, cause in enumerate(causes[2:], 3):
        assert "all" not in done(page)
        choose(page, case=number, suspect=cause)
    assert page.locator("#closed").inner_text().startswith("8 of 8")
    assert done(page) == {"probe", "solve", "innocent", "sharp", "all"}
