"""Each "mend it" exercise leaks as given, and can be mended."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from splitlab.lab import leak_exercises
from tests.checking.analyses import check_code


@pytest.mark.slow
@pytest.mark.parametrize("leak", leak_exercises.leaks(), ids=lambda leak: leak.file)
def test_the_starter_leaks_and_the_solution_does_not(leak, tmp_path):
    assert check_code(tmp_path, leak.starter).errors
    mended = check_code(tmp_path, leak.solution, leak.target, audit=True)
    assert {topic.status for topic in mended.topics} == {"clean"}


@pytest.mark.slow
def test_the_grader_passes_a_mend_but_not_a_deletion(tmp_path):
    for name, content in leak_exercises.files().items():
        (tmp_path / name).write_bytes(content)
    selection, scaling = leak_exercises.leaks()[0], leak_exercises.leaks()[3]
    (tmp_path / selection.file).write_text(
        selection.starter.replace("SelectKBest(k=20).fit_transform(genes, ill)", "genes")
    )
    (tmp_path / scaling.file).write_text(scaling.solution)
    command = [sys.executable, "-m", "pytest", "-q", "-k", "mend_selection or mend_scaling"]
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    said = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in said and "It must still select the best genes." in said
