"""`splitlab check` from the outside: exit status, JSON, text and the report."""

import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import yaml

from splitlab.checking.result import CHAPTERS
from splitlab.commands._main import main
from splitlab.files import is_our_page
from tests.checking.analyses import check_here

ROOT = Path(__file__).parents[2]
LEAKY = """\
import sys
from sklearn.datasets import make_classification
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
X, y = make_classification(80, 400, flip_y=1, random_state=0)
X = SelectKBest().fit_transform(X, y)  # <script>
print("score", cross_val_score(GaussianNB(), X, y, cv=2).mean())
"""


def check(folder, code, *options, typed=""):
    (folder / "analysis.py").write_text(code)
    command = [sys.executable, "-m", "splitlab", "check", "analysis.py", *options]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(command, cwd=folder, env=env, input=typed, capture_output=True, encoding="utf-8")


@pytest.mark.slow
def test_a_leak_exits_1_with_json_a_report_and_the_real_runs_files(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")  # which has no place for what the code prints
    saving = "print('\\u4e2d')\nimport atexit\nname = input('Save as? ')\n"
    saving += "atexit.register(lambda: open(name, 'a').write(sys.argv[1]))"
    options = ("--target", "y", "--json", "--report", "out.html", "--args=once")
    done = check(tmp_path, LEAKY + saving, *options, typed="saved.txt\n")
    result = json.loads(done.stdout)
    assert (done.returncode, "score" in done.stderr, "\u4e2d" in done.stderr) == (1, True, True)
    first = result["findings"][0]
    assert (first["kind"], first["severity"], first["line"], first["misled"]["line"]) == (
        "labels-before-split",
        "error",
        7,
        8,
    )
    assert first["cost"] == {"with": result["scores"]["reported"], "without": result["scores"]["honest"]}
    assert result["control"]["shuffled"] > result["control"]["chance"] + 0.1
    assert (tmp_path / "saved.txt").read_text() == "once"
    assert is_our_page(tmp_path / "out.html") and "<script>" not in (tmp_path / "out.html").read_text("utf-8")


@pytest.fixture
def check_in_this_process(tmp_path, monkeypatch):
    """Starting Python again is most of what a short check costs."""
    monkeypatch.setattr(
        "splitlab.checking.process.check_program",
        lambda program, options, **_: check_here(program.path, options.target),
    )

    def run(code, *options):
        (tmp_path / "analysis.py").write_text(code)
        return main(["check", str(tmp_path / "analysis.py"), *options])

    return run


@pytest.mark.parametrize(("ending", "said"), [("1 / 0", "ZeroDivisionError"), ("sys.exit(1)", "sys.exit(1)")])
def test_code_that_fails_exits_2_with_what_was_found_so_far(ending, said, check_in_this_process, capsys):
    assert check_in_this_process(LEAKY + ending) == 2
    out, err = capsys.readouterr()
    assert said in err and "checking" not in err and "line 7:" in out


@pytest.mark.slow
def test_code_that_ends_python_exits_2_and_its_output_can_be_silenced(tmp_path):
    done = check(tmp_path, "print('loud')\nimport os; os._exit(1)", "--quiet")
    assert (done.returncode, done.stderr) == (2, "Python ended abruptly, with exit status 1.\n")


@pytest.mark.parametrize(
    ("ending", "status", "code"),
    [
        ("print(cross_val_score(GaussianNB(), X, y).mean())", "no leak found", 0),
        ("GaussianNB().fit(X, y)", "not checked", 2),
    ],
)
def test_only_code_that_was_checked_exits_0(ending, status, code, check_in_this_process, capsys):
    assert check_in_this_process(LEAKY[: LEAKY.index("X = SelectKBest")] + ending, "--json") == code
    assert json.loads(capsys.readouterr().out)["status"] == status


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")
def test_sigterm_ends_the_child_and_removes_the_scratch_folder(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    (tmp_path / "a.py").write_text("import os, time\nprint(os.getpid())\ntime.sleep(600)")
    env = os.environ | {"PYTHONPATH": str(ROOT), "TMPDIR": str(scratch)}
    command = [sys.executable, "-m", "splitlab", "check", "a.py"]
    with subprocess.Popen(command, cwd=tmp_path, env=env, stderr=subprocess.PIPE) as process:
        child = int(process.stderr.readline())
        assert list(scratch.iterdir())
        process.send_signal(signal.SIGTERM)
        process.wait()
    assert not psutil.pid_exists(child) and not list(scratch.iterdir())


@pytest.mark.slow
def test_a_class_is_checked_whatever_one_file_does(tmp_path, monkeypatch, capsys):
    files = {
        "=1+1/leaky.py": LEAKY,
        "b/broken.ipynb": "{",
        "b/.ipynb_checkpoints/old.py": "",
        "c/fails.py": "1/0",
    }
    for name, code in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(code)
    monkeypatch.chdir(tmp_path)
    assert main(["check", ".", "--summary", "marks.csv"]) == 1
    with Path("marks.csv").open(encoding="utf-8-sig") as file:
        leaky, *others = csv.DictReader(file)
    assert (leaky["file"], leaky["status"]) == (f"'{Path('=1+1/leaky.py')}", "leak")
    assert float(leaky["reported"]) > float(leaky["honest"]) + 0.1
    assert [(row["status"], row["reported"]) for row in others] == [("failed", "")] * 2
    assert "[3/3]" in capsys.readouterr().out


def test_a_file_that_passes_its_time_limit_is_not_checked(tmp_path, capsys):
    (tmp_path / "a.py").write_text("while True: pass")
    assert main(["check", str(tmp_path), "--timeout", "0.01"]) == 2
    assert "--timeout" in capsys.readouterr().out


@pytest.mark.slow
def test_a_crash_of_the_check_beside_the_code_exits_3(tmp_path):
    done = check(tmp_path, "import splitlab.checking.checker as checker\nchecker.Review = None")
    assert done.returncode == 3 and "The fault is SplitLab's" in done.stderr


def test_a_misspelt_target_is_bad_input(check_in_this_process, capsys):
    assert check_in_this_process(LEAKY, "--target", "outcome") == 2
    assert "no column or variable 'outcome'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["missing.py"], "No such file"),
        (["table.csv"], "splitlab audit"),
        (["a.py", "--report", "a.py"], ".html"),
        (["a.py", "--report", "mine.html"], "did not write it"),
        (["a.py", "--seconds", "0"], "more than 0"),
        (["a.py", "--summary", "table.csv"], "did not write it"),
        (["a.py", "missing.py"], "No such file"),
        ([".", "--report", "new.html"], "one file"),
    ],
)
def test_bad_input_is_refused_before_any_code_runs(arguments, said, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("a.py", "mine.html", "table.csv"):
        Path(name).write_text("open('ran', 'w')")
    assert main(["check", *arguments]) == 2
    assert said in capsys.readouterr().err and not Path("ran").exists()


def test_a_crash_of_the_check_itself_is_not_taken_for_a_leak(monkeypatch):
    monkeypatch.setattr("splitlab.checking.execution.program.read_program", lambda *_: 1 / 0)
    assert main(["check", "a.py"]) == 3


def test_findings_name_chapters_by_their_titles():
    parts = yaml.safe_load((ROOT / "app" / "course.yaml").read_bytes())
    assert CHAPTERS.items() <= {(each["slug"], each["title"]) for part in parts for each in part["entries"]}
