"""Scoring a learner on a design, fold by fold, without ever fitting the same thing twice."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from splitlab.auditing.cv_designs import Design
from splitlab.auditing.metrics import Metric, Predictions
from splitlab.auditing.models.sampling import sampled_fold
from splitlab.auditing.scoring import Scored, score_predictions
from splitlab.tables.arrays import Ints

# A large table needs no further folds once this much has been scored.
ENOUGH_ROWS, ENOUGH_UNITS = 6_000, 50


@dataclass(frozen=True)
class Hidden:
    """What a model may not see: whole columns, and single words as (column, word)."""

    columns: frozenset[str] = frozenset()
    words: frozenset[tuple[str, str]] = frozenset()

    @classmethod
    def of(cls, columns: Iterable[str]) -> "Hidden":
        return cls(frozenset(columns))

    def __or__(self, other: "Hidden") -> "Hidden":
        return Hidden(self.columns | other.columns, self.words | other.words)

    def words_in(self, column: str) -> frozenset[str]:
        return frozenset(word for name, word in self.words if name == column)


NOTHING = Hidden()


@dataclass(frozen=True, eq=False)
class Fit:
    predictions: Predictions
    importance: dict[str, float] = field(default_factory=dict)
    follows_trend: bool = False


class Learner(Protocol):
    most_rows: int

    def fit(self, train: Ints, test: Ints, hidden: Hidden) -> Fit | None:
        """None where there is nothing to learn from, so that a dummy answers."""


@dataclass(frozen=True, eq=False)
class Model:
    """`replace(model, metric=...)` shares the fits that were made so far."""

    learner: Learner
    y: NDArray
    classes: int
    metric: Metric
    seed: int
    on_fit: Callable[[], None]
    _fits: dict[tuple[bytes, Hidden], Fit | None] = field(default_factory=dict)
    _samples: dict[tuple[Design, bool], Design] = field(default_factory=dict)

    def score(self, design: Design, hidden: Hidden = NOTHING) -> Scored:
        return self.scored(design, [fit.predictions for fit in self.fits(design, hidden)])

    def dummy(self, design: Design) -> Scored:
        return self.scored(design, [self._constant(*fold) for fold in self.sample(design).folds])

    def importance(self, design: Design, hidden: Hidden = NOTHING) -> dict[str, float]:
        fits = [fit.importance for fit in self.fits(design, hidden) if fit.importance]
        names = dict.fromkeys(name for fit in fits for name in fit)
        return {name: sum(fit.get(name, 0) for fit in fits) / len(fits) for name in names}

    def fits(self, design: Design, hidden: Hidden) -> list[Fit]:
        fits = []
        for train, test in self.sample(design).folds:
            key = blake2b(train.tobytes() + b"|" + test.tobytes()).digest(), hidden
            if key not in self._fits:
                self.on_fit()
                self._fits[key] = self.learner.fit(train, test, hidden) if np.ptp(self.y[train]) else None
            fits.append(self._fits[key] or Fit(self._constant(train, test)))
        return fits

    def scored(self, design: Design, predictions: list[Predictions]) -> Scored:
        rows = np.concatenate([test for _, test in self.sample(design).folds])
        folds = np.repeat(np.arange(len(predictions)), [len(each.y_pred) for each in predictions])
        y_score = np.concatenate([each.y_score for each in predictions]) if self.classes else None
        together = Predictions(np.concatenate([each.y_pred for each in predictions]), y_score)
        return score_predictions(self.metric, self.y[rows], together, folds, rows, design.units[rows])

    def sample(self, design: Design) -> Design:
        """The rows of `design` that are fitted and scored: all of them, unless the table is large."""
        # Only an AUC stays the same when a rare class gets more than its share of the sample.
        enriched = self.metric.key == "auc"
        if (design, enriched) not in self._samples:
            rare = self.y == np.bincount(self.y).argmin() if enriched else None
            folds, scored = [], np.empty(0, np.intp)
            for fold in design.folds:
                folds.append(sampled_fold(fold, design.patches, rare, self.learner.most_rows, self.seed))
                scored = np.concatenate([scored, folds[-1][1]])
                enough = len(scored) >= ENOUGH_ROWS and len(np.unique(design.units[scored])) >= ENOUGH_UNITS
                if enough and not design.forward:
                    break
            self._samples[design, enriched] = replace(design, folds=tuple(folds))
        return self._samples[design, enriched]

    def samples(self, design: Design) -> bool:
        """Whether any fold of `design` is too large to use whole."""
        folds = zip(self.sample(design).folds, design.folds, strict=False)
        return any(sum(map(len, part)) < sum(map(len, whole)) for part, whole in folds)

    @property
    def dummy_rule(self) -> str:
        if self._rates_one_class:
            return "the positive class"
        if self.classes:
            chances = self.metric.needs == "chances"
            return f"the training rows' {'class shares' if chances else 'commonest class'}"
        return f"the training rows' {'median' if self._absolute else 'mean'}"

    @property
    def _absolute(self) -> bool:
        return "absolute" in self.metric.scoring

    @property
    def _rates_one_class(self) -> bool:
        """Never naming the positive class gets an F1 of 0, which any guessing would beat."""
        return self.metric.two_classes and self.metric.needs == "values"

    def _constant(self, train: Ints, test: Ints) -> Predictions:
        y = self.y[train]
        if not self.classes:
            return Predictions(np.full(len(test), np.median(y) if self._absolute else y.mean()))
        shares = np.bincount(y, minlength=self.classes) / len(y)
        y_score = shares if self.metric.needs == "chances" else np.full(self.classes, 1 / self.classes)
        y_pred = self.metric.positive if self._rates_one_class else shares.argmax()
        return Predictions(np.full(len(test), y_pred), np.tile(y_score, (len(test), 1)))


def class_predictions(y_score: NDArray, seen: Ints, classes: int) -> Predictions:
    """From a column for each class `seen` in training to a column for every class."""
    every = np.zeros((len(y_score), classes))
    every[:, seen] = y_score
    return Predictions(every.argmax(axis=1), every)
