"""Retake the README's pictures: `python -m tests.browser.pictures`."""

from bokeh_sampledata.gapminder import data as gapminder

from splitlab.auditing import audit
from splitlab.auditing.report import report_html
from tests.browser.harness import DESKTOP, ROOT, chromium, link, serving, settle
from tests.browser.student import skip_guess


def main():
    with serving("splitlab", "serve") as server, chromium() as browser:
        page = browser.new_page(viewport=DESKTOP)
        for slug in ("accounts", "optimism"):
            page.goto(link(server.url, slug))
            skip_guess(page)
            page.mouse.click(1, 300)
            page.wait_for_timeout(500)
            page.screenshot(path=ROOT / "assets" / f"{slug}.png")
        page.goto(link(server.url, "your-data", scene="leak", beat=2))
        settle(page)
        page.screenshot(path=ROOT / "assets" / "your-data.png")
        found = audit(gapminder, target="life_expectancy", group="country")
        page.goto("about:blank")
        page.set_content(report_html(found, name="gapminder.csv"))
        page.screenshot(path=ROOT / "assets" / "audit.png")


if __name__ == "__main__":
    main()
