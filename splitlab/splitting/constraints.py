"""What no two sides may share, and giving up the rows that would break that. Sides and folds both use it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splitlab.errors import InputError
from splitlab.splitting import spatial_blocks
from splitlab.tables.arrays import Floats, Ints
from splitlab.tables.clusters import components, joined
from splitlab.tables.partitions import SET_ASIDE, TEST, Sides

# Ties that chain this many more rows together are honoured by setting rows aside instead.
LONGEST_CHAIN = 0.2


@dataclass(frozen=True, eq=False)
class Constraints:
    """Each array has an entry for each row."""

    ties: dict[str, Ints]
    """Groups and map blocks, by what a message calls them. The coarsest comes first."""
    copies: Ints
    times: Floats | None
    gap: float
    points: Floats | None
    """On the map, in km."""

    def of(self, rows: Ints) -> "Constraints":
        times, points = (None if each is None else each[rows] for each in (self.times, self.points))
        ties = {name: renumbered(codes[rows]) for name, codes in self.ties.items()}
        return Constraints(ties, renumbered(self.copies[rows]), times, self.gap, points)

    def units(self, sides: int) -> Ints:
        """The rows that are dealt together. Under a cut in time, copies are set aside instead."""
        ties = [*self.ties.values(), *([self.copies] if self.times is None else [])]
        units, rows = ties[0] if ties else np.arange(len(self.copies)), len(self.copies)
        if units.max() + 1 < sides:
            raise InputError(f"Counting copies once, the data has too few rows for {sides} sides.")
        for tie in ties[1:]:
            both, already = merged(units, tie), max(np.bincount(units).max(), np.bincount(tie).max())
            if both.max() + 1 >= sides and np.bincount(both).max() <= already + LONGEST_CHAIN * rows:
                units = both
        return units

    def enforce(self, sides: Sides, buffer_km: float | None) -> tuple[dict[str, int], float | None]:
        """Sets rows aside in `sides`. Returns how many for each reason, and the buffer that was kept."""
        set_aside = {}

        def give_up(conflicts: NDArray[np.bool_], reason: str) -> None:
            set_aside[reason] = int(conflicts.sum())
            sides[conflicts] = SET_ASIDE

        for name, codes in self.ties.items():
            give_up(_outvoted(codes, sides), f"their {name} is used on another side")
        if self.points is not None:
            too_close, buffer_km = spatial_blocks.buffer(self.points, sides, buffer_km)
            give_up(too_close, f"they lie within {buffer_km:g} km of a held-out row on another side")
        give_up(repeats_of_earlier_sides(self.copies, sides), "they are copies of rows on another side")
        return set_aside, buffer_km


def renumbered(codes: NDArray) -> Ints:
    return pd.factorize(codes)[0]


def merged(first: Ints, second: Ints) -> Ints:
    """A number shared by the rows that either array connects."""
    links = [
        (np.unique(codes, return_index=True)[1][codes], np.arange(len(codes))) for codes in (first, second)
    ]
    return renumbered(components(len(first), joined(links)))


def rows_per_side(codes: Ints, sides: Sides) -> NDArray:
    return np.bincount(codes * 4 + sides, minlength=4 * (codes.max() + 1)).reshape(-1, 4)[:, :SET_ASIDE]


def repeats_of_earlier_sides(codes: Ints, sides: Sides) -> NDArray[np.bool_]:
    return (sides <= TEST) & (sides != (rows_per_side(codes, sides) > 0).argmax(axis=1)[codes])


def _outvoted(codes: Ints, sides: Sides) -> NDArray[np.bool_]:
    """Rows whose code is mostly on another side, counting each side's rows as shares of that side."""
    counts = rows_per_side(codes, sides)
    return (sides <= TEST) & (sides != (counts / np.maximum(counts.sum(axis=0), 1)).argmax(axis=1)[codes])
