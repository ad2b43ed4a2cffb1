"""Small tables whose right answers are known."""

import numpy as np
import pandas as pd


def plain(rows=240, seed=0, *, positive=0.5, numeric=False):
    """Independent rows, whose target follows `a`."""
    rng = np.random.default_rng(seed)
    df = pd.DataFrame(rng.normal(size=(rows, 3)), columns=list("abc"))
    signal = df.a + rng.normal(size=rows)
    return df.assign(y=signal if numeric else (signal > signal.quantile(1 - positive)).astype(int))


def visits(patients=40, each=6, seed=0):
    """The label is a coin flip for each patient, so only a leak can predict it."""
    rng, patient = np.random.default_rng(seed), np.repeat(np.arange(patients), each)
    features = rng.normal(size=(patients, 4))[patient] + rng.normal(0, 0.1, (len(patient), 4))
    df = pd.DataFrame(features, columns=list("abcd"))
    return df.assign(patient=[f"Person {n:03}" for n in patient], y=rng.permutation(patients)[patient] % 2)


def series(days=240, seed=0):
    """A level that wanders, which a model can look up by the day's number."""
    rng = np.random.default_rng(seed)
    level = np.cumsum(rng.normal(size=days))
    dates = pd.date_range("2031-03-01", periods=days)
    return pd.DataFrame({"date": dates, "day": np.arange(days), "noise": rng.normal(size=days), "y": level})


def with_copies(rows=150, seed=0):
    df = plain(rows, seed)
    return pd.concat([df, df[: rows // 2]], ignore_index=True)
