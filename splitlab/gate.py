"""A test set that can be scored once."""

import inspect
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from splitlab.errors import InputError
from splitlab.gate_log import Attempt, Outcome, damaged, read_log, write_log

LOCK_PATIENCE_SECONDS = 30
LONGEST_MODEL_TEXT = 200

Scorer = Callable[[Any, Any, Any], float]

_THREADS = threading.RLock()


class TestSetTouchedTwice(RuntimeError):
    """Raised by `GatedTestSet.evaluate` when the test set has already given its one score.

    Parameters
    ----------
    message : str
        When and where the test set was first opened, with that model and its score.

    Examples
    --------
    >>> from splitlab import GatedTestSet, TestSetTouchedTwice
    >>> gate = GatedTestSet([[1], [2]], [0, 1], scoring=lambda model, X, y: 0.5)
    >>> gate.evaluate("first model")
    0.5
    >>> try:
    ...     gate.evaluate("second model")
    ... except TestSetTouchedTwice as error:
    ...     print(error)
    The test set was opened at ..., and 'first model' scored 0.5. ...
    """

    __test__ = False  # pytest would collect it by its name


class GatedTestSet:
    """Holds the test rows and scores one model on them, once.

    Parameters
    ----------
    X, y : array-like
        The test rows and their labels, in any form that the model accepts. `y` may be left out.
    scoring : str or callable, optional
        A scikit-learn scorer or its name, such as "recall". The default is the model's own `score`.
    log_file : str or Path, optional
        A file in which to record every attempt. With it, the gate stays shut after a restart, and for
        other processes too. Without it, the gate remembers only as long as this object exists.

    Examples
    --------
    >>> from sklearn.linear_model import LogisticRegression
    >>> from splitlab import GatedTestSet
    >>> model = LogisticRegression().fit([[0], [1], [8], [9]], [0, 0, 1, 1])
    >>> gate = GatedTestSet([[2], [3], [6], [7]], [0, 1, 1, 1])
    >>> gate.evaluate(model)
    0.75
    >>> gate.evaluate(model)
    Traceback (most recent call last):
    splitlab.gate.TestSetTouchedTwice: The test set was opened at ...
    """

    def __init__(
        self,
        X: Any,
        y: Any = None,
        *,
        scoring: str | Scorer | None = None,
        log_file: str | os.PathLike[str] | None = None,
    ) -> None:
        rows = _count_rows(X)
        if rows == 0:
            raise InputError("The test set has no rows.")
        if y is not None and _count_rows(y) != rows:
            raise InputError(f"X has {rows} rows but y has {_count_rows(y)}.")
        self._X, self._y, self._scorer = X, y, _scorer(scoring)
        self._attempts: list[Attempt] = []
        self._path = None if log_file is None else Path(log_file).expanduser().resolve()
        with self._books():  # a bad log is reported now, not after the training
            pass

    @property
    def log(self) -> tuple[Attempt, ...]:
        """Every attempt, oldest first."""
        with self._books() as attempts:
            return tuple(attempts)

    @property
    def evaluations(self) -> int:
        """0 or 1. Refused and failed attempts do not count."""
        return sum(attempt.outcome == "opened" for attempt in self.log)

    def evaluate(self, model: Any) -> float:
        """The fitted model's test score. Raises `TestSetTouchedTwice` once a score has been given."""
        caller, name = _caller(), " ".join(repr(model).split())[:LONGEST_MODEL_TEXT]
        # The look is on record before any score exists, so neither a crash nor a race gives a second one.
        with self._books() as attempts:
            first = next((each for each in attempts if each.outcome != "failed"), None)
            now = datetime.now(UTC).isoformat(timespec="seconds")
            attempts.append(Attempt(now, caller, name, "refused" if first else "opened"))
            place = len(attempts) - 1
        if first:
            result = "has no score on record" if first.score is None else f"scored {first.score:.6g}"
            raise TestSetTouchedTwice(
                f"The test set was opened at {first.time} by {first.caller}, and {first.model} {result}. "
                "Compare models on validation rows; a new test score needs new test rows."
            )
        try:
            score = float(self._scorer(model, self._X, self._y))
        except Exception:
            self._amend(place, "failed", None)
            raise
        self._amend(place, "opened", score)
        return score

    def __getstate__(self) -> dict[str, Any]:
        if self._path is None:
            raise TypeError(
                "A copy of a GatedTestSet would allow a second look. Give it a log_file to share."
            )
        return self.__dict__

    def _amend(self, place: int, outcome: Outcome, score: float | None) -> None:
        with self._books() as attempts:
            attempts[place] = replace(attempts[place], outcome=outcome, score=score)

    @contextmanager
    def _books(self) -> Iterator[list[Attempt]]:
        """The attempts so far, locked against other threads and processes. Changes are saved on leaving."""
        if self._path is None:
            with _THREADS:
                yield self._attempts
            return
        with _THREADS, FileLock(f"{self._path}.lock", timeout=LOCK_PATIENCE_SECONDS):
            stored = read_log(self._path) if self._path.exists() else None
            attempts = list(stored or [])
            if len(attempts) < len(self._attempts):
                raise damaged(self._path, "attempts that it held earlier are gone")
            yield attempts
            if attempts != stored:
                write_log(self._path, attempts)
            self._attempts = attempts


def _count_rows(table: Any) -> int:
    return table.shape[0] if hasattr(table, "shape") else len(table)


def _own_score(model: Any, X: Any, y: Any) -> float:
    if not hasattr(model, "score"):
        raise InputError(f"{type(model).__name__} has no score method. Give GatedTestSet a scoring.")
    return model.score(X, y)


def _scorer(scoring: str | Scorer | None) -> Scorer:
    if scoring is None:
        return _own_score
    from sklearn.metrics import get_scorer

    try:
        return get_scorer(scoring)
    except ValueError as error:
        raise InputError(f"Cannot use scoring={scoring!r}. {error}") from None


def _caller() -> str:
    """Whoever called the function that calls this."""
    frame = inspect.stack(context=0)[2]
    return f"{frame.filename}:{frame.lineno} in {frame.function}"
