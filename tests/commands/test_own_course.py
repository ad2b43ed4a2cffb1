"""`splitlab new` and `--course`. A course is chosen once for a process, so each command has its own."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from splitlab.commands._main import main
from splitlab.course.folders import APP, OWN_COURSE
from splitlab.course.own_data import read_columns
from splitlab.errors import InputError
from splitlab.web.assets import Assets
from splitlab.web.site import Site
from tests.own_course import COINS, write

# One interpreter reads many folders, forgetting SplitLab between them but not its libraries.
READ_EACH = """
import json, pathlib, sys
said = {}
for folder in pathlib.Path(sys.argv[1]).iterdir():
    for name in [name for name in sys.modules if name.startswith("splitlab")]:
        del sys.modules[name]
    from splitlab.course.linting import open_course
    from splitlab.errors import InputError
    try:
        open_course(folder / "mine")
        said[folder.name] = ""
    except InputError as error:
        said[folder.name] = str(error)
print(json.dumps(said))
"""
CODE, LESSON, COURSE = "chapters/coins/scenario.py", "chapters/coins/lesson.md", "course.yaml"
DATA = "chapters/my_data/data.csv"
NUMERIC = "questions:\n  - {id: n, ask: A, knobs: {flips: 10}, readout: share, why: W}"
# The file, what is replaced, by what, the words on the line that is to be named, and the cause.
MISTAKES = {
    "unknown chapter": (COURSE, "- accounts", "- acounts", "acounts", "Did you mean accounts?"),
    "listed twice": (COURSE, "- glossary", "- {slug: accounts}", "{slug: accounts}", "listed twice"),
    "no title": (COURSE, ", title: Coins", "", "slug: coins", "needs a title"),
    "misspelt key": (COURSE, "entries:", "entires:", "entires", "Did you mean entries?"),
    "tab": (COURSE, "    - accounts", "\t- accounts", "accounts", "not YAML"),
    "syntax": (CODE, "def frame(self):", "def frame(self)", "def frame", "SyntaxError"),
    "import": (CODE, "import numpy", "import numpyy", "numpyy", "ModuleNotFoundError"),
    "crash": (CODE, "(self.flips)", "(self.flipz)", "flipz", "AttributeError"),
    "no data": (CODE, "bias.txt", "gone.txt", "gone.txt", "FileNotFoundError"),
    "no scenario": (
        CODE,
        "steps = (Flips,)",
        "pass",
        "from pathlib",
        "must define one Step, or one Scenario",
    ),
    "column": (CODE, '"y": heads', '"why": heads', "def frame", "has no column 'y'"),
    "table": (CODE, 'dots("flips"', 'dots("flops"', "def frame", "the table 'flops'"),
    "tone": (CODE, 'tone="train"', 'tone="training"', "def frame", "Did you mean train?"),
    "ragged": (CODE, "np.arange(self.flips + 0)", "[1, 2]", "def frame", "one length"),
    "placeholder": (LESSON, "We flip {flips}", "We flip {flisp}", "We flip", "Did you mean flips?"),
    "term": (LESSON, "[[accuracy]]", "[[acuracy]]", "acuracy", "Did you mean accuracy?"),
    "link": (LESSON, "chapter:time", "chapter:times", "chapter:times", "Did you mean time?"),
    "beat": (LESSON, "[seed]", "[sead]", "beat:", "Did you mean seed?"),
    "marker": (LESSON, "<!-- beat:", "<!-- baet:", "baet", "Did you mean beat?"),
    "step": (LESSON, "<!-- practice", "<!-- scene: two", "scene: two", "no step called 'two'"),
    "readout": (LESSON, "readout: share", "readout: shar", "readout:", "Did you mean share?"),
    "range": (LESSON, "low: 0", "low: 0.99", "low:", "not from low to high"),
    "rule": (LESSON, "at_least", "atleast", "atleast", "Did you mean at_least?"),
    "knob": (LESSON, "when: {flips", "when: {flip", "when:", "Did you mean flips?"),
    "bare yes": (LESSON, "text: More flips", "text: Yes", "text: Yes", "Put it in quotes"),
    "two right": (LESSON, "{id: fewer,", "{id: fewer, right: true,", "answers:", "exactly one"),
    "no why": (LESSON, ", why: They vary more.", "", "id: fewer", "needs why"),
    "comma": (LESSON, "They vary more.", "No, they vary more.", "id: fewer", "text that holds a comma"),
    "hash": (LESSON, "steadies the share", "steadies share #2", "share #2", "would end at #"),
    "key twice": (LESSON, "questions:", "tasks: []\nquestions:", "tasks: []", "'tasks' is here twice"),
    "no such number": (
        LESSON,
        "questions:",
        NUMERIC.replace("share", "shar"),
        "id: n",
        "Did you mean share?",
    ),
    "number with no why": (LESSON, "questions:", NUMERIC.replace(", why: W", ""), "id: n", "needs why"),
    "number not exported": (
        LESSON,
        "questions:",
        NUMERIC.replace("10", "11"),
        "flips: 11",
        "cannot set flips",
    ),
    "number and choices": (LESSON, "    answers:", "    tolerance: 1\n    answers:", "tolerance", "takes no"),
    "picture": (LESSON, "Flip them again.", "![A coin](coin.png)", "coin.png", "no picture 'coin.png'"),
    "our words": ("chapters/accounts/lesson.md", "Our class", "Our {klass}", "klass", "no knob or readout"),
    "glossary": ("glossary.yaml", "A side of a coin.", "[heads, tails]", "face", "should be text"),
}


def splitlab(*arguments):
    command = [sys.executable, "-m", "splitlab", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    """Each mistake's changed file, and what reading its course said."""
    root, changed = tmp_path_factory.mktemp("mistakes"), {}
    for name, (file, old, new, _, _) in MISTAKES.items():
        assert old in COINS[file], name
        changed[name] = COINS[file].replace(old, new, 1)
        write(root / name / "mine", COINS | {file: changed[name]})
    write(root / "sound" / "mine", COINS)
    from_notepad = {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in COINS.items()}
    write(root / "notepad" / "mine", from_notepad | {"chapters/coins/bias.txt": "0.5"})
    write(root / "stray" / "mine", COINS | {"chapters/rare-class/lesson.md": "Words."})
    write(root / "hyphen" / "mine", COINS | {"chapters/my-coins/scenario.py": COINS[CODE]})
    write(root / "taken" / "mine", COINS | {"chapters/time/scenario.py": COINS[CODE]})
    done = subprocess.run([sys.executable, "-c", READ_EACH, root], capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return changed, {name: text.replace("\\", "/") for name, text in json.loads(done.stdout).items()}


def test_each_mistake_names_its_file_its_line_and_its_cause(said):
    changed, messages = said
    for name, (file, _, _, words, cause) in MISTAKES.items():
        line = next(number for number, text in enumerate(changed[name].splitlines(), 1) if words in text)
        assert messages[name].startswith(f"mine/{file}, line {line}: "), (name, messages[name])
        assert cause in messages[name], (name, messages[name])
    assert messages["sound"] == messages["notepad"] == ""
    assert "Did you mean rare_class?" in messages["stray"]
    assert "Call this one my_coins" in messages["hyphen"]
    assert "Give your chapter another" in messages["taken"]


def test_the_new_course_scores_its_own_data_as_scikit_learn_does(tmp_path):
    assert main(["new", str(tmp_path)]) == 0
    done = splitlab("run", "--course", tmp_path, "my-data", "neighbours=5", "seed=3", "--json")
    table = pd.read_csv(tmp_path / "chapters/my_data/data.csv")
    X, y = table[["alcohol", "malic_acid"]], table["grape"]
    X_train, X_held, y_train, y_held = train_test_split(X, y, stratify=y, random_state=3)
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(5)).fit(X_train, y_train)
    assert json.loads(done.stdout)["readouts"]["validation"] == pytest.approx(model.score(X_held, y_held))


