"""Columns that are a lag of the target or a window over it, and whether they reach the row's own target.

A bank of windows of every length is worked out at a sample of rows, and each column is matched to the one
whose changes from row to row it follows best. Changes tell a window from the same one shifted, where levels
could not, and they do not depend on whether the column was a sum or a mean, or was scaled afterwards.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from splitlab.auditing import thresholds
from splitlab.auditing.rounding import step_of
from splitlab.phrases import count
from splitlab.tables.arrays import Floats, Ints

ROWS, MOST_COLUMNS, SHORTLIST = 400, 200, 3
LONGEST_MEAN, LONGEST_OTHER, LONGEST_RATIO, FURTHEST_AHEAD = 1500, 400, 31, 60
MEDIANS = (3, 4, 5, 6, 7, 9, 10, 12, 14, 15, 20, 21, 24, 28, 30)
DURATIONS = np.array([*np.array([1, 2, 3, 6, 12]) / 24, *range(1, 32), 45, 60, 90, 120, 180, 365])
OWN_PAST = (1, 2, 3, 4)
FADINGS = np.geomspace(0.01, 0.9, 60)

Bank = list[tuple[list[str], Floats]]


@dataclass(frozen=True, eq=False)
class Series:
    """The rows in order of `times`, or as they stand, within each value of the column `key`."""

    key: str | None
    codes: Ints
    times: Floats | None

    @cached_property
    def order(self) -> Ints:
        return np.lexsort((self.codes,) if self.times is None else (self.times, self.codes))


@dataclass(frozen=True, eq=False)
class Window:
    what: str
    """Such as "the target's mean over 7 rows"."""
    leaks: bool
    series: Series
    misfit: float
    lag: int
    """How many rows back its newest target lies."""
    rows: Ints
    values: Floats
    """The window at each of `rows`."""


def find_windows(numbers: pd.DataFrame, y: Floats, all_series: list[Series]) -> dict[str, Window]:
    found: dict[str, Window] = {}
    for series in all_series:
        for name, window in _matches(numbers, y, series).items():
            rival = found.get(name)
            if not rival or window.misfit < rival.misfit - 0.01:
                found[name] = window
    return found


class _Line:
    """The target laid out series by series."""

    def __init__(self, y: Floats, series: Series) -> None:
        self.y, codes = y[series.order], series.codes[series.order]
        self.times = None if series.times is None else series.times[series.order]
        self.start, self.end = np.searchsorted(codes, codes), np.searchsorted(codes, codes, "right")
        self.sums = np.append(0, np.cumsum(self.y))
        self.longest = int(np.clip((self.end - self.start).max() * 2 // 3, 2, LONGEST_MEAN))

    def shifted(self, at: Ints, steps: Ints) -> Floats:
        rows = at[:, None] + steps
        inside = (rows >= self.start[at, None]) & (rows < self.end[at, None])
        return np.where(inside, self.y[rows.clip(0, len(self.y) - 1)], np.nan)

    def mean(self, at: Ints, first: Ints, last: Ints) -> Floats:
        inside = (first >= self.start[at, None]) & (last < self.end[at, None])
        first, last = first.clip(0), last.clip(max=len(self.y) - 1)
        return np.where(inside, (self.sums[last + 1] - self.sums[first]) / (last + 1 - first), np.nan)

    def trailing(self, at: Ints) -> Bank:
        """Windows that end at each row."""
        here, sizes = at[:, None], np.arange(2, self.longest + 1)
        past = self.shifted(at, -np.arange(min(self.longest, LONGEST_OTHER)))
        few, known = np.arange(1, past.shape[1] + 1), ~np.isnan(past)
        centred, weights = past - past[:, :1], (1 - FADINGS) ** (few[:, None] - 1)
        squares = np.cumsum(centred**2, axis=1) - np.cumsum(centred, axis=1) ** 2 / few
        divisors = np.where(self.y.min() > 0, past, np.nan)[:, 1 : LONGEST_RATIO + 1]
        medians = [size for size in MEDIANS if size <= past.shape[1]]
        total = self.sums[here + 1] - self.sums[self.start[here]]
        bank = [
            (_over("mean or sum", sizes), self.mean(at, here + 1 - sizes, here)),
            (["mean so far"], total / (here + 1 - self.start[here])),
            (["running total"], total),
            (_over("maximum", few[1:]), np.maximum.accumulate(past, axis=1)[:, 1:]),
            (_over("minimum", few[1:]), np.minimum.accumulate(past, axis=1)[:, 1:]),
            (_over("standard deviation", few[1:]), np.sqrt(squares[:, 1:].clip(0) / few[:-1])),
            (
                ["exponentially weighted mean"] * len(FADINGS),
                np.nan_to_num(past) @ weights / (known @ weights),
            ),
            (_over("change", few[:-1]), past[:, :1] - past[:, 1:]),
            (_over("relative change", few[:-1][:LONGEST_RATIO]), past[:, :1] / divisors),
            *((_over("median", [size]), np.median(past[:, :size], axis=1)[:, None]) for size in medians),
        ]
        if self.times is not None:
            first = np.array([self._since(row) for row in at])
            names = ["mean or sum over a stretch of time"] * len(DURATIONS)
            bank += [(names, self.mean(at, first, here)), (names, self.sums[here + 1] - self.sums[first])]
        return bank

    def _since(self, row: int) -> Ints:
        assert self.times is not None
        earlier = self.times[self.start[row] : row]
        return self.start[row] + np.searchsorted(earlier, self.times[row] - DURATIONS + 1e-7)

    def ahead(self, at: Ints) -> Bank:
        """Windows that go beyond each row. In a file's order, which may run backwards, they include it."""
        here, sizes = at[:, None], np.arange(2, min(self.longest, LONGEST_OTHER) + 1)
        bank = [
            (_over("centred mean", sizes), self.mean(at, here - sizes // 2, here + (sizes - 1) // 2)),
            (_over("forward mean", sizes), self.mean(at, here, here + sizes - 1)),
        ]
        if self.times is not None:
            steps = np.arange(1, min(self.longest, FURTHEST_AHEAD))
            bank.append(
                ([f"value {count(int(step), 'row')} later" for step in steps], self.shifted(at, steps))
            )
        return bank

    def lags(self, at: Ints) -> Bank:
        steps = np.arange(min(self.longest, LONGEST_OTHER))
        return [([f"value {count(int(step), 'row')} earlier" for step in steps], self.shifted(at, -steps))]

    def moves(self, at: Ints, places: list[int]) -> Floats:
        """How some of the windows that leak have changed since the row before."""
        rows, where = np.unique(np.append(at, at - 1).clip(0), return_inverse=True)
        parts = np.array_split(rows, 1 + len(rows) // ROWS)
        values = np.vstack([_values(self.trailing(part) + self.ahead(part))[:, places] for part in parts])
        return values[where[: len(at)]] - values[where[len(at) :]]

    def recent(self, at: Ints) -> Ints:
        """Each row, and those before it that show its course. -1 where the series does not go back so far."""
        # Where several strands share each time, a strand's own last row lies that many rows back.
        moments = len(self.y) if self.times is None else len(np.unique(self.start + 1j * self.times))
        strands = round(len(self.y) / moments)
        rows = at[:, None] - np.unique([0, *OWN_PAST, strands, 2 * strands])
        return np.where(rows > self.start[at, None], rows, -1)


def _values(bank: Bank) -> Floats:
    return np.hstack([values for _, values in bank])


def _over(statistic: str, sizes: Ints | list[int]) -> list[str]:
    return [f"{statistic} over {count(int(size), 'row')}" for size in sizes]


def _matches(numbers: pd.DataFrame, y: Floats, series: Series) -> dict[str, Window]:
    line = _Line(y, series)
    usable = np.flatnonzero(np.arange(len(y)) - line.start >= 2)
    at = np.sort(np.random.default_rng(0).permutation(usable)[:ROWS])
    if len(at) < thresholds.FEWEST_WINDOW_ROWS:
        return {}
    now, before, earlier = (numbers.iloc[series.order[at - back]].to_numpy(float) for back in range(3))
    # A window is much like its own last value, and a lag like the last target.
    steady = np.maximum(_paired(now, before), _paired(now, line.y[at - 1, None]) - 0.5)
    # A change, or the spread of two rows, is like neither, but like the target's own change or its size.
    moved = (line.y[at] - line.y[at - 1])[:, None]
    steady = np.maximum(steady, np.maximum(_paired(now, moved), _paired(now, np.abs(moved))) - 0.25)
    steady[~(np.nanmean(np.abs(now - before), axis=0) > 0)] = 0
    chosen = [column for column in np.argsort(-steady)[:MOST_COLUMNS] if steady[column] > 0.2]
    if not chosen:
        return {}

    trailing = [line.trailing(at - back) for back in range(3)]
    leaky = [trailing[back] + line.ahead(at - back) for back in range(2)]
    innocent = [line.lags(at - back) + trailing[back + 1] for back in range(2)]
    changes, lags = (now - before)[:, chosen], len(innocent[0][0][0])
    leaks, others = (_best(bank, changes) for bank in (leaky, innocent))
    found, suspects = {}, []
    for position, column in enumerate(chosen):
        leak, other = leaks[position], others[position]
        name, rows = str(numbers.columns[column]), series.order[at]
        # Smooth curves fit each other anyhow. So on the window's own rows, it must also beat the target
        # itself, and fit worse when it is a row out of step.
        rivals = (
            (np.where(np.isfinite(leak.moves), moved[:, 0], np.nan), changes[:, position]),
            (leak.moves, before[:, column] - earlier[:, column]),
        )
        # A column that takes the same few steps over and over, as a sawtooth does, comes near by luck.
        varied = len(np.unique(changes[:, position].round(9))) >= thresholds.FEWEST_WINDOW_STEPS
        close = leak.misfit <= (thresholds.WINDOW_MISFIT if varied else thresholds.COPY_MISFIT) and (
            min(other.misfit, *(_misfit(*pair) for pair in rivals))
            > thresholds.WINDOW_MARGIN * leak.misfit + 0.02
        )
        equal = _equal_when_rounded(now[:, column], leak.values, other.values)
        if close or equal:
            suspects.append((column, leak, equal))
        elif other.misfit <= thresholds.WINDOW_MISFIT and other.place:
            lag = other.place if other.place < lags else 1
            found[name] = Window(other.what, False, series, other.misfit, lag, rows, other.values)
    return found | _confirmed(numbers, line, series, at, suspects) if suspects else found


class _Match(NamedTuple):
    misfit: float
    place: int
    """In the bank."""
    what: str
    values: Floats
    moves: Floats


def _best(banks: list[Bank], changes: Floats) -> list[_Match]:
    """For each column, the window whose changes fit best."""
    names = [name for part, _ in banks[0] for name in part]
    now, before = map(_values, banks)
    moves, best = now - before, []
    likeness = np.abs(_correlations(moves, changes))
    for column, change in enumerate(changes.T):
        shortlist = np.argsort(-likeness[:, column].round(9), kind="stable")[:SHORTLIST]
        misfit, place = min(
            (round(_misfit(moves[:, each], change), 6) if likeness[each, column] > 0.5 else np.inf, rank)
            for rank, each in enumerate(shortlist)
        )
        place = int(shortlist[place])
        what = f"the target's {names[place]}"
        best.append(_Match(misfit, place, what, now[:, place].copy(), moves[:, place].copy()))
    return best


def _misfit(move: Floats, change: Floats) -> float:
    """What a multiple of `move` leaves of `change`, without the worst fifth: rows may have been removed."""
    known = np.isfinite(move + change)
    # Rows where next to nothing happens fit anything, and would let every telling row into the worst fifth.
    moving = known & ((np.abs(move) > np.abs(move[known]).mean()) | (change != 0))
    move, change = move[moving], change[moving]
    if len(move) < thresholds.FEWEST_WINDOW_ROWS / 2:
        return np.inf
    kept = np.arange(len(move))
    for _ in range(3):
        left = np.abs(change - move * (move[kept] @ change[kept]) / (move[kept] @ move[kept] or 1))
        kept = np.argsort(left)[: len(move) * 4 // 5]
    spread = np.abs(change[kept] - np.median(change[kept])).mean()
    # One huge change that happens to fit must not speak for the usual row.
    usual = np.median(left[kept]) / (np.median(np.abs(change[kept])) or np.inf)
    return float(max(left[kept].mean() / spread, usual)) if spread > 0 else np.inf


def _confirmed(
    numbers: pd.DataFrame, line: _Line, series: Series, at: Ints, suspects: list[tuple[int, _Match, bool]]
) -> dict[str, Window]:
    """A forecast or a counter keeps to the target's course. Only a window also follows it off that course."""
    recent, places = line.recent(at), [match.place for _, match, _ in suspects]
    moves = line.moves(recent.ravel().clip(0), places).reshape(*recent.shape, -1)
    # Over a target that never moved, a sum would still count the rows.
    idle = np.nan_to_num(_Line(np.ones(len(line.y)), series).moves(at, places))
    found = {}
    for position, (column, match, equal) in enumerate(suspects):
        changes = np.diff(numbers.iloc[series.order, column].to_numpy(float), prepend=np.nan)
        both = np.stack([changes[recent], moves[..., position]])
        both[:, (recent < 0) | ~np.isfinite(both).all(axis=0)] = np.nan
        left = pd.DataFrame(np.column_stack([_surprises(each, idle[:, position]) for each in both]))
        likeness = np.sign(np.nansum(both[0, :, 0] * both[1, :, 0])) * left.corr("spearman").to_numpy()[0, 1]
        shared, (own, due) = bool(likeness >= thresholds.SHARED_SURPRISES), left.std()
        # Removed rows blur the surprises, but no forecast matches a rough target to the last digit.
        if shared or ((equal or match.misfit == 0 < due) and not thresholds.STEADIER * own < due):
            name, rows = str(numbers.columns[column]), series.order[at]
            found[name] = Window(match.what, True, series, match.misfit, 0, rows, match.values)
    return found


def _surprises(changes: Floats, idle: Floats) -> Floats:
    """What the other columns of `changes`, and `idle`, leave of the first, as a share of its size."""
    known = np.isfinite(changes)
    usual = 2 * known[known[:, 0]].sum(axis=0) >= known[:, 0].sum()
    terms = np.column_stack([changes[:, usual], idle, np.ones(len(idle))])[known[:, usual].all(axis=1)]
    terms /= np.where(terms.any(axis=0), np.linalg.norm(terms, axis=0), 1)
    change, course = terms[:, 0], terms[:, 1:]
    # Rounded, so that the noise of the arithmetic is no surprise.
    return np.round(change - course @ np.linalg.lstsq(course, change)[0], 9)


def _equal_when_rounded(column: Floats, window: Floats, rival: Floats) -> bool:
    """Coarse rounding swamps a long window's changes, but leaves its levels to be compared."""
    known = np.isfinite(column + window + rival)
    if known.sum() < thresholds.FEWEST_WINDOW_ROWS or len(np.unique(column[known])) < 10:
        return False
    slack = 0.501 * step_of(column)
    equal, rivalled = (np.mean(np.abs(column - values)[known] <= slack) for values in (window, rival))
    return bool(equal >= 1 - thresholds.STRAY_ROWS and rivalled < 0.85)


def _paired(first: Floats, second: Floats) -> Floats:
    """The correlation of each column with its counterpart."""
    first, second = (each - np.nanmean(each, axis=0) for each in (first, second))
    spreads = np.sqrt(np.nanmean(first**2, axis=0) * np.nanmean(second**2, axis=0))
    return np.nan_to_num(np.nanmean(first * second, axis=0) / spreads)


def _correlations(first: Floats, second: Floats) -> Floats:
    """Of every column of one with every column of the other, over the rows that both have."""
    (a, has_a), (b, has_b) = (
        (np.nan_to_num(each), np.isfinite(each).astype(float)) for each in (first, second)
    )
    rows, sum_a, sum_b = has_a.T @ has_b, a.T @ has_b, has_a.T @ b
    spreads = (rows * ((a * a).T @ has_b) - sum_a**2) * (rows * (has_a.T @ (b * b)) - sum_b**2)
    usable = (rows >= thresholds.FEWEST_WINDOW_ROWS) & (spreads > 0)
    return np.where(usable, (rows * (a.T @ b) - sum_a * sum_b) / np.sqrt(np.where(usable, spreads, 1)), 0)
