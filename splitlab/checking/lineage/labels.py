"""Whether two columns of labels say the same thing."""

from typing import Any

import numpy as np
import pandas as pd

FEWEST_ROWS = 10
MOST_CLASSES = 30


def as_labels(y: Any) -> np.ndarray:
    """One value for each row: the class of a one-hot row, or else the first of several targets."""
    table = np.asarray(y).reshape(len(y), -1)
    is_one_hot = table.shape[1] > 1 and table.dtype.kind in "biuf" and (table.sum(axis=1) == 1).all()
    return table.argmax(axis=1) if is_one_hot else table[:, 0]


def is_made_from(labels: np.ndarray, column: np.ndarray) -> bool:
    """Recoded, cut into bands or rescaled, but row by row and from nothing else."""
    present = pd.notna(labels) & pd.notna(column)
    if not (rows := int(present.sum())):
        return False
    values, classes = (pd.factorize(each[present], sort=True)[0] for each in (column, labels))
    order = np.argsort(values, kind="stable")
    column_steps, label_steps, slack = np.diff(values[order]), np.diff(classes[order]), rows // 100
    if np.count_nonzero(label_steps[column_steps == 0]) > slack:
        return False
    is_monotone = min(np.sum(label_steps > 0), np.sum(label_steps < 0)) <= slack
    is_banded = np.count_nonzero(label_steps) <= classes.max() + 1 < MOST_CLASSES
    most = rows / 2 if column.dtype.kind in "OU" else min(MOST_CLASSES, rows / 4)
    return bool(is_monotone or is_banded or values.max() < max(most, 2))
