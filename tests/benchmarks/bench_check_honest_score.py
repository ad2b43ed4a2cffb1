"""How near the honest score that `splitlab check` gives for leaky code is to the mended code's own score."""

import contextlib
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification

from tests.checking.analyses import check_code

ROWS, TABLES, NEAR = 1000, 5, 0.03
HEAD = """\
import numpy as np, pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.tree import DecisionTreeClassifier
df = pd.read_csv("table.csv")
X, y = df.filter(like="x"), df.y
model = RandomForestClassifier(25, min_samples_leaf=3, random_state=0)
"""
SPLIT = "A, B, a, b = train_test_split(X, y, random_state=0)\n"
SCORE = "score = roc_auc_score(b, model.fit(A, a).predict_proba(B)[:, 1])\n"
NOISE = "X = X.join(pd.DataFrame(np.random.default_rng(0).normal(size=(len(X), 300))).add_prefix('n'))\n"
TREES = "trees = [DecisionTreeClassifier(max_features=2, random_state=n) for n in range(40)]\n"
# Each with the leak, and as a person would mend it.
PAIRS = {
    "The label among the features": ("X = X.assign(y=y)\n" + SPLIT + SCORE, SPLIT + SCORE),
    "Gaps filled by class": (
        'X = X.assign(gap=df.gap.fillna(df.groupby("y").gap.transform("median")))\n' + SPLIT + SCORE,
        "X = X.assign(gap=df.gap)\n" + SPLIT + "A, B = A.fillna(A.median()), B.fillna(A.median())\n" + SCORE,
    ),
    "A mean of the label by town": (
        'X = X.assign(rate=df.groupby("town").y.transform("mean"))\n' + SPLIT + SCORE,
        "from sklearn.preprocessing import TargetEncoder\n" + SPLIT + "means = TargetEncoder()\n"
        'A = A.assign(rate=means.fit_transform(df.loc[A.index, ["town"]], a))\n'
        'B = B.assign(rate=means.transform(df.loc[B.index, ["town"]]))\n' + SCORE,
    ),
    "SelectKBest before the split": (
        NOISE + "X = SelectKBest(k=30).fit_transform(X, y)\n" + SPLIT + SCORE,
        NOISE
        + SPLIT
        + "best = SelectKBest(k=30).fit(A, a)\nA, B = best.transform(A), best.transform(B)\n"
        + SCORE,
    ),
    "A correlation filter": (
        NOISE + "X = X[X.corrwith(y).abs().nlargest(30).index]\n" + SPLIT + SCORE,
        NOISE + SPLIT + "best = A.corrwith(a).abs().nlargest(30).index\nA, B = A[best], B[best]\n" + SCORE,
    ),
    "SMOTE before the split": (
        "X, y = SMOTE(random_state=0).fit_resample(X, y)\n" + SPLIT + SCORE,
        SPLIT + "A, a = SMOTE(random_state=0).fit_resample(A, a)\n" + SCORE,
    ),
    "A score on the training rows": ("A, B, a, b = X, X, y, y\n" + SCORE, SPLIT + SCORE),
    "The best of 40 trees on the test rows": (
        SPLIT + TREES + "score = max(tree.fit(A, a).score(B, b) for tree in trees)\n",
        SPLIT + TREES + "C, D, c, d = train_test_split(A, a, random_state=0)\n"
        "score = max(trees, key=lambda tree: tree.fit(C, c).score(D, d)).fit(A, a).score(B, b)\n",
    ),
}


def table(seed):
    X, y = make_classification(ROWS, 7, n_informative=4, weights=[0.7], flip_y=0.2, random_state=seed)
    rng = np.random.default_rng(seed)
    df = pd.DataFrame(X[:, 1:]).add_prefix("x").assign(town=rng.integers(200, size=ROWS), y=y)
    return df.assign(gap=np.where(rng.random(ROWS) < 0.4, np.nan, X[:, 0]))


def main(chosen):
    warnings.simplefilter("ignore")
    every = []
    for name, (leaky, mended) in PAIRS.items():
        if chosen and not any(word in name for word in chosen):
            continue
        scores = []
        for seed in range(TABLES):
            with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
                table(seed).to_csv("table.csv", index=False)
                exec(HEAD + mended, names := {})
                found = check_code(Path(folder), HEAD + leaky).scores
            scores.append((found.reported, found.honest or np.nan, names["score"]))
        reported, honest, truth = np.transpose(scores)
        every += list(near := np.abs(honest - truth) <= NEAR)
        means = f"reported {reported.mean():.3f}, honest {honest.mean():.3f}, mended {truth.mean():.3f}"
        print(f"{name:40}{means}, within {NEAR} in {near.sum()} of {TABLES}", flush=True)
    print(f"Within {NEAR}: {sum(every)} of {len(every)}")


if __name__ == "__main__":
    main(sys.argv[1:])
