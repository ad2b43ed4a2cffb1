"""Exact and near copies among a table's rows, beyond what chance explains."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype

from splitlab.tables.arrays import Ints
from splitlab.tables.clusters import Pairs, components, joined
from splitlab.tables.duplicates.derived_scores import find_scores
from splitlab.tables.duplicates.equal_rows import NO_PAIRS, edited_pairs, exact_pairs, row_hashes
from splitlab.tables.duplicates.noisy_rows import lookalike_pairs
from splitlab.tables.duplicates.similar_texts import similar_pairs
from splitlab.tables.identifiers import is_identifier
from splitlab.tables.table import Table

# Copies share their target: they disagree on it at most this much, as a share of what strangers do.
MOST_DISAGREEMENT = 0.3
# More identical rows than this with differing targets are a category, such as one shop's attributes.
LARGEST_MIXED_CLUSTER = 5
FEWEST_MEASUREMENTS, LARGEST_RELABELLED_SET = 2, 3
LONG_TEXT = 30
DOCUMENT = 200  # characters. No category has so long a name, however often it repeats
FINEST = 1e-4
# Rows that agree on this many columns, spread over a wider table, agree on the rest.
MOST_COLUMNS = 400


@dataclass(frozen=True, eq=False)
class Copies:
    """A cluster number for each row, counting exact copies only, and counting near ones too."""

    exact: Ints
    near: Ints
    scores: list[str]
    """The columns that were no evidence, as `find_scores` gives them."""


def copy_clusters(table: Table) -> Ints:
    """A number for each row, from 0, shared by exact and near copies. The same on every run."""
    return find_copies(table).near


def find_copies(table: Table) -> Copies:
    spread = table.features.iloc[:, :: 1 + table.features.shape[1] // MOST_COLUMNS]
    columns = [column for _, column in spread.items() if _describes_rows(column, table)]
    scores = find_scores(table, columns)
    columns = [column for column in columns if column.name not in scores]
    alone = np.arange(len(table))
    if not columns:
        return Copies(alone, alone, scores)
    codes = np.empty((len(table), len(columns)), np.int32, order="F")
    unseen = np.ones(len(columns))
    for position, column in enumerate(columns):
        codes[:, position], values = pd.factorize(column, use_na_sentinel=False)
        if len(values) >= len(table) / 2 or _length(pd.Series(values)) >= DOCUMENT:
            unseen[position] = _coarseness(pd.Series(values).dropna())

    exact = _without_categories(table, exact_pairs(codes, unseen))
    distinct = np.flatnonzero(~pd.Index(row_hashes(codes)).duplicated())
    first, second = lookalike_pairs(_points(columns, distinct))
    candidates = [(distinct[first], distinct[second]), edited_pairs(codes, unseen)]
    # Rows may repeat their measurements under other labels, as a pair does when it is listed both ways.
    measured = np.array([is_numeric_dtype(column) for column in columns])
    if FEWEST_MEASUREMENTS <= measured.sum() < len(columns):
        first, second = _in_small_sets(
            len(distinct), exact_pairs(codes[np.ix_(distinct, measured)], unseen[measured])
        )
        candidates.append((distinct[first], distinct[second]))
    candidates += [similar_pairs(words) for words in table.words.values()]
    near = [pairs for pairs in candidates if _are_near_copies(table, pairs)]
    return Copies(components(len(table), exact), components(len(table), joined([exact, *near])), scores)


def _without_categories(table: Table, pairs: Pairs) -> Pairs:
    cluster = components(len(table), pairs)[pairs[0]]
    links, differences = np.bincount(cluster)[cluster], disagreement(table, pairs)
    large = links >= LARGEST_MIXED_CLUSTER
    if 2 * large.sum() > len(large) and differences[large].mean() > MOST_DISAGREEMENT:
        return NO_PAIRS  # The few categories that are small, or agree, do so by luck.
    kept = ~large | (np.bincount(cluster, differences)[cluster] <= MOST_DISAGREEMENT * links)
    return pairs[0][kept], pairs[1][kept]


def _in_small_sets(rows: int, pairs: Pairs) -> Pairs:
    """Many rows with the same measurements are a group, such as one person's visits, and not copies."""
    cluster = components(rows, pairs)[pairs[0]]
    small = np.bincount(cluster)[cluster] < LARGEST_RELABELLED_SET
    return (pairs[0][small], pairs[1][small]) if 2 * small.sum() > len(small) else NO_PAIRS


