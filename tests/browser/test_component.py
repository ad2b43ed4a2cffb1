"""A chapter as a Panel component: in someone's own app, and in Jupyter, beside names that clash with ours."""

import json
import re

import pytest
from playwright.sync_api import expect

import splitlab
from tests.browser.harness import serving
from tests.browser.in_python import PATIENCE_MS, Outside

OWN_APP = """
import panel as pn, splitlab

first, second = splitlab.chapter("optimism", candidates=100), splitlab.chapter("optimism", candidates=10)
knobs = pn.bind("K = {} and {}".format, first.knobs.param.candidates, second.knobs.param.candidates)
one = pn.widgets.Button(label="Only one", on_click=lambda _: first.knobs.param.update(candidates=1))
pn.Column(knobs, one, first, second, sizing_mode="stretch_width").servable()
"""
CELLS = [
    "import splitlab\nc = splitlab.chapter('optimism', candidates=100)\nc",
    "print('The knob is at', c.knobs.candidates)\nc.knobs.candidates = 1",
]
PLOTTED = """() => JSON.stringify(Bokeh.documents.flatMap((page) => [...page.all_models])
    .filter((model) => model.type === "ColumnDataSource").map((source) => source.data))"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "simulations").mkdir()
    (tmp_path / "simulations" / "__init__.py").write_text("raise RuntimeError('the user’s own')", "utf-8")
    (tmp_path / "app.py").write_text(OWN_APP, "utf-8")
    return tmp_path


def best_at(candidates):
    return f"{splitlab.chapter('optimism', candidates=candidates).readouts['best_validation']:.1%}"


def drag_to_the_end(page):
    label = splitlab.chapter("optimism").knobs.controls()["candidates"].label
    slider = page.locator(".bk-panel-models-layout-Column", has_text=label).locator(".noUi-handle").first
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + 5, steps=2)


def test_two_chapters_in_an_app_follow_their_own_sliders_and_knobs(project, visit):
    with serving("panel", "serve", "app.py", "--address", "127.0.0.1", cwd=project) as server:
        page = visit(server.url)
        best = page.locator("[data-readout=best_validation]")
        page.wait_for_selector("canvas")
        drag_to_the_end(page)
        page.get_by_text("K = 10000 and 10").wait_for()  # with the button still down
        page.mouse.up()
        expect(best).to_have_text([best_at(10_000), best_at(10)], timeout=60_000)
        before = page.evaluate(PLOTTED)
        page.get_by_role("button", name="Only one").click()
        expect(best).to_have_text([best_at(1), best_at(10)], timeout=60_000)
        page.wait_for_function(f"(before) => ({PLOTTED})() !== before", arg=before)


@pytest.mark.slow
def test_a_chapter_is_live_in_jupyter_with_no_set_up(project, browser, monkeypatch):
    cells = [
        {"cell_type": "code", "id": f"cell{place}", "source": source, "metadata": {}, "outputs": []}
        | {"execution_count": None}
        for place, source in enumerate(CELLS)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": kernel, "cells": cells}
    (project / "week.ipynb").write_text(json.dumps(notebook))
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        monkeypatch.setenv(name, str(project / ".jupyter"))
    options = ("--no-browser", "--allow-root", "--ip=127.0.0.1", "--IdentityProvider.token=test")
    with serving("notebook", *options, cwd=project) as server, browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        Outside(context)  # in a notebook, Panel would ask its CDN for styles
        page = context.new_page()
        page.goto(server.url.replace("/app", "/notebooks/week.ipynb?token=test"))
        page.wait_for_function("document.querySelector('.jp-NotebookKernelStatus')?.textContent === ''")
        page.get_by_text("Python 3").first.wait_for()

        def run(place):
            """A cell that is run before its kernel is ready may be dropped. Its prompt then stays empty."""
            prompt = page.locator(".jp-InputPrompt").nth(place)
            for _ in range(60):
                page.locator(".jp-Cell .cm-content").nth(place).click()
                page.keyboard.press("Control+Enter")
                page.wait_for_timeout(1000)
                if re.search(r"[*\d]", prompt.inner_text()):
                    return

        run(0)
        best = page.locator("[data-readout=best_validation]")
        page.wait_for_selector("canvas")
        drag_to_the_end(page)
        page.mouse.up()
        expect(best).to_have_text(best_at(10_000), timeout=60_000)
        run(1)
        page.get_by_text("The knob is at 10000").wait_for()
        expect(best).to_have_text(best_at(1), timeout=60_000)
