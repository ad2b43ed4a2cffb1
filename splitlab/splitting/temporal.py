"""Cutting time into a past, a middle and a future, with each group kept in only one of them."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from splitlab.splitting.stratification import Shares, shuffled
from splitlab.tables.partitions import SET_ASIDE, TEST, VALIDATION, Sides

# When groups span a cut, longer held-out periods with fewer groups in them keep more rows.
STRETCHES = (1.0, 1.15, 1.35, 1.6, 2.0, 0.85)
# To get every class on every side, a split may be this much smaller than the largest possible.
COVER_ALLOWANCE = 0.7


def cut_by_time(
    times: NDArray,
    units: NDArray | None,
    classes: NDArray | None,
    shares: Shares,
    seed: int,
    gap: float,
    cut: int | None = None,
) -> tuple[Sides, NDArray[np.bool_]]:
    """Each row's side, or SET_ASIDE, and which rows were set aside for lying in a gap.

    Other rows are set aside where their unit belongs to another period. Needs a timestamp per side.
    With two sides, `cut` may say how many different times come before the second.
    """
    moments, moment, sizes = np.unique(times, return_inverse=True, return_counts=True)
    # For each timestamp, the first that is too close before it. The margin absorbs rounding.
    gap_start = (
        np.searchsorted(moments, moments - gap * (1 + 1e-9) - 4 * np.spacing(np.abs(moments)))
        if gap
        else np.arange(len(moments))
    )
    if units is not None:
        units = shuffled(int(units.max()) + 1, np.random.PCG64(seed))[units]
    wanted = np.array(shares)
    used = wanted > 0
    options = []
    for cuts in [(cut, cut)] if cut else _candidate_cuts(np.cumsum(sizes), shares, gap_start):
        sides = np.searchsorted(cuts, moment, "right").astype(np.int8)
        in_gap = np.any([(gap_start[at] <= moment) & (moment < at) for at in cuts], axis=0)
        if units is not None:
            periods = _periods_of_units(units[~in_gap], sides[~in_gap], wanted)
            sides[~in_gap] = np.where(periods[units[~in_gap]] == sides[~in_gap], sides[~in_gap], SET_ASIDE)
        sides[in_gap] = SET_ASIDE
        size = (np.bincount(sides, minlength=4)[:3][used] / wanted[used]).min()
        covered = (
            0 if classes is None else np.count_nonzero(np.bincount((classes * 4 + sides)[sides <= TEST]))
        )
        options.append((size, covered, (sides, in_gap)))
        everywhere = classes is None or covered == used.sum() * len(np.unique(classes))
        if len(options) == 1 and everywhere and size > 0 and SET_ASIDE not in sides[~in_gap]:
            return sides, in_gap
    largest = max(size for size, _, _ in options)
    fair = [option for option in options if option[0] >= COVER_ALLOWANCE * largest]
    return max(fair, key=lambda option: (option[1], option[0]))[2]


def _candidate_cuts(rows_so_far: NDArray, shares: Shares, gap_start: NDArray) -> list[tuple[int, int]]:
    """The first timestamp of validation and of test, as positions; the closest to the shares comes first."""
    _, validation, test = shares
    total, last = rows_so_far[-1], len(rows_so_far) - 1
    rows_before = np.append(0, rows_so_far)
    in_gap = rows_before[:-1] - rows_before[gap_start]
    cuts = []
    for stretch_validation, stretch_test in product(STRETCHES, repeat=2):
        before_test = 1 - test * stretch_test
        before_validation = before_test - validation * stretch_validation
        # Shares are of the rows kept, and what a gap costs depends on where it falls.
        lost = np.zeros(2)
        for _ in range(4 if in_gap.any() else 1):
            kept = max(total - lost.sum(), 1)
            first, second = (
                int(np.abs(rows_so_far - (share * kept + skipped)).argmin()) + 1
                for share, skipped in zip((before_validation, before_test), lost.cumsum(), strict=True)
            )
            second = min(max(second, 2 if validation else 1), last)
            first = max(1, min(first, gap_start[second] - 1)) if validation else second
            lost = np.array([in_gap[first] if validation else 0, in_gap[second]])
        cuts.append((first, second))
    return list(dict.fromkeys(cuts))


def _periods_of_units(units: NDArray, periods: Sides, shares: NDArray) -> NDArray:
    """The one period that each unit keeps its rows in. Units are numbered in random order."""
    counts = np.bincount(units * 3 + periods, minlength=3 * (units.max() + 1)).reshape(-1, 3)
    chosen = (counts > 0).argmax(axis=1)
    spanning = np.flatnonzero((counts > 0).sum(axis=1) > 1)
    if not len(spanning):
        return chosen
    settled = counts.sum(axis=0) - counts[spanning].sum(axis=0)
    counts = counts[spanning]
    # Rounded, so that among similar units the seed decides and not a row more or less.
    belonging = np.round(8 * counts / counts.sum(axis=1, keepdims=True))
    queues = {side: np.argsort(-belonging[:, side], kind="stable") for side in (TEST, VALIDATION)}

    def fill(size: float) -> tuple[NDArray, NDArray]:
        """Held-out sides take the units most their own, until they have their share of `size` rows."""
        taken = np.full(len(counts), -1)
        for side, queue in queues.items():
            free = queue[(taken[queue] < 0) & (counts[queue, side] > 0)]
            before = settled[side] + np.cumsum(counts[free, side]) - counts[free, side]
            taken[free[before < shares[side] * size]] = side
        taken = np.where(taken < 0, chosen[spanning], taken)
        kept = settled + np.bincount(taken, counts[np.arange(len(counts)), taken], minlength=3)
        return taken, kept[shares > 0] / shares[shares > 0]

    low, high = 0.0, float(len(units))
    best, best_sizes = fill(1.0)
    for _ in range(12):
        taken, sizes = fill(size := (low + high) / 2)
        low, high = (size, high) if sizes.min() >= size else (low, size)
        if sizes.min() > best_sizes.min():
            best, best_sizes = taken, sizes
    chosen[spanning] = best
    return chosen
