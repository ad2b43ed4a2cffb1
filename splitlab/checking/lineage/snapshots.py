"""A table's values in one form, whether it came as an array, a sparse matrix, a DataFrame or a list."""

import zlib
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

MOST_CELLS = 4_000_000
SPARSE_COLUMNS, VARIED_COLUMNS = 24, 16
MISSING = np.float32(-1.2345e30)
_NUMERIC = ("floating", "integer", "mixed-integer-float", "boolean", "decimal")


@dataclass(frozen=True, eq=False)
class Snapshot:
    cells: np.ndarray  # float32, so that a cast changes nothing. Of a huge table, only some columns
    keys: np.ndarray  # a hash of each whole row
    width: int
    index: pd.Index | None = None
    names: pd.Index | None = None

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def digest(self) -> tuple[int, int]:
        return len(self), int(self.keys @ weights(len(self), of_rows=True))

    @cached_property
    def trends(self) -> np.ndarray:
        """A hash of where each column rises and falls, which scaling and logarithms leave as it was."""
        return np.einsum("ij,i->j", _steps(self.cells), weights(len(self) - 1, of_rows=True))

    @cached_property
    def column_keys(self) -> np.ndarray:
        return np.einsum("ij,i->j", self.cells.view(np.uint32), weights(len(self), of_rows=True))

    @cached_property
    def sums(self) -> np.ndarray:
        """A hash of each column's values, in any order."""
        bits = self.cells.view(np.uint32) * np.uint32(2654435761)
        return (bits ^ (bits >> 15)).sum(axis=0, dtype=np.uint64)

    @cached_property
    def is_varied(self) -> np.ndarray:
        return (self.cells != self.cells[0]).any(axis=0)

    @cached_property
    def most_varied(self) -> dict[int, np.ndarray]:
        """The different values in each of those columns."""
        head = np.sort(self.cells[:200], axis=0)
        columns = np.argsort(-(head[1:] != head[:-1]).sum(axis=0), kind="stable")[:VARIED_COLUMNS].tolist()
        return {at: pd.unique(self.cells[self.cells[:, at] != MISSING, at]) for at in columns}

    @cached_property
    def index_ends(self) -> tuple:
        return () if self.index is None else (self.index[0], self.index[-1])

    @property
    def is_whole(self) -> bool:
        return self.cells.shape[1] == self.width

    def has(self, keys: np.ndarray) -> np.ndarray:
        return self._sorted[np.searchsorted(self._sorted, keys).clip(max=len(self) - 1)] == keys

    @cached_property
    def has_twins(self) -> bool:
        return bool((self._sorted[1:] == self._sorted[:-1]).any())

    @cached_property
    def _sorted(self) -> np.ndarray:
        return np.sort(self.keys)

    def name_of(self, column: int) -> str:
        return "" if self.names is None or not self.is_whole else str(self.names[column])

    def take(self, positions: np.ndarray) -> "Snapshot":
        if np.array_equal(positions, np.arange(len(self))):
            return self  # with the keys that were worked out for it
        index = None if self.index is None else self.index[positions]
        return replace(self, cells=self.cells[positions], keys=self.keys[positions], index=index)


def as_array(data: Any) -> np.ndarray:
    return np.asarray(data.detach().cpu() if hasattr(type(data), "detach") else data)  # a PyTorch tensor


