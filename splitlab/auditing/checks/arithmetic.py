"""A target that can be worked out from a few columns or two dates, or that a column cuts into bands."""

from collections.abc import Collection
from itertools import product

import numpy as np
import pandas as pd
from scipy import stats

from splitlab.auditing import thresholds
from splitlab.auditing.checks.formulas import Formula, find_formula, unsteadiness
from splitlab.auditing.checks.suspects import ADVICE, giveaway, open_columns
from splitlab.auditing.result import Points
from splitlab.auditing.state import AuditState, CheckResult
from splitlab.phrases import count, quote, quoted_list
from splitlab.tables.arrays import Floats, Ints

MOST_ROWS, RARE_ROWS, ROWS_DRAWN = 2_000, 400, 400
MOST_FORMULAS, MOST_DATES, MOST_COLUMNS = 8, 8, 300
FEWEST_DATES = 3


def sampled_rows(state: AuditState, most: int = MOST_ROWS) -> Ints:
    return np.arange(len(state.table))[:: 1 + len(state.table) // most]


def _lags(state: AuditState) -> list[str]:
    """Only a close match clears a column: a loose one can come by chance, and would blame its partner."""
    windows = state.profile.windows.items()
    return [name for name, each in windows if not each.leaks and each.misfit <= thresholds.SURE_LAG]


def _step(state: AuditState, y: Floats, bands: Collection[str] = ()) -> float:
    """A file that is only sorted by its target, or by `bands` of it, is no series, however steady."""
    steps = np.diff(y)
    is_sorted = min(np.mean(steps > 0), np.mean(steps < 0)) <= thresholds.UNSORTED_ROWS
    series = [
        each
        for each in state.profile.series
        if each.key not in bands and (each.times is not None or _lags(state) or not is_sorted)
    ]
    return unsteadiness(y, [each.order for each in series])


def _open_numbers(state: AuditState, rows: Ints) -> pd.DataFrame:
    numbers = state.table.features.iloc[rows].select_dtypes("number")
    return numbers.loc[:, ~numbers.columns.isin([*state.asked_about, *state.table.date_features])]


def formulas(state: AuditState) -> list[CheckResult]:
    if (y := state.profile.quantity) is None:
        return []
    # A formula must hold in a rare class too, so the sample must have enough of its rows.
    usual = pd.Series(y).value_counts(normalize=True).max()
    rows = sampled_rows(state, int(np.clip(RARE_ROWS / (1 - usual), MOST_ROWS, 10 * MOST_ROWS)))
    numbers, step, target = _open_numbers(state, rows), _step(state, y), str(state.table.roles.target)
    found: list[tuple[Formula, tuple[str, ...]]] = []
    while len(found) < MOST_FORMULAS and (formula := find_formula(numbers, y[rows], step)):
        found.append((formula, formula.culprits(_lags(state))))
        numbers = numbers.drop(columns=list(found[-1][1]))
    if not found:
        return []
    first = found[0][0]
    drawn = np.flatnonzero(np.isfinite(first.values))[:: 1 + len(rows) // ROWS_DRAWN]
    source = first.columns[0] if len(first.columns) == 1 else f"from {quoted_list(first.columns, most=3)}"
    held_out = state.profile.held_out[rows[drawn]]
    picture = Points.of("Each dot is a row", source, first.values[drawn], target, y[rows[drawn]], held_out)
    evidence = [
        f"{quote(target)} {each.relation} {quoted_list(each.columns, most=12)}{each.exceptions}."
        for each, _ in found
    ]
    columns = tuple(name for _, culprits in found for name in culprits)
    if partners := list(
        dict.fromkeys(name for each, _ in found for name in each.columns if name not in columns)
    ):
        evidence.append(
            f"{quoted_list(partners)} {'is' if len(partners) == 1 else 'are'} kept, as no leak alone."
        )
    advice = f"{ADVICE} If the formula is what the model should learn, as in a simulation, say so (--allow)."
    if any(len(culprits) > 1 for _, culprits in found):
        advice = (
            f"{ADVICE} A column that is known in time can be kept (--allow), and so can all of them if the "
            "formula is what the model should learn, as in a simulation."
        )
    return giveaway(state, columns, " ".join(evidence), picture, advice=advice, partners=tuple(partners))


def durations(state: AuditState) -> list[CheckResult]:
    """A stay is discharge less admission. The later date is the one that cannot have been known."""
    table, y, rows = state.table, state.profile.quantity, sampled_rows(state)
    if y is None:
        return []
    ends = {name: table.features[name].to_numpy()[rows] for name in table.date_features[:MOST_DATES]}
    starts, evidence = dict(ends), {}
    if table.times is not None and table.time_is_date:
        starts[table.roles.times[0]] = table.times[rows]
    for end, start in product(ends, starts):
        days = pd.DataFrame({end: ends[end] - starts[start]})
        # Against a fixed date, anything that grows with time would pass for a duration.
        varied = all(
            pd.Series(each).nunique() >= FEWEST_DATES for each in (ends[end], starts[start], days[end])
        )
        if (
            end not in state.asked_about
            and varied
            and days[end].mean() > 0
            and find_formula(days, y[rows], step=1)
        ):
            evidence[end] = (
                f"{quote(table.roles.target)} can be read off the time from {quote(start)} to {quote(end)}."
            )
    return giveaway(state, tuple(evidence), " ".join(evidence.values()))


def bands(state: AuditState) -> list[CheckResult]:
    """A grade cut from a score: each value has a range of the target to itself, and the ranges touch."""
    table, rows = state.table, sampled_rows(state)
    if table.task != "numeric" or len(rows) < thresholds.FEWEST_BANDED_ROWS:
        return []
    rows = rows[np.argsort(table.y[rows], kind="stable")]
    counts = {
        name: _count_bands(table.features[name].iloc[rows], table.y[rows])
        for name in open_columns(state)[:MOST_COLUMNS]
    }
    evidence = {
        name: f"{quote(name)} cuts {quote(table.roles.target)} into {count(levels, 'band')}, one per value."
        for name, levels in counts.items()
        if levels
    }
    # In a series that only climbs, each year has a range to itself.
    if not evidence or _step(state, table.y, evidence) < thresholds.STEADY_TARGET:
        return []
    return giveaway(state, tuple(evidence), " ".join(evidence.values()))


def _count_bands(column: pd.Series, y: Floats) -> int:
    """How many bands of the sorted `y` the column's values are, or 0 if they are not bands."""
    codes, labels = pd.factorize(column, sort=True)
    y, codes, levels = y[codes >= 0], codes[codes >= 0], len(labels)
    if not (2 <= levels <= len(y) / 10 and 2 * len(y) > len(column)):
        return 0
    # Where bands do not overlap, the rows come in the order of their bands' middles.
    place = pd.Series(y).groupby(codes).median().rank(method="first").to_numpy()[codes]
    outside = len(y) - np.bincount(codes).max()
    if outside < 10 or np.sum(np.diff(place) < 0) > thresholds.STRAY_BANDED * outside:
        return 0
    gaps = np.diff(distinct := np.unique(y))
    if len(distinct) < 3 * levels:
        # So few targets for each value could be a group's own, unless the labels run in the target's order.
        in_order = abs(stats.spearmanr(codes, place)[0]) >= thresholds.ORDERED_BANDS
        return levels if in_order and levels > 10 and len(distinct) > levels else 0
    # Kinds of thing that differ in size leave empty room between them; bands do not.
    at = np.searchsorted(distinct, y[np.flatnonzero(np.diff(np.sort(place)))]).clip(max=len(gaps) - 1)
    touching = [gaps[each] <= 10 * np.median(gaps[max(0, each - 10) : each + 11]) for each in at]
    return levels if np.mean(touching) > 0.5 and (levels > 2 or 5 <= at[0] < len(gaps) - 5) else 0
