"""Choosing the rows of a large fold to fit and score, without thinning out the leak being priced."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.spatial import KDTree

from splitlab.auditing.cv_designs import Fold
from splitlab.splitting import spatial_blocks
from splitlab.tables.arrays import Floats, Ints

# Scoring more rows than the training sample has neighbours for would thin the leak, so the least is small.
MOST_SCORED, FEWEST_SCORED = 20_000, 200
# A group with more rows is taken this many at a time, so that a few groups never fill the sample.
ROWS_PER_TURN = 250
RARE_ROWS = 400


def patches(ties: Ints, along: Floats | None, *, grouped: bool) -> Ints:
    """Rows to sample together: `ties`, or unbroken stretches `along` time or the map, within each group."""
    if along is None:
        return ties
    if not grouped:
        # Copies go wherever the first of them goes.
        along, ties = along[np.unique(ties, return_index=True)[1]][ties], np.zeros_like(ties)
    place = pd.Series(along).groupby(ties).rank(method="min", na_option="bottom").to_numpy(np.intp) - 1
    return pd.factorize(ties * len(ties) + place // ROWS_PER_TURN)[0]


def along_the_map(coords: Floats) -> Floats:
    """A position for each row on a path that keeps near places together."""
    places, place = np.unique(spatial_blocks.positions(np.nan_to_num(coords)), axis=0, return_inverse=True)
    return np.argsort(KDTree(places).indices)[place.ravel()].astype(float)


def sampled_fold(fold: Fold, ties: Ints, rare: NDArray[np.bool_] | None, most_rows: int, seed: int) -> Fold:
    """Whole `ties` in random order, with the training rows tied to a scored row first.

    Rows of the `rare` class go to the front; an AUC does not depend on the classes' shares.
    """
    train, test = fold
    if len(train) <= most_rows and len(test) <= MOST_SCORED:
        return fold
    rng = np.random.default_rng(seed)
    luck = rng.random(ties.max() + 1) / 2

    test = in_sampling_order(test, ties, luck, rare, rng)
    in_train, in_test = (np.bincount(ties[rows], minlength=len(luck))[ties[test]] for rows in (train, test))
    affordable = int(np.searchsorted(np.cumsum(in_train / in_test), most_rows))
    test = test[: np.clip(affordable, FEWEST_SCORED, MOST_SCORED)]
    untested = np.bincount(ties[test], minlength=len(luck)) == 0
    train = in_sampling_order(train, ties, luck + untested / 2, rare, rng)
    return np.sort(train[:most_rows]), np.sort(test)


def in_sampling_order(
    rows: Ints, ties: Ints, place: Floats, rare: NDArray[np.bool_] | None, rng: np.random.Generator
) -> Ints:
    """Tie after tie, by each one's `place` from 0 to 1."""
    rows = rng.permutation(rows)
    key = place[ties[rows]] + pd.Series(rows).groupby(ties[rows]).cumcount().to_numpy() // ROWS_PER_TURN
    if rare is not None:
        key[np.flatnonzero(rare[rows])[np.argsort(key[rare[rows]], kind="stable")[:RARE_ROWS]]] = -1
    return rows[np.argsort(key, kind="stable")]
