"""Exit status 1 means that a leak was found, so nothing else may give it. Output survives any code page."""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from splitlab.commands import _main, key
from splitlab.commands._main import main
from tests.browser.harness import ROOT

WINDOWS = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(ROOT)}
SPLITLAB = [sys.executable, "-m", "splitlab"]


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (ZeroDivisionError("by nothing"), "ZeroDivisionError: by nothing"),
        (MemoryError(), "ran out of memory"),
        (ModuleNotFoundError("No module named 'pandas'"), "No module named 'pandas'"),
        (SystemExit(1), "a library stopped the program"),
    ],
)
@pytest.mark.parametrize("in_the_command", [True, False])
def test_a_crash_says_what_happened(error, said, in_the_command, monkeypatch, capsys):
    def crash(*_args):
        raise error

    if in_the_command:
        monkeypatch.setattr(key, "run", crash)
    else:
        monkeypatch.setattr(key, "add_arguments", crash)
    assert main(["key"]) == _main.CRASHED
    assert said in capsys.readouterr().err


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_is_one_line_and_leaves_a_whole_course(unbuffered, closed_pipe, tmp_path):
    environment = WINDOWS | {"PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(
        [*SPLITLAB, "new", tmp_path / "cut"], stdout=closed_pipe, stderr=subprocess.PIPE, env=environment
    )
    assert done.returncode == _main.PIPE_CLOSED
    assert len(done.stderr.splitlines()) == 1
    main(["new", str(tmp_path / "whole")])
    cut, whole = (sorted(path.name for path in (tmp_path / name).rglob("*")) for name in ("cut", "whole"))
    assert cut == whole


@pytest.mark.parametrize("name", ["stdout", "stderr"])
def test_any_command_finishes_its_work_after_its_reader_has_gone(name, closed_pipe, monkeypatch):
    def print_then_work(_args):
        print("Starting", file=getattr(sys, name), flush=True)
        finished.append(True)
        return 0

    finished = []
    monkeypatch.setattr(key, "run", print_then_work)
    with open(closed_pipe, "w", closefd=False) as stream, monkeypatch.context() as patch:
        patch.setattr(sys, name, stream)
        assert main(["key"]) == (_main.PIPE_CLOSED if name == "stdout" else 0)
    assert finished


def test_the_key_is_whole_in_a_redirected_stream(capsys):
    main(["key", "optimism", "sizing"])
    whole = capsys.readouterr().out
    with pytest.raises(UnicodeEncodeError):
        whole.encode("cp1252")
    done = subprocess.run(
        [*SPLITLAB, "key", "optimism", "sizing"], capture_output=True, env=WINDOWS, check=True
    )
    assert done.stdout.decode().splitlines() == whole.splitlines()


@pytest.mark.slow
def test_a_polish_column_reaches_the_output_and_the_report(tmp_path):
    rng = np.random.default_rng(0)
    pd.DataFrame({"x": rng.normal(size=60), "opłata": rng.normal(size=60)}).to_csv(
        tmp_path / "t.csv", index=False
    )
    command = [*SPLITLAB, "audit", "t.csv", "--target", "opłata", "--report", "r.html"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, env=WINDOWS).returncode == 0
    assert "opłata" in (tmp_path / "r.html").read_text(encoding="utf-8")
    refused = subprocess.run([*command, "--group", "żak"], cwd=tmp_path, capture_output=True, env=WINDOWS)
    assert refused.returncode == 2 and "żak" in refused.stderr.decode()
