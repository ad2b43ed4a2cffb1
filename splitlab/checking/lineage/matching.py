"""Ways to find the rows of a table in an earlier one. Each gives positions there, and −1 where it cannot.

Equal values do not make the same row: a table of yes and no columns is full of look-alikes. So each way asks
for more agreement than look-alikes would give.
"""

import numpy as np
import pandas as pd

from splitlab.checking.lineage.snapshots import Snapshot, is_telling, row_keys

KEY_COLUMNS = 8
SHORTEST_SLICE = 12


def agreement(new: Snapshot, old: Snapshot, positions: np.ndarray | None = None) -> int:
    """How many columns bear out that `new` is these rows of `old`. By default, all of them in order."""
    if np.array_equal(new.keys, old.keys if positions is None else old.keys[positions]):
        return new.width + 1
    trends = old.trends if positions is None else old.take(positions).trends
    alike = np.flatnonzero(np.isin(new.trends, trends))
    if np.delete(np.isin(new.sums, old.sums), alike).sum() > len(alike):
        return 0  # more columns have the same values in another order, as after sorting by a date with ties
    return len(alike) if any(is_telling(new.cells[:, column]) for column in alike[:40]) else 0


def by_index(new: Snapshot, old: Snapshot) -> np.ndarray | None:
    if new.index is None or old.index is None or not old.index.is_unique:
        return None
    if new.index.nlevels != old.index.nlevels or not all(end in old.index for end in new.index_ends):
        return None
    positions = old.index.get_indexer(new.index)
    if positions.min() < 0 or not repeats_are_copies(new, positions):
        return None
    # Labels in a shuffled order are their own proof, even when every column has been recoded.
    shuffled = (
        new.index.dtype.kind == "i" and new.index.equals(old.index) and is_telling(new.index.to_numpy())
    )
    if shuffled or np.array_equal(new.keys, old.keys[positions]):
        return positions
    # Once the first rows are dropped and the rest numbered anew, a lag agrees with the old numbers.
    ways = [positions]
    if len(new) < len(old) and new.index.equals(pd.RangeIndex(len(new))):
        ways.append(np.arange(len(old) - len(new), len(old)))
    agreements = [agreement(new, old, each) for each in ways]
    return ways[int(np.argmax(agreements))] if any(agreements) else None


def by_slice(new: Snapshot, old: Snapshot) -> np.ndarray | None:
    if len(new) >= len(old) or new.width != old.width or (len(new) < SHORTEST_SLICE and old.has_twins):
        return None
    start, remainder = divmod(old.keys.tobytes().find(new.keys.tobytes()), new.keys.itemsize)
    if start < 0 or remainder:
        return None
    is_sure = not old.has_twins or len(np.unique(new.keys)) >= SHORTEST_SLICE or is_telling(new.keys)
    return np.arange(start, start + len(new)) if is_sure else None


def by_window(new: Snapshot, old: Snapshot) -> np.ndarray | None:
    """Windows that slide along one series. Each is known by its last value."""
    if old.width != 1 or new.cells.shape[1] < 2 or not np.array_equal(new.cells[1:, -2], new.cells[:-1, -1]):
        return None
    last = np.ascontiguousarray(new.cells[:, -1:])
    return by_slice(Snapshot(last, row_keys(last), 1), old)


def by_values(new: Snapshot, old: Snapshot, old_ids: np.ndarray) -> tuple[np.ndarray, bool] | None:
    """The positions of the rows that have just one match, and whether every row has some match."""
    keys = new.keys, old.keys
    if new.width != old.width or not old.has(new.keys[:: max(1, len(new) // 50)]).any():
        pairs = _shared_columns(new, old)
        if not pairs:
            return None
        keys = row_keys(new.cells[:, list(pairs)]), row_keys(old.cells[:, list(pairs.values())])
    distinct = np.flatnonzero(~pd.Index(old_ids).duplicated())
    values, first, counts = np.unique(keys[1][distinct], return_index=True, return_counts=True)
    nearest = np.searchsorted(values, keys[0]).clip(max=len(values) - 1)
    present = values[nearest] == keys[0]
    single = present & (counts[nearest] == 1)
    positions = np.where(single, distinct[first[nearest]], -1)
    # Good and Turing: an unrelated row equals a lone row about as often as rows here come in pairs.
    rate = (2 * np.sum(counts == 2) + 1) / len(distinct)
    expected, hits = rate * len(new), single.sum()
    convincing = (single.all() and rate ** len(new) < 0.02) or hits > 1.3 * expected + 4 * expected**0.5 + 2
    if not convincing or not repeats_are_copies(new, positions):
        positions = np.full(len(new), -1)
    elif not single.all() and (np.diff(positions[single]) > 0).all():  # the rows have kept their order
        positions = np.where(single, positions, _with_turns(keys[1]).get_indexer(_with_turns(keys[0])))
    return positions, bool(present.all() and (convincing or len(old) > len(new)))


def by_turns(new: Snapshot, old: Snapshot) -> np.ndarray:
    """Where it does not matter which of several equal rows is which."""
    return _with_turns(old.keys).droplevel(2).get_indexer(_with_turns(new.keys).droplevel(2))


def _with_turns(keys: np.ndarray) -> pd.MultiIndex:
    """Tells equal rows apart, as the second of three, for instance."""
    equal = pd.Series(keys).groupby(keys)
    return pd.MultiIndex.from_arrays([keys, equal.cumcount(), equal.transform("size")])


def repeats_are_copies(new: Snapshot, positions: np.ndarray) -> bool:
    """False after a join, where one row of a small table lends its values to many different rows."""
    found = positions >= 0
    rows = np.count_nonzero(np.bincount(positions[found]))
    if rows == found.sum():
        return True
    return len(np.unique(new.keys[found] + positions[found].astype(np.uint64))) <= 1.02 * int(rows)


def _shared_columns(new: Snapshot, old: Snapshot) -> dict[int, int]:
    """Pairs of columns such that the old one holds all the values of the new one."""
    pairs: dict[int, int] = {}
    for column, values in new.most_varied.items():
        if len(values) < min(8, len(new)) or len(pairs) == KEY_COLUMNS:
            break
        holders = np.arange(old.cells.shape[1])
        for value in values[:: max(1, len(values) // 3)]:
            cells = old.cells if len(holders) == old.cells.shape[1] else old.cells[:, holders]
            holders = holders[(cells == value).any(axis=0)]
        # With two holders, as among lagged columns, a guess would pair each row with its neighbour.
        holders = [each for each in holders[:20] if np.isin(values, old.cells[:, each]).all()]  # type: ignore[assignment]
        if len(holders) == 1:
            pairs[column] = int(holders[0])
    return pairs
