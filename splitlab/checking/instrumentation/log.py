"""What the code was seen to do."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from splitlab.checking.lineage.labels import as_labels, is_made_from
from splitlab.checking.lineage.snapshots import Snapshot
from splitlab.checking.lineage.traces import Trace
from splitlab.checking.result import Place

# What a fit takes from its rows: nothing, names for categories, statistics, the labels, or new rows.
Role = Literal["stateless", "codes", "statistics", "labels", "resampler", "model"]


class Inputs(NamedTuple):
    X: Any  # as the code gave it
    values: Snapshot


@dataclass(eq=False, kw_only=True)
class Event:
    stack: tuple[Place, ...]  # the line that was running, then the lines that called it
    time: int
    turn: int = 0  # how many such events this stack had before
    inputs: Inputs | None = None  # dropped when memory runs short
    names: dict[str, str] = field(default_factory=dict)  # the code's variables for "X", "y" and "estimator"

    @property
    def place(self) -> Place:
        return self.stack[0]

    @property
    def key(self) -> tuple:
        """Equal for the same event in two runs."""
        return type(self).__name__, self.stack, self.turn


@dataclass(eq=False, kw_only=True)
class Split(Event):
    whole: Trace
    positions: tuple[np.ndarray, np.ndarray]  # of the training rows and the held-out rows
    labels: np.ndarray | None = None

    @cached_property
    def train(self) -> Trace:
        return self.whole.with_ids(self.whole.ids[self.positions[0]])

    @cached_property
    def test(self) -> Trace:
        return self.whole.with_ids(self.whole.ids[self.positions[1]])

    def evaluation(self) -> "Evaluation":
        return unseen_evaluation(self, self.train, self.test, self)


class EarlyStop(NamedTuple):
    rows: np.ndarray  # those that decided when to stop
    rounds: int


@dataclass(eq=False, kw_only=True)
class Fit(Event):
    name: str
    role: Role
    given: Trace
    rows: np.ndarray  # those it was given, and those it made
    estimator: Any = None  # a clone, to be fitted again
    settings: Hashable = None
    seed: Hashable = None
    draws: Hashable = None  # where NumPy's random numbers stood after it
    labels: np.ndarray | None = None
    labels_name: Hashable = None
    is_baseline: bool = False
    is_search: bool = False
    is_unseen: bool = False  # the fit was not watched, as a PyTorch model's is not
    early_stop: EarlyStop | None = None
    epoch: int = 0  # from 1, for a model that is trained bit by bit

    def recipe(self) -> Hashable:
        """Equal for two fits that differ only in their rows or their seeds."""
        steps = frozenset((step.name, step.settings) for step in self.given.steps)
        columns = (
            self.given.width if steps else self.given.origins if self.given.appeared < self.time else None
        )
        return self.name, self.settings, steps, columns


@dataclass(eq=False, kw_only=True)
class Score(Event):
    metric: str
    value: float
    y_true: Any  # an array, or None if it was not seen
    y_pred: Any = None
    measure: Callable[[Any, Any], float] | None = None
    is_from_table: bool = False  # stands in for a report, a matrix or a curve
    is_inferred: bool = False  # worked out here from predictions, and not seen in the code


@dataclass(eq=False, kw_only=True)
class Evaluation(Event):
    """A model tried on some rows. With `folds`, each row was held out in its turn."""

    fit: Fit
    given: Trace
    split: Split | None = None  # that held out its rows
    method: str = "score"
    folds: int = 0
    splitter: tuple[Any, Any] = (None, None)  # the `cv` and `groups` that made them
    predictions: np.ndarray | None = None
    scores: list[Score] = field(default_factory=list)
    fold_scores: np.ndarray | None = None  # a row for each setting, signed so that higher is better
    tried: int = 0  # the settings compared, if this is a search's own cross-validation
    read_at: Place | None = None  # where that search's scores were read
    winner: Hashable = None  # the settings that it chose

    @cached_property
    def trained_on(self) -> int:
        """How many of these rows the model was fitted on."""
        return 0 if self.folds else self.given.count_in(self.fit.rows)

    @property
    def steps(self) -> list[Fit]:
        """The fits that shaped these rows or the training rows, in the order that they ran."""
        return sorted(self.given.steps | self.fit.given.steps, key=lambda step: step.time)

    @property
    def is_unread(self) -> bool:
        """A score that a fit works out for itself, and that the code never looked at."""
        return bool(self.tried) and not self.read_at

    @property
    def seen_scores(self) -> list[Score]:
        return [score for score in self.scores if not score.is_inferred]

    @property
    def scored_at(self) -> Place:
        return self.read_at or (self.seen_scores[0].place if self.seen_scores else self.place)

    @property
    def has_no_true_labels(self) -> bool:
        """Whether its predictions were passed as the labels. A perfect model's are the true ones too."""
        split, score = self.split, self.scores[-1]
        if not split or split.labels is None or not np.array_equal(score.y_true, score.y_pred):
            return False
        labels = as_labels(split.labels)[split.positions[1]]
        return self.y_true is not None and not is_made_from(labels, as_labels(self.y_true))

    def is_unchanged(self, score: Score) -> bool:
        """Whether what was scored is what the model gave, and not a blend of it or a threshold."""
        made = self.predictions
        if made is None or score.y_pred is None:
            return True
        return np.array_equal(made[:, -1] if made.ndim > score.y_pred.ndim else made, score.y_pred)

    @property
    def y_true(self) -> np.ndarray | None:
        """The labels of just these rows, if they were seen."""
        labels = (score.y_true for score in self.scores if score.y_true is not None)
        own = (
            each.ravel() if each.size == len(each) else each
            for each in labels
            if len(each) == len(self.given)
        )
        return self.fit.labels if self.folds else next(own, None)


