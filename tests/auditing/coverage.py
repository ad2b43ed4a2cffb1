"""Fixed predictions whose true score is known, for counting how often a 95% interval holds it."""

from functools import partial

import numpy as np
from scipy import special, stats

from splitlab.auditing.metrics import Predictions, metric_named
from splitlab.auditing.scoring import score_predictions


def scored(name, y_true, values=None, chance=None, units=None):
    rows = np.arange(len(y_true))
    y_score = None if chance is None else np.column_stack([1 - chance, chance])
    if values is None:
        values = (chance > 0.5).astype(int)
    elif y_score is None and y_true.dtype.kind == "i":
        y_score = np.eye(max(y_true.max(), values.max(), 1) + 1)[values]
    predictions = Predictions(values, y_score)
    return score_predictions(
        metric_named(name), y_true, predictions, 0 * rows, rows, rows if units is None else units
    )


def units_of(sizes):
    return np.repeat(np.arange(len(sizes)), sizes)


def accuracy(rng, sizes, a, b):
    units = units_of(sizes)
    right = (rng.random(len(units)) < rng.beta(a, b, len(sizes))[units]).astype(int)
    return scored("accuracy", np.ones(len(units), int), right, units=units), a / (a + b)


def all_or_nothing(rng, good):
    units = units_of([30] * 10)
    right = (rng.random(300) < np.where(rng.random(10) < good, 0.97, 0.03)[units]).astype(int)
    return scored("accuracy", np.ones(300, int), right, units=units), 0.03 + 0.94 * good


def errors(rng, name, sizes, spread=0.5):
    units = units_of(sizes)
    missed = rng.normal(size=len(units)) * rng.lognormal(0, spread, len(sizes))[units]
    true = np.sqrt(2 / np.pi) * np.exp(spread**2 / 2) if name == "mae" else np.exp(spread**2)
    return scored(name, missed, 0 * missed, units=units), true


def r2(rng, rows):
    y_pred = rng.normal(size=rows)
    return scored("r2", y_pred + rng.normal(size=rows), y_pred), 0.5


def auc(rng, positives, negatives, size=1, apart=1.5):
    units = units_of([size] * (positives + negatives))
    y_true = (units < positives).astype(int)
    noise = np.sqrt(0.5) * (rng.normal(size=positives + negatives)[units] + rng.normal(size=len(units)))
    chance = special.expit(apart * y_true + noise)
    return scored("auc", y_true, chance=chance, units=units), stats.norm.cdf(apart / np.sqrt(2))


def _rare_class(rng, name, rows):
    y_true = (rng.random(rows) < 0.04).astype(int)
    return scored(name, y_true, chance=special.expit(2 * y_true + rng.normal(size=rows) - 1.8))


def rare_class(name):
    true = []

    def draw(rng):
        true[:] = true or [_rare_class(np.random.default_rng(0), name, 300_000).value]
        return _rare_class(rng, name, 300), true[0]

    return draw


ZIPF, HALF = np.maximum(400 // np.arange(1, 51), 1), [580] + [20] * 29
CASES = {
    "Accuracy, 200 independent rows": partial(accuracy, sizes=[1] * 200, a=8, b=2),
    "Accuracy, 5 equal groups": partial(accuracy, sizes=[40] * 5, a=6, b=2),
    "Accuracy, 30 equal groups": partial(accuracy, sizes=[20] * 30, a=6, b=2),
    "Accuracy, 10 groups each nearly all right or wrong (70% right)": partial(all_or_nothing, good=0.7),
    "Accuracy, 10 groups each nearly all right or wrong (85% right)": partial(all_or_nothing, good=0.85),
    "Accuracy, 50 groups of Zipf sizes": partial(accuracy, sizes=ZIPF, a=3, b=1),
    "Accuracy, one of 30 groups holds half the rows": partial(accuracy, sizes=HALF, a=3, b=1),
    "MAE, 100 independent rows": partial(errors, name="mae", sizes=[1] * 100),
    "MAE, 10 equal groups": partial(errors, name="mae", sizes=[20] * 10),
    "MAE, 50 groups of Zipf sizes": partial(errors, name="mae", sizes=ZIPF),
    "MAE, one of 30 groups holds half the rows": partial(errors, name="mae", sizes=HALF),
    "RMSE, 100 independent rows": partial(errors, name="rmse", sizes=[1] * 100, spread=0.3),
    "RMSE, 50 groups of Zipf sizes": partial(errors, name="rmse", sizes=ZIPF, spread=0.3),
    "R², 100 independent rows": partial(r2, rows=100),
    "AUC, 100 positives of 300": partial(auc, positives=100, negatives=200),
    "AUC, 5 positives": partial(auc, positives=5, negatives=200),
    "AUC, 10 positives": partial(auc, positives=10, negatives=200, apart=2.2),
    "AUC, positives in 3 of 60 groups": partial(auc, positives=3, negatives=57, size=10),
    "AUC, positives in 6 of 60 groups": partial(auc, positives=6, negatives=54, size=10),
    "F1, about 12 positives of 300": rare_class("f1"),
    "Average precision, the same": rare_class("average_precision"),
    "Balanced accuracy, the same": rare_class("balanced_accuracy"),
    "Log loss, the same": rare_class("log_loss"),
}


def coverage(case, replications, seed):
    """The share of intervals that hold the true score, and their median width over the width needed."""
    rng = np.random.default_rng(seed)
    draws = [(result.score(), true) for result, true in (CASES[case](rng) for _ in range(replications))]
    needed = np.ptp(np.quantile([score.value for score, _ in draws], [0.025, 0.975]))
    width = np.median([score.high - score.low for score, _ in draws])
    return np.mean([score.low <= true <= score.high for score, true in draws]), width / needed
