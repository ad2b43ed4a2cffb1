"""A table that is ready to explore: the rows that models are fitted on, and the results so far."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from splitlab.auditing import model_setup
from splitlab.auditing.cv_designs import Design, Fold
from splitlab.auditing.metrics import ACCURACY, Metric, metric_named
from splitlab.auditing.models.forest import Forest
from splitlab.auditing.models.model import NOTHING, Hidden, Learner, Model
from splitlab.auditing.profiling import TableProfile
from splitlab.auditing.scoring import Scored
from splitlab.background import Results, later, now
from splitlab.errors import NotMeasurable
from splitlab.exploring.models import learners
from splitlab.exploring.structure import Groups, RowStructure, Times
from splitlab.phrases import count
from splitlab.tables.arrays import Ints
from splitlab.tables.table import Table

if TYPE_CHECKING:
    from splitlab.exploring.take_home import TakeHome

T = TypeVar("T")


@dataclass(eq=False)
class Dataset:
    """It can be pickled until it is first used, so that one process can read a file and another fit."""

    name: str
    profile: TableProfile
    """Of the rows that are fitted: all that may be explored, or a sample of a large table's."""
    whole: RowStructure
    """Of all the rows that may be explored."""
    sampled: Ints
    """Where the fitted rows are in `whole`."""
    likely: tuple[Groups | Times, ...]
    """Columns that look like a group or a time, and were not named."""
    scoring: str | None
    take_home: "TakeHome"
    about: str
    """Sentences on which rows are used."""
    allowed: frozenset[str] = frozenset()
    """What the user said is no leak."""
    shows_cells: bool = True
    """Whether frames may name groups and dates."""
    public_file: str | None = None
    """The table itself, where anyone may have it."""
    description: str = ""
    """A sentence on what one row is, where that is known."""
    estimator: Learner | None = None
    results: Results = field(default_factory=dict)

    @property
    def table(self) -> Table:
        return self.profile.table

    @cached_property
    def structure(self) -> RowStructure:
        return self.whole.take(self.sampled)

    @cached_property
    def forest(self) -> Model:
        return model_setup.forest(self.profile, lambda: None)

    @cached_property
    def metric(self) -> Metric:
        if self.scoring is not None:
            return model_setup.fitted_to(metric_named(self.scoring), self.profile)
        # A class of one row cannot be both learned from and ranked.
        lone = self.table.task == "binary" and np.bincount(self.table.y, minlength=2).min() < 2
        return ACCURACY if lone else self.forest.metric

    @cached_property
    def format(self) -> str:
        """For every score: a percentage, three decimals, or three digits of a dummy's error."""
        if self.metric.task == "classification" or not self.metric.lower_is_better:
            return ".1%" if "accuracy" in self.metric.key else ".3f"
        rows = np.arange(len(self.table))
        scale = self.model("linear").dummy(self.design((rows, rows))).value or 1
        return f",.{int(np.clip(2 - math.floor(math.log10(scale)), 0, 9))}f"

    def later(self, job: Callable[..., T], *args: Hashable) -> T | None:
        """`job(self, *args)`, or None while that waits its turn."""
        return later(self.results, job, self, *args)

    def now(self, job: Callable[..., T], *args: Hashable) -> T:
        return now(self.results, job, self, *args)

    def require_rows(self, fewest: int, purpose: str) -> None:
        if len(self.table) < fewest:
            raise NotMeasurable(
                f"This table has {count(len(self.table), 'row')}, which is too few {purpose}. "
                f"This step needs {fewest} or more."
            )

    def model(self, name: str) -> Model:
        """With no memory of earlier fits, since only their scores are kept."""
        assert isinstance(self.forest.learner, Forest)
        learner = self.estimator if name == "yours" else learners(self.forest.learner)[name]
        if learner is None:
            raise NotMeasurable("Your own model is there only in Python, with splitlab.explore(model=...).")
        return replace(model_setup.with_learner(self.forest, learner), metric=self.metric)

    def design(self, *folds: Fold) -> Design:
        return Design(folds, self.structure.units, self.structure.units)

    def is_scorable(self, test: Ints) -> bool:
        """An AUC needs two classes among the test rows, and a recall needs a positive row."""
        y, metric = self.table.y[test], self.metric
        if metric.needs == "ranks" or metric.key in ("r2", "explained_variance"):
            return bool(np.ptp(y))
        return not metric.two_classes or metric.positive in y

    def score(self, model: Model, fold: Fold, hidden: Hidden = NOTHING) -> Scored | None:
        return model.score(self.design(fold), hidden) if self.is_scorable(fold[1]) else None

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__} | {"results": {}}


def value_of(scored: Scored | None) -> float:
    """NaN for a split that has no score, since None means a result that is still to come."""
    return scored.value if scored else math.nan