def snapshot(data: Any) -> Snapshot | None:
    """None for what is not a table, such as a generator, which reading would use up."""
    if sparse.issparse(data):
        return _of_sparse(data)
    if type(data).__module__.startswith("polars") and hasattr(data, "to_numpy"):
        data = data.to_numpy()
    index = data.index if isinstance(data, pd.DataFrame | pd.Series) else None
    if isinstance(data, list | tuple | range):
        data = pd.DataFrame(data) if data and type(data[0]) is dict else np.array(data, dtype=object)
    if not hasattr(data, "__array__") or not getattr(data, "ndim", 0) or not len(data):
        return None
    cells = _cells(data)
    stride = -(-cells.size // MOST_CELLS) or 1
    names = data.columns if isinstance(data, pd.DataFrame) else None
    kept = cells if stride == 1 else cells[:, ::stride].copy()
    return Snapshot(kept, row_keys(cells), cells.shape[1], index, names)


def row_keys(cells: np.ndarray) -> np.ndarray:
    return np.einsum("ij,j->i", cells.view(np.uint32), weights(cells.shape[1]))


def is_telling(column: np.ndarray) -> bool:
    """Whether other rows could hardly rise and fall alike. Sorted labels and weekdays can."""
    steps = _steps(column[:: max(1, len(column) // 2000)])
    return len(steps) > 8 and len(np.unique(np.convolve(steps, 3 ** np.arange(8), "valid"))) >= 16


def weights(n: int, of_rows: bool = False) -> np.ndarray:
    return _weights(n.bit_length(), of_rows)[:n]


@lru_cache
def _weights(bits: int, of_rows: bool) -> np.ndarray:
    return np.random.PCG64(int(of_rows)).random_raw(2**bits) | np.uint64(1)


def _steps(cells: np.ndarray) -> np.ndarray:
    steps = (cells[1:] > cells[:-1]).view(np.uint8)
    return np.add(steps, (cells[1:] >= cells[:-1]).view(np.uint8), out=steps)


def _cells(data: Any) -> np.ndarray:
    if isinstance(data, pd.Series):
        return _cells(data.to_numpy()) if _is_plain(data.dtype) else _column(data)[:, None]
    if isinstance(data, pd.DataFrame):
        if all(map(_is_plain, set(data.dtypes.to_numpy()))):
            return _floats(data.to_numpy(np.float32))
        return np.column_stack([_column(column) for _, column in data.items()])
    array = as_array(data).reshape(len(data), -1)
    if array.dtype.kind in "biuf":
        return _floats(array)
    return np.column_stack([_column(pd.Series(column)) for column in array.T])


def _is_plain(dtype: Any) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biuf"


def _column(column: pd.Series) -> np.ndarray:
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    kind = pd.api.types.infer_dtype(column)
    if kind in _NUMERIC:
        return _floats(column.to_numpy(np.float64, na_value=np.nan))
    codes, values = pd.factorize(column.map(str) if kind.startswith("mixed") else column)
    if values.dtype.kind in "mM":
        hashes = (pd.util.hash_array(values.asi8) >> np.uint64(34)).astype(np.uint32)
    else:
        texts = (str(value).encode(errors="replace") for value in values.tolist())
        hashes = np.array([zlib.crc32(text) >> 2 for text in texts], np.uint32)
    # As floats, they lie between 2 and 1e38, so that two different texts are never nearly equal.
    return np.append((hashes % 0x3E000000 + 0x40000000).view(np.float32), MISSING)[codes]


def _floats(values: np.ndarray) -> np.ndarray:
    cells = np.add(values, np.float32(0), dtype=np.float32, casting="unsafe")  # −0 becomes 0
    if np.isnan(cells.min(initial=0)):
        np.copyto(cells, MISSING, where=np.isnan(cells))
    return cells


def _of_sparse(data: Any) -> Snapshot:
    matrix = sparse.csr_matrix(data)
    terms = _floats(matrix.data).view(np.uint32) * weights(matrix.shape[1])[matrix.indices]
    totals = np.concatenate([np.zeros(1, np.uint64), np.cumsum(terms, dtype=np.uint64)])
    filled = np.bincount(matrix.indices, minlength=matrix.shape[1])
    fullest = np.sort(np.argsort(-filled, kind="stable")[:SPARSE_COLUMNS])
    return Snapshot(_floats(matrix[:, fullest].toarray()), np.diff(totals[matrix.indptr]), matrix.shape[1])
