"""What is known of a metric: its direction, its value without skill, and each row's part in it."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import sklearn.metrics

from splitlab.auditing.metrics import Metric, ScoredRows, metric_named
from splitlab.checking.instrumentation.log import Score
from splitlab.checking.result import Cost
from splitlab.errors import InputError

DRAWS = 40
_NAMES = {
    "r2": "R²",
    "roc_auc": "AUC",
    "f1": "F1",
    "mean_absolute_error": "MAE",
    "mean_squared_error": "MSE",
    "root_mean_squared_error": "RMSE",
}
# For these, the best constant guess is a plainer yardstick than shuffled guesses, and never an easier one.
_BY_CONSTANT = {"accuracy", "r2", "mean_squared_error", "root_mean_squared_error", "mean_absolute_error"}


class Chance(NamedTuple):
    level: float
    spread: float  # the standard deviation of one such score
    shares: dict[str, float] | None = None  # of the classes, if the level is that of always guessing one


def label(metric: str) -> str:
    return _NAMES.get(metric, metric.replace("_", " "))


def sign(metric: str) -> int:
    """1 if higher is better, and −1 if lower is."""
    return -1 if re.search(r"error|loss|deviance|brier", metric) and not metric.startswith("d2") else 1


def known(metric: str) -> Metric | None:
    try:
        return metric_named(metric)
    except InputError:
        return None


def cost(score: Score, value: float, without: float, method: str = "") -> Cost | None:
    """An error has the target's units, so its loss is taken as a share of a constant guess's error."""
    unit = 1.0
    if sign(score.metric) < 0 and score.metric not in ("log_loss", "zero_one_loss", "hamming_loss"):
        level = chance([score], 1) if score.metric in _BY_CONSTANT else None
        unit = (level.level if level else abs(value)) or 1
    loss = sign(score.metric) * (value - without) / unit
    return Cost(value, without, score.metric, loss, method) if np.isfinite(loss) else None


def measured(score: Score, y_true: Any, y_pred: Any) -> float:
    """The same metric, of other predictions."""
    if score.measure:
        return float(score.measure(y_true, y_pred))
    name = score.metric if hasattr(sklearn.metrics, score.metric) else f"{score.metric}_score"
    return float(getattr(sklearn.metrics, name)(y_true, y_pred))


def by_row(score: Score) -> np.ndarray | None:
    """A result for each row, whose mean is the score. Higher is better."""
    metric, y_true, y_pred = known(score.metric), score.y_true, score.y_pred
    if not metric or y_true is None or y_pred is None or not len(y_pred) == len(y_true) == y_true.size:
        return None
    y_true, y_score = y_true.ravel(), y_pred.reshape(len(y_true), -1)
    y_pred = y_score[:, -1]
    if metric.task == "classification" and metric.needs == "values":
        codes, classes = pd.factorize(np.concatenate([y_true, y_pred]), sort=True)
        y_true, y_pred, y_score = *np.split(codes, 2), np.zeros((len(y_true), len(classes)))
    elif metric.task == "classification":
        y_true = pd.factorize(y_true, sort=True)[0]
        y_score = y_score if y_score.shape[1] > 1 else np.column_stack([1 - y_pred, y_pred])
    try:
        value, influence = metric.measure(ScoredRows(y_true, y_pred, y_score, np.zeros(len(y_true), int), 1))
    except (ValueError, TypeError, IndexError):  # it was given options that its name does not tell
        return None
    is_same = np.isclose(value, score.value, rtol=1e-3)
    return sign(score.metric) * (value + len(influence) * influence) if is_same else None


def chance(scores: Sequence[Score], rows: int) -> Chance | None:
    """For the mean of these scores, which between them cover `rows` different rows."""
    first = scores[0]
    if first.y_true is None:
        return None
    y_true = np.concatenate([score.y_true for score in scores])
    if first.metric in _BY_CONSTANT or first.measure is None:
        is_one_column = y_true.size == len(y_true)
        return _by_formula(first.metric, y_true.ravel(), rows) if is_one_column else None
    guess = np.concatenate([score.y_pred for score in scores])
    rng = np.random.default_rng(0)
    draws = [first.measure(y_true, rng.permutation(guess)) for _ in range(DRAWS)]
    if first.metric != "roc_auc":
        return Chance(float(np.mean(draws)), float(np.std(draws) * (len(y_true) / rows) ** 0.5))
    return Chance(0.5, float(np.std(draws) * (len(y_true) / rows) ** 0.5))


def standard_error(score: Score, rows: int) -> float:
    if sign(score.metric) < 0:
        return _error_spread(score.metric, score.value, rows)
    if score.metric == "r2":
        return 2 * (1 - score.value) * (max(score.value, 1 / rows) / rows) ** 0.5
    share = (np.clip(score.value, 0, 1) * rows + 1) / (rows + 2)
    return float((share * (1 - share) / rows) ** 0.5)


def _error_spread(metric: str, value: float, rows: int) -> float:
    """For errors that are roughly normal."""
    return abs(value) * (2 if metric == "mean_squared_error" else 0.55) ** 0.5 / rows**0.5


def _by_formula(metric: str, y_true: np.ndarray, rows: int) -> Chance | None:
    if metric in ("r2", "explained_variance"):
        return Chance(0.0, rows**-0.5)
    if metric in _BY_CONSTANT - {"accuracy"}:
        values = y_true.astype(float)
        level = {
            "mean_squared_error": values.var(),
            "root_mean_squared_error": values.std(),
            "mean_absolute_error": np.abs(values - np.median(values)).mean(),
        }[metric]
        return Chance(float(level), _error_spread(metric, level, rows))
    classes = pd.Series(y_true).value_counts(normalize=True).sort_index()
    shares = classes.to_numpy()
    most, last, even = float(shares.max()), float(shares[-1]), 1 / len(shares)
    balanced = even * 0.5 * float(np.sum(1 / (shares * rows))) ** 0.5
    by_rows = Chance(most, (max(most * (1 - most), 0.05) / rows) ** 0.5, classes.rename(str).to_dict())
    if metric.startswith("roc_auc"):
        return Chance(0.5, (12 * rows * max(most * (1 - most), 1 / rows)) ** -0.5)
    return {
        **dict.fromkeys(("accuracy", "f1_micro", "f1_weighted", "recall_weighted", "recall_micro"), by_rows),
        **dict.fromkeys(("balanced_accuracy", "recall_macro", "f1_macro"), Chance(even, balanced)),
        **dict.fromkeys(("matthews_corrcoef", "cohen_kappa"), Chance(0.0, rows**-0.5)),
        "f1": Chance(2 * last / (1 + last), balanced),  # flagging every row
        "precision": Chance(last, 2 * balanced),
        "average_precision": Chance(last + (1 - last) * 5 * np.log(rows / 5 + 1) / rows, balanced),
        "log_loss": Chance(float(-shares @ np.log(shares)), rows**-0.5),
        "brier_score": Chance(last * (1 - last), 0.25 * rows**-0.5),
    }.get(metric)
