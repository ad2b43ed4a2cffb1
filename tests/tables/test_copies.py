import numpy as np
import pandas as pd
import pytest

from splitlab.tables.duplicates.detection import copy_clusters
from splitlab.tables.roles import Roles
from splitlab.tables.table import prepare
from tests.auditing.tables import answers, independent, shared

ROWS, COPIED = 1000, 100


def clusters(df, target="y"):
    return copy_clusters(prepare(df, Roles(target)))


def innocent(name, rng):
    shop = rng.integers(40, size=ROWS)
    return {
        "one-hot": lambda: np.hstack([np.eye(k)[rng.integers(k, size=ROWS)] for k in (5, 10, 20)]),
        "rounded": lambda: rng.normal(size=(ROWS, 2)).round(1),
        "one number among flags": lambda: np.column_stack(
            [rng.normal(size=ROWS), rng.integers(2, size=(ROWS, 8))]
        ),
        "along a line": lambda: rng.normal(size=(ROWS, 1)) + rng.normal(0, 0.01, (ROWS, 8)),
        "sparse counts": lambda: rng.poisson(0.05, (ROWS, 40)),
        "attributes of shops": lambda: rng.normal(size=(40, 6))[shop],
    }[name]()


@pytest.mark.parametrize(
    "name",
    ["one-hot", "rounded", "one number among flags", "along a line", "sparse counts", "attributes of shops"],
)
def test_chance_matches_are_not_copies(name):
    rng = np.random.default_rng(0)
    df = pd.DataFrame(innocent(name, rng)).add_prefix("x")
    assert len(set(clusters(df.assign(y=df.x0 + rng.normal(size=ROWS))))) == ROWS


@pytest.mark.parametrize("questions", [3, 8, 14, 24])
def test_correlated_answers_coincide_by_chance(questions):
    df = answers(rows=ROWS, questions=questions).drop(columns="side")
    assert df.duplicated().any() and len(set(clusters(df))) == ROWS


@pytest.mark.parametrize("change", ["none", "jitter", "rounding", "one cell"])
def test_copies_are_joined_to_their_originals_whatever_their_id(change):
    rng = np.random.default_rng(0)
    df = independent(rows=ROWS).drop(columns="side").assign(f=rng.normal(size=ROWS), g=rng.normal(size=ROWS))
    copies, numbers = df.head(COPIED).copy(), list("abcdefg")
    if change == "jitter":
        copies[numbers] += rng.normal(0, 0.02, (COPIED, 7))
    elif change == "rounding":
        copies[numbers] = copies[numbers].round(2)
    elif change == "one cell":
        copies[numbers] = copies[numbers].mask(np.eye(7, dtype=bool)[rng.integers(7, size=COPIED)], 9.0)
    found = clusters(pd.concat([df, copies], ignore_index=True).reset_index(names="id"))
    assert np.mean(found[ROWS:] == found[:COPIED]) >= 0.98
    assert len(set(found[:ROWS])) == ROWS


def test_exact_copies_do_not_vouch_for_rows_that_only_lack_the_same_measurements():
    df = independent(rows=300).drop(columns="side")
    df.loc[:1, list("abcde")], df.loc[:1, "colour"], df.loc[:1, "y"] = np.nan, ["red", "blue"], ["yes", "no"]
    found = clusters(pd.concat([df, df[100:180]]))
    assert found[0] != found[1] and (found[300:] == found[100:180]).all()


def test_a_repeated_long_text_is_a_copy():
    texts = [f"Review number {n}, which goes on for a while." for n in [*range(200), *range(10)]]
    found = clusters(pd.DataFrame({"text": texts, "y": np.arange(210) % 2}))
    assert (found[200:] == found[:10]).all() and len(set(found)) == 200


def test_every_identical_wine_shares_a_cluster():
    df = shared("winequality-white.csv")
    assert (pd.Series(clusters(df, "quality")).groupby(df.groupby(list(df)).ngroup()).nunique() == 1).all()
