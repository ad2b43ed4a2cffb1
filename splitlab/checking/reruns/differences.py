"""What changed for one evaluation between the first run and a rerun."""

from typing import Any, Literal, NamedTuple

import numpy as np

from splitlab.checking.reruns.refit import Fold
from splitlab.checking.reruns.session import Run
from splitlab.checking.result import NotChecked

# From the gravest to the slightest. A "split" holds the same rows, dealt to the sides in another way.
Kind = Literal["rows", "columns", "cells", "training", "predictions", "split", "missing"]


class Table(NamedTuple):
    """The training rows and then the held-out rows, as the model got them."""

    ids: np.ndarray
    is_held: np.ndarray
    cells: np.ndarray  # of a huge or sparse table, each row's hash. With no columns if they were not seen
    names: list[str]

    @property
    def held_cells(self) -> np.ndarray:
        return self.cells[self.is_held]


class Difference(NamedTuple):
    kind: Kind
    before: Table
    after: Table
    moved: np.ndarray = np.zeros((0, 0), bool)  # by row and column, or with one column for the predictions


def difference(fold: Fold, rerun: Run) -> Difference | None:
    old, new, before = fold.evaluation, rerun.counterpart(fold.evaluation), table_of(fold)
    if new is None or (old.scores and not new.scores and not old.folds):
        return Difference("missing", before, before)
    used = [np.sort(np.concatenate([each.fit.given.rows, each.given.ids])) for each in (old, new)]
    of_rows = Difference("split" if np.array_equal(used[0], used[1]) else "rows", before, before)
    if (len(new.given), len(new.fit.given)) != (len(old.given), len(old.fit.given)):
        return of_rows
    after = table_of(fold._replace(evaluation=new))
    pairs = zip(old.scores, new.scores, strict=False)
    # A score of several folds' predictions also holds those of models that rightly learn these labels.
    outputs = [
        moved(a.y_pred, b.y_pred)
        for a, b in pairs
        if a.y_pred is not None and len(a.y_pred) == len(old.given)
    ]
    if old.fit.is_unseen and not any(map(np.any, outputs)):
        return None
    if bool(before.cells.size) != bool(after.cells.size):
        raise NotChecked(f"The inputs of the model on {old.fit.place} were too large to keep and compare.")
    if before.cells.shape != after.cells.shape:
        return Difference("columns", before, after)
    cells = ~np.isclose(before.cells, after.cells, rtol=1e-5 * bool(before.names), atol=1e-9)
    if cells.any():
        is_other = before.ids != after.ids
        if is_other.any() and np.isin(after.ids, before.ids).any() and cells[is_other].mean() > 0.5:
            return of_rows
        for at in np.flatnonzero(cells.mean(axis=0) > 0.5) if old.steps else ():
            cells[:, at] = _moved_but_for_scale(before.cells[:, at], after.cells[:, at], cells[:, at])
        is_same = before.names and before.names == after.names
        return Difference("cells" if is_same else "columns", before, after, cells)
    if old.folds:
        return None  # from the same inputs, each fold's model is fitted without that fold's labels
    setups = {(each.fit.name, each.fit.settings, each.fit.seed, each.fit.epoch) for each in (old, new)}
    if len(setups) > 1 or moved(old.fit.labels, new.fit.labels).any():
        return Difference("training", before, after)
    # With the same inputs, a model may differ by its random numbers. What the code then does with it counts.
    is_same_luck = old.fit.is_unseen or (old.fit.estimator is not None and old.fit.draws == new.fit.draws)
    is_by_chance = not is_same_luck and (
        old.predictions is None or moved(old.predictions, new.predictions).any()
    )
    if is_by_chance or not any(map(np.any, outputs)):
        return None
    by_row = before.is_held.copy()
    by_row[before.is_held] = next(filter(np.any, outputs))
    return Difference("predictions", before, after, by_row[:, None])


def _moved_but_for_scale(before: np.ndarray, after: np.ndarray, plain: np.ndarray) -> np.ndarray:
    """A scaler spreads the change of a few rows over all. This finds those few, if there are such."""
    runs, rises = np.diff(before), np.diff(after)
    slope = np.median(rises[runs != 0] / runs[runs != 0]) if runs.any() else 1
    rest = after - slope * before
    is_off = np.abs(rest - np.median(rest)) > 1e-3 * np.abs(after).mean()
    return is_off if 0 < is_off.mean() < 0.5 else plain


def moved(one: Any, other: Any) -> np.ndarray:
    """For each row."""
    if one is None or other is None or one.shape != other.shape:
        return np.array([one is not other])
    is_close = one.dtype.kind == other.dtype.kind == "f"
    same = np.isclose(one, other, rtol=1e-4, atol=1e-6, equal_nan=True) if is_close else one == other
    return ~same.reshape(len(one), -1).all(axis=1)


def table_of(fold: Fold) -> Table:
    evaluation, *sides = fold
    fit, split, ids = evaluation.fit, evaluation.split, np.concatenate(fold.ids())
    is_held, inputs = np.arange(len(ids)) >= len(fold.train), [fit.inputs, evaluation.inputs]
    if fit.is_unseen and split and split.labels is not None:  # the best that is known of its inputs
        inputs, sides = [split.inputs] * 2, list(split.positions)
    tables = [each.values for each in inputs if each]
    if len(tables) < 2 or tables[0].width != tables[1].width:
        return Table(ids, is_held, np.zeros((len(ids), 0)), [])
    if not all(table.is_whole for table in tables):
        keys = np.concatenate([table.keys[side] for table, side in zip(tables, sides, strict=True)])
        return Table(ids, is_held, keys[:, None].astype(float), [])
    cells = np.concatenate([table.cells[side] for table, side in zip(tables, sides, strict=True)])
    names = [tables[0].name_of(at) or each.name for at, each in enumerate(fit.given.columns)]
    return Table(ids, is_held, cells, names)
