"""Columns made from the target's mean or median for each group, with the held-out rows included."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from splitlab.auditing import thresholds
from splitlab.auditing.checks.arithmetic import sampled_rows
from splitlab.auditing.checks.formulas import unsteadiness
from splitlab.auditing.checks.suspects import giveaway, open_columns
from splitlab.auditing.rounding import step_of
from splitlab.auditing.state import AuditState, CheckResult
from splitlab.phrases import quote, quoted_list
from splitlab.tables.arrays import Floats, Ints

MOST_COLUMNS, MOST_KEYS, ROWS_COMPARED = 300, 20, 300


def group_means(state: AuditState) -> list[CheckResult]:
    y = state.profile.quantity
    # Without their targets, the held-out rows cannot have been counted in.
    if y is None or state.table.with_unlabelled:
        return []
    # A mean of the target stays within its range, which rules out most columns.
    columns = (state.table.features[name] for name in open_columns(state)[:MOST_COLUMNS])
    inside = [
        each.name
        for each in columns
        if each.dtype == float and y.min() <= each.min() <= each.max() <= y.max()
    ]
    numbers = state.table.features[inside]
    found: dict[str, str] = {}
    for name, what in (*_by_key(state, numbers, y), *_without_key(state, numbers, y)):
        found.setdefault(name, what)
    if not found:
        return []
    evidence = " ".join(
        f"{quote(name)} matches the target's {what}, with the held-out rows' own targets counted in."
        for name, what in found.items()
    )
    title = f"{quoted_list(found, most=3)} {'was' if len(found) == 1 else 'were'} computed from the target"
    advice = "Work such a mean out from the training rows alone, inside each fold, as TargetEncoder does."
    return giveaway(state, tuple(found), evidence, title=title, advice=advice)


def rescaled_by_group(state: AuditState) -> list[CheckResult]:
    """The target less its group's mean, or over it: within each group, a straight line gives it back."""
    table, rows = state.table, sampled_rows(state)
    names = [name for name in open_columns(state) if name in state.profile.numbers][:MOST_COLUMNS]
    if table.task != "numeric" or not names:
        return []
    numbers, y = table.features[names].iloc[rows].reset_index(drop=True), pd.Series(table.y[rows])
    evidence: dict[str, str] = {}
    for key, codes in _keys(state):
        within = y.groupby(codes[rows])
        telling = within.transform("nunique") >= thresholds.FEWEST_RESCALED_VALUES
        if telling.sum() < thresholds.FEWEST_BANDED_ROWS:
            continue
        target, columns = (_standard(each[telling], codes[rows][telling]) for each in (y, numbers))
        misfit = columns.fillna(0).sub(target, axis=0).abs().mean()
        close = misfit[misfit <= thresholds.COPY_MISFIT]
        if close.empty:
            continue
        # Two series that climb steadily follow each other, so a match must beat the target's own step.
        orders = [np.lexsort((np.argsort(each.order), codes)) for each in state.profile.series]
        step = unsteadiness(_standard(pd.Series(table.y), codes).fillna(0).to_numpy(), orders)
        for name in close.index[close <= thresholds.COPY_MISFIT * step]:
            evidence.setdefault(
                name, f"{quote(name)} is the target, shifted or rescaled within each {quote(key)}."
            )
    return giveaway(state, tuple(evidence), " ".join(evidence.values()))


def _standard(values: pd.Series | pd.DataFrame, codes: Ints) -> pd.Series | pd.DataFrame:
    groups = values.groupby(codes)
    return (values - groups.transform("mean")) / groups.transform("std")


def _keys(state: AuditState) -> list[tuple[str, Ints]]:
    """Those with the most groups, where a row weighs most in its own group's figure."""
    return sorted(state.profile.groupings.items(), key=lambda each: -each[1].max())[:MOST_KEYS]


