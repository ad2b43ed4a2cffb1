"""A rerun splits its rows as the first run did, and skips training that would show nothing."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
from sklearn.utils import _safe_indexing

from splitlab.checking.instrumentation.log import Evaluation, Log, Split

FEW_ROWS = 200


class Finished(BaseException):
    """The rerun has shown all that is wanted of it."""


class Replay:
    def __init__(self, first: Log | None = None, inputs_of: Evaluation | None = None) -> None:
        """With `inputs_of`, only that evaluation's inputs are wanted, and not the work of its model."""
        self._splits = {split.key: split for split in first.splits} if first else {}
        self.stop_before = inputs_of.key if inputs_of else None  # if it is a cross-validation
        self.hurried = inputs_of.fit.key if inputs_of and not inputs_of.fit.epoch else None

    def positions(self, split: Split) -> tuple[np.ndarray, np.ndarray]:
        earlier = self._splits.get(split.key)
        if earlier is None or len(earlier.whole) != len(split.whole):
            return split.positions
        old, new = earlier.whole.ids, split.whole.ids
        moved = np.arange(len(old))
        if np.array_equal(np.sort(old), np.sort(new)):  # the rows may have been sorted by their labels
            moved[np.argsort(old, kind="stable")] = np.argsort(new, kind="stable")
        return moved[earlier.positions[0]], moved[earlier.positions[1]]


def fit_on_few_rows(fit: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """So that the code goes on to show which rows the model is then asked about."""
    if len(args) == 2 and not kwargs and np.ndim(args[1]) == 1 and len(args[1]) > 2 * FEW_ROWS:
        with suppress(Exception):  # it may need more rows than these
            one_of_each = np.unique(args[1], return_index=True)[1][:FEW_ROWS]
            rows = np.union1d(one_of_each, np.linspace(0, len(args[1]) - 1, FEW_ROWS).astype(int))
            return fit(*(_safe_indexing(each, rows) for each in args))
    return fit(*args, **kwargs)
