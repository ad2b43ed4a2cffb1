"""Dealing whole units (rows, groups, blocks) to the sides, in the right shares of rows and classes.

Costs are integers and randomness is PCG64's raw stream, so no platform or NumPy version changes the result.
"""

from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from splitlab.tables.partitions import Sides

Ints = NDArray[np.int64]
Shares = tuple[float, float, float]

MOST_UNITS_TRIED_IN_FULL = 8
CANDIDATES_PER_SIDE = 40
MOST_STEPS = 300
# Per side (train, validation, test): how much a wrong share counts, and how much a missing class does.
SHARE_WEIGHT = (1, 2, 3)
COVER_WEIGHT = (4, 1, 2)
ROWS_OVER_CLASSES = 10
MISSING_CLASS, EMPTY_SIDE = 10**15, 10**18 * 2


def shuffled(n: int, stream: np.random.PCG64) -> NDArray[np.intp]:
    return np.argsort(stream.random_raw(n), kind="stable")


def deal(units: NDArray, strata: NDArray, shares: Shares, *, cover: bool, seed: int) -> Sides:
    """Each row's side. With `cover`, having every stratum on every side comes before the shares."""
    counts = csr_array((np.ones(len(units), np.int64), (units, strata)))
    dealer = _Allocator(counts, shares, cover, np.random.PCG64(seed))
    small = counts.shape[0] <= MOST_UNITS_TRIED_IN_FULL
    return (dealer.best_of_all() if small else dealer.improve(dealer.first_deal()))[units].astype(np.int8)


class _Allocator:
    def __init__(self, counts: csr_array, shares: Shares, cover: bool, stream: np.random.PCG64) -> None:
        self.counts, self.shares, self.cover, self.stream = counts, shares, cover, stream
        self.totals = counts.sum(axis=0)
        self.sides = [side for side, share in enumerate(shares) if share > 0]

    def cost(self, side: int, held: Ints) -> Ints:
        """Of a side that holds these rows of each stratum, which is the last axis."""
        share, rows, everything = self.shares[side], held.sum(axis=-1), self.totals.sum()
        by_class = np.square(held - share * self.totals) / np.maximum(self.totals, 1)
        overall = ROWS_OVER_CLASSES * np.square(rows - share * everything) / everything
        off = (1e6 * by_class).astype(np.int64).sum(axis=-1) + (1e6 * overall).astype(np.int64)
        missing = (held == 0).sum(axis=-1) * (COVER_WEIGHT[side] * MISSING_CLASS if self.cover else 0)
        return SHARE_WEIGHT[side] * off + missing + (rows == 0) * EMPTY_SIDE

    def best_of_all(self) -> Ints:
        deals = np.array(list(product(self.sides, repeat=self.counts.shape[0])))
        deals = deals[shuffled(len(deals), self.stream)]
        counts = self.counts.toarray()
        return deals[np.argmin(sum(self.cost(side, (deals == side) @ counts) for side in self.sides))]

    def first_deal(self) -> Ints:
        """Within each unit's main stratum, a random order cut at the shares."""
        sizes, main = self.counts.sum(axis=1), self._main_strata()
        order = shuffled(len(sizes), self.stream)
        order = order[np.argsort(main[order], kind="stable")]
        stratum_rows = np.bincount(main, sizes)
        before = (np.cumsum(stratum_rows) - stratum_rows)[main[order]]
        middle = (np.cumsum(sizes[order]) - sizes[order] / 2 - before) / stratum_rows[main[order]]
        dealt = np.empty(len(sizes), np.int64)
        dealt[order] = np.searchsorted([self.shares[0], self.shares[0] + self.shares[1]], middle, "right")
        return dealt

    def _main_strata(self) -> Ints:
        """The stratum of which each unit holds the largest part."""
        cells = self.counts.tocoo()
        order = np.lexsort((-cells.data / self.totals[cells.col], cells.row))
        return cells.col[order][self.counts.indptr[:-1]].astype(np.int64)

    def improve(self, dealt: Ints) -> Ints:
        """Make the best move or swap among some random units, until none helps."""
        held = {side: self.counts[dealt == side].sum(axis=0) for side in self.sides}
        order, failures = shuffled(len(dealt), self.stream), 0
        for _ in range(MOST_STEPS):
            order = np.roll(order, -3 * CANDIDATES_PER_SIDE - 1)
            offers = self._offers(dealt, order, held)
            best_gain, best = 0, None
            for a, b in combinations(self.sides, 2):
                (units_a, rows_a), (units_b, rows_b) = offers[a], offers[b]
                change = rows_b[None, :] - rows_a[:, None]
                costs = self.cost(a, held[a] + change) + self.cost(b, held[b] - change)
                i, j = np.unravel_index(np.argmin(costs), costs.shape)
                if (gain := costs[0, 0] - costs[i, j]) > best_gain:
                    best_gain, best = gain, (a, b, units_a[i], units_b[j], change[i, j])
            if best is None:
                if (failures := failures + 1) == 3:
                    break
                continue
            a, b, from_a, from_b, moved = best
            held[a], held[b] = held[a] + moved, held[b] - moved
            for unit, side in ((from_a, b), (from_b, a)):
                if unit >= 0:
                    dealt[unit] = side
        return dealt

    def _offers(self, dealt: Ints, order: NDArray, held: dict[int, Ints]) -> dict[int, tuple[Ints, Ints]]:
        """For each side, units that it could give up, and their rows. The first, -1, is no unit at all."""
        lacking = np.any([rows == 0 for rows in held.values()], axis=0) & self.cover
        needed = (self.counts @ lacking.astype(np.int64) > 0)[order] if lacking.any() else order < 0
        offers, sides_in_order = {}, dealt[order]
        for side in self.sides:
            here = sides_in_order == side
            units = np.append(order[here][:CANDIDATES_PER_SIDE], order[here & needed][:CANDIDATES_PER_SIDE])
            rows = np.vstack([np.zeros_like(self.totals), self.counts[units].toarray()])
            offers[side] = np.append(-1, units), rows
        return offers