def _by_key(state: AuditState, numbers: pd.DataFrame, y: Floats) -> Iterator[tuple[str, str]]:
    profile = state.profile
    for key, codes in [] if numbers.empty else _keys(state):
        held_out = np.flatnonzero(profile.held_out & (codes > 0))
        firsts = held_out[np.unique(codes[held_out], return_index=True)[1]]
        many = len(firsts) >= thresholds.FEWEST_MEAN_GROUPS
        target, sizes = pd.Series(y), np.bincount(codes)[codes]
        rows = held_out[sizes[held_out] > 1][:: 1 + len(held_out) // ROWS_COMPARED]
        whole, past = target.groupby(codes), target.where(profile.train).groupby(codes)
        others = (whole.transform("sum") - y) / (sizes - 1)
        for name in _equal(numbers, others, past.transform("mean"), rows):
            yield name, f"mean over the other rows of each {quote(key)}"
        if many:
            for name in _matching(numbers.iloc[firsts], y, codes, profile.train, codes[firsts]):
                yield name, f"mean for each {quote(key)}"
            for name in _equal(numbers, whole.transform("median"), past.transform("median"), rows):
                yield name, f"median for each {quote(key)}"


def _equal(numbers: pd.DataFrame, leaky: pd.Series, innocent: pd.Series, rows: Ints) -> Iterator[str]:
    """Columns that equal `leaky` on the held-out `rows`, as the training rows alone could not."""
    for name, column in numbers.iloc[rows].items() if len(rows) >= thresholds.FEWEST_MEAN_GROUPS else ():
        slack = min(0.501 * step_of(column.to_numpy()), 0.01 * leaky.std()) + 1e-9 * leaky.std()
        equal, rivalled = (np.mean(np.abs(column - each.iloc[rows]) <= slack) for each in (leaky, innocent))
        if equal >= 1 - thresholds.STRAY_ROWS and rivalled < 0.8:
            yield str(name)


def _without_key(state: AuditState, numbers: pd.DataFrame, y: Floats) -> Iterator[tuple[str, str]]:
    """Means by a key that is not in the table still average to the target's own mean.

    Over all rows they do so exactly, even if each row was left out of its own. Where they were rounded, the
    rows that share a value still have that value as their mean.
    """
    for name, column in numbers.items():
        if column.nunique() < thresholds.FEWEST_OWN_MEANS:
            continue
        # So do the target's lags and windows, nearly.
        if name not in state.profile.windows and _has_the_same_mean(column, y, state.profile.train):
            yield str(name), "mean by some group, to judge by its own exact mean"
        if column.nunique() > 0.8 * len(column):
            continue
        groups = pd.Series(y).groupby(column.to_numpy()).agg(["mean", "sem"]).dropna()
        misfit, noise = (
            np.sqrt(np.mean(np.square(each))) for each in (groups["mean"] - groups.index, groups["sem"])
        )
        if (
            np.sum(groups["sem"] > 0) >= thresholds.FEWEST_OWN_MEANS
            and misfit <= thresholds.OWN_MEAN_MISFIT * noise
        ):
            yield str(name), "mean over the rows that share each of its values"


def _has_the_same_mean(column: pd.Series, y: Floats, train: np.ndarray) -> bool:
    """To within the column's rounding, which must be too fine for luck to do that."""
    off, off_in_training = (abs(np.mean((column - y).to_numpy()[rows])) for rows in (slice(None), train))
    rounding = step_of(column.to_numpy()) / np.sqrt(column.nunique()) + 1e-12 * abs(y.mean())
    # A column that was centred, or spread evenly, or that reorders the target, matches by its design.
    by_design = abs(y.mean()) < 1e-3 * y.std() or abs(column.skew()) < 1e-3 or column.std() > 0.9 * y.std()
    return not by_design and off < min(rounding, thresholds.SAME_MEAN * column.sem(), off_in_training / 10)


def _matching(columns: pd.DataFrame, y: Floats, codes: Ints, train: np.ndarray, groups: Ints) -> list[str]:
    """`columns` holds one held-out row for each of `groups`."""
    y_mean = y[train].mean()
    sizes, known = np.bincount(codes), np.bincount(codes, train)
    overall = np.bincount(codes, y - y_mean) / np.maximum(sizes, 1)
    past = (np.bincount(codes, (y - y_mean) * train) / np.maximum(known, 1))[groups]
    noise = np.sqrt(
        np.mean(np.bincount(codes, np.square(y - y_mean - overall[codes]))[groups] / sizes[groups] ** 2)
    )
    # What the held-out rows add to a group's mean, apart from what smoothing the training mean would do.
    smoothing = np.column_stack(
        [past, past / (known[groups] + 1), past / (known[groups] + 20), np.ones(len(past))]
    )

    def unexplained(values: Floats) -> Floats:
        return values - smoothing @ np.linalg.lstsq(smoothing, values)[0]

    added, found = unexplained(overall[groups]), []
    for name, column in columns.loc[:, columns.isna().mean() < 0.2].items():
        values = np.where(column.isna(), past, column - y_mean)
        if (
            np.sqrt(np.mean(np.square(values - overall[groups]))) < thresholds.CLOSER_THAN_NOISE * noise
            and added.any()
        ):
            rest = unexplained(values)
            slope = rest @ added / (added @ added)
            error = np.std(rest - slope * added) / np.linalg.norm(added)
            if slope > max(0.5, thresholds.MEAN_STANDARD_ERRORS * error):
                found.append(str(name))
    return found
