"""Turning each watched call into entries of the log."""

import inspect
import pickle
import weakref
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from cachetools import LRUCache
from sklearn import metrics
from sklearn.base import BaseEstimator, clone
from sklearn.model_selection._search import BaseSearchCV

from splitlab.checking.instrumentation import estimators, frames, manual_scores, predictions
from splitlab.checking.instrumentation.estimators import metric_of
from splitlab.checking.instrumentation.log import EarlyStop, Evaluation, Event, Fit, Inputs, Log, Score, Split
from splitlab.checking.instrumentation.replay import Finished, Replay
from splitlab.checking.lineage.snapshots import Snapshot, as_array, snapshot
from splitlab.checking.lineage.tracer import FEWEST_ROWS, Known, Tracer
from splitlab.checking.result import Place

# Each recording method is a generator. It looks at the arguments, yields while the real call runs, which may
# change them in place, and is sent the result. What it yields is a handler for that call, if it has one.
Recording = Any
MOST_CELLS_HELD = 60_000_000  # in the inputs of all events
_TABLES = ("confusion_matrix", "classification_report", "precision_recall_fscore_support")
_CURVES = ("roc_curve", "precision_recall_curve")


class Recorder:
    def __init__(self, variables: Callable[[], dict[str, Any]], replay: Replay) -> None:
        self.log = Log()
        self.tracer = Tracer(variables)
        self.inner_output: Any = None  # the predictions that a `score` call has just made for itself
        self.on_model: Callable[[dict[str, Any]], None] = lambda _: None  # told the code's variables
        self.catch_up: Callable[[], None] = lambda: None  # logs the calls that were put off
        self._stack: tuple[Place, ...] = ()  # of such a call
        self._variables, self._replay = variables, replay
        self._copied: dict[Hashable, Fit | None] = {}
        self._fits: dict[int, tuple[weakref.ref, Fit]] = {}
        self._saved: LRUCache[str, pd.DataFrame] = LRUCache(8)
        self._searches: dict[Fit, Evaluation] = {}
        self._splits: dict[Hashable, Split] = {}  # by their held-out rows
        self._turns: Counter[Hashable] = Counter()
        self._holders: dict[Hashable, deque[Event]] = defaultdict(deque)  # by line
        self._held: Counter[Snapshot] = Counter()
        self._cells_held = 0
        self._unscored: Evaluation | None = None

    def fit_of(self, estimator: Any) -> Fit | None:
        owner, fit = self._fits.get(id(estimator), (None, None))
        if owner and owner() is estimator:
            return fit
        return self._copied.get(estimators.fingerprint(estimator)) if self._copied else None

    def copy(self, estimator: Any) -> None:
        """It is being saved or copied. If two fits on different rows look alike, neither can be told."""
        if id(estimator) in self._fits and (fit := self.fit_of(estimator)):
            earlier = self._copied.get(key := estimators.fingerprint(estimator), fit)
            self._copied[key] = fit if earlier and earlier.given.row_set == fit.given.row_set else None

    def fit(self, estimator: Any, method: str, X: Any, y: Any, options: dict[str, Any]) -> Recording:
        self.infer_scores()
        source = self._trace(X, y, estimator)  # first, while its labels can still tell which rows it holds
        self.tracer.look_around()
        goes_on = method == "partial_fit" or getattr(estimator, "warm_start", False)
        earlier = self.fit_of(estimator) if goes_on else None
        is_plain = method == "fit" and not (goes_on or options) and isinstance(estimator, BaseEstimator)
        output = yield self._training(estimator, source, y) if is_plain and source else None
        if source is None:
            self._fits.pop(id(estimator), None)
            return
        fit = self._new_fit(estimator, source, X, y)
        fit.epoch = (earlier.epoch + 1 if earlier else 1) if goes_on else 0
        if earlier and (method == "partial_fit" or estimators.remembers_warm_starts(estimator)):
            fit.rows = np.union1d(fit.rows, earlier.rows)
        fit.early_stop = self._early_stop(estimator, fit, options)
        self.log.fits.append(fit)
        for each in (estimator, getattr(estimator, "best_estimator_", estimator)):
            self._fits[id(each)] = weakref.ref(each), fit
        if method == "fit_resample":
            made = self.tracer.resampled(source, output[0], fit, getattr(estimator, "sample_indices_", None))
            if made:
                fit.rows = np.union1d(fit.rows, made.ids)
                self.tracer.alongside(output[1], made.ids)
        elif method in ("fit_transform", "fit_predict"):
            # PLS gives scores for the labels too.
            self.tracer.transformed(source, output[0] if isinstance(output, tuple) else output, fit)
        if isinstance(estimator, BaseSearchCV) and fit.role == "model":
            self._search(estimator, fit, options.get("groups"))
        if getattr(estimator, "oob_score", False) and fit.role == "model":
            self._searches[fit] = self._cross_validated(fit, 3)
            self._add_fold_scores(self._searches[fit], metric_of(estimator, None), [estimator.oob_score_])
            self._searches[fit].tried = 1

    def transform(self, estimator: Any, X: Any) -> Recording:
        fit = self.fit_of(estimator)
        if fit is None and getattr(estimator, "prefit", False):  # SelectFromModel around a fitted model
            fit = self.fit_of(estimator.estimator)
        source = self._trace(X, None, estimator)
        output = yield
        if source and fit is None:
            fit = self._step(type(estimator).__name__, "stateless", source)
            fit.is_unseen = estimators.describe(estimator, has_labels=True)[1] == "labels"
        if source and fit:
            self.tracer.transformed(source, output, fit)

    def predict(
        self, estimator: Any, method: str, X: Any, y: Any, stage: int = 0, scorer: Any = None
    ) -> Recording:
        """With a `stage`, only so many of a boosted model's rounds predict."""
        self.infer_scores()
        fit = self.fit_of(estimator)
        source = self._trace(X, y, estimator) if fit else None
        self.inner_output = None
        output = yield
        if fit is None and not any(each.role == "model" for each in self.log.fits):
            name, place = type(estimator).__name__, frames.stack()[0]
            self.log.gap(f"The {name} on {place} was fitted where it could not be watched.")
        if fit is None and method == "score" and y is not None:
            self._unseen(self._score(metric_of(estimator, scorer), output, y, self.inner_output))
        if fit is None or source is None or output is None:
            return
        if fit.role != "model":
            if method != "score":
                self.tracer.transformed(source, output, fit)
            return
        fit = replace(fit, epoch=stage) if stage else fit
        evaluation = Evaluation(**self._now(Evaluation), fit=fit, given=source.trace, method=method)
        evaluation.split = self._splits.get(source.trace.row_set)
        self._hold(evaluation, source.values, X=X, y=y, estimator=estimator)
        self.log.evaluations.append(evaluation)
        if method == "score":
            scoring = estimator.scoring if isinstance(estimator, BaseSearchCV) else None
            metric = metric_of(estimator, scorer or scoring)
            evaluation.scores.append(self._score(metric, output, y, self.inner_output))
        elif isinstance(output, np.ndarray | pd.Series):
            evaluation.predictions, self._unscored = np.array(output), evaluation

    def replay(self, stack: tuple[Place, ...], recording: Recording, output: Any) -> None:
        """Record a call that was made earlier, on these lines."""
        self._stack = stack
        try:
            next(recording)
            with suppress(StopIteration):
                recording.send(output)
        finally:
            self._stack = ()

    def split_labels(self, X: Any) -> np.ndarray | None:
        """The labels of these rows, if a split was given them."""
        source = self.tracer.trace(X)
        for split in reversed(self.log.splits):
            if source and split.labels is not None and source.trace.share_in(split.whole.rows) == 1:
                return split.labels[split.whole.positions_of(source.trace.ids)]
        return None

    def metric(self, function: Callable[..., Any], args: tuple, kwargs: dict) -> Recording:
        value = yield
        self.catch_up()
        given = inspect.signature(function).bind(*args, **kwargs).arguments
        y_true, y_pred = (as_array(given.pop(name)) for name in list(given)[:2])
        name, measure = function.__name__.removesuffix("_score"), partial(function, **given)
        if "alpha" in given:  # each quantile is a question of its own, and no rival of the others
            name += f" at {given['alpha']:g}"
        if given.get("average") in ("macro", "micro", "weighted"):
            name += f"_{given['average']}"
        if is_table := function.__name__ in _TABLES + _CURVES or bool(np.ndim(value)):
            is_curve = name in _CURVES and len(np.unique(y_true)) == 2
            name, plain = ("roc_auc", metrics.roc_auc_score) if is_curve else ("accuracy", _agreement)
            measure = partial(inspect.unwrap(plain))
            value = measure(y_true, y_pred)
        find = partial(predictions.evaluations_behind, self.log.evaluations)
        if not (behind := find(y_pred, exactly=True)) and (behind := find(y_true, exactly=True)):
            y_true, y_pred, measure = y_pred, y_true, partial(_swapped, measure)  # a common slip
        behind = behind or find(y_pred)
        latest = behind[:1] or self.log.evaluations[-1:]
        if latest and predictions.is_redrawn(latest[0], y_true, y_pred):
            return
        score = self._score(name, value, y_true, y_pred, measure)
        score.is_from_table = is_table
        for evaluation in behind:
            evaluation.scores = [*evaluation.seen_scores, score]
        if not behind:
            self._unseen(score)

    def cross_validate(self, function: Callable[..., Any], args: tuple, kwargs: dict) -> Recording:
        self.infer_scores()
        given = inspect.signature(function).bind(*args, **kwargs).arguments
        estimator, y, cv, scoring = (given.get(name) for name in ("estimator", "y", "cv", "scoring"))
        source = self._trace(given["X"], y, estimator)
        if source is None or estimators.describe(estimator, y is not None)[1] != "model":
            return
        output = yield self._training(estimator, source, y)
        fit = self._new_fit(estimator, source, given["X"], y)
        folds = cv if isinstance(cv, int) else getattr(cv, "n_splits", 5)
        evaluation = self._cross_validated(fit, folds, cv, given.get("groups"))
        if function.__name__ == "cross_validate":
            for name in [name.removeprefix("test_") for name in output if name.startswith("test_")]:
                named = scoring if name == "score" else scoring[name] if isinstance(scoring, dict) else name
                self._add_fold_scores(evaluation, metric_of(estimator, named), output[f"test_{name}"])
        elif function.__name__ == "cross_val_score":
            self._add_fold_scores(evaluation, metric_of(estimator, scoring), output)
        elif function.__name__ == "cross_val_predict":
            evaluation.method = given.get("method", "predict")
            evaluation.predictions, self._unscored = np.array(output), evaluation

    def split(self, X: Any, y: Any, positions: Any, arrays: tuple = ()) -> Split | None:
        """`arrays` were all cut in that way. In a rerun, the result holds the first run's positions."""
        self.infer_scores()
        if (source := self.tracer.trace(X, y)) is None:
            return None
        labels = None if y is None else np.array(as_array(y))
        split = Split(**self._now(Split), whole=source.trace, positions=positions, labels=labels)
        split.positions = self._replay.positions(split)
        self._hold(split, source.values, X=X, y=y)
        self.tracer.picks.extend((len(source.values), np.array(side)) for side in split.positions)
        self.tracer.sides += split.train, split.test
        self.log.splits.append(split)
        self._splits[split.test.row_set] = split
        self.on_model(self._variables())
        for each in sorted(arrays, key=lambda each: each is X):
            self.tracer.remember_parts(self.tracer.alongside(each, split.whole.ids), *split.positions)
        return split

    def scale(self, function: Callable[..., Any], args: tuple, kwargs: dict) -> Recording:
        source = self.tracer.trace(args[0] if args else kwargs["X"])
        output = yield
        if source:
            self.log.fits.append(fit := self._step(function.__name__, "statistics", source))
            self.tracer.transformed(source, output, fit)

    def save(self, _: Any, args: tuple, __: dict) -> Recording:
        self._saved[str(args[1] if args[1:] else None)] = args[0]
        yield

    def load(self, _: Any, args: tuple, __: dict) -> Recording:
        if isinstance(table := (yield), pd.DataFrame):
            self.loaded(table, *args[:1])

    def loaded(self, table: Any, path: Any = None) -> Known | None:
        """It has rows of its own, unless the code saved it."""
        saved = self._saved.get(str(path))
        source = self.tracer.trace(saved) if saved is not None and len(saved) == len(table) else None
        return self.tracer.alongside(table, source.trace.ids if source else None)

    def draw(self, _: Any, args: Any, *__: Any) -> Recording:
        """Rows are drawn from a table, which may then be overwritten."""
        source = self.tracer.trace(args[0]) if getattr(args[0], "ndim", 0) == 2 else None
        output = yield
        drawn = snapshot(output[0] if isinstance(output, list) else output) if source else None
        if source and drawn and _repeats(drawn) > _repeats(source.values):
            self.log.copyings.append((frames.stack()[0], source.trace.rows))

    def concat(self, _: Any, args: tuple, kwargs: dict) -> Recording:
        """Tables that are put end to end may each have columns of their own."""
        output, tables = (yield), args[0] if args and isinstance(args[0], list | tuple) else ()
        lengths = [len(each) if isinstance(each, pd.DataFrame) else 0 for each in tables]
        is_stacked = 1 < len(tables) <= frames.MOST_UNPACKED and len(output) == sum(lengths)
        if is_stacked and min(lengths) >= FEWEST_ROWS:
            ids = np.concatenate([known.trace.ids for known in map(self.tracer.trace, tables) if known])
            if (joined := self.tracer.alongside(output, ids)) and len(joined.trace.rows) < len(ids):
                self.log.copyings.insert(0, (frames.stack()[0], ids))  # a draw is the likelier cause

    def read_search(self, estimator: Any) -> None:
        evaluation = self._searches.get(self.fit_of(estimator))  # type: ignore[arg-type]
        if evaluation and not evaluation.read_at:
            evaluation.read_at = frames.stack()[0]

    def after_step(self, is_outermost: bool) -> None:
        """Now the variables still hold a prediction's labels. Within a loop, more batches may follow."""
        if is_outermost:
            self.catch_up()
        if (evaluation := self._unscored) and not evaluation.scores:
            evaluation.scores = manual_scores.infer_scores(evaluation, self.tracer, self._variables())
        if evaluation and evaluation.scores and not evaluation.seen_scores:
            self.log.kept.update(manual_scores.kept_numbers(self._variables()))

    def infer_scores(self) -> None:
        """The code has moved on from its last prediction."""
        self.after_step(is_outermost=True)
        self._unscored = None

    def settle(self) -> None:
        self.infer_scores()
        self.log.kept.update(manual_scores.kept_numbers(self._variables()))
        manual_scores.confirm(self.log)

    def _now(self, kind: type[Event]) -> dict[str, Any]:
        stack = self._stack or frames.stack()
        self._turns[kind.__name__, stack] = (turn := self._turns[kind.__name__, stack]) + 1
        return {"stack": stack, "time": next(self.tracer.clock), "turn": turn}

    def _training(self, estimator: Any, source: Known, y: Any) -> Callable[..., Any] | None:
        if (last := self._replay.last) and self._turns[last[:2]] > last[2]:
            raise Finished
        key = "Fit", (stack := frames.stack()), self._turns["Fit", stack]  # that its fit will have
        return self._replay.training(key, estimator, source.values, y)

    def _hold(self, event: Event, values: Snapshot, **given: Any) -> None:
        """Keep its inputs, to compare with a rerun's and to fit again. The longest loop makes room."""
        X = given["X"]
        event.inputs = Inputs(X.copy(deep=False) if isinstance(X, pd.DataFrame) else X, values)
        names = {id(value): name for name, value in self._variables().items() if name.isidentifier()}
        event.names = {role: names[id(x)] for role, x in given.items() if x is not None and id(x) in names}
        self._holders[event.key[:2]].append(event)
        self._held[values] += 1
        self._cells_held += values.cells.size * (self._held[values] == 1)
        while (len(self._held) > 500 or self._cells_held > MOST_CELLS_HELD) and len(self._held) > 8:
            oldest = max(self._holders.values(), key=len).popleft()
            dropped, oldest.inputs = oldest.inputs.values, None  # type: ignore[union-attr]
            self._held[dropped] -= 1
            if not self._held[dropped]:
                self._cells_held -= dropped.cells.size
                del self._held[dropped]

    def _trace(self, X: Any, y: Any, estimator: Any) -> Known | None:
        source = self.tracer.trace(X, y)
        if source is None and hasattr(estimator, "predict"):
            name, place = type(estimator).__name__, frames.stack()[0]
            self.log.gap(f"{name} on {place} was given a {type(X).__name__}, whose rows cannot be followed.")
        return source

    def _step(self, name: str, role: Any, source: Known) -> Fit:
        return Fit(**self._now(Fit), name=name, role=role, given=source.trace, rows=source.trace.rows)

    def _new_fit(self, estimator: Any, source: Known, X: Any, y: Any) -> Fit:
        fit = self._step(*estimators.describe(estimator, y is not None), source)
        fit.settings, fit.seed = estimators.settings(estimator)
        fit.draws = hash(pickle.dumps(np.random.get_state()))  # noqa: NPY002
        fit.is_baseline, fit.is_search = fit.name.startswith("Dummy"), estimators.is_search(estimator)
        self._hold(fit, source.values, X=X, y=y, estimator=estimator)
        with suppress(Exception):  # a class of the student's own may not allow it
            fit.estimator = clone(getattr(estimator, "best_estimator_", estimator))
        if y is not None and fit.role in ("labels", "resampler", "model"):
            labels = np.array(as_array(y))
            fit.labels = labels.ravel() if labels.shape[1:] == (1,) else labels
            fit.labels_name = getattr(y, "name", None)
            self.on_model(self._variables())
        return fit

    def _unseen(self, score: Score) -> None:
        if evaluation := predictions.of_unseen_model(score, self.log, self.tracer):
            evaluation.predictions, evaluation.scores = score.y_pred, [score]
            self.log.evaluations.append(evaluation)
        else:
            self.log.loose_scores.append(score)

    def _early_stop(self, estimator: Any, fit: Fit, options: dict[str, Any]) -> EarlyStop | None:
        tables = estimators.evaluation_tables(options)
        if tables and (rounds := estimators.rounds_compared(estimator)):
            for known in map(self.tracer.trace, reversed(tables)):
                if known and known.trace.row_set != fit.given.row_set:
                    return EarlyStop(known.trace.rows, rounds)
        return None

    def _score(self, metric: str, value: Any, y_true: Any, y_pred: Any = None, measure: Any = None) -> Score:
        y_true, y_pred = (None if each is None else np.array(as_array(each)) for each in (y_true, y_pred))
        value = -float(value) if metric.startswith("neg_") else float(value)
        name, now = metric.removeprefix("neg_"), self._now(Score)
        return Score(**now, metric=name, value=value, y_true=y_true, y_pred=y_pred, measure=measure)

    def _cross_validated(self, fit: Fit, folds: int, cv: Any = None, groups: Any = None) -> Evaluation:
        now = self._now(Evaluation)
        evaluation = Evaluation(**now, fit=fit, given=fit.given, folds=folds, splitter=(cv, groups))
        if fit.inputs:
            self._hold(evaluation, fit.inputs.values, X=fit.inputs.X)
        self.log.evaluations.append(evaluation)
        return evaluation

    def _add_fold_scores(self, evaluation: Evaluation, metric: str, by_setting: Any) -> None:
        scores = np.atleast_2d(np.array(by_setting, dtype=float))
        if len(scores := scores[np.isfinite(scores).all(axis=1)]):
            evaluation.fold_scores = scores if evaluation.fold_scores is None else evaluation.fold_scores
            evaluation.scores.append(self._score(metric, scores.mean(axis=1).max(), evaluation.fit.labels))

    def _search(self, search: Any, fit: Fit, groups: Any) -> None:
        evaluation = self._searches[fit] = self._cross_validated(fit, search.n_splits_, search.cv, groups)
        results = search.cv_results_
        evaluation.tried = len({str(params) for params in results["params"]})
        if hasattr(search, "best_score_"):
            name = search.refit if search.multimetric_ else "score"
            folds = np.transpose([results[f"split{n}_test_{name}"] for n in range(search.n_splits_)])
            self._add_fold_scores(evaluation, metric_of(search, search.scoring), folds)
        if hasattr(search, "best_estimator_"):
            evaluation.winner = estimators.settings(search.best_estimator_)[0]


def _repeats(values: Snapshot) -> int:
    return len(values) - len(pd.unique(values.keys))


def _agreement(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return float(np.mean(y_true.reshape(len(y_true), -1) == y_pred.reshape(len(y_true), -1)))


def _swapped(measure: Callable[..., float], y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return measure(y_pred, y_true)
