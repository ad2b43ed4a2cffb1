"""How far the score moves from split to split: single holdouts, and whole cross-validations."""

import math
from dataclasses import dataclass

import numpy as np

from splitlab.auditing.checks.claimed_gain import DETECTABLE
from splitlab.auditing.cv_designs import Fold, dealt_folds
from splitlab.errors import NotMeasurable
from splitlab.exploring.dataset import Dataset, value_of
from splitlab.exploring.structure import dealt_holdout
from splitlab.tables.arrays import Floats, Ints

FEWEST_ROWS = 12
RARE_SHARE = 0.2
SEEDS_PER_DRAW = 1000


@dataclass(frozen=True)
class Setup:
    """What a holdout and a cross-validation share."""

    model: str
    rows_share: float
    stratify: bool
    draw: int = 0
    """Another draw takes other rows, and splits them in other ways."""


@dataclass(frozen=True)
class Spread:
    """The scores so far. NaN stands for a split whose test rows have no score."""

    holdout: Floats
    kfold: Floats
    positives: Ints
    """How many rows of the rarest class each holdout tested on."""
    rows: int
    test_rows: list[int]
    detectable_gain: float | None


def spread(data: Dataset, setup: Setup, test_share: float, folds: int, splits: int, repeats: int) -> Spread:
    data.require_rows(FEWEST_ROWS, "to split many times")
    if not np.ptp(data.structure.units):
        raise NotMeasurable("Every row is a copy of every other, so there is nothing to hold out.")
    holdouts, kfolds = [], list[float | None]()
    for seed in range(splits):
        holdouts.append(data.later(_holdout, setup, test_share, seed))
        if seed % 33 == 1:  # both piles grow from the start, and the holdouts still finish early
            kfolds.append(data.later(_cross_validation, setup, folds, len(kfolds)))
    kfolds += [data.later(_cross_validation, setup, folds, n) for n in range(len(kfolds), repeats)]
    scores, errors, sizes, positives = np.reshape([each for each in holdouts if each], (-1, 4)).T
    error = math.sqrt(np.mean(errors[errors >= 0] ** 2)) if (errors > 1e-12).any() else None
    return Spread(
        holdout=scores,
        kfold=np.array([each for each in kfolds if each is not None]),
        positives=positives.astype(int),
        rows=len(rows_used(data, setup.rows_share, setup.draw)),
        test_rows=sizes.astype(int).tolist(),
        detectable_gain=error and DETECTABLE * error,
    )


def rarest_class(data: Dataset) -> int | None:
    """If it is rare."""
    if not data.table.classes:
        return None
    sizes = np.bincount(data.table.y)
    rarest = int(np.where(sizes > 0, sizes, len(data.table)).argmin())
    # Among many classes each is small, so it must also be far below an even share.
    return rarest if sizes[rarest] / sizes.sum() < min(RARE_SHARE, 0.5 / len(sizes)) else None


def rows_used(data: Dataset, share: float, draw: int) -> Ints:
    """Whole groups, with the table's own mix of classes. The same rows for every split."""
    structure = data.structure
    if share >= 1:
        return np.arange(len(structure))
    units = len(np.unique(structure.units))
    fewest = max(FEWEST_ROWS / len(structure), 2 / units)
    if fewest >= 1:
        return np.arange(len(structure))
    return dealt_holdout(structure.units, structure.strata, max(share, fewest), draw)[1]


def holdout_split(data: Dataset, setup: Setup, test_share: float, seed: int) -> Fold:
    rows, units, strata = _dealt(data, setup)
    train, test = dealt_holdout(units, strata, test_share, setup.draw * SEEDS_PER_DRAW + seed)
    return rows[train], rows[test]


def cross_validation_splits(data: Dataset, setup: Setup, folds: int, seed: int) -> list[Fold]:
    rows, units, strata = _dealt(data, setup)
    dealt = dealt_folds(units, strata, setup.draw * SEEDS_PER_DRAW + seed, folds)
    return [(rows[train], rows[test]) for train, test in dealt]


def _dealt(data: Dataset, setup: Setup) -> tuple[Ints, Ints, Ints]:
    rows, structure = rows_used(data, setup.rows_share, setup.draw), data.structure
    return rows, structure.units[rows], structure.strata[rows] * setup.stratify


def _holdout(data: Dataset, setup: Setup, test_share: float, seed: int) -> tuple[float, float, int, int]:
    train, test = holdout_split(data, setup, test_share, seed)
    scored = data.score(data.model(setup.model), (train, test))
    positives = int(np.sum(data.table.y[test] == rarest_class(data)))
    return value_of(scored), scored.standard_error if scored else math.nan, len(test), positives


def _cross_validation(data: Dataset, setup: Setup, folds: int, seed: int) -> float:
    model = data.model(setup.model)
    scores = [data.score(model, fold) for fold in cross_validation_splits(data, setup, folds, seed)]
    values = [scored.value for scored in scores if scored]
    return float(np.mean(values)) if values else math.nan
