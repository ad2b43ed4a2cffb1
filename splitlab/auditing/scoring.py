"""Scores of held-out predictions, with intervals that treat a group of rows as one observation.

Each scored row has an influence on the score. Influences are summed within a group before they are squared,
which gives the cluster-robust standard error. docs/audit.md says what is added for few or uneven groups.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from splitlab.auditing import thresholds
from splitlab.auditing.metrics import Metric, Predictions, ScoredRows
from splitlab.auditing.result import Score
from splitlab.tables.arrays import Floats, Ints

TAIL = 0.025
# A share this near either end may hide whole groups of the other kind. The allowance grows between the two.
NEAR_AN_END = (0.75, 0.9)


@dataclass(frozen=True, eq=False)
class Scored:
    metric: Metric
    value: float
    rows: Ints
    units: Ints
    influence: Floats
    strata: Ints
    """Each row's class where the metric weighs classes alike, else 0."""

    @property
    def loss(self) -> float:
        """Distance from a perfect score."""
        return abs(self.metric.best - self.value)

    @cached_property
    def _unit(self) -> Ints:
        """With a single group, rows are all that there is to count."""
        unit = np.unique(self.units, return_inverse=True)[1]
        return unit if unit.any() else np.arange(len(unit))

    @cached_property
    def standard_error(self) -> float:
        strata = [self.strata == code for code in np.unique(self.strata)]
        share = np.max([np.bincount(self._unit, rows) / rows.sum() for rows in strata], axis=0)
        # A large group pulls the score towards itself, which hides part of its own deviation.
        seen = np.sum(np.square(np.bincount(self._unit, self.influence)) / np.maximum(1 - share, 0.1))
        expected = sum(_variance_of_like_groups(self.influence[rows], self._unit[rows]) for rows in strata)
        return float(np.sqrt(max(seen, expected)))

    def _support(self, counts: Ints) -> float:
        """How many observations the score rests on, from how many each stratum has."""
        counts = counts[counts > 0]
        return float(counts.min() if len(counts) <= 2 else len(counts) ** 2 / np.sum(1 / counts))

    @cached_property
    def observations(self) -> float:
        pairs = np.unique(self._unit * (self.strata.max() + 1) + self.strata)
        return min(self._support(np.bincount(pairs % (self.strata.max() + 1))), self._unit.max() + 1)

    def score(self) -> Score:
        metric, value = self.metric, self.value
        if metric.key == "auc" and value == 0.5 and not self.influence.any():
            return Score(value, value, value)  # One constant guess: exactly a half on any rows.
        widened = (
            self.standard_error * stats.t.isf(TAIL, max(self.observations - 1, 1)) / stats.norm.isf(TAIL)
        )
        if metric.worst is None:
            sign = 1 if metric.lower_is_better else -1
            worst_unit = max(0.0, np.bincount(self._unit, sign * self.influence).max())
            ends = [metric.best + sign * end for end in _gamma_interval(self.loss, widened, worst_unit)]
        else:
            span = metric.best - metric.worst
            share = float(np.clip((value - metric.worst) / span, 0, 1))
            ends = [metric.worst + span * end for end in self._share_interval(share, widened / span)]
        return Score(value, float(min(*ends, value)), float(max(*ends, value)))

    def _share_interval(self, share: float, error: float) -> tuple[float, float]:
        """Clopper and Pearson's, on as many independent rows as would give this standard error."""
        rows = self._support(np.bincount(self.strata))
        size = share * (1 - share) / error**2 if error > 1e-9 and 0 < share < 1 else rows
        size = float(np.clip(size, 1, rows * (3 if self.metric.by_class and 0 < share < 1 else 1)))
        right, wrong = share * size, (1 - share) * size
        low = stats.beta.ppf(TAIL, right, wrong + 1) if right else 0
        high = stats.beta.isf(TAIL, right + 1, wrong) if wrong else 1
        if self.observations >= rows:
            return low, high
        # Ten groups that are all nearly right do not rule out that one in four is nearly all wrong.
        unseen = 1 - (2 * TAIL) ** (1 / self.observations)
        below, above = (unseen * end * np.interp(end, NEAR_AN_END, (0, 1)) for end in (share, 1 - share))
        return min(low, share - below), max(high, share + above)


def _variance_of_like_groups(influence: Floats, unit: Ints) -> float:
    """The variance of a sum of influences if large groups differ from the rest as much as small ones."""
    _, unit, sizes = np.unique(unit, return_inverse=True, return_counts=True)
    if len(sizes) < 2 or sizes.max() == 1:
        return 0
    means = np.bincount(unit, influence) / sizes
    within = np.square(influence - means[unit]).sum() / (len(unit) - len(sizes))
    between = max(0.0, means.var(ddof=1) - within * np.mean(1 / sizes))
    return float(between * np.square(sizes, dtype=float).sum() + within * len(unit))


def _gamma_interval(loss: float, error: float, worst_unit: float) -> tuple[float, float]:
    """Errors are skewed, so the upper end allows for one more observation as bad as the worst."""
    if loss <= 0 or error <= 1e-12 * loss:
        return loss, loss
    ends = []
    for level, extra in ((TAIL, 0), (1 - TAIL, worst_unit)):
        mean, spread = loss + extra / 2, np.hypot(error, extra / 2)
        ends.append(stats.gamma.ppf(level, (mean / spread) ** 2, scale=spread / mean * spread))
    return min(ends[0], max(0.0, loss - stats.norm.isf(TAIL) * error)), ends[1]


def score_predictions(
    metric: Metric, y_true: NDArray, predictions: Predictions, folds: Ints, rows: Ints, units: Ints
) -> Scored:
    """Every argument but the metric has one entry for each of `rows`."""
    y_score = np.empty((len(y_true), 0)) if predictions.y_score is None else predictions.y_score
    value, influence = metric.measure(ScoredRows(y_true, predictions.y_pred, y_score, folds, metric.positive))
    strata = y_true if metric.by_class else np.zeros(len(y_true), np.intp)
    return Scored(metric, float(value), rows, units, influence, strata)


def loss_between(before: Scored, after: Scored, tail: float = TAIL) -> Score | None:
    """How much worse `after` is, with an interval that pairs the rows that both score.

    None with a single observation, which allows no interval.
    """
    if after.observations < 2 or not np.ptp(after.units):
        return None
    unit_of = np.zeros(max(after.rows.max(), before.rows.max()) + 1, np.intp)
    unit_of[before.rows] = before.units + after.units.max() + 1
    unit_of[after.rows] = after.units
    unit = np.unique(unit_of[np.concatenate([after.rows, before.rows])], return_inverse=True)[1]
    totals = np.bincount(unit, np.concatenate([after.influence, -before.influence]))
    error = np.sqrt(np.square(totals).sum() * len(totals) / (len(totals) - 1))
    loss, reach = after.loss - before.loss, float(stats.t.isf(tail, after.observations - 1) * error)
    return Score(loss, loss - reach, loss + reach)


def clearly_worse(worse: Scored, better: Scored) -> bool:
    """Whether `worse` trails `better` by more than sampling noise."""
    loss = loss_between(better, worse, (1 - thresholds.CLEAR_LEVEL) / 2)
    return loss is not None and loss.low > 0


def sizeable(flattering: Scored, repaired: Scored) -> bool:
    return repaired.loss - flattering.loss > thresholds.SMALLEST_LOSS * repaired.loss


def costly(flattering: Scored, repaired: Scored) -> bool:
    return sizeable(flattering, repaired) and clearly_worse(repaired, flattering)