def _are_near_copies(table: Table, pairs: Pairs) -> bool:
    """A tight knot or two for each class is only a problem that is easy."""
    knots = len(np.unique(components(len(table), pairs)[pairs[0]]))
    return knots > 2 * max(len(table.classes), 2) and share_targets(table, pairs)


def share_targets(table: Table, pairs: Pairs) -> bool:
    return bool(disagreement(table, pairs).mean() <= MOST_DISAGREEMENT)


def disagreement(table: Table, pairs: Pairs) -> NDArray[np.float64]:
    """How far each pair's targets differ, where two rows picked at random differ by 1 on average.

    A pair that lacks a target is taken to differ as the other pairs do.
    """
    y, known = table.y, table.y[table.labelled]
    if table.task == "numeric":
        usual = 2 * np.mean(np.sort(known) * (2 * np.arange(len(known)) + 1 - len(known))) / len(known)
        apart = np.abs(y[pairs[0]] - y[pairs[1]]) / (usual if usual > 0 else 1)
    else:
        apart = (y[pairs[0]] != y[pairs[1]]) / (1 - np.square(np.bincount(known) / len(known)).sum())
    both = table.labelled[pairs[0]] & table.labelled[pairs[1]]
    return np.where(both, apart, apart[both].mean() if both.any() else 0)


def _describes_rows(column: pd.Series, table: Table) -> bool:
    """False for a constant, and for a key or timestamp that a copy would have been given afresh."""
    if column.name in table.date_features:
        return not column.is_unique and column.notna().any()
    if column.name in table.words:
        return True
    if is_identifier(column):
        return not is_numeric_dtype(column) and not column.is_unique
    return column.head(100).nunique() > 1 or column.nunique(dropna=False) > 1


def _coarseness(values: pd.Series) -> float:
    """About 1 where values could coincide; far less for long texts and numbers with many digits."""
    if len(values) < 20:
        return 1
    if not is_numeric_dtype(values):
        return FINEST if _length(values) >= LONG_TEXT else 1
    gaps = np.diff(np.sort(values.to_numpy()))
    # In a discrete column the smallest gaps are common; among continuous values only the very least is tiny.
    return max(FINEST, gaps.min() / np.quantile(gaps, 0.1))


def _length(values: pd.Series) -> float:
    return 0 if is_numeric_dtype(values) else values.astype("str").str.len().median()


def _points(columns: list[pd.Series], rows: Ints) -> NDArray[np.float32]:
    """Rows as points. Each category, and an empty cell, gets a place of its own far from the rest."""
    points = np.empty((len(rows), len(columns)), np.float32, order="F")
    rng = np.random.default_rng(0)
    for position, column in enumerate(columns):
        if is_numeric_dtype(column):
            values = column.to_numpy()[rows]
            low, middle, high = np.nanquantile(values, [0.05, 0.5, 0.95])
            spread = (high - low) / 3.3 or np.nanstd(values) or 1
            points[:, position] = np.nan_to_num(np.arcsinh((values - middle) / spread / 3) * 3, nan=-8)
        else:
            levels = len(column.cat.categories) + 1
            places = (
                rng.permutation(levels) * max(20 / levels, 0.01) if levels > 10 else 2 * np.arange(levels)
            )
            points[:, position] = (places - np.median(places))[column.cat.codes.to_numpy()[rows]]
    return np.ascontiguousarray(points)
