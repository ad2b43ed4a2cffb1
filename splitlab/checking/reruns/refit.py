"""The student's own model, fitted again without a leak, and scored in the student's own way."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.metrics import get_scorer
from sklearn.model_selection import GroupShuffleSplit, check_cv
from sklearn.utils import _safe_indexing as take

from splitlab.checking import metrics
from splitlab.checking.instrumentation.log import Evaluation, Fit, Score
from splitlab.checking.result import Cost
from splitlab.checking.rules.scores import Reported

MOST_FOLDS = 10
FEW_TWINS = 0.15  # a share of the training rows that the model can do without
FEWEST_NEW = 30  # held-out rows that are worth a score
ROWS_TO_SPLIT = 6000  # a table is split anew until so many rows have been used


class Fold(NamedTuple):
    evaluation: Evaluation
    train: np.ndarray  # positions among the rows that the model was fitted on
    test: np.ndarray  # and among those that it was evaluated on

    def inputs(self, of: Any = None) -> list[Any]:
        """The training and held-out inputs: its own, or those `of` its counterpart in a rerun."""
        of = of or self.evaluation
        return [take(of.fit.inputs.X, self.train), take(of.inputs.X, self.test)]

    def labels(self) -> list[Any]:
        return [self.evaluation.fit.labels[self.train], self.evaluation.y_true[self.test]]  # type: ignore[index]

    def ids(self) -> list[np.ndarray]:
        return [self.evaluation.fit.given.ids[self.train], self.evaluation.given.ids[self.test]]


def folds_of(evaluation: Evaluation) -> list[Fold]:
    fit, (cv, groups) = evaluation.fit, evaluation.splitter
    if not evaluation.folds:
        return [Fold(evaluation, np.arange(len(fit.given)), np.arange(len(evaluation.given)))]
    cv = cv if isinstance(cv, int | list) or hasattr(cv, "split") else 5  # a generator is used up
    splitter = check_cv(cv, fit.labels, classifier=fit.estimator is not None and is_classifier(fit.estimator))
    pairs = splitter.split(np.zeros(len(fit.given)), fit.labels, groups)
    return [Fold(evaluation, np.asarray(train), np.asarray(test)) for train, test in pairs][-MOST_FOLDS:]


def score_of(evaluation: Evaluation, score: Score, X: list, y: list, first_step: Fit | None = None) -> float:
    """`X` and `y` hold the two sides. From `first_step` on, the steps are fitted on the training side."""
    (X_train, X_test), (y_train, y_test) = X, y
    steps = [step for step in evaluation.fit.given.steps if first_step and step.time >= first_step.time]
    for step in sorted(steps, key=lambda step: step.time):
        fitted = clone(step.estimator)
        if step.role == "resampler":
            X_train, y_train = fitted.fit_resample(X_train, y_train)
        else:
            X_train, X_test = fitted.fit(X_train, y_train).transform(X_train), fitted.transform(X_test)
    if steps and X_train.shape[1] != evaluation.fit.given.width:
        raise ValueError("The code did more to the table than these steps do.")
    model = clone(evaluation.fit.estimator).fit(X_train, y_train)
    if evaluation.predictions is not None and score.y_pred is not None:
        output = getattr(model, evaluation.method)(X_test)
        return metrics.measured(score, y_test, _as_scored(output, evaluation.predictions, score.y_pred))
    if score.metric == "score":
        return float(model.score(X_test, y_test))
    sign = metrics.sign(score.metric)
    return sign * float(get_scorer("neg_" * (sign < 0) + score.metric)(model, X_test, y_test))


def priced(
    reported: Reported, method: str, mended: Callable[[Fold, Score], float], most: int = MOST_FOLDS
) -> Cost | None:
    """The mean of `mended` over the last folds. None if the analysis cannot be mended in that way."""
    pairs = Reported(reported[-most:])
    try:
        without = np.mean([mended(fold, score) for each, score in pairs for fold in folds_of(each)[-most:]])
    except Exception:  # it runs the student's estimator, on data that it may not take
        return None
    left_out = reported.value - pairs.value if most > 1 else 0
    return metrics.cost(reported.score, reported.value, float(without + left_out), f"For that, {method}.")


def with_true_labels(reported: Reported) -> Cost | None:
    split: Any = reported.evaluations[-1].split
    method, y_true = "the predictions were compared with the true labels", split.labels[split.positions[1]]
    return priced(reported, method, lambda _, score: metrics.measured(score, y_true, score.y_pred))


def with_step_inside(reported: Reported, step: Any) -> Cost | None:
    def mended(fold: Fold, score: Score) -> float:
        steps = fold.evaluation.fit.given.steps
        if step not in steps and step.role == "resampler":  # it resampled the test rows
            X, y = [fold.inputs()[0], step.inputs.X], [fold.labels()[0], step.labels]
            return score_of(fold.evaluation, score, X, y)
        twin = step if step in steps else next(each for each in steps if each.name == step.name)
        positions = [each.given.positions_of(ids) for each, ids in zip((twin, step), fold.ids(), strict=True)]
        if min(map(np.min, positions)) < 0:
            raise ValueError("The step did not see all of these rows.")
        X = [take(twin.inputs.X, positions[0]), take(step.inputs.X, positions[1])]
        return score_of(fold.evaluation, score, X, fold.labels(), twin)

    return priced(reported, f"{step.name} was fitted on the training rows alone", mended)


def with_rows_apart(reported: Reported, resampler: Fit | None = None, originals: Any = None) -> Cost | None:
    """Each real row is on one side, with all its copies. `originals` maps a file's copies, by id."""

    def records(ids: np.ndarray) -> np.ndarray:
        return np.array([originals.get(row, row) for row in ids.tolist()]) if originals else ids

    def twins(fold: Fold) -> np.ndarray:
        return np.isin(records(fold.ids()[0]), records(fold.ids()[1]))

    def without_twins(fold: Fold, score: Score) -> float:
        fold = fold._replace(train=fold.train[~twins(fold)])
        return score_of(fold.evaluation, score, fold.inputs(), fold.labels())

    def on_new_splits(fold: Fold, score: Score) -> float:
        evaluation, owner = fold.evaluation, resampler or fold.evaluation.fit
        X, y, ids = owner.inputs.X, owner.labels, owner.given.ids  # type: ignore[union-attr]
        if not resampler and not evaluation.folds and evaluation.trained_on < len(evaluation.given):
            X, y, ids = map(joined, (fold.inputs(), fold.labels(), fold.ids()))
        groups, splits, scores = records(ids), int(np.clip(ROWS_TO_SPLIT // len(ids), 1, MOST_FOLDS)), []
        for train, test in GroupShuffleSplit(splits, test_size=0.25, random_state=0).split(ids, None, groups):
            sides = train, test[np.unique(groups[test], return_index=True)[1]]
            X_sides, y_sides = ([take(each, side) for side in sides] for each in (X, y))
            scores.append(score_of(evaluation, score, X_sides, y_sides, resampler))
        return float(np.mean(scores))

    def on_new_rows(fold: Fold, score: Score) -> float:
        is_new = ~np.isin(records(fold.ids()[1]), records(fold.ids()[0]))
        is_enough = is_new.sum() >= FEWEST_NEW
        return metrics.measured(score, score.y_true[is_new], score.y_pred[is_new]) if is_enough else np.nan

    if originals and reported.evaluations[-1].fit.estimator is None:  # it cannot be fitted again
        return priced(reported, "only the held-out rows without a twin were scored", on_new_rows)
    share = np.mean([twins(fold).mean() for fold in folds_of(reported.evaluations[-1])])
    if not resampler and 0 < share < FEW_TWINS:
        return priced(reported, "your model was fitted again without the twins", without_twins)
    return priced(reported, "your model was scored on new splits of the real rows", on_new_splits, 1)


def with_other_columns(
    reported: Reported, columns: Sequence[int], how: str, others: Callable[[Fold], list]
) -> Cost | None:
    """`others` gives a table for each side, from which these columns are taken."""

    def mended(fold: Fold, score: Score) -> float:
        X = [
            _with_columns(own, columns, other) for own, other in zip(fold.inputs(), others(fold), strict=True)
        ]
        return score_of(fold.evaluation, score, X, fold.labels())

    return priced(reported, f"your model was fitted again on the same split, {how}", mended)


def columns_read(fold: Fold, columns: Sequence[int]) -> list[int]:
    """Those of them that reach the model. A pipeline may be given a column only to leave it out."""
    estimator = fold.evaluation.fit.estimator
    if not hasattr(estimator, "steps") or len(columns) > 50:
        return list(columns)
    try:
        X, y = fold.inputs()[0], fold.labels()[0]
        model, rows = clone(estimator).fit(X, y), np.arange(min(len(y), 500))
        output = getattr(model, "decision_function", None) or getattr(model, "predict_proba", model.predict)
        X, others = take(X, rows), take(X, np.random.default_rng(0).permutation(rows))
        return [at for at in columns if not np.allclose(output(X), output(_with_columns(X, [at], others)))]
    except Exception:  # as in `priced`
        return list(columns)


def joined(sides: list[Any]) -> Any:
    if sparse.issparse(sides[0]):
        return sparse.vstack(sides, format="csr")
    return pd.concat(sides) if isinstance(sides[0], pd.DataFrame | pd.Series) else np.concatenate(sides)


def _with_columns(X: Any, columns: Sequence[int], other: Any) -> Any:
    if not isinstance(X, pd.DataFrame):
        return np.where(np.isin(np.arange(X.shape[1]), columns), other, X)
    X = X.copy()
    for at in columns:
        X.isetitem(at, other.iloc[:, at].set_axis(X.index))
    return X


def _as_scored(output: np.ndarray, made: np.ndarray, scored: np.ndarray) -> np.ndarray:
    """New predictions, cut at a threshold, renamed or rescaled as the code did with those it `made`."""
    if len(made) != len(scored) or np.array_equal(made, scored):
        return output[:, -1] if output.ndim > scored.ndim else output
    if made.ndim == 2:
        made, output = (each.argmax(axis=1) if each.shape[1] > 2 else each[:, -1] for each in (made, output))
    order, scored = np.argsort(made), scored.ravel()
    if made.dtype.kind == "f" and len(pd.unique(scored)) > 2:
        return np.interp(output, made[order], scored[order])
    return scored[order][np.searchsorted(made[order], output).clip(max=len(made) - 1)]
