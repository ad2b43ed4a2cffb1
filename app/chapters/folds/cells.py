"""Strips of cells: one column per row of data, one lane per turn or attribute, counted from the top."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simulations.uncertainty.folds import FOLDS, ROWS, Split
from splitlab.course.frame import AxisState, Table
from splitlab.course.knobs import slider, steps
from splitlab.course.layout import cells

COLUMNS = np.arange(ROWS)
NAME_COLUMN = -0.8


def turns_slider() -> Any:
    return slider(FOLDS, steps(1, FOLDS, 1), label="Turns", play=True, export=steps(1, FOLDS, 1))


def boxes_at(columns: ArrayLike, lanes: ArrayLike) -> dict[str, NDArray[np.float64]]:
    return cells(columns, np.negative(lanes), 0.9, 0.84)


def letters_at(columns: ArrayLike, lanes: ArrayLike, text: ArrayLike, tone: ArrayLike = "ink") -> Table:
    parts = np.broadcast_arrays(columns, -np.asarray(lanes, dtype=float), np.asarray(text, dtype=str), tone)
    return {name: part.ravel() for name, part in zip(("x", "y", "text", "tone"), parts, strict=True)}


def named_lane(name: str, lane: float, text: ArrayLike, tone: str = "ink") -> Table:
    """A letter for each row, after the lane's name."""
    letters = letters_at([NAME_COLUMN, *COLUMNS], lane, [name, *np.asarray(text, dtype=str)], tone)
    return {**letters, "align": ["right"] + ["center"] * ROWS}


def signs(positive: NDArray[np.bool_]) -> NDArray[np.str_]:
    return np.where(positive, "+", "−")


def turn_cells(splits: Sequence[Split], lanes: NDArray[np.float64], taken: NDArray[np.bool_]) -> Table:
    """Each row's part in each turn. A turn still to come is a lane of empty cells."""
    tones = np.full((len(splits), ROWS), "faint", dtype="U10")
    for lane, (train, scored) in zip(tones, splits, strict=True):
        lane[train], lane[scored] = "train", "validation"
    tones[~taken] = "paper"
    return {**boxes_at(COLUMNS, lanes[:, None]), "tone": tones.ravel()}


def turn_names(lanes: NDArray[np.float64]) -> Table:
    return letters_at(NAME_COLUMN, lanes, [f"Turn {number % FOLDS + 1}" for number in range(len(lanes))])


def lane_axis(last: float) -> AxisState:
    return AxisState((-last - 0.6, 0.6))
