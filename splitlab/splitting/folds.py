"""Cross-validation folds under the same rules as the sides of a split."""

from collections.abc import Iterator

import numpy as np

from splitlab.errors import InputError
from splitlab.splitting.constraints import Constraints, renumbered
from splitlab.splitting.stratification import deal
from splitlab.splitting.temporal import cut_by_time
from splitlab.tables.arrays import Ints
from splitlab.tables.partitions import SET_ASIDE, TEST, TRAIN, Sides


def plan_folds(
    rules: Constraints, strata: Ints, folds: int, *, cover: bool, buffer_km: float | None, seed: int
) -> list[Sides]:
    """For each fold, whether each row is in TRAIN, is held out as TEST, or is SET_ASIDE."""
    planned = list(
        _dealt(rules, strata, folds, cover, seed) if rules.times is None else _forward(rules, folds, seed)
    )
    for number, sides in enumerate(planned, 1):
        rules.enforce(sides, buffer_km)
        if TRAIN not in sides or TEST not in sides:
            raise InputError(
                f"Keeping to every rule leaves fold {number} of {folds} with no "
                f"{'validation' if TRAIN in sides else 'training'} rows. Ask for fewer folds"
                f"{', or a shorter gap' if rules.gap else ''}."
            )
    return planned


def _dealt(rules: Constraints, strata: Ints, folds: int, cover: bool, seed: int) -> Iterator[Sides]:
    """Each fold takes its share of the units that no fold has held out yet."""
    _need(
        next(iter(rules.ties.values()), rules.copies).max() + 1,
        folds,
        folds,
        "groups or map blocks" if rules.ties else "different rows",
    )
    units, left = rules.units(folds), np.arange(len(strata))
    for remaining in range(folds, 0, -1):
        here = renumbered(units[left])
        # Once each fold needs one of the units left, the shares cannot decide.
        taken = here == 0 if here.max() < remaining else np.ones(len(left), bool)
        if 1 < remaining <= here.max():
            shares = 1 - 1 / remaining, 0.0, 1 / remaining
            taken = deal(here, renumbered(strata[left]), shares, cover=cover, seed=seed + remaining) == TEST
            taken &= np.isin(here, np.unique(here[taken])[: here.max() + 2 - remaining])
        sides = np.full(len(strata), TRAIN, np.int8)
        sides[left[taken]], left = TEST, left[~taken]
        yield sides


def _forward(rules: Constraints, folds: int, seed: int) -> Iterator[Sides]:
    """Time is cut into one period more than there are folds. Each fold trains on all that comes before it."""
    assert rules.times is not None
    moments, sizes = np.unique(rules.times, return_counts=True)
    _need(len(moments), folds + 1, folds, "different times")
    starts = [0]
    for number in range(1, folds + 1):
        nearest = int(np.abs(np.cumsum(sizes) - sizes.sum() * number / (folds + 1)).argmin()) + 1
        starts.append(int(np.clip(nearest, starts[-1] + 1, len(moments) - 1 - (folds - number))))
    units, ends = rules.units(2) if rules.ties else None, [*moments[starts[2:]], np.inf]
    for number, (start, end) in enumerate(zip(starts[1:], ends, strict=True), 1):
        rows, sides = np.flatnonzero(rules.times < end), np.full(len(rules.times), SET_ASIDE, np.int8)
        shares = number / (number + 1), 0.0, 1 / (number + 1)
        here = None if units is None else renumbered(units[rows])
        sides[rows] = cut_by_time(rules.times[rows], here, None, shares, seed + number, rules.gap, start)[0]
        yield sides


def _need(have: int, needed: int, folds: int, plural: str) -> None:
    if have < needed:
        raise InputError(
            f"Beside the test set, the number of {plural} is {have:,}, too few for {folds} folds."
        )