def unseen_evaluation(at: Event, train: Trace, scored: Trace, split: Split | None) -> Evaluation:
    """Of a model whose fit was not watched."""
    when: dict[str, Any] = {"stack": at.stack, "time": at.time, "turn": at.turn}
    fit = Fit(**when, name="Your model", role="model", given=train, rows=train.rows, is_unseen=True)
    fit.settings = at.stack
    return Evaluation(**when, fit=fit, given=scored, split=split)


class Ranking(NamedTuple):
    """Numbers of which one line took the highest (1) or the lowest (−1), or which it compared (0)."""

    direction: int
    numbers: np.ndarray
    is_summary: bool  # the same line also took a mean or a spread


@dataclass
class Log:
    splits: list[Split] = field(default_factory=list)
    fits: list[Fit] = field(default_factory=list)
    evaluations: list[Evaluation] = field(default_factory=list)
    loose_scores: list[Score] = field(default_factory=list)  # of rows that could not be recognised
    copyings: list[tuple[Place, np.ndarray]] = field(default_factory=list)  # lines that drew these rows twice
    rankings: list[Ranking] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what could not be followed
    kept: set[float] = field(default_factory=set)  # numbers that its variables held

    @property
    def scores(self) -> list[Score]:
        """Each once, though it may cover the evaluations of several folds."""
        own = (score for evaluation in self.evaluations for score in evaluation.scores)
        return list(dict.fromkeys([*own, *self.loose_scores]))

    def copied_at(self, table: Trace) -> Place | None:
        """The line that made this table's copies."""
        repeated = np.flatnonzero(np.bincount(table.ids) > 1)
        return next((place for place, rows in reversed(self.copyings) if np.isin(repeated, rows).any()), None)

    def gap(self, reason: str) -> None:
        if reason not in self.gaps:
            self.gaps.append(reason)

    def forget_scores(self, start: int, end: int) -> None:
        self.evaluations = [each for each in self.evaluations if not start < each.time < end]
        self.loose_scores = [score for score in self.loose_scores if not start < score.time < end]
