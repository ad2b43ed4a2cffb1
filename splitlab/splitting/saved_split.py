"""A split that was loaded from its file, as a scikit-learn `cv`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import BaseCrossValidator

from splitlab.errors import InputError
from splitlab.phrases import count
from splitlab.splitting.hashes import column_hashes
from splitlab.tables.partitions import TEST, TRAIN, VALIDATION, Sides
from splitlab.tables.roles import Roles
from splitlab.tables.table import typed

Rows = NDArray[np.intp]


def _length(X: Any) -> int:
    return X.shape[0] if hasattr(X, "shape") else len(X)


@dataclass(frozen=True, eq=False, repr=False)
class SavedSplit(BaseCrossValidator):
    """A scikit-learn `cv`. Without `folds` it has one: train against validation, or else against test."""

    sides: Sides
    roles: Roles
    seed: int
    gap: float | None
    """In the time column's units, which for dates are days."""
    data: pd.DataFrame
    """The typed table that the row numbers count in."""
    _index: pd.Index
    folds: tuple[tuple[Rows, Rows], ...] = ()
    """The training and validation rows of each fold, all of which are `train` rows."""
    allowed: tuple[str, ...] = ()
    """What the user said that the split need not honour."""

    @property
    def train(self) -> Rows:
        return np.flatnonzero(self.sides == TRAIN)

    @property
    def validation(self) -> Rows:
        return np.flatnonzero(self.sides == VALIDATION)

    @property
    def test(self) -> Rows:
        return np.flatnonzero(self.sides == TEST)

    @property
    def development(self) -> Rows:
        """Train and validation. Fit a search on these rows alone: it refits on all that it is given."""
        return np.flatnonzero(self.sides <= VALIDATION)

    def __repr__(self) -> str:
        folds = f", folds={len(self.folds)}" if self.folds else ""
        sizes = f"train={len(self.train)}, validation={len(self.validation)}, test={len(self.test)}"
        return f"SavedSplit({sizes}{folds})"

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        # Searches ask this with their data; plain cross-validation, which refits nothing, does not.
        if X is not None and _length(X) == len(self.sides):
            fix = "Fit it on X.iloc[split.development] and y.iloc[split.development]."
            if not len(self.validation) and not self.folds:
                fix = "This split has no validation rows to tune on; make one that has."
            raise InputError(f"X includes the test rows, and a search ends by refitting on all of X. {fix}")
        return len(self.folds) or 1

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Rows, Rows]]:
        """`X` holds either every row of the data or the `development` rows, in the data's order."""
        given = _length(X)
        folds = self.folds or ((self.train, self.validation if len(self.validation) else self.test),)
        rows = np.arange(len(self.sides))
        if (self.folds or len(self.validation)) and given == len(self.development):
            rows = self.development
        if given != len(rows):
            raise InputError(f"The split was made for {count(len(self.sides), 'row')}, but X has {given:,}.")
        if isinstance(X, pd.DataFrame):
            self._check_same_rows(X, rows)
        return iter(
            [(np.searchsorted(rows, train), np.searchsorted(rows, held_out)) for train, held_out in folds]
        )

    def _check_same_rows(self, X: pd.DataFrame, rows: Rows) -> None:
        """Columns may have been added or encoded, but some must still show that these are the same rows."""
        renumbered = X.index.equals(pd.RangeIndex(len(X)))
        now = column_hashes(typed(with_reading(X, self.data.attrs["reading"])))
        then = column_hashes(typed(self.data.iloc[rows]))
        shared = now.keys() & then.keys()
        unrecognised = bool(shared) and all(now[name] != then[name] for name in shared)
        if unrecognised or not (renumbered or X.index.equals(self._index[rows])):
            raise InputError(
                "X is not the data that the split was made for: its order or its values have changed. "
                "Keep the order, and put preprocessing in a Pipeline."
            )

    def complete(self, roles: Roles) -> Roles:
        """`roles`, with those left unnamed taken from the file."""
        saved: dict[str, Any] = {
            role: getattr(self.roles, role) for role in ("lat", "lon") if getattr(roles, role) is None
        }
        saved = {role: name for role, name in saved.items() if name not in roles.taken}
        for role, mine, given in (
            ("group", self.roles.groups, roles.groups),
            ("time", self.roles.times, roles.times),
        ):
            saved[role] = given or tuple(name for name in mine if name not in roles.taken)
        drop = [name for name in (*roles.drop, *self.roles.drop) if name != roles.target]
        return replace(roles, **saved, drop=tuple(drop))


def with_reading(df: pd.DataFrame, reading: dict[str, Any]) -> pd.DataFrame:
    df = df.copy(deep=False)
    df.attrs = {**df.attrs, "reading": reading | df.attrs.get("reading", {})}
    return df
