"""Pages and worksheets on paper."""

import pytest

from splitlab.commands._main import main
from tests.browser.harness import PHONE, link, serious_violations
from tests.browser.student import skip_guess

PAPER = {"width": 688, "height": 1017}  # A4 inside our margins
# Where each part lies within the first, as shares of its width.
PLACES = """([whole, parts]) => {
  const box = document.querySelector(whole).getBoundingClientRect();
  const share = ({ left, top, width }) => [left - box.left, top - box.top, width].map((px) => px / box.width);
  const shares = [...document.querySelectorAll(parts)].flatMap((part) => share(part.getBoundingClientRect()));
  return { right: box.right, shares };
}"""
# No script runs between the layout for paper and the printing.
NO_REDRAWING = "const observe = ResizeObserver; window.ResizeObserver = function (listener) {\
  return new observe((...given) => window.printing || listener(...given)); }"


@pytest.mark.parametrize("viewport", [{"width": 1440, "height": 900}, PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize(
    ("slug", "knobs", "whole", "parts"),
    [
        ("optimism", {}, "[data-figure=curve] .plot", "[data-figure=curve] .plot"),
        ("start", {"scene": "overfit"}, "#picture", "#map, #boxes .box"),
    ],
    ids=["plot", "story"],
)
def test_a_picture_keeps_its_shape_on_paper_and_fits(slug, knobs, whole, parts, viewport, server, visit):
    page = visit("about:blank", viewport)
    page.add_init_script(NO_REDRAWING)
    page.goto(link(server, slug, **knobs))
    skip_guess(page)
    on_screen, drawn = (
        page.evaluate(PLACES, [whole, parts]),
        page.locator(whole).evaluate("(it) => it.offsetWidth"),
    )
    page.evaluate("window.printing = true; dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    page.set_viewport_size(PAPER)
    on_paper = page.evaluate(PLACES, [whole, parts])
    assert page.locator(whole).evaluate("(it) => it.offsetWidth") == pytest.approx(drawn, abs=1)
    assert on_paper["shares"] == pytest.approx(on_screen["shares"], abs=0.01)
    assert on_paper["right"] <= PAPER["width"]


def test_a_worksheet_draws_its_figures_with_no_network_and_fits_the_paper(tmp_path, visit):
    out = tmp_path / "sheet.html"
    assert main(["worksheet", "accounts", "--out", str(out)]) == 0
    page = visit(out.as_uri(), PAPER, offline=True)
    page.wait_for_selector("[data-drawn]")
    page.emulate_media(media="print")
    plots = page.locator("figure [role=img]").all()
    assert len(plots) >= 3 and all(plot.locator("svg path").count() > 10 for plot in plots)
    assert page.evaluate("document.documentElement.scrollWidth") <= PAPER["width"]
    assert not serious_violations(page)
