"""Notebooks as students write them, the extension, and the example."""

import json
from pathlib import Path

import pytest

from splitlab.checking.execution.program import read_program
from splitlab.errors import InputError
from tests.checking.analyses import check_here

EXAMPLE = Path(__file__).parents[2] / "assets" / "leaky-to-honest.ipynb"
IMPORTS = """\
from sklearn.datasets import make_classification
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
X, y = make_classification(80, 200, flip_y=1, random_state=0)"""
LEAK = "best = SelectKBest().fit_transform(X, y)"
SCORE = "cross_val_score(GaussianNB(), best, y, cv=2).mean()"


def notebook(folder, *sources):
    cells = [{"cell_type": "markdown", "source": ["# Title"]}]
    cells += [{"cell_type": "code", "source": source.splitlines(keepends=True)} for source in sources]
    (path := folder / "analysis.ipynb").write_text(json.dumps({"cells": cells}))
    return path


HONEST = "cross_val_score(GaussianNB(), X, y, cv=2).mean()"


def test_the_habits_of_jupyter_work_and_no_shell_command_runs(tmp_path):
    habits = ["pwd", "import asyncio\nawait asyncio.sleep(0)", "%matplotlib inline\n%time x = 1", "len?"]
    shell = ["!touch ran", "files = !touch ran", "%%bash\ntouch ran", "%pip install a", "mkdir ran"]
    check = check_here(notebook(tmp_path, *habits, *shell, "  a = 1\n  b = 2", IMPORTS, HONEST))
    assert check.status == "no leak found" and not (tmp_path / "ran").exists()
    assert all(f"cell {number}, line 1" in check.notes[-1] for number in range(5, 10))


def test_magics_leave_the_files_as_jupyter_does(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "notes.txt").write_text("first\n")
    cells = ["%%writefile --append notes.txt\nsecond", "%pushd out", "%%writefile notes.txt\ninner", "%popd"]
    cells += ["%cd out", "%cd -", "%%writefile -a notes.txt\nthird"]
    assert check_here(notebook(tmp_path, *cells, IMPORTS, HONEST)).status == "no leak found"
    assert (tmp_path / "notes.txt").read_text().split() == ["first", "second", "third"]
    assert (tmp_path / "out" / "notes.txt").read_text().split() == ["inner"]


def test_a_notebook_that_needs_colab_is_told_so(tmp_path):
    headline, reason = check_here(notebook(tmp_path, "x = 1", "\nfrom google.colab import drive")).verdict
    assert headline == "Your code stopped on cell 2, line 2" and "needs Google Colab" in reason


def test_keep_going_passes_a_cell_that_is_not_python(tmp_path):
    check = check_here(notebook(tmp_path, IMPORTS, "print 'old'", LEAK, SCORE), keep_going=True)
    assert check.status == "leak" and "cell 2, line 1: SyntaxError" in check.notes[0]


def test_a_finding_names_its_cell_and_line(tmp_path):
    helper = "%%writefile helper.py\nK = 3"
    path = notebook(
        tmp_path, "%load_ext splitlab\n!ls", IMPORTS, helper, f"%%time\nimport helper\n{LEAK}", SCORE
    )
    check = check_here(path, "y")
    assert [(each.kind, str(each.place)) for each in check.errors] == [
        ("labels-before-split", "cell 4, line 3"),
        ("shuffled-labels", "cell 4, line 3"),
    ]


def test_the_cells_before_a_broken_one_are_checked(tmp_path):
    check = check_here(notebook(tmp_path, IMPORTS, LEAK, SCORE, "x = = 1"))
    assert check.failure.place.cell == 4 and "SyntaxError" in check.failure.error
    assert len(check.errors) == 1


@pytest.mark.parametrize("content", ["", "[]", '{"cells": [1]}', '{"worksheets": []}'])
def test_a_file_that_is_no_notebook_is_refused(content, tmp_path):
    (path := tmp_path / "a.ipynb").write_text(content)
    with pytest.raises(InputError, match="not a notebook"):
        read_program(path)


def run_in_jupyter(cells, folder):
    """The text and the HTML that each cell shows."""
    import nbclient

    nbclient.NotebookClient(cells, timeout=300, resources={"metadata": {"path": folder}}).execute()
    outputs = [cell.outputs for cell in cells.cells if cell.cell_type == "code"]
    return [
        "".join(each.get("text", "") + "".join(each.get("data", {}).values()) for each in cell)
        for cell in outputs
    ]


@pytest.fixture(scope="module")
def shown_in_jupyter(tmp_path_factory):
    """By the example's cells, and then by those that try the extension. One kernel runs both."""
    import nbformat

    plain = "type(cross_val_score).__name__, type(GaussianNB().fit).__name__"
    sources = [IMPORTS, "%load_ext splitlab", LEAK, SCORE, "GaussianNB().fit(X, y).score(X, y)", "%splitlab"]
    sources += ["%splitlab reset", "%splitlab", "%unload_ext splitlab", plain]
    cells = nbformat.read(EXAMPLE, 4)
    cells.cells += map(nbformat.v4.new_code_cell, sources)
    shown = run_in_jupyter(cells, tmp_path_factory.mktemp("jupyter"))
    return shown[: -len(sources)], shown[-len(sources) :]


@pytest.mark.slow
def test_the_extension_speaks_once_under_the_cell_that_shows_the_leak(shown_in_jupyter):
    example, shown = shown_in_jupyter
    place = f"Made on cell {len(example) + 3}, line 1"
    assert [at for at, text in enumerate(shown) if place in text] == [3, 5]
    assert shown[-1] == "('function', 'method')"


@pytest.mark.slow
def test_the_example_goes_from_a_leak_to_an_honest_score(shown_in_jupyter):
    _, leaky, control, mended, audited, honest = shown_in_jupyter[0]
    assert "SelectKBest saw the labels" in leaky and "still scores" in control
    assert "No leak found" in mended and "patient" in audited and "No leak found" in honest
    scores = [float(text.partition("AUC: ")[2][:4]) for text in (leaky, mended, honest)]
    assert min(scores[:2]) > scores[2] + 0.1