def starter_on(table, folder):
    assert main(["new", str(folder)]) == 0
    table.set_axis(["alcohol", "malic_acid", "grape"], axis=1).to_csv(folder / DATA, index=False)
    return splitlab("run", "--course", folder, "my-data", "--json")


def test_the_new_course_cuts_a_numeric_target_at_its_median(tmp_path):
    table = load_wine(as_frame=True).data[["alcohol", "malic_acid", "proline"]]
    X, y = table.iloc[:, :2], np.where(table["proline"] > table["proline"].median(), "high", "down")
    X_train, X_held, y_train, y_held = train_test_split(X, y, stratify=y, random_state=0)
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(1)).fit(X_train, y_train)
    found = json.loads(starter_on(table, tmp_path).stdout)["readouts"]
    assert found["validation"] == pytest.approx(model.score(X_held, y_held))


def test_the_new_course_names_the_row_of_a_typo_in_a_numeric_target(tmp_path):
    done = starter_on(pd.DataFrame([(n, n % 3, "1o" if n == 5 else n) for n in range(30)]), tmp_path / "mine")
    assert done.stderr.replace("\\", "/").startswith(f"splitlab run: mine/{DATA}, line 7: ")


def test_the_new_course_takes_a_small_table_with_a_class_of_one(tmp_path):
    done = starter_on(pd.DataFrame([(n, n % 3, n % 2 + 0.5 * (n == 0)) for n in range(12)]), tmp_path)
    assert json.loads(done.stdout)["readouts"]["row_count"] == 12


