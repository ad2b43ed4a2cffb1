"""A metric on hundreds of subsets of the same predictions at once."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from splitlab.auditing.metrics import METRICS, Metric, ScoredRows
from splitlab.tables.arrays import Floats, Ints

_MEANS = ("accuracy", "mae", "mse", "msle", "mape", "log_loss", "brier_score")
_ROOTS = {"rmse": "neg_mean_squared_error", "rmsle": "neg_mean_squared_log_error"}


def subset_scores(metric: Metric, rows: ScoredRows, subsets: csr_array) -> Floats:
    """`subsets` has a line for each subset, with a 1 at each of its rows. NaN where there is no score."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return _scores(metric, rows, subsets)


def _scores(metric: Metric, rows: ScoredRows, subsets: csr_array) -> Floats:
    y, sizes = rows.y_true, np.diff(subsets.indptr)
    if metric.key in _MEANS:
        mean, influence = metric.measure(rows)  # a row's influence on a mean gives its own value back
        return mean + subsets @ influence * len(y) / sizes
    if metric.key in _ROOTS:
        return np.sqrt(np.maximum(_scores(METRICS[_ROOTS[metric.key]], rows, subsets), 0))
    if metric.key == "r2":
        centred = y - y.mean()
        total = subsets @ centred**2 - (subsets @ centred) ** 2 / sizes
        return np.where(total > 1e-12 * centred.var(), 1 - subsets @ (y - rows.y_pred) ** 2 / total, np.nan)
    if metric.from_counts:
        classes = np.eye(rows.y_score.shape[1])
        true, called = classes[y], classes[rows.y_pred]
        counts = [subsets @ each for each in (true * called, true, called)]
        values = metric.from_counts(*counts, positive=rows.positive)
        return np.where(counts[1][:, rows.positive] > 0, values, np.nan) if metric.two_classes else values
    if metric.key == "auc":
        return _auc(y == 1, rows.y_score[:, 1], subsets)
    if metric.key == "roc_auc_ovr":
        each = np.array([_auc(y == code, rows.y_score[:, code], subsets) for code in np.unique(y)])
        return np.nansum(each, axis=0) / np.isfinite(each).sum(axis=0)
    if metric.key == "average_precision":
        hits, misses = _by_level(y == rows.positive, -rows.y_score[:, rows.positive], subsets)
        precision = hits.cumsum(axis=1) / np.maximum((hits + misses).cumsum(axis=1), 1)
        return (hits * precision).sum(axis=1) / hits.sum(axis=1)
    each_subset = np.split(subsets.indices, subsets.indptr[1:-1])
    return np.array([metric.measure(_some(rows, chosen))[0] for chosen in each_subset])


def _some(rows: ScoredRows, chosen: Ints) -> ScoredRows:
    columns = (rows.y_true, rows.y_pred, rows.y_score, rows.folds)
    y_true, y_pred, y_score, folds = (column[chosen] for column in columns)
    return ScoredRows(y_true, y_pred, y_score, folds, rows.positive)


def _by_level(positive: NDArray[np.bool_], score: Floats, subsets: csr_array) -> tuple[Floats, Floats]:
    """Each subset's positive and negative rows at each different score, from the lowest up."""
    levels, level = np.unique(score, return_inverse=True)
    cells = csr_array(
        (np.ones(len(level)), (np.arange(len(level)), 2 * level + positive)), (len(level), 2 * len(levels))
    )
    counts = (subsets @ cells).toarray()
    return counts[:, 1::2], counts[:, ::2]


def _auc(positive: NDArray[np.bool_], score: Floats, subsets: csr_array) -> Floats:
    yes, no = _by_level(positive, score, subsets)
    return (yes * (no.cumsum(axis=1) - no / 2)).sum(axis=1) / (yes.sum(axis=1) * no.sum(axis=1))
