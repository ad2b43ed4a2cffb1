"""`splitlab check` beside a plain run of the same script, in CPU time, with that of their child processes."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.bench_check import table

HEAD = """\
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
df = pd.read_csv("table.csv").fillna(0)
X, y = df.drop(columns=["town", "y"]), df.y
"""
HOLD_OUT = """\
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
print({}.fit(X_train, y_train).score(X_test, y_test))
"""
FOREST = "RandomForestClassifier(200, random_state=0)"
SEARCH = "GridSearchCV(RandomForestClassifier(50, random_state=0), {'max_depth': [4, 8, None]}, cv=3)"
LEAK = 'X = X.assign(rate=df.groupby(df.index // 4).y.transform("mean"))\n'
FORWARD = """\
from sklearn.linear_model import RidgeClassifier
scores = []
for cut in range(4000, len(df), 10):
    model = RidgeClassifier().fit(X[:cut], y[:cut])
    scores.append(model.score(X[cut : cut + 10], y[cut : cut + 10]))
print(sum(scores) / len(scores))
"""
TABLE_OF_MODELS = """\
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
for depth in 3, 5, 7, 9, 11:
    model = RandomForestClassifier(40, max_depth=depth)
    print(cross_val_score(model, X_train, y_train, cv=2), model.fit(X_train, y_train).score(X_test, y_test))
"""
JOBS = {
    "One forest": (0, HOLD_OUT.format(FOREST)),
    "A grid search, then a test score": (0, HOLD_OUT.format(SEARCH)),
    "Cross-validation": (0, "print(cross_val_score(RandomForestClassifier(50), X, y).mean())"),
    "A table of five models": (0, TABLE_OF_MODELS),
    "2,000 quick fits, forward in time": (0, FORWARD),
    "One forest, with a leak to price": (1, LEAK + HOLD_OUT.format(FOREST)),
}


def cpu_seconds(folder, status, *arguments):
    before = os.times()
    done = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    return sum(os.times()[2:4]) - sum(before[2:4])


def main(chosen):
    with tempfile.TemporaryDirectory() as folder:
        table(24_000).to_csv(Path(folder, "table.csv"), index=False)
        for name, (status, code) in JOBS.items():
            if not chosen or any(word in name for word in chosen):
                Path(folder, "job.py").write_text(HEAD + code)
                plain = cpu_seconds(folder, 0, "job.py")
                checked = cpu_seconds(folder, status, "-m", "splitlab", "check", "job.py")
                print(
                    f"{name:36}{plain:6.1f} s, checked {checked:6.1f} s {checked / plain:5.2f} times",
                    flush=True,
                )


if __name__ == "__main__":
    main(sys.argv[1:])
