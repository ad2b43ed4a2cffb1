"""Ways to hold rows out for scoring: the split as given, and what it takes to make it honest."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from splitlab.tables.arrays import Floats, Ints

FOLDS = 5
TIME_SPANS = 60
# Removing more training rows than this would make the repaired score pay for a smaller training set.
MOST_PURGED = 0.3

Fold = tuple[Ints, Ints]


@dataclass(frozen=True, eq=False)
class Design:
    """Training and held-out rows, once or several times over."""

    folds: tuple[Fold, ...]
    units: Ints
    """Rows with the same number count as one observation in an interval."""
    patches: Ints
    """Rows with the same number are sampled together."""
    rebuilt: bool = False
    forward: bool = False


@dataclass(frozen=True, eq=False)
class SplitConstraints:
    """What an honest split must respect."""

    apart: tuple[Ints, ...] = ()
    """No number in any of these may be on both sides. The first is the coarsest."""
    times: Floats | None = None
    gap: float = 0
    """Training must end more than this long before the held-out rows begin."""
    real: NDArray[np.bool_] | None = None
    """The rows that may be used at all."""

    def __or__(self, other: "SplitConstraints") -> "SplitConstraints":
        apart = {id(codes): codes for codes in (*self.apart, *other.apart)}
        return SplitConstraints(
            tuple(sorted(apart.values(), key=np.max)),
            self.times if other.times is None else other.times,
            max(self.gap, other.gap),
            self.real if other.real is None else other.real,
        )


def dealt_folds(units: Ints, strata: Ints, seed: int, folds: int = FOLDS) -> tuple[Fold, ...]:
    """Whole units dealt round the folds in random order, one stratum after another."""
    _, first_row, unit = np.unique(units, return_index=True, return_inverse=True)
    order = np.lexsort((np.random.default_rng(seed).permutation(len(first_row)), strata[first_row]))
    fold = (np.argsort(order) % folds)[unit]
    return _usable([(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(folds)])


def time_spans(times: Floats, spans: int = TIME_SPANS) -> Ints:
    """Consecutive spans of about equal size that never cut a timestamp. An empty time gets `spans`."""
    known = np.sort(times[~np.isnan(times)])
    return np.searchsorted(known, times) * spans // len(known)


def repaired(given: Design, rules: SplitConstraints, strata: Ints, seed: int) -> Design | None:
    """`given` without the training rows that break the rules or, if those are many, folds made afresh."""
    if rules.real is not None:
        real = rules.real
        given = replace(given, folds=_usable([(a[real[a]], b[real[b]]) for a, b in given.folds]))
    purged = _usable([_purge(fold, rules) for fold in given.folds])
    before, after = (sum(len(train) for train, _ in folds) for folds in (given.folds, purged))
    if after == before > 0:
        return given
    if after >= (1 - MOST_PURGED) * before > 0:
        return replace(given, folds=purged)
    if rules.times is None:
        folds = dealt_folds(rules.apart[0] if rules.apart else np.arange(len(strata)), strata, seed)
    else:
        period = time_spans(rules.times, FOLDS + 1)
        folds = tuple((np.flatnonzero(period < k), np.flatnonzero(period == k)) for k in range(1, FOLDS + 1))
    folds = _usable([_purge(_in_turn(fold, k, rules, seed), rules) for k, fold in enumerate(folds, 1)])
    return replace(given, folds=folds, rebuilt=True, forward=rules.times is not None) if folds else None


def any_date_control(forward: Design, rules: SplitConstraints, seed: int) -> Design:
    """As many training rows as `forward` has, but from any date: what is left of the gap is time's doing."""
    rng = np.random.default_rng(seed)
    everything = np.arange(len(forward.units))
    folds = []
    for train, test in forward.folds:
        test = np.sort(rng.permutation(test)[: 1 + len(test) // 2])
        others, _ = _purge((np.delete(everything, test), test), replace(rules, times=None))
        folds.append((np.sort(rng.permutation(others)[: len(train)]), test))
    return replace(forward, folds=_usable(folds) or forward.folds)


def _usable(folds: list[Fold]) -> tuple[Fold, ...]:
    return tuple((train, test) for train, test in folds if len(train) and len(test))


def _among(codes: Ints, rows: Ints) -> NDArray[np.bool_]:
    """For every row, whether its code occurs in `rows`."""
    return np.bincount(codes[rows], minlength=codes.max() + 1)[codes] > 0


def _purge(fold: Fold, rules: SplitConstraints) -> Fold:
    train, test = fold
    if rules.real is not None:
        train, test = train[rules.real[train]], test[rules.real[test]]
    if rules.times is not None:
        test = test[~np.isnan(rules.times[test])]
        train = train[rules.times[train] + rules.gap < rules.times[test].min(initial=np.inf)]
    for codes in rules.apart:
        train = train[~_among(codes, test)[train]]
    return train, test


def _in_turn(fold: Fold, number: int, rules: SplitConstraints, seed: int) -> Fold:
    """Groups that run through both sides take turns to be tested, which leaves the others to train on."""
    train, test = fold
    for codes in rules.apart:
        if len(train) and _among(codes, test)[train].mean() > MOST_PURGED:
            turn = np.random.default_rng(seed).permutation(codes.max() + 1)[codes] % 3
            test = test[~_among(codes, train)[test] | (turn[test] == number % 3)]
        train = train[~_among(codes, test)[train]]
    return fold[0], test