def test_a_course_as_version_0_2_wrote_it_gives_the_same_numbers_and_exports(tmp_path):
    course = shutil.copytree(Path(__file__).with_name("released") / "course", tmp_path / "course")
    wine = load_wine(as_frame=True)  # that release wrote its data.csv in this way
    wine.data.assign(grape=[f"grape {n + 1}" for n in wine.target]).to_csv(course / DATA, index=False)
    done = splitlab("run", "--course", course, "my-data", "neighbours=5", "seed=3", "--json")
    assert json.loads(done.stdout)["readouts"] == pytest.approx(
        {"train": 114 / 133, "validation": 37 / 45, "row_count": 178}
    )
    assert splitlab("export", "--course", course, "my-data", "--out", tmp_path / "site").returncode == 0
    page = (tmp_path / "site/my-data.html").read_text(encoding="utf-8")
    assert "The kind of vine" in page and "Let 15 neighbours or more vote" in page


MARKS = pd.DataFrame({"Größe": [1.5, 2.25, None, 4.0], "hours": [3, 1, 4, 1], "passed": list("abab")})


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("marks.csv", lambda path: MARKS.to_csv(path, index=False, sep=";", decimal=",", encoding="cp1252")),
        ("marks.xlsx", lambda path: MARKS.to_excel(path, index=False)),
    ],
)
def test_a_spreadsheet_is_read_as_it_was_saved(name, save, tmp_path):
    save(tmp_path / name)
    found = read_columns(tmp_path / name, numbers=["Größe", "Hours"], labels=["passed"])
    assert found.to_numpy().tolist() == MARKS.dropna().to_numpy().tolist()


@pytest.mark.parametrize("cell", ["absent", "12..5", "3-4", "inf"])
@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx"])
def test_a_bad_cell_names_its_own_row(name, cell, tmp_path):
    lines = [
        ["Marks", ""],
        ["", ""],
        ["hours", "passed"],
        [3, "a"],
        ["-", "b"],
        ["", ""],
        [cell, "a"],
        [1, "b"],
    ]
    save = pd.DataFrame(lines).to_csv if name.endswith("csv") else pd.DataFrame(lines).to_excel
    save(tmp_path / name, index=False, header=False)
    with pytest.raises(InputError, match=f"{name}, line 7: .hours. should hold numbers, but holds .{cell}"):
        read_columns(tmp_path / name, numbers=["hours"], labels=["passed"])


