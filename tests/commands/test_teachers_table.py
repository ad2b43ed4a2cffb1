"""An entry of course.yaml that names a file and its roles."""

import json
import subprocess
import sys
import zipfile

import pytest

from tests.browser.harness import ROOT
from tests.exploring import tables

ENTRY = "- part: Week 1\n  entries:\n    - slug: {slug}\n"
ENTRY += "      table: {{file: {file}, target: {target}, group: patient}}\n"


def splitlab(course, *arguments, slug="clinic", file="visits.csv", target="y"):
    tables.visits(12, 4).to_csv(course / "visits.csv", index=False)
    (course / "course.yaml").write_text(ENTRY.format(slug=slug, file=file, target=target), encoding="utf-8")
    command = [sys.executable, "-m", "splitlab", *arguments, "--course", str(course)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)


def test_the_chapter_runs_on_the_teachers_table(tmp_path):
    done = splitlab(tmp_path, "run", "clinic", "scene=leak", "model=memoriser", "--json")
    found = json.loads(done.stdout)["readouts"]
    assert found["leaked_rows"] == found["test_rows"] and found["random_score"] > found["honest_score"] + 0.2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ({"target": "why"}, "line 4: There is no column 'why'"),
        ({"file": "../visits.csv"}, "line 4: There is no file '../visits.csv' in the course folder"),
        ({"slug": "holdout"}, "line 3: only your-data runs on a table"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, entry, problem):
    done = splitlab(tmp_path, "key", **entry)
    assert done.returncode == 2 and problem in done.stderr


@pytest.mark.slow
def test_homework_leaves_out_what_the_table_is_too_small_for(tmp_path):
    key = splitlab(tmp_path, "key").stdout
    assert "**Predict.** Cross-validation" in key and "`find-optimism`. It does not hold" in key
    done = splitlab(
        tmp_path, "export", "clinic", "--scorm", "--sets", "1", "--out", str(tmp_path / "week.zip")
    )
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(tmp_path / "week.zip") as package:
        page = package.read("set-1/clinic.html").decode()
    assert '"more-validation":"The controls that students can move' in page and "Person 0" not in page
