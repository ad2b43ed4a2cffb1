import copy
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pandas as pd
import pytest
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.datasets import make_classification
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import recall_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from splitlab import GatedTestSet, TestSetTouchedTwice
from splitlab.errors import InputError

X, y = make_classification(80, random_state=0)
MODEL = LogisticRegression().fit(X[:40], y[:40])
SAMPLE = (Path(__file__).parent / "samples" / "gate-log-v1.json").read_bytes()
WORKER = """
import os, sys
from splitlab import GatedTestSet, TestSetTouchedTwice

assert not {"sklearn", "pandas", "scipy", "panel"} & set(sys.modules)
class Model:
    def score(self, X, y):
        return os._exit(0) if sys.argv[2] == "crash" else 0.5
gate = GatedTestSet([[0]], [0], log_file=sys.argv[1])
print("ready", flush=True)
sys.stdin.read()
try:
    print(gate.evaluate(Model()))
except TestSetTouchedTwice:
    print("refused")
"""


@pytest.fixture
def log_file(tmp_path):
    return tmp_path / "gate.json"


def race(log_file, modes):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    workers = [subprocess.Popen([sys.executable, "-c", WORKER, log_file, mode], **pipes) for mode in modes]
    assert [worker.stdout.readline() for worker in workers] == ["ready\n"] * len(modes)
    for worker in workers:
        worker.stdin.close()
    assert [worker.wait() for worker in workers] == [0] * len(modes)
    with ExitStack() as stack:
        return sorted(stack.enter_context(worker.stdout).read().strip() for worker in workers)


@pytest.mark.parametrize(
    ("model", "table", "labels"),
    [
        (
            make_pipeline(StandardScaler(), LogisticRegression()),
            pd.DataFrame(X).add_prefix("c"),
            pd.Series(y),
        ),
        (Ridge(), sparse.csr_array(X), y),
        (KMeans(2, random_state=0), X.tolist(), None),
    ],
)
def test_any_estimator_gets_its_own_score(model, table, labels):
    model.fit(table, labels)
    assert GatedTestSet(table, labels).evaluate(model) == model.score(table, labels)


def test_a_named_scorer_is_used():
    assert GatedTestSet(X, y, scoring="recall").evaluate(MODEL) == recall_score(y, MODEL.predict(X))


@pytest.mark.parametrize("stored", [False, True])
def test_a_second_look_is_refused_logged_and_not_counted(stored, log_file):
    gate = GatedTestSet(X, y, log_file=log_file if stored else None)
    assert gate.evaluations == 0
    score = gate.evaluate(MODEL)
    with pytest.raises(TestSetTouchedTwice, match=f"scored {score:.6g}"):
        gate.evaluate(MODEL)
    assert gate.evaluations == 1
    assert [(each.outcome, each.score) for each in gate.log] == [("opened", score), ("refused", None)]
    assert len({each.caller for each in gate.log}) == 2
    assert all(each.caller.startswith(__file__) and "in test_a_second" in each.caller for each in gate.log)


def test_a_model_that_fails_does_not_use_up_the_look(log_file):
    gate = GatedTestSet(X, y, log_file=log_file)
    with pytest.raises(NotFittedError):
        gate.evaluate(LogisticRegression())
    with pytest.raises(InputError, match="StandardScaler has no score"):
        gate.evaluate(StandardScaler())
    assert gate.evaluations == 0
    gate.evaluate(MODEL)
    assert [each.outcome for each in gate.log] == ["failed", "failed", "opened"]


def test_of_racing_processes_one_gets_the_score(log_file):
    assert race(log_file, ["score"] * 4) == ["0.5", "refused", "refused", "refused"]
    assert [each.outcome for each in GatedTestSet(X, y, log_file=log_file).log] == ["opened"] + [
        "refused"
    ] * 3


def test_of_racing_threads_one_gets_the_score():
    gate = GatedTestSet(X, y)

    def look(_):
        with suppress(TestSetTouchedTwice):
            return gate.evaluate(MODEL)

    with ThreadPoolExecutor(8) as pool:
        assert sum(score is not None for score in pool.map(look, range(16))) == 1
    assert len(gate.log) == 16


def test_a_crash_while_scoring_counts_as_the_look(log_file):
    race(log_file, ["crash"])
    with pytest.raises(TestSetTouchedTwice, match="no score on record"):
        GatedTestSet(X, y, log_file=log_file).evaluate(MODEL)


@pytest.mark.parametrize(
    "saved", [SAMPLE, b"\xef\xbb\xbf" + SAMPLE.replace(b"\n", b"\r\n")], ids=["as is", "Notepad"]
)
def test_a_version_1_log_keeps_the_gate_shut(saved, log_file):
    log_file.write_bytes(saved)
    gate = GatedTestSet(X, y, log_file=log_file)
    with pytest.raises(TestSetTouchedTwice, match=r"train\.py:31.*0\.86"):
        gate.evaluate(MODEL)
    assert (gate.evaluations, len(gate.log)) == (1, 3)


def test_a_damaged_log_is_reported_and_left_as_it_is(log_file):
    cut_short = [SAMPLE[:length] for length in range(0, len(SAMPLE) - 1, 7)]
    edits = [(b"opened", b"opemed"), (b"attempts", b"attempt"), (b"gate-log", b"split"), (b'n": 1', b'n": 2')]
    for content in [*cut_short, *(SAMPLE.replace(*edit) for edit in edits), b"[]", b"\xff\x00\x80"]:
        log_file.write_bytes(content)
        with pytest.raises(InputError, match="stays closed"):
            GatedTestSet(X, y, log_file=log_file)
        assert log_file.read_bytes() == content


def test_a_log_that_vanishes_does_not_reopen_a_running_gate(log_file):
    gate = GatedTestSet(X, y, log_file=log_file)
    gate.evaluate(MODEL)
    log_file.unlink()
    with pytest.raises(InputError, match="are gone"):
        gate.evaluate(MODEL)


def test_a_copy_gets_no_look_of_its_own(log_file):
    with pytest.raises(TypeError, match="log_file"):
        copy.deepcopy(GatedTestSet(X, y))
    gate = GatedTestSet(X, y, log_file=log_file)
    pickle.loads(pickle.dumps(gate)).evaluate(MODEL)
    assert gate.evaluations == 1


def test_bad_input_is_named_at_once():
    with pytest.raises(InputError, match="80 rows but y has 79"):
        GatedTestSet(X, y[1:])
    with pytest.raises(InputError, match="no rows"):
        GatedTestSet([], [])
    with pytest.raises(InputError, match="recal"):
        GatedTestSet(X, y, scoring="recal")
