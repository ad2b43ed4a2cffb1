"""Columns that look like a group, a time or a place, though nobody named them so. No model is needed."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from splitlab.auditing import thresholds
from splitlab.tables import role_arrays
from splitlab.tables.arrays import Floats, Ints
from splitlab.tables.identifiers import counts_within, id_prefix, is_amount, is_identifier
from splitlab.tables.roles import PREFIX, likely_groups, likely_time, likely_times
from splitlab.tables.table import Table

MOST_GROUPS, MOST_COMPARED, MOST_ROWS, MOST_COLUMNS = 4, 30, 50_000, 300


@dataclass(frozen=True, eq=False)
class LikelyGroup:
    column: str
    codes: Ints
    labels: np.ndarray
    by_name: bool = False
    by_prefix: bool = False
    evident: bool = False
    """Its name, or a counter of visits beside or inside it, shows that rows repeat, whatever that costs."""
    measured: bool = False
    """It is a measurement that one person's rows may share, which cannot be named as the group."""

    @property
    def name(self) -> str:
        """What to give as the group."""
        return self.column + PREFIX * self.by_prefix


def group_hints(table: Table, spare: pd.DataFrame) -> list[LikelyGroup]:
    return [each for each in repeating_columns(table, spare) if not each.measured]


def repeating_columns(table: Table, spare: pd.DataFrame) -> list[LikelyGroup]:
    """Columns named like a group, prefixes of codes, then columns that behave like one, without repeats."""
    by_name = [name for name in likely_groups(spare) if not is_amount(spare[name])]
    sample, numeric = slice(None, None, 1 + len(spare) // MOST_ROWS), table.task == "numeric"
    others = [name for name in spare if name not in (*by_name, *table.date_features, *table.words)]
    timing = likely_time(spare)
    likeness = {
        name: _likeness(table.features[name][sample], table.y[sample], numeric=numeric)
        for name in others[:MOST_COLUMNS]
        if name in table.features and name not in timing and table.labelled.all()
    }
    alike = [name for name, value in likeness.items() if value >= thresholds.GROUP_LIKENESS]
    by_shape = [name for name in alike if not _is_measured(spare[name]) or acts_as_group(table, name)]
    panel = _panel_key(spare, [name for name in others[:MOST_COMPARED] if name in table.features])
    texts = [name for name in others if spare[name].dtype.kind == "O" and is_identifier(spare[name])]
    prefixes = [each for name in texts[:MOST_GROUPS] if (each := id_prefix(spare[name])) is not None]

    known, chosen = list(table.group_codes.values()), list[LikelyGroup]()
    for column in [
        *map(spare.get, by_name),
        *prefixes,
        *map(spare.get, panel),
        *map(spare.get, sorted(by_shape, key=lambda name: (_is_measured(spare[name]), -likeness[name]))),
    ]:
        if len(chosen) == MOST_GROUPS:
            break
        codes, labels = role_arrays.groups(column, [])
        filled = pd.factorize(column, use_na_sentinel=False)[0]
        if not any(_fixed_within(filled, other) for other in known):
            known.append(filled)
            by_prefix = any(column is each for each in prefixes)
            name, measured = str(column.name), _is_measured(column)
            evident = counts_within(spare[name], column) if by_prefix else name in (*by_name, *panel)
            chosen.append(LikelyGroup(name, codes, labels, name in by_name, by_prefix, evident, measured))
    return chosen


def _is_measured(column: pd.Series) -> bool:
    """An amount, or numbers that no key would have. A key may be -1 where it is unknown."""
    return is_amount(column) or (column.dtype.kind in "fi" and bool(((column % 1 > 0) | (column < -1)).any()))


def _panel_key(spare: pd.DataFrame, names: list[str]) -> list[str]:
    """A column whose values each have one run of rows, through which another column counts the visits."""
    head = spare[names].head(MOST_ROWS)
    visits = [column.to_numpy() for _, column in head.select_dtypes("number").items()]
    for name in names:
        codes, values = pd.factorize(head[name])
        changes = np.diff(codes) != 0
        in_runs = (
            changes.sum() == len(values) - 1
            and thresholds.FEWEST_UNNAMED_GROUPS <= len(values) <= len(head) / 3
        )
        if in_runs and not likely_times(head[[name]]) and not _is_measured(head[name]):
            steps = (np.diff(column) for column in visits)
            if any((each[~changes] > 0).all() and (each[changes] <= 0).all() for each in steps):
                return [name]
    return []


def acts_as_group(table: Table, name: str) -> bool:
    """Whether rows that share a value also resemble each other in most measurements, beyond their class."""
    sample = slice(None, None, 1 + len(table) // MOST_ROWS)
    others = table.features.drop(columns=name).select_dtypes("number").iloc[sample, :MOST_COMPARED]
    if table.classes:
        others = others - others.groupby(table.y[sample]).transform("mean")
    alike = [
        _likeness(table.features[name][sample], column.to_numpy(), numeric=True) >= thresholds.GROUP_LIKENESS
        for _, column in others.fillna(others.mean()).fillna(0).items()
    ]
    return 2 * sum(alike) > len(alike)


def mixing(points: Floats, train: np.ndarray, held_out: np.ndarray) -> tuple[float, Floats] | None:
    """The share of held-out places whose nearest place is in training, and their distances to training."""
    known = ~np.isnan(points[:, 0])
    trained, tested = (np.unique(points[side & known], axis=0) for side in (train, held_out))
    if min(len(trained), len(tested)) < 2 or len(trained) + len(tested) < thresholds.FEWEST_PLACES:
        return None
    to_train = KDTree(trained).query(tested)[0]
    return float(np.mean(to_train < KDTree(tested).query(tested, k=2)[0][:, 1])), to_train


def _fixed_within(codes: Ints, group_codes: Ints) -> bool:
    one_of_each = np.zeros(group_codes.max() + 1, np.intp)
    one_of_each[group_codes] = codes
    return bool((one_of_each[group_codes] == codes).all())


def _likeness(column: pd.Series, y: np.ndarray, *, numeric: bool) -> float:
    """How much more alike the targets are within a value than between one value and the next, up to 1."""
    codes, values = pd.factorize(column, sort=True)
    if not thresholds.FEWEST_UNNAMED_GROUPS <= len(values) <= len(column) / 2:
        return 0
    order = np.lexsort((np.random.default_rng(0).permutation(len(y)), codes))
    sorted_codes = codes[order]
    # Two rows of each value, so that one common value cannot speak for the rest.
    starts = np.flatnonzero(np.diff(sorted_codes, prepend=-2)[:-1] * (np.diff(sorted_codes) == 0))
    if len(starts) < thresholds.FEWEST_UNNAMED_GROUPS:
        return 0
    first, second = y[order[starts]], y[order[starts + 1]]
    inside, between = (
        np.abs(a - b) if numeric else (a != b).astype(float)
        for a, b in ((first, second), (first[1:], second[:-1]))
    )
    noise = 2 * np.sqrt((inside.var() + between.var()) / len(starts))
    return float(1 - inside.mean() / between.mean()) if between.mean() - noise > inside.mean() else 0
