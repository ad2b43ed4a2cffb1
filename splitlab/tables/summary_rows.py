"""Telling a spreadsheet's totals, averages and subtotals by their arithmetic, whatever they are called."""

import warnings
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_string_dtype

from splitlab.tables.arrays import Floats
from splitlab.tables.columns import numbers_in

Flags = NDArray[np.bool_]
MOST_COLUMNS = 24
MOST_CLOSING_ROWS = 10
LONGEST_BLOCK = 20_000
# The most chance that a row of data would fit so well: if it looks unlike the others, and if it does not.
CHANCE_IF_ODD, CHANCE_IF_ORDINARY = 1e-2, 1e-5
# Slices, so that turning a large table over does not copy it.
_DOWN, _UP = np.s_[:], np.s_[::-1]


@dataclass(frozen=True)
class _Rows:
    values: Floats
    """Some numeric columns, NaN where a cell is empty or a word."""
    forms: NDArray[np.int64]
    """One number for each pattern of filled cells."""

    def __getitem__(self, rows: slice | NDArray[np.intp]) -> "_Rows":
        return _Rows(self.values[rows], self.forms[rows])

    def __len__(self) -> int:
        return len(self.forms)


def summary_rows(df: pd.DataFrame) -> list[int]:
    """The positions of rows that sum up others: below or above the table, or each of its blocks."""
    if len(df) < 4 or (rows := _rows(df)) is None:
        return []
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):  # columns may be all empty
        kept = everything = np.arange(len(rows))
        # Subtotals may stand below or above their blocks, with the grand total at either end.
        for search, order in product((_subtotals, _scattered_sums), (_DOWN, _UP, np.s_[1:], np.s_[-2::-1])):
            if found := search(rows[order]):
                kept = np.delete(everything, everything[order][found])
                rows = rows[kept]
                break
        for order in (_DOWN, _UP):
            if found := _closing(rows[order]):
                kept = np.setdiff1d(kept, kept[order][found])
                break
    return np.delete(everything, kept).tolist()


def _rows(df: pd.DataFrame) -> _Rows | None:
    # In a wide table, a lone sum may be under any column: those filled at both ends come first.
    order = np.argsort(df.iloc[[0, -1]].isna().to_numpy().sum(axis=0), kind="stable").tolist()
    numeric: list[NDArray] = []
    filled = []
    for at in dict.fromkeys([*order[: 4 * MOST_COLUMNS], *order[-4:]]):
        column = df.iloc[:, at]
        top = column.head(50)
        if is_string_dtype(column.dtype) and 2 * numbers_in(top).count() > top.count():
            column = numbers_in(column)
        if column.dtype.kind in "if" and len(numeric) < MOST_COLUMNS:
            numeric.append(column.to_numpy())
        filled.append(column.notna().to_numpy())
    if not numeric:
        return None
    forms = np.zeros(len(df), np.int64)
    for flags in filled:
        forms = forms * 3 + flags  # wraps round, as a hash does
    return _Rows(np.stack(numeric, axis=1, dtype=float), forms)


def _rounding(values: Floats) -> Floats:
    """How far each value may be from what it shows, going by its last digit."""
    slack = 1e-6 * np.maximum(np.abs(values), 1) / 2
    for digits in range(5, -1, -1):
        slack = np.where(np.round(values, digits) == values, 0.5001 * 10.0**-digits, slack)
    return slack


def _shows(values: Floats, statistic: Floats) -> Flags:
    return np.abs(values - statistic) <= _rounding(values)


def _is_sum(values: Floats, sums: Floats, terms: NDArray | int) -> Flags:
    """The terms may have been rounded too, each by itself. Small counts must add up exactly."""
    slack = np.minimum(_rounding(values) * (1 + np.sqrt(terms)), 2e-4 * np.abs(sums))
    return np.abs(values - sums) <= slack + 1e-9 * (1 + np.abs(sums))


def _totals(values: Floats) -> Floats:
    """Each column's sum, and its count of numbers."""
    filled = ~np.isnan(values)
    return np.array([values.sum(axis=0, where=filled), filled.sum(axis=0)])


