"""The memory of the tables seen so far, against which each new one is traced."""

import itertools
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from splitlab.checking.lineage import matching
from splitlab.checking.lineage.snapshots import Snapshot, is_telling, snapshot
from splitlab.checking.lineage.traces import UNNAMED, Column, Trace

EARLIEST_KEPT, LATEST_KEPT = 24, 24
MOST_CELLS_KEPT = 60_000_000
FEWEST_ROWS = 8
SECOND_LOOKS = 12
NEARLY_WHOLE = 0.95  # of a table that was cleaned, and not split


class Known(NamedTuple):
    values: Snapshot
    trace: Trace


class Tracer:
    def __init__(self, variables: Callable[[], dict[str, Any]]) -> None:
        self.known: list[Known] = []
        self.picks: deque[tuple[int, np.ndarray]] = deque(maxlen=12)  # a splitter's (rows, positions)
        self.sides: deque[Trace] = deque(maxlen=12)  # of the latest splits
        self.clock = itertools.count(1)
        self._variables = variables
        self._by_digest: dict[tuple[int, int], Trace] = {}
        self._looked_at: weakref.WeakValueDictionary[tuple, Any] = weakref.WeakValueDictionary()
        self._used: dict[tuple[int, int], int] = {}  # when each table was last given to a call
        self._second_looks = SECOND_LOOKS
        self._next_id = 0
        self._resamplings: deque[tuple[Any, Trace, np.ndarray]] = deque(maxlen=12)  # with their new rows

    def trace(self, data: Any, labels: Any = None) -> Known | None:
        """`labels` are in step with the rows, and identify them when the table has changed past knowing."""
        values = snapshot(data)
        if values is None:
            return None
        self._used[values.digest] = next(self.clock)
        if len(values) < FEWEST_ROWS and (picked := self._by_picks(values)):
            return self._settle(values, picked[1], picked[0])
        if values.digest not in self._by_digest:
            self.look_around(values, labels)
        if earlier := self._by_digest.get(values.digest):
            is_same_form = len(earlier.columns) == values.cells.shape[1]  # it may have been sparse
            return Known(values, earlier) if is_same_form else self.remember(values, earlier)
        source, ids = self._find(values, labels)
        if ids.max() < 0 and self._second_looks and len(values) >= FEWEST_ROWS:
            self._second_looks -= 1  # its source may be a table that was changed in place
            self._looked_at.clear()
            self.look_around(values, labels)
            source, ids = self._find(values, labels)
        return self._settle(values, ids, source)

    def look_around(self, wanted: Snapshot | None = None, labels: Any = None) -> None:
        """Trace the tables in the code's variables, which are the links between one call and the next."""
        for data in self._variables().values():
            is_table = isinstance(data, pd.DataFrame | np.ndarray) or type(data).__name__ == "Tensor"
            if not (is_table or sparse.issparse(data)) or data.ndim < 2 or data.shape[0] < FEWEST_ROWS:
                continue
            if (id(data), data.shape) in self._looked_at:
                continue
            self._looked_at[id(data), data.shape] = data
            values = snapshot(data)
            if values is not None and values.digest not in self._by_digest:
                is_wanted = wanted is not None and values.digest == wanted.digest
                source, ids = self._find(values, labels if is_wanted else None)
                self._settle(values, ids, source)

    def alongside(self, data: Any, ids: np.ndarray | None = None) -> Known | None:
        """A table that is known to hold these rows, or else rows of its own, even if they look familiar."""
        values = snapshot(data)
        if values is None or (ids is not None and len(values) != len(ids)):
            return None
        if earlier := self._by_digest.get(values.digest):
            return self.remember(values, earlier if ids is None else earlier.with_ids(ids))
        return self._settle(values, np.full(len(values), -1) if ids is None else ids)

    def transformed(self, source: Known, output: Any, step: Any) -> None:
        values = snapshot(output)
        if values is None or len(values) != len(source.values) or values.digest == source.values.digest:
            return
        before = source.trace
        steps = before.steps | {step}
        unchanged = dict(zip(source.values.column_keys.tolist(), before.columns, strict=True))
        rescaled = dict(zip(source.values.trends.tolist(), before.columns, strict=True))
        columns = []
        for at, (key, trend) in enumerate(
            zip(values.column_keys.tolist(), values.trends.tolist(), strict=True)
        ):
            column = rescaled.get(trend) or Column(next(self.clock), steps, 0, f"{UNNAMED}{at}")
            columns.append(unchanged.get(key) or column._replace(steps=steps, appeared=before.appeared))
        self.remember(values, Trace(before.ids, tuple(columns), steps, values.width))

    def resampled(self, source: Known, output: Any, step: Any, positions: np.ndarray | None) -> Trace | None:
        values = snapshot(output)
        if values is None or values.digest == source.values.digest:
            return None
        if positions is None or len(positions) != len(values):
            where = {key: position for position, key in enumerate(source.values.keys.tolist())}
            positions = np.array([where.get(key, -1) for key in values.keys.tolist()])
            if np.array_equal(values.keys[: len(source.values)], source.values.keys):
                positions[: len(source.values)] = np.arange(len(source.values))
        before = source.trace
        ids = self._with_new_ids(np.where(positions >= 0, before.ids[positions], -1))
        columns = tuple(column._replace(steps=column.steps | {step}) for column in before.columns)
        made = self.remember(values, Trace(ids, columns, before.steps | {step}, values.width)).trace
        self._resamplings.append((step, made, np.setdiff1d(ids, before.ids)))
        return made

    def remember(self, values: Snapshot, trace: Trace) -> Known:
        if len(trace.columns) != values.cells.shape[1]:  # of a huge table, other columns were kept
            column = Column(next(self.clock), trace.steps, trace.appeared)
            trace = Trace(trace.ids, (column,) * values.cells.shape[1], trace.steps, trace.width)
        known = Known(values, trace)
        self._by_digest[values.digest], self._used[values.digest] = trace, next(self.clock)
        if len(values) >= FEWEST_ROWS:
            same = [at for at, each in enumerate(self.known) if each.values.digest == values.digest]
            if same and (values.index is not None or self.known[same[0]].values.index is None):
                self.known[same[0]] = known
            elif not same:
                self.known.append(known)
        if len(self.known) > EARLIEST_KEPT + LATEST_KEPT:
            later = range(EARLIEST_KEPT, len(self.known))
            del self.known[min(later, key=lambda at: self._used[self.known[at].values.digest])]
        while sum(each.values.cells.size for each in self.known) > MOST_CELLS_KEPT and len(self.known) > 2:
            del self.known[len(self.known) // 2]
        return known

    def remember_parts(self, whole: Any, *parts: np.ndarray) -> None:
        """The tables that hold these positions of its rows."""
        for rows in parts if whole else ():
            self.remember(whole.values.take(rows), whole.trace.with_ids(whole.trace.ids[rows]))

    def _find(self, values: Snapshot, labels: Any) -> tuple[Known | None, np.ndarray]:
        """The id of each row or −1, and a table that holds them all, if there is one."""
        if found := self._by_picks(values) or self._by_position(values):
            return found
        source, ids = self._by_values(values)
        if ids.min() < 0 and (found := self._in_order(values) or self._by_labels(labels, len(values))):
            return found
        for old in self.known if ids.min() < 0 else ():  # tables that were put end to end
            if (at := matching.by_slice(old.values, values)) is not None and ids[at].min() < 0:
                ids[at] = old.trace.ids
        return source, self._on_a_side(values, ids, source) if ids.min() < 0 else ids

    def _on_a_side(self, values: Snapshot, ids: np.ndarray, source: Known | None) -> np.ndarray:
        """Rows that their values do not tell are usually still on one side of a split."""
        known = ids[ids >= 0]
        if not len(known):  # whatever was made of them, such as cleaned texts, their number is left
            sides = {each.row_set: each.ids for each in self.sides if len(each) == len(values)}
            return sides.popitem()[1] if len(sides) == 1 and not source else ids
        row_sets = {each.row_set for each in self.sides if np.isin(known, each.rows).all()}
        for old in self.known if len(known) > len(ids) / 2 else ():
            if old.trace.row_set in row_sets and (at := matching.by_turns(values, old.values)).min() >= 0:
                return old.trace.ids[at]
        return ids

    def _by_picks(self, values: Snapshot) -> tuple[Known, np.ndarray] | None:
        for size, positions in self._picks(len(values)):
            for old in reversed(self.known):
                fits = len(old.values) == size or (not size and positions.max() < len(old.values))
                if fits and matching.agreement(values, old.values, positions) > values.cells.shape[1] / 2:
                    return old, old.trace.ids[positions]
        return None

    def _picks(self, length: int) -> Iterator[tuple[int, np.ndarray]]:
        yield from (pick for pick in reversed(self.picks) if len(pick[1]) == length)
        for data in self._variables().values() if length >= FEWEST_ROWS else ():
            kind = data.dtype.kind if isinstance(data, np.ndarray) and data.ndim == 1 else ""
            if kind == "b" and data.sum() == length:
                yield len(data), np.flatnonzero(data)
            elif kind == "i" and len(data) == length and data.min() >= 0 and data.max() >= length - 1:
                yield 0, data

    def _by_position(self, values: Snapshot) -> tuple[Known, np.ndarray] | None:
        unlike = lambda old: (len(old.values) != len(values), old.values.width != values.width)  # noqa: E731
        tables = sorted(self.known, key=unlike)
        for way in (matching.by_index, matching.by_slice, matching.by_window):
            for old in tables:
                if (positions := way(values, old.values)) is not None:
                    return old, old.trace.ids_at(positions)
        return None

    def _in_order(self, values: Snapshot) -> tuple[Known, np.ndarray] | None:
        peers = [old for old in reversed(self.known) if len(old.values) == len(values)]
        agreements = [matching.agreement(values, old.values) for old in peers]
        best = peers[int(np.argmax(agreements))] if any(agreements) else None
        return best and (best, best.trace.ids)

    def _by_labels(self, labels: Any, length: int) -> tuple[Known, np.ndarray] | None:
        values = snapshot(labels)
        if values is None or len(values) != length:
            return None
        return (self._in_order(values) or self._by_position(values)) if is_telling(values.keys) else None

    def _by_values(self, values: Snapshot) -> tuple[Known | None, np.ndarray]:
        ids = np.full(len(values), -1)
        holder = None
        for old in self.known:
            if holder and old.values.width != values.width:
                continue
            if (found := matching.by_values(values, old.values, old.trace.ids)) is None:
                continue
            positions, holds_all = found
            matched = np.where(positions >= 0, old.trace.ids[positions], -1)
            if holds_all and not holder:
                # The earliest holder is the whole table. What is ambiguous there only looks sure in a part.
                holder, ids = old, matched
            elif holds_all and holder and holder.values.width != values.width:
                holder = old
                is_whole = len(old.values) > NEARLY_WHOLE * len(self.known[0].values)
                ids = np.where((ids < 0) & is_whole, matched, ids)
            elif not holder:
                ids = np.where(ids < 0, matched, ids)
            if holder and ids.min() >= 0:
                break
        return holder, ids

    def _settle(self, values: Snapshot, ids: np.ndarray, source: Known | None = None) -> Known:
        if ids.max() < 0 and (copies := _copies_by_index(values)) is not None:
            ids = self._with_new_ids(np.full(copies.max() + 1, -1))[copies]
        if not matching.repeats_are_copies(values, ids):  # as in a table for each year, put end to end
            ids = np.where(pd.Index(ids).duplicated(), -1, ids)
        ids = self._with_new_ids(ids)
        if parent := self._parent(values, ids, source):
            return self.remember(values, parent.with_ids(ids))
        columns = self._columns(values, ids)
        steps = frozenset().union(*{column.steps for column in columns})
        for step, made, made_up in self._resamplings:
            if np.isin(ids, made_up).any() or np.array_equal(np.sort(ids), np.sort(made.ids)):
                steps |= {step}
        return self.remember(values, Trace(ids, columns, steps, values.width))

    def _parent(self, values: Snapshot, ids: np.ndarray, source: Known | None) -> Trace | None:
        """The smallest table of which this is just some rows."""
        peers = [old for old in reversed(self.known) if old.values.width == values.width]
        every = slice(None, None, max(1, len(values) // 200))
        is_source_whole = source and source.values.has(values.keys[every]).all()
        # Rows that a resampler passed on are no sign of it, unless they are all that it passed on.
        for old in sorted(peers, key=lambda old: (len(old.trace.steps), len(old.values))):
            if source and is_source_whole and old.trace.columns is source.trace.columns:
                return old.trace  # a loop makes many parts of one table
            if old.values.has(values.keys[every]).all() and old.trace.positions_of(ids).min() >= 0:
                return old.trace
        return None

    def _columns(self, values: Snapshot, ids: np.ndarray) -> tuple[Column, ...]:
        """Where several earlier columns have the same values, only what they all went through is certain."""
        equal: dict[int, Column] = {}
        alike: dict[int, Column] = {}
        ways = (equal, attrgetter("column_keys")), (alike, attrgetter("trends"))
        fewest, compared = min(len(values), max(FEWEST_ROWS, len(values) // 5)), set()
        for old in self.known:
            if sum(not each.steps for each in equal.values()) == values.is_varied.sum() > 0:
                break  # each is known, and went through no step
            if old.trace.columns in compared:  # a loop makes many parts of one table
                continue
            positions = old.trace.positions_of(ids)
            if (shared := positions >= 0).sum() < fewest:
                continue
            compared.add(old.trace.columns)
            ours, theirs = values.take(np.flatnonzero(shared)), old.values.take(positions[shared])
            varied = np.flatnonzero(ours.is_varied | (len(ours) == 1)).tolist()
            for found, keys in ways if len(ours) >= 2 * FEWEST_ROWS else ways[:1]:
                sources: dict[int, list[Column]] = {}
                for key, column in zip(keys(theirs).tolist(), old.trace.columns, strict=True):
                    sources.setdefault(key, []).append(column)
                our_keys = keys(ours).tolist()
                for at in varied:
                    for column in sources.get(our_keys[at], ()):
                        first = found.setdefault(at, column)
                        if not first.steps <= column.steps:
                            found[at] = first._replace(steps=first.steps & column.steps)
        now, found = next(self.clock), alike | equal
        for at in set(range(values.cells.shape[1])) - found.keys():
            name = values.name_of(at) or f"{UNNAMED}{at}"
            found[at] = Column(next(self.clock), frozenset(), now if values.is_varied[at] else 0, name)
        return tuple(found[at] for at in sorted(found))

    def _with_new_ids(self, ids: np.ndarray) -> np.ndarray:
        unknown = ids < 0
        if not unknown.any():
            return ids
        ids = ids.copy()
        ids[unknown] = self._next_id + np.arange(unknown.sum())
        self._next_id += int(unknown.sum())
        return ids


def _copies_by_index(values: Snapshot) -> np.ndarray | None:
    """A number for each row, shared by copies: pandas gives a row that was drawn twice its label twice."""
    if values.index is None or values.index.is_unique:
        return None
    labels = pd.factorize(values.index, use_na_sentinel=False)[0]
    pairs = np.unique(values.keys + labels.astype(np.uint64))
    return labels if len(pairs) == labels.max() + 1 > FEWEST_ROWS else None