@pytest.mark.parametrize(("column", "cause"), [("hour", "Did you mean .hours"), ("left", "no row of")])
def test_a_wrong_column_is_named(column, cause, tmp_path):
    MARKS.assign(left=[None, None, 1, None]).to_csv(tmp_path / "a.csv", index=False)
    with pytest.raises(InputError, match=cause):
        read_columns(tmp_path / "a.csv", numbers=["Größe", column])


def test_a_page_carries_the_pictures_beside_its_lesson(tmp_path, monkeypatch):
    monkeypatch.setenv(OWN_COURSE, str(write(tmp_path, {"chapters/coins/a coin.SVG": "<svg/>"})))
    site = Site("table", (), Assets(), showing="coins")
    page = site.prose("![Ours](<a coin.SVG>) ![Theirs](https://example.org/b.png) `![Code](c.png)`")
    assert re.findall('src="(.*?)"', page) == [
        "data:image/svg+xml;base64,PHN2Zy8+",
        "https://example.org/b.png",
    ]


def test_new_replaces_nothing_and_copies_a_lesson_into_a_course(tmp_path, capsys):
    (tmp_path / "README.md").write_text("Mine")
    assert main(["new", str(tmp_path)]) == 2
    assert [path.name for path in tmp_path.iterdir()] == ["README.md"]
    course, name = tmp_path / "course", "chapters/rare_class/lesson.md"
    assert main(["new", str(course)]) == 0
    assert main(["new", str(course)]) == 2
    assert main(["new", str(course), "--copy", "rare-class"]) == 0
    assert (course / name).read_bytes() == (APP / name).read_bytes()
    (course / name).write_text("Edited")
    assert main(["new", str(course), "--copy", "rare-class"]) == 2
    assert (course / name).read_text() == "Edited"
    assert "is a course folder already" in capsys.readouterr().err


@pytest.mark.slow
def test_the_key_follows_the_course_and_a_late_crash_is_the_teachers(tmp_path):
    course = write(tmp_path / "mine", COINS)
    headings = [line for line in splitlab("key", "--course", course).stdout.splitlines() if line[:3] == "## "]
    assert headings == ["## Coins (`coins`)", "## Accounts on both sides (`accounts`)"]
    left_out = splitlab("run", "--course", course, "optimism")
    assert left_out.returncode == 2 and "no chapter called 'optimism'" in left_out.stderr

    write(course, {CODE: COINS[CODE].replace("heads.mean()", "heads.mean() + 0 // (self.flips - 30)")})
    crashed = splitlab("run", "--course", course, "coins", "flips=30")
    assert crashed.returncode == 2 and "scenario.py, line" in crashed.stderr and "Zero" in crashed.stderr
    shutil.rmtree(course)
    assert "has no course.yaml" in splitlab("key", "--course", course).stderr


def test_a_prediction_about_a_later_step_gives_way_to_the_chapters_own(tmp_path):
    (tmp_path / "course.yaml").write_text("- {part: Mine, entries: [sizing]}\n")
    (lesson := tmp_path / "chapters/sizing/lesson.md").parent.mkdir(parents=True)
    lesson.write_text("---\npredict: {ask: How wide, readout: margin_4x, low: 0, high: 1, step: 0.1}\n---\n")
    code = (
        "import pathlib, splitlab.course.lesson as lesson, splitlab.course.linting as linting\n"
        "linting.open_course(pathlib.Path.cwd())\n"
        "print(lesson.prediction_of('sizing').readout)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.strip() == "rows_needed", done.stderr
    assert "lesson.md, line 2: this prediction is about the step 'quadruple'" in done.stderr
