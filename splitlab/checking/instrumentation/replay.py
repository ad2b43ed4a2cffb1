"""Making a rerun split its rows as the first run did, although a stratified split would now differ."""

from collections.abc import Hashable

import numpy as np

from splitlab.checking.instrumentation.log import Log, Split


class Finished(BaseException):
    """The rerun has shown all that is wanted of it."""


class Replay:
    def __init__(self, first: Log | None = None, stop_before: Hashable = None) -> None:
        """`stop_before` is the key of a cross-validation whose inputs are all that the rerun is for."""
        self._splits = {split.key: split for split in first.splits} if first else {}
        self.stop_before = stop_before

    def positions(self, split: Split) -> tuple[np.ndarray, np.ndarray]:
        earlier = self._splits.get(split.key)
        if earlier is None or len(earlier.whole) != len(split.whole):
            return split.positions
        old, new = earlier.whole.ids, split.whole.ids
        moved = np.arange(len(old))
        if np.array_equal(np.sort(old), np.sort(new)):  # the rows may have been sorted by their labels
            moved[np.argsort(old, kind="stable")] = np.argsort(new, kind="stable")
        return moved[earlier.positions[0]], moved[earlier.positions[1]]
