"""What is known of a table: which rows it holds, and where its columns came from."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

UNNAMED = "column "  # and its position, for a column of an array


class Column(NamedTuple):
    origin: int  # kept through scaling
    steps: frozenset[Any]  # the fits that changed its values
    appeared: int  # when it, or a column it was made from, turned up with no known source
    name: str = ""  # the first that it had


@dataclass(frozen=True, eq=False)
class Trace:
    ids: np.ndarray  # one for each row. A copy of a row has its id
    columns: tuple[Column, ...]
    steps: frozenset[Any]  # also the fits that only chose its rows or columns
    width: int

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def rows(self) -> np.ndarray:
        if (self.ids[1:] > self.ids[:-1]).all():
            return self.ids
        ids = np.sort(self.ids)  # several times quicker than `np.unique`
        return ids[np.append(True, ids[1:] != ids[:-1])[: len(ids)]]

    @cached_property
    def row_set(self) -> Hashable:
        return hash(self.rows.tobytes())

    @cached_property
    def origins(self) -> frozenset[int]:
        return frozenset(column.origin for column in self.columns)

    @cached_property
    def appeared(self) -> int:
        return max((column.appeared for column in self.columns), default=0)

    def with_ids(self, ids: np.ndarray) -> "Trace":
        return replace(self, ids=ids)

    def ids_at(self, positions: np.ndarray) -> np.ndarray:
        """A stretch of rows shares its memory, since a loop may cut thousands of them."""
        is_stretch = (np.diff(positions) == 1).all()
        return self.ids[positions[0] : positions[-1] + 1] if is_stretch else self.ids[positions]

    def count_in(self, rows: np.ndarray) -> int:
        return int(np.isin(self.ids, rows).sum())

    def share_in(self, rows: np.ndarray) -> float:
        return self.count_in(rows) / len(self)

    def positions_of(self, ids: np.ndarray) -> np.ndarray:
        """Where each id is, or −1."""
        nearest = self._order[np.searchsorted(self.ids, ids, sorter=self._order).clip(max=len(self) - 1)]
        return np.where(self.ids[nearest] == ids, nearest, -1)

    @cached_property
    def _order(self) -> np.ndarray:
        return np.argsort(self.ids, kind="stable")
