"""Scores: columns that were worked out from a few short answers, of which the target may be one.

People who give the same answers get the same score, to the last digit. So it says nothing of copying.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype

from splitlab.tables.arrays import Floats
from splitlab.tables.duplicates.equal_rows import COINCIDENCE_SHARE, row_hashes
from splitlab.tables.table import Table

LONGEST_SCALE = 11
# With more answers than this, rows do not match by chance, with a score or without.
FEWEST_ANSWERS, MOST_ANSWERS = 3, 30
FEWEST_REPEATS = 20
# The share of a score's variance that points for each answer may leave. A latent score is not quite a sum.
MOST_UNEXPLAINED = 0.05
ROWS_PER_WEIGHT, MOST_ROWS = 2, 2_000


def find_scores(table: Table, columns: list[pd.Series]) -> list[str]:
    """The names of those `columns` that are scores."""
    short = [all(part.nunique() <= LONGEST_SCALE for part in (each.head(100), each)) for each in columns]
    if not FEWEST_ANSWERS <= sum(short) <= MOST_ANSWERS:
        return []
    # A fine target would settle any column, since only copies would share it.
    target = table.y if len(np.unique(table.y)) <= LONGEST_SCALE else np.zeros(len(table))
    answers = [*(each for each, is_short in zip(columns, short, strict=True) if is_short), target]
    codes = np.column_stack([pd.factorize(each)[0] + 1 for each in answers]).astype(np.int32)
    # A skipped answer may have been filled in for the score, so go by whole rows if most are.
    whole = table.labelled & codes.all(axis=1)
    used = whole if 2 * whole.sum() >= table.labelled.sum() else table.labelled
    codes = codes[used]
    pattern, scores = pd.factorize(row_hashes(codes))[0], []
    repeated, first = np.bincount(pattern) > 1, np.unique(pattern, return_index=True)[1]
    if repeated.sum() < FEWEST_REPEATS:
        return []
    for column, is_short in zip(columns, short, strict=True):
        if is_short or not is_numeric_dtype(column):
            continue
        values = column.to_numpy(float)[used]
        differs = ~np.isclose(values, values[first][pattern], rtol=1e-12, atol=0, equal_nan=True)
        if len(np.unique(pattern[differs])) > COINCIDENCE_SHARE * repeated.sum():
            continue
        # Copies agree on it too. Only a score can be foretold from rows with other answers.
        rows = first[np.isfinite(values[first])]
        rows = rows[:: 1 + len(rows) // MOST_ROWS]
        if _unexplained(codes[rows], values[rows]) <= MOST_UNEXPLAINED:
            scores.append(str(column.name))
    return scores


def _unexplained(codes: NDArray[np.int32], values: Floats) -> float:
    """The share of the variance that is left by the best points for each answer, allowing for overfitting."""
    given = np.hstack([cells[:, None] == np.unique(cells) for cells in codes.T]).astype(float)
    weights = given.shape[1] - codes.shape[1] + 1
    if len(values) < max(FEWEST_REPEATS, ROWS_PER_WEIGHT * weights) or not np.ptp(values):
        return 1
    values = (values - values.mean()) / np.ptp(values)
    errors = values - given @ np.linalg.lstsq(given.T @ given, given.T @ values, rcond=1e-10)[0]
    return float(errors @ errors / (len(values) - weights) / values.var())
