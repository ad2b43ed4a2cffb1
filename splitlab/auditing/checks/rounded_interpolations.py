"""Rows that were made between two others and then cut or rounded back to a short scale, such as 1 to 5.

Any one such row could be real. The real rows are taken to be the few whose lines account for all the rest.
The made-up ones then show as piles: cells of the scale that hold as many of them as any cell beside them
holds rows. Real answers pile up only round a mode or two.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.neighbors import NearestNeighbors

from splitlab.auditing import thresholds
from splitlab.tables.arrays import Floats, Ints

LONGEST_SCALE, MOST_COLUMNS, MOST_ROWS, PROBES = 12, 60, 20_000, 300
FRACTIONS = (np.arange(24) + 0.5) / 24
# What is added before the fraction is dropped. imbalanced-learn cuts whole numbers down; people round.
LIFTS = (0, 0.5)
# SMOTE draws lines to five neighbours. Made-up rows stand between them at first, so the search starts wider.
NEIGHBOURS = (40, 20, 12, 8)


@dataclass(frozen=True, eq=False)
class Rounded:
    made: NDArray[np.bool_]
    sure: bool


def rounded_rows(numbers: pd.DataFrame, classes: dict[int, Ints]) -> Rounded | None:
    """`classes` holds each class's rows, in random order."""
    largest = max(map(len, classes.values()))
    fewest = max(thresholds.FEWEST_CONTROL_ROWS, thresholds.STILL_RARE * largest)
    members = [rows for rows in classes.values() if len(rows) >= fewest]
    if len(members) < 2 or largest > MOST_ROWS:
        return None
    steps, short = _in_steps(numbers.iloc[:, :MOST_COLUMNS])
    lengths = np.ptp(steps[:, short], axis=0)
    scales, flags = np.sum(lengths > 1), np.sum(lengths == 1)
    if scales + flags / 2 < thresholds.FEWEST_SCALES or short.mean() < thresholds.MOSTLY_SCALES:
        return None
    made, sure = np.zeros(len(numbers), bool), False
    cells = [_Cells(steps[rows], short) for rows in members]
    apart = [each.nearest() for each in cells]
    for rows, own, distance in zip(members, cells, apart, strict=True):
        # Oversampling leaves the largest class alone, and crowds the others.
        controls = [at for at, other in enumerate(members) if len(other) >= thresholds.BALANCED * len(rows)]
        loosest = max(controls, key=apart.__getitem__)
        if distance >= thresholds.CROWDED_CELLS * apart[loosest]:
            continue
        lift, real = min(((each, own.real(each)) for each in LIFTS), key=lambda fit: len(fit[1]))
        piles = own.piles(real)
        if piles < thresholds.PILES_QUESTION[0]:
            continue
        # A class that keeps to one end of the scale piles up more than another, so it is its own control too.
        usual = (
            _Cells(each, short).piles_per_real_row(lift)
            for each in (steps[members[loosest][: len(rows)]], _redrawn(steps[rows]))
        )
        contrast = piles / len(real) / max(*usual, thresholds.USUAL_PILES)
        if len(rows) < thresholds.BALANCED * largest:
            contrast /= thresholds.UNBALANCED_PILES
        if contrast >= thresholds.PILES_QUESTION[1]:
            made[np.delete(rows, own.first[real])] = True
            sure |= piles >= thresholds.PILES_LEAK[0] and contrast >= thresholds.PILES_LEAK[1]
    # Dummy columns leave the cells one step away empty, so that real rows look like piles.
    sure &= bool(scales >= max(thresholds.FEWEST_SCALES, flags / 2))
    return Rounded(made, sure) if made.any() else None


def _in_steps(numbers: pd.DataFrame) -> tuple[Floats, NDArray[np.bool_]]:
    """The columns, and which are short scales. Those count their steps from 0, even if they were rescaled."""
    steps, short = np.nan_to_num(numbers.to_numpy(float)), np.zeros(numbers.shape[1], bool)
    for at, (_, column) in enumerate(numbers.items()):
        levels = np.unique(column)
        if 2 <= len(levels) <= LONGEST_SCALE and not np.isnan(levels[-1]):
            counted = (steps[:, at] - levels[0]) / np.diff(levels).min()
            if counted.max() < LONGEST_SCALE and np.allclose(counted, counted.round(), atol=0.02):
                steps[:, at], short[at] = counted.round(), True
    return steps, short


