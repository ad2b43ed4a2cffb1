"""What a student does to get from a chapter's opening screen to the rest."""

from tests.browser.harness import settle

SCREEN = "async () => (await import('splitlab/screens')).screen"
# From a script of the page's own, since Firefox's driver does not use the page's import map.
GO_TO = """async ([key, wanted]) => {
    const textContent = `import * as found from "splitlab/screens";
        dispatchEvent(new CustomEvent("screens", { detail: found }));`;
    const { detail: { goTo, screen, screens } } = await new Promise((resolve) => {
        addEventListener("screens", resolve, { once: true });
        const script = Object.assign(document.createElement("script"), { type: "module", textContent });
        document.head.append(script);
    });
    const isNamed = ({ scene, name }) => scene === screen.scene && name === wanted;
    goTo(screens.find(key === "id" ? ({ ids }) => ids.includes(wanted) : isNamed));
}"""


def skip_guess(page):
    settle(page)
    if page.is_visible("#skip"):
        page.click("#skip")
    return settle(page)


def show_everything(page):
    """The answer and every control. It lasts until the page is left."""
    skip_guess(page)
    if page.locator("#all-controls[aria-pressed=false]").is_visible():
        page.click("#all-controls")
    return settle(page)


def open_screen(page):
    settle(page)
    return page.evaluate(SCREEN)


def press_on(page):
    page.click("[data-next]")
    return open_screen(page)


def turn_to(page, name):
    """A screen of the open step, by its name in links, as its dot does."""
    skip_guess(page)
    page.evaluate(GO_TO, ["name", str(name)])
    return settle(page)


def work_on(page, id):
    """Open the screen of a task or a question, and return that task or question."""
    skip_guess(page)
    page.evaluate(GO_TO, ["id", id])
    settle(page)
    return page.locator(f"[data-task='{id}'], [data-question='{id}']")


def beats(page):
    """Go through the open step's text, also the optional part, yielding at each beat."""
    for place in range(page.locator(f"#lesson-text > [data-scene='{open_screen(page)['scene']}']").count()):
        turn_to(page, place + 1)
        yield place
