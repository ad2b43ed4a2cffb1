"""The manual's links lead somewhere, and its examples and those of the docstrings run."""

import doctest
import importlib
import inspect
import os
import pkgutil
import re

import pytest

import simulations
import splitlab
from splitlab.course.loading import COURSE_MODULE
from tests.browser.harness import ROOT
from tests.doc_examples import run_doctest, run_page

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PACKAGES = {"splitlab": "splitlab", "simulations": "simulations", "app": COURSE_MODULE}
MODULES = [
    ".".join([package, *path.relative_to(ROOT / folder).with_suffix("").parts]).removesuffix(".__init__")
    for folder, package in PACKAGES.items()
    for path in sorted((ROOT / folder).rglob("*.py"))
    if re.search(r"^ *>>> ", path.read_text(encoding="utf-8"), re.MULTILINE)
]
CHAPTER_API = {
    "scenario": ["Step", "Scenario"],
    "frame": ["Frame", "Readout"],
    "knobs": ["slider", "steps", "choice", "button", "in_picture", "reshuffle", "new_data"],
    "own_data": ["read_columns"],
}
PUBLIC = [
    *(f"{package.__name__}:{name}" for package in (splitlab, simulations) for name in package.__all__),
    *(f"splitlab.course.{module}:{name}" for module, names in CHAPTER_API.items() for name in names),
]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    return tmp_path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    for name, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{target.name} has no heading #{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run(page, empty_folder):
    if "imblearn" in page.read_text(encoding="utf-8"):
        pytest.importorskip("imblearn")
    run_page(page)


@pytest.mark.parametrize("module", MODULES)
def test_a_modules_examples_run(module, empty_folder):
    for test in doctest.DocTestFinder().find(importlib.import_module(module), globs={}):
        run_doctest(test)  # with none of the module's names, so that a reader can paste it


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_documents_its_parameters_and_has_an_example(name):
    found = pkgutil.resolve_name(name)
    text = inspect.cleandoc(found.__doc__ or "")
    assert "Examples\n--------\n" in text and ">>> " in text
    takes_its_own = inspect.isfunction(found) or inspect.isfunction(vars(found).get("__init__"))
    parameters = inspect.signature(found).parameters if takes_its_own else ()
    entries = re.findall(r"^([*\w][*\w, ]*?)(?: :.*)?\n    ", text, re.MULTILINE)
    assert set(parameters) - set(re.findall(r"\w+", " ".join(entries))) == set()


@pytest.mark.parametrize(
    "wrong",
    [
        "```python\nassert 1 + 1 == 3\n```",
        "```pycon\n>>> 1 + 1\n3\n```",
        '```python title="two.py"\nprint(2)\n```\n```console\n$ python two.py\n3\n```',
        "```console\n$ python missing.py\n```",
        "```sh\nsplitlab new course --kopy holdout\n```",
    ],
)
def test_a_wrong_example_fails(wrong, empty_folder):
    (empty_folder / "page.md").write_text(wrong)
    with pytest.raises(AssertionError):
        run_page(empty_folder / "page.md")