def _redrawn(steps: Floats) -> Floats:
    """The same values in each column, about as correlated, in rows that were not made from one another."""
    mixing = np.linalg.qr(steps - steps.mean(axis=0), mode="r")
    normal = np.random.default_rng(0).normal(size=(len(steps), len(mixing))) @ mixing
    return np.take_along_axis(np.sort(steps, axis=0), normal.argsort(axis=0).argsort(axis=0), axis=0)


class _Cells:
    """The distinct answers of one class. A cell is known by a weighted sum of its steps."""

    def __init__(self, steps: Floats, short: NDArray[np.bool_]) -> None:
        self.weights = np.random.default_rng(0).integers(1, 2**40, short.sum()).astype(float)
        of_row, keys = pd.factorize(steps[:, short] @ self.weights)
        self.keys, self.counts = pd.Index(keys), np.bincount(of_row)
        self.first = np.unique(of_row, return_index=True)[1]
        self.points = steps[self.first]
        self.steps, self.probes = self.points[:, short], of_row[:PROBES]

    def nearest(self) -> float:
        """The mean distance from a row's answers to the nearest other row's."""
        if len(self.counts) < 2:
            return np.inf
        search = NearestNeighbors(algorithm="brute").fit(self.steps)
        distances = search.kneighbors(self.steps[self.probes], 2)[0][:, 1]
        return float(np.mean(distances * (self.counts[self.probes] == 1)))

    def real(self, lift: float) -> Ints:
        real = np.arange(len(self.counts))
        for neighbours in NEIGHBOURS:
            real = self._fewest_ends(self._lines(real, neighbours), lift)
        return real

    def piles(self, real: Ints) -> int:
        made = self.counts - np.isin(np.arange(len(self.counts)), real)
        beside = self._find(self.keys.to_numpy()[:, None] + np.append(self.weights, -self.weights))
        return int(np.sum(made >= np.append(self.counts, 1)[beside].max(axis=1)))

    def piles_per_real_row(self, lift: float) -> float:
        real = self.real(lift)
        return self.piles(real) / len(real)

    def _find(self, keys: Floats) -> Ints:
        return self.keys.get_indexer(pd.Index(keys.ravel())).reshape(keys.shape)

    def _lines(self, among: Ints, neighbours: int) -> Ints:
        """Each line's two ends, a column each."""
        search = NearestNeighbors(algorithm="brute").fit(self.points[among])
        near = among[search.kneighbors(self.points[among], min(neighbours + 1, len(among)))[1]]
        low, high = np.sort([np.repeat(among, near.shape[1]), near.ravel()], axis=0)
        return np.array(np.divmod(np.unique(low * len(self.counts) + high), len(self.counts)))

    def _along(self, lines: Ints, lift: float) -> Floats:
        start, way = self.steps[lines[0]] + lift, self.steps[lines[1]] - self.steps[lines[0]]
        return np.column_stack([np.floor(start + each * way) @ self.weights for each in FRACTIONS])

    def _fewest_ends(self, lines: Ints, lift: float) -> Ints:
        """The cells on no line, and then, greedily, those that put the most rows on a line between two."""
        size, found = len(self.counts), self._find(self._along(lines, lift))
        line, fraction = np.nonzero(
            (found >= 0) & (found != lines[0, :, None]) & (found != lines[1, :, None])
        )
        (a, b), cell = lines[:, line], found[line, fraction]
        chosen, tiebreak = np.bincount(cell, minlength=size) == 0, np.arange(size) / size
        while True:
            left = ~chosen
            left[cell[chosen[a] & chosen[b]]] = False
            if not left.any():
                return np.flatnonzero(chosen)
            # A cell is accounted for by the missing end of a line through it, or by being chosen itself.
            half = left[cell] & (chosen[a] ^ chosen[b])
            offers = [np.where(chosen[a], b, a)[half] * size + cell[half], np.flatnonzero(left) * (size + 1)]
            end, served = np.divmod(np.unique(np.concatenate(offers)), size)
            gain, best = np.bincount(end, self.counts[served], size) + tiebreak, np.zeros(size)
            np.maximum.at(best, served, gain[end])
            chosen[np.setdiff1d(end, end[gain[end] < best[served]])] = True
