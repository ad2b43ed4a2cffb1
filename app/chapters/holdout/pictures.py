"""The tables for one split's rows, and for its folds."""

import math

import numpy as np

from simulations.models.logistic import Floats
from simulations.models.refits import Mask
from splitlab.course.frame import AxisState, Table
from splitlab.course.layout import cells

GRID_SHAPE = 1.5  # columns to lines


def row_grid(held: Mask, wrong: Mask) -> tuple[dict[str, Table], dict[str, AxisState]]:
    """A square for each row, which stays in its place from split to split."""
    columns = 5 * round(math.sqrt(GRID_SHAPE * len(held)) / 5)
    line, column = np.divmod(np.arange(len(held)), columns)
    missed = np.flatnonzero(wrong)
    tables: dict[str, Table] = {
        "everyone": cells(column + 0.5, line + 0.5) | {"tone": np.where(held, "test", "train")},
        "missed": {"x": column[missed] + 0.5, "y": line[missed] + 0.5, "id": missed},
    }
    return tables, {"split.x": AxisState((0, columns)), "split.y": AxisState((line[-1] + 1, 0))}


def fold_lanes(scores: Floats) -> dict[str, Table]:
    """A lane for each turn, with the rows lined up fold by fold."""
    folds = len(scores)
    turn, fold = np.divmod(np.arange(folds * folds), folds)
    return {
        "fold_parts": cells((fold + 0.5) / folds, -(turn + 0.5) / folds, 1 / folds, 0.84 / folds)
        | {"tone": np.where(turn == fold, "validation", "train")},
        "fold_scores": {
            "x": 1,
            "y": -(np.arange(folds) + 0.5) / folds,
            "text": [f"turn {number}: {score:.1%}" for number, score in enumerate(scores, 1)],
        },
    }