def _chance(row: Floats, hits: Flags, data: Floats) -> float:
    """Of a row of data coming as close as `row` does in the columns `hits`."""
    row, data = row[hits], data[:: 1 + len(data) // LONGEST_BLOCK, hits]
    slack, low, high = _rounding(row), np.nanmin(data, axis=0), np.nanmax(data, axis=0)
    seen = (np.abs(data - row) <= slack).mean(axis=0)
    spread = np.maximum(np.nanstd(data, axis=0), np.abs(row - np.nanmean(data, axis=0)))
    beyond = np.abs(row) > 1.5 * np.maximum(np.abs(low), np.abs(high))
    chances = np.maximum(seen, slack / np.maximum(spread, slack)) / np.where(beyond, len(data) ** 2, 1)
    return float(np.nanprod(chances))


def _closing(rows: _Rows) -> list[int]:
    """The last rows, if each is a statistic of the rows above them and one is surely their sum or mean."""
    if (n := len(rows)) < 4:
        return []
    cuts = range(max(3, n - MOST_CLOSING_ROWS), n)
    # Running sums let most cuts be dismissed without another pass over the table.
    sums, counts = _totals(rows.values[: cuts[0]])
    for cut in cuts:
        tail = rows.values[cut:]
        summed = _is_sum(tail, sums, counts)
        hits, filled = summed | _shows(tail, sums / counts), (~np.isnan(tail)).sum(axis=1)
        likely = 2 * hits.sum(axis=1) >= np.maximum(filled, 1)
        if likely.any() and _sum_up(rows[cut:], rows[:cut], summed, hits, likely):
            return list(range(cut, n))
        sums, counts = _totals(tail[:1]) + np.array([sums, counts])
    return []


def _sum_up(tail: _Rows, data: _Rows, summed: Flags, hits: Flags, likely: Flags) -> bool:
    """`hits` are the cells that show a sum or a mean, and `likely` the rows that are half made of those."""
    filled, n_hits = (~np.isnan(tail.values)).sum(axis=1), hits.sum(axis=1)
    odd = np.array([(data.forms == form).mean() < 0.02 for form in tail.forms])
    # A row whose gaps were filled with means has the form of the others, and whole numbers of its own.
    all_means = (n_hits == filled) & (filled > np.maximum(1, 4 * (tail.values % 1 == 0).sum(axis=1)))
    mostly_sums = 2 * (summed & (tail.values != 0)).sum(axis=1) >= filled
    few_forms = len(np.unique(data.forms)) <= 1 + len(data) / 10
    chances = np.array([_chance(row, hit, data.values) for row, hit in zip(tail.values, hits, strict=True)])
    unlikely = chances < np.where(odd & few_forms, CHANCE_IF_ODD, CHANCE_IF_ORDINARY)
    sure = likely & (odd | mostly_sums | all_means) & unlikely
    if not sure.any():
        return False
    others = _shows(tail.values, _other_statistics(data.values)[:, None]).sum(axis=2).max(axis=0)
    explained = np.maximum(others, n_hits)
    return bool((sure | np.where(odd, 2 * explained >= filled, explained >= np.maximum(filled, 2))).all())


def _other_statistics(values: Floats) -> Floats:
    """The least and the most, the quartiles, the standard deviations and the count."""
    columns = (pd.Series(column) for column in values.T)
    return np.column_stack(
        [
            [*each.quantile(np.linspace(0, 1, 5)), each.std(ddof=0), each.std(), each.count()]
            for each in columns
        ]
    )


def _subtotals(rows: _Rows) -> list[int]:
    """Rows that close one block after another, and the totals of those blocks."""
    forms, sizes = np.unique(rows.forms, return_counts=True)
    odd = rows.forms != forms[sizes.argmax()]
    ends: list[int] = []
    found: list[int] = []
    before = [np.zeros((2, rows.values.shape[1]))]  # the sums and counts of the data before each block
    start = 0
    while (end := _block_end(rows.values, odd, start)) is not None:
        before.append(before[-1] + _totals(rows.values[start:end]))
        ends.append(end)
        found.append(end)
        start = end + 1
        # Then perhaps a total of the last few blocks, or of them all.
        while start < len(rows):
            sums, counts = np.moveaxis(before[-1] - np.array(before[:1] + before[-200:-1]), 1, 0)
            if not _fits(rows.values[start], sums, counts, odd[start]).any():
                break
            found.append(start)
            start += 1
    return found if len(ends) > 1 and _are_subtotals(rows, ends, found, odd) else []


def _are_subtotals(rows: _Rows, ends: list[int], found: list[int], odd: Flags) -> bool:
    """Small counts add up by chance here and there. Subtotals look alike, and run through the table."""
    if len(set(rows.forms[ends])) > 2:
        return False
    data = rows.values[np.delete(np.arange(len(rows)), found)[:5000]]
    lengths = np.diff(ends, prepend=-1) - 1
    # Any row of a block could have been the one that fits, and a block of one row is merely repeated.
    chances = [
        min(1, 2 * length * _chance(rows.values[end], ~np.isnan(rows.values[end]), data)) if length > 1 else 1
        for end, length in zip(ends[:20], lengths, strict=False)
    ]
    last = len(rows) - MOST_CLOSING_ROWS
    if odd[ends].all():
        # Rows of data with the same gaps would show that the gaps mean nothing.
        alike = np.setdiff1d(np.flatnonzero(np.isin(rows.forms, rows.forms[ends])), found)
        if np.sum(alike < last) > len(ends) // 10 or np.median(lengths) < 2:
            return False
        return bool(np.prod(chances) < CHANCE_IF_ORDINARY)
    return bool(len(ends) > 2 and found[-1] >= last and np.median(chances) < CHANCE_IF_ODD)


def _fits(values: Floats, sums: Floats, counts: NDArray, odd: Flags) -> Flags:
    """Whether nearly all of a row's numbers are sums. In a row that looks unlike the data, means will do."""
    summed = _is_sum(values, sums, counts) & (values != 0)
    averaged = _shows(values, sums / counts)
    filled = (~np.isnan(values)).sum(axis=-1)
    hits = (summed | averaged).sum(axis=-1)
    mostly_sums = (2 * summed.sum(axis=-1) >= filled) & (counts.max(axis=-1) > 1)
    return (4 * hits >= 3 * np.maximum(filled, 1)) & (odd | mostly_sums)


def _scattered_sums(rows: _Rows) -> list[int]:
    """Subtotals of only some blocks: rows with the same gaps, each the sum of a run of rows just above it."""
    forms, sizes = np.unique(rows.forms, return_counts=True)
    for form in forms[np.argsort(-sizes, kind="stable")[1:8]]:
        found, chance = [], 1.0
        for start, end in pairwise([-1, *np.flatnonzero(rows.forms == form).tolist()]):
            row, above = rows.values[end], rows.values[start + 1 : end][::-1][:LONGEST_BLOCK]
            filled = ~np.isnan(row)
            runs = np.asarray(_is_sum(row, np.nancumsum(above, axis=0), len(above))[:, filled].all(axis=1))
            if runs.any() and row[filled].any():
                found.append(end)
                chance *= min(1, len(above) * _chance(row, filled, above)) if runs[1:].any() else 1
            elif end < len(rows) - MOST_CLOSING_ROWS or not found:  # a grand total may come last
                break
        else:
            if chance < CHANCE_IF_ORDINARY:
                return found
    return []


def _block_end(values: Floats, odd: Flags, start: int) -> int | None:
    """The first row that sums up the rows from `start` to itself."""
    for length in (32, 1024, LONGEST_BLOCK):
        window = values[start : start + length]
        sums, counts = np.nancumsum(window, axis=0)[:-1], np.cumsum(~np.isnan(window), axis=0)[:-1]
        if (fits := _fits(window[1:], sums, counts, odd[start + 1 : start + length])).any():
            return start + 1 + int(fits.argmax())
        if start + length >= len(values):
            break
    return None
