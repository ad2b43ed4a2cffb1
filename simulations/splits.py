"""Splitting rows, by row or by group, and finding the groups that two sets share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Indices = NDArray[np.intp]


def _check_fraction(name: str, fraction: float) -> None:
    if not 0 <= fraction < 1:
        raise ValueError(f"{name} must be at least 0 and below 1, got {fraction}.")


def split_indices(n: int, seed: int, val_frac: float, test_frac: float) -> tuple[Indices, Indices, Indices]:
    """Shuffle `range(n)` with `default_rng(seed)` and cut it into train, validation and test.

    Raises `ValueError` for a negative fraction, fractions that sum to 1 or more, or a split that would
    leave nothing to train on.

    Parameters
    ----------
    n, seed : int
        The number of rows, and the seed of the shuffle.
    val_frac, test_frac : float
        The shares for validation and test. Each set gets `round(n * frac)` rows.

    Examples
    --------
    >>> from simulations import split_indices
    >>> [len(rows) for rows in split_indices(10, seed=0, val_frac=0.2, test_frac=0.1)]
    [7, 2, 1]
    """
    _check_fraction("val_frac", val_frac)
    _check_fraction("test_frac", test_frac)
    if val_frac + test_frac >= 1:
        raise ValueError(f"val_frac + test_frac must be below 1, got {val_frac} + {test_frac}.")
    n_val, n_test = round(n * val_frac), round(n * test_frac)
    n_train = n - n_val - n_test
    if n_train < 1:
        raise ValueError(
            f"{n} rows with {n_val} for validation and {n_test} for test leave none to train on. "
            "Use more rows or smaller fractions."
        )
    order = np.random.default_rng(seed).permutation(n)
    return order[:n_train], order[n_train : n_train + n_val], order[n_train + n_val :]


def shared_groups(groups: ArrayLike, idx_a: ArrayLike, idx_b: ArrayLike) -> list[Any]:
    """The sorted list of groups that have rows in both sets of row indices.

    Parameters
    ----------
    groups : array-like
        Each row's group.
    idx_a, idx_b : array-like of int
        The positions of the rows in each set.

    Examples
    --------
    >>> from simulations import shared_groups
    >>> shared_groups(["a", "a", "b", "c"], [0, 2], [1, 3])
    ['a']
    """
    labels = np.asarray(groups)
    in_a, in_b = (labels[np.asarray(rows)] if np.size(rows) else labels[:0] for rows in (idx_a, idx_b))
    return np.intersect1d(in_a, in_b).tolist()


def group_split(groups: ArrayLike, seed: int, test_frac: float) -> tuple[Indices, Indices]:
    """Sorted train and test indices, with every group whole on one side.

    The `np.unique` groups are shuffled with `default_rng(seed)`, and the first
    `round(n_groups * test_frac)` of them, at least 1, go to test. Raises `ValueError` under 2 groups,
    or when no group would be left to train on.

    Parameters
    ----------
    groups : array-like
        Each row's group.
    seed : int
        The seed of the shuffle.
    test_frac : float
        The share of the groups that go to test.

    Examples
    --------
    >>> from simulations import group_split
    >>> group_split(["a", "a", "b", "b"], seed=0, test_frac=0.5)
    (array([2, 3]), array([0, 1]))
    """
    _check_fraction("test_frac", test_frac)
    names, codes = np.unique(np.asarray(groups), return_inverse=True)
    if len(names) < 2:
        raise ValueError(f"A grouped split needs at least 2 groups, got {len(names)}.")
    n_test = max(1, round(len(names) * test_frac))
    if n_test >= len(names):
        raise ValueError(
            f"test_frac={test_frac} sends all {len(names)} groups to test and leaves none to train on. "
            "Use a smaller fraction."
        )
    in_test = np.isin(codes, np.random.default_rng(seed).permutation(len(names))[:n_test])
    return np.flatnonzero(~in_test), np.flatnonzero(in_test)
