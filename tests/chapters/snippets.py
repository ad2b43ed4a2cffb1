"""Running a chapter's take-home code on a student's table, in each form that they might hold it."""

import io
import re
import warnings
from contextlib import redirect_stdout

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification

from splitlab.course.lesson import lesson_without_numbers

ROWS = 300
EXAMPLE = re.compile(r"^# Example data.*?\n\n", re.MULTILINE | re.DOTALL)  # to the first empty line
INDEXES = {
    "shuffled": np.random.default_rng(1).permutation(ROWS),
    "filtered": np.sort(np.random.default_rng(2).choice(3 * ROWS, ROWS, replace=False)),
}


def arrays():
    """`groups` are names, `times` are day numbers with ties, and the rows are in no order."""
    features, labels = make_classification(ROWS, n_features=8, weights=[0.7], random_state=0)
    rng = np.random.default_rng(0)
    return {
        "X": features * 10.0 ** (np.arange(8) % 3),
        "y": labels,
        "groups": np.array([f"p{each}" for each in rng.integers(60, size=ROWS)], dtype=object),
        "times": rng.integers(365, size=ROWS),
        "lat": rng.uniform(-60, 60, ROWS),
        "lon": rng.uniform(-180, 180, ROWS),
    }


def in_pandas(given, index):
    """The same rows in the same order, under another index."""
    columns = {name: pd.Series(values, index, name=name) for name, values in given.items() if name != "X"}
    return columns | {"X": pd.DataFrame(given["X"], index).add_prefix("x")}


def run_snippet(slug, given=None):
    """As pasted, or with `given` for its example. Returns its names, and its output under "printed"."""
    code, names, printed = lesson_without_numbers(slug).code, dict(given or {}), io.StringIO()
    if given:
        code = EXAMPLE.sub("", code)
    with redirect_stdout(printed), warnings.catch_warnings():
        warnings.simplefilter("error")
        exec(code, names)
    return names | {"printed": printed.getvalue()}
