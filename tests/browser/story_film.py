"""Retake the README's animation of the story: `python -m tests.browser.story_film`."""

from io import BytesIO

from PIL import Image

from tests.browser.harness import DESKTOP, ROOT, chromium, link, serving, settle

FRAME_MS, WIDTH = 80, 880
# Every animation is stopped as it starts and then wound on by hand, so a slow machine makes the same film.
STOP_THE_CLOCK = """() => new MutationObserver(() => document.getAnimations().forEach((each) => each.pause()))
    .observe(document.getElementById('stage'), { attributeFilter: ['data-knobs'] })"""
WIND_ON = """async (milliseconds) => {
    for (const each of document.getAnimations()) {
        each.currentTime += milliseconds;
        if (each.currentTime >= each.effect.getComputedTiming().endTime) each.finish();
    }
    await new Promise(requestAnimationFrame);
    return document.getAnimations().length;
}"""


class Film:
    def __init__(self, page):
        self.page, self.pictures, self.durations = page, [], []

    def shoot(self, milliseconds):
        picture = Image.open(BytesIO(self.page.screenshot(clip=self.page.locator("#stage").bounding_box())))
        picture.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
        self.pictures.append(picture.convert("RGB"))
        self.durations.append(milliseconds)

    def follow(self, hold):
        """Film what the last move set going, and then rest on the result."""
        self.page.wait_for_selector("#stage:not([aria-busy=true])")
        while self.page.evaluate(WIND_ON, FRAME_MS * 1.5):
            self.shoot(FRAME_MS)
        self.shoot(hold)

    def click(self, selector, hold=1500):
        self.page.locator(selector).first.dispatch_event("click")
        self.follow(hold)

    def drag_the_pear(self):
        pear = self.page.locator("[data-held=true]").bounding_box()
        x, y = pear["x"] + pear["width"] / 2, pear["y"] + pear["height"] / 2
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        for step in range(1, 9):
            self.page.mouse.move(x + 27 * step, y + 18 * step)
            self.follow(FRAME_MS)
        self.page.mouse.up()
        self.page.mouse.move(0, 0)
        self.follow(1200)


def main():
    with serving("splitlab", "serve") as server, chromium() as browser:
        page = browser.new_page(viewport=DESKTOP)
        page.goto(link(server.url, "start"))
        settle(page)
        page.evaluate(STOP_THE_CLOCK)
        film = Film(page)
        film.shoot(1600)
        film.click("[value=fit]", hold=700)
        film.drag_the_pear()
        film.click("[value=new]")
        film.click("[value=hold-out]", hold=1800)
        film.click("[value=deal]", hold=1300)
        for fruit in ["tree B, in the test"] * 2 + ["tree C, in the training"]:
            film.click(f"[aria-label*='{fruit}']", hold=300)
        film.durations[-1] = 2200
    first, *rest = film.pictures
    first.save(
        ROOT / "assets" / "story.webp", append_images=rest, duration=film.durations, quality=70, method=4
    )


if __name__ == "__main__":
    main()
