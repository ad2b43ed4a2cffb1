"""A rerun splits its rows as the first run did, and takes from that run any training that shows nothing."""

import pickle
import random
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import IO, Any, NamedTuple

import numpy as np

from splitlab.checking.instrumentation import estimators
from splitlab.checking.instrumentation.log import Evaluation, Log, Split
from splitlab.checking.lineage.snapshots import Snapshot, snapshot

MOST_BYTES = 2**30  # of all the saved fits


class Finished(BaseException):
    """The rerun has shown all that is wanted of it."""


class Training(NamedTuple):
    setup: Hashable  # the estimator's settings, and the shape of its table
    data: Hashable
    start: int  # of its result in the file


class Replay:
    def __init__(self, file: IO[bytes] | None = None) -> None:
        """For a first run, which saves its fits in the `file`."""
        self._file, self._is_first = file, True
        self._saved: dict[Hashable, Training] = {}
        self._splits: dict[Hashable, Split] = {}
        self.last: tuple | None = None  # the key of the last event that is wanted
        self._spared: set[Hashable] = set()

    def again(self, first: Log, same_split: bool, inputs_of: Sequence[Evaluation]) -> "Replay":
        """With `inputs_of`, only those evaluations' inputs are wanted, so their models need no training."""
        replay = Replay(self._file)
        replay._is_first, replay._saved = False, self._saved
        replay._splits = {split.key: split for split in first.splits if same_split}
        # Once all those inputs are made, a score can only pick among models, and that choice is priced apart.
        fits = (*first.fits, *(each.fit for each in first.evaluations))
        uses = [(each.time, each.given) for each in fits] + [(each.time, each.whole) for each in first.splits]
        first_use = {table: time for time, table in sorted(uses, key=lambda use: -use[0])}
        made = max((first_use[each.fit.given] for each in inputs_of), default=np.inf)
        late = (each for each in first.evaluations if each.fit.time >= made and not each.trained_on)
        scored = (
            each for each in late if each.fold_scores is not None or not each.folds or each in inputs_of
        )
        replay._spared = {each.fit.key for each in (*scored, *(each for each in inputs_of if not each.folds))}
        return replay

    def positions(self, split: Split) -> tuple[np.ndarray, np.ndarray]:
        earlier = self._splits.get(split.key)
        if earlier is None or len(earlier.whole) != len(split.whole):
            return split.positions
        old, new = earlier.whole.ids, split.whole.ids
        moved = np.arange(len(old))
        if np.array_equal(np.sort(old), np.sort(new)):  # the rows may have been sorted by their labels
            moved[np.argsort(old, kind="stable")] = np.argsort(new, kind="stable")
        return moved[earlier.positions[0]], moved[earlier.positions[1]]

    def training(self, key: Hashable, estimator: Any, X: Snapshot, y: Any) -> Callable[..., Any] | None:
        """A handler for a fit or a cross-validation, which saves its result or gives the saved one."""
        if not self._file or "RandomState" in (settings := estimators.settings(estimator))[1]:
            return None  # a generator of the code's own must move on
        setup = (
            type(estimator).__name__,
            settings,
            len(X),
            X.width,
            X.names is not None and X.names.to_numpy().tolist(),
        )
        now = Training(setup, (X.digest, getattr(snapshot(y), "digest", None)), self._file.seek(0, 2))
        if self._is_first:
            return partial(self._save, key, now, self._file) if now.start < MOST_BYTES else None
        saved = self._saved.get(key)
        if saved and saved.setup == now.setup and (saved.data == now.data or key in self._spared):
            return partial(_load, self._file, saved.start, estimator)
        return None

    def _save(
        self, key: Hashable, now: Training, file: IO[bytes], plain: Any, args: tuple, kwargs: dict
    ) -> Any:
        result = plain(*args, **kwargs)
        with suppress(Exception):  # a pipeline with a lambda in it cannot be saved, and is fitted again
            saved = pickle.dumps((result, random.getstate(), np.random.get_state()))  # noqa: NPY002
            if b"__main__" not in saved:  # the code's own steps may take labels from its variables
                file.write(saved)
                self._saved[key] = now
        return result


def _load(file: IO[bytes], start: int, estimator: Any, *_: Any) -> Any:
    file.seek(start)
    result, *states = pickle.load(file)
    random.setstate(states[0])
    np.random.set_state(states[1])  # noqa: NPY002
    return _become(estimator, result) if type(result) is type(estimator) else result


def _become(estimator: Any, fitted: Any) -> Any:
    """A pipeline fits the very steps that it was given, and the code may still hold those."""
    for own, step in zip(vars(estimator).get("steps", ()), vars(fitted).pop("steps", ()), strict=True):
        if hasattr(step[1], "fit"):
            _become(own[1], step[1])
    vars(estimator).update(vars(fitted))
    return estimator
