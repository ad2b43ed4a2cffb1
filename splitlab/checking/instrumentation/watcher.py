"""Which calls are watched, and the care that watching never changes or breaks one."""

import itertools
import sys
import threading
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Self

import joblib
import numpy as np
import pandas as pd
from sklearn import inspection, metrics, model_selection, preprocessing, utils
from sklearn.base import BaseEstimator
from sklearn.metrics import _scorer
from sklearn.metrics._plot import confusion_matrix, precision_recall_curve, roc_curve
from sklearn.model_selection import _split

from splitlab.checking.instrumentation import frames, regressions, workers
from splitlab.checking.instrumentation.log import Log
from splitlab.checking.instrumentation.networks import Networks
from splitlab.checking.instrumentation.patches import Handler, Patches, StandIn
from splitlab.checking.instrumentation.recorder import Recorder, Recording
from splitlab.checking.instrumentation.replay import Replay

READERS = (
    *("read_csv", "read_table", "read_fwf", "read_excel", "read_parquet", "read_feather", "read_json"),
    *("read_pickle", "read_sql", "read_sql_query", "read_sql_table", "read_stata", "read_spss", "read_orc"),
)
_WRITERS = ("to_csv", "to_excel", "to_parquet", "to_pickle")
_FITS = {"fit", "partial_fit", "fit_transform", "fit_predict", "fit_resample"}
_PREDICTIONS = {"predict", "predict_proba", "predict_log_proba", "decision_function", "score"}
_STAGES = {"staged_predict", "staged_predict_proba", "staged_decision_function", "staged_score"}
_SEARCH_RESULTS = {"best_score_", "cv_results_", "oob_score_"}
_CROSS_VALIDATORS = (
    *("cross_val_score", "cross_validate", "cross_val_predict"),
    *("learning_curve", "validation_curve", "permutation_test_score"),
)
_METRIC_MODULES = ("._classification", "._regression", "._ranking")
_METRICS = [name for name in metrics.__all__ if name != "auc"]
_METRICS = [
    name for name in _METRICS if getattr(getattr(metrics, name), "__module__", "").endswith(_METRIC_MODULES)
]
_DISPLAYS = (roc_curve, precision_recall_curve, confusion_matrix)  # each draws the metric of its name


class Watcher:
    """Between `start` and `stop`, logs the outermost library calls that the student's code makes."""

    def __init__(self, namespace: dict[str, Any] | None = None, replay: Replay | None = None) -> None:
        self._namespace = {} if namespace is None else namespace
        self.recorder = Recorder(partial(frames.variables, self._namespace), replay or Replay())
        self._patches = Patches()
        self._inside = threading.Lock()
        self._thread: int | None = None
        self._is_scoring = False
        self._networks = Networks(self.recorder)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self.recorder.tracer.known.clear()  # they are large, and the log is all that is judged

    def start(self) -> None:
        self._thread = threading.get_ident()
        patches, recorder = self._patches, self.recorder
        names = {*_FITS, *_PREDICTIONS, *_STAGES, *_SEARCH_RESULTS, "transform", "__getstate__"}
        patches.attributes(BaseEstimator, names, self._on_read)
        for splitter in (_split.BaseCrossValidator, _split.BaseShuffleSplit, _split._RepeatedSplits):
            patches.attributes(splitter, {"split"}, self._on_read)
        patches.function(model_selection, "train_test_split", self._train_test_split)
        patches.method(joblib.Parallel, "__call__", self._parallel)
        for owner, calls, record in (
            (_scorer._BaseScorer, ["__call__"], self._scorer),
            (metrics, _METRICS, recorder.metric),
            (model_selection, _CROSS_VALIDATORS, recorder.cross_validate),
            (preprocessing, ["scale", "robust_scale", "maxabs_scale"], recorder.scale),
            (pd, READERS, recorder.load),
            (pd, ["concat"], recorder.concat),
            (pd.DataFrame, _WRITERS, recorder.save),
            (pd.DataFrame, ["sample"], recorder.draw),
            (utils, ["resample", "shuffle"], recorder.draw),
            # They score the model many times, and none of those is a score of the code's.
            (
                inspection,
                ["permutation_importance", "partial_dependence"],
                lambda *_: recorder.draw(None, [None]),
            ),
        ):
            for name in calls:
                (patches.method if isinstance(owner, type) else patches.function)(
                    owner, name, partial(self._call, record)
                )
        for module in _DISPLAYS:
            name = module.__name__.rpartition(".")[2]
            patches.set(module, name, getattr(metrics, name))
        self._networks.install(patches, self._call)
        regressions.install(patches, recorder, self._call)
        patches.reach_imported_names(self._namespace)

    def stop(self) -> None:
        self.settle()
        self._thread = None
        self._patches.close()

    def settle(self) -> Log:
        """The log so far."""
        self.note(self.recorder.settle)
        return self.recorder.log

    def _on_read(self, owner: Any, name: str, value: Any) -> Any:
        if self._inside.locked():
            is_wanted = self._is_scoring and name in _PREDICTIONS and name != "score" and callable(value)
            return StandIn(value, self._keep_output, (getattr, (owner, name))) if is_wanted else value
        if name in _SEARCH_RESULTS:
            if frames.is_own_file(sys._getframe(2).f_code.co_filename):
                self.note(self.recorder.read_search, owner)
            return value
        if name == "__getstate__":
            self.note(self.recorder.copy, owner)
            return value
        if not callable(value):
            return value
        handler: Handler = partial(self._call, partial(self._method, owner, name))
        if name == "split":
            handler = self._folds
        elif name in _STAGES:
            handler = partial(self._stages, owner, name.removeprefix("staged_"))
        return StandIn(value, handler, (getattr, (owner, name)))

    def _method(self, estimator: Any, name: str, _: Any, args: tuple, kwargs: dict) -> Recording:
        X, y = _rows_and_labels(args, kwargs)
        if name in _FITS:
            return self.recorder.fit(estimator, name, X, y, kwargs)
        if name in _PREDICTIONS:
            self._is_scoring = name == "score"
            return self.recorder.predict(estimator, name, X, y)
        return self.recorder.transform(estimator, X)

    def _scorer(self, _: Any, args: tuple, kwargs: dict) -> Recording:
        X, y = _rows_and_labels(args[2:], kwargs)
        self._is_scoring = True
        return self.recorder.predict(args[1], "score", X, kwargs.get("y_true", y), scorer=args[0])

    def _keep_output(self, predict: Any, args: tuple, kwargs: dict) -> Any:
        self.recorder.inner_output = output = predict(*args, **kwargs)  # the outermost call ends last
        return output

    def _folds(self, split: Any, args: tuple, kwargs: dict) -> Any:
        pairs, (X, y) = split(*args, **kwargs), _rows_and_labels(args, kwargs)
        if not self._sees():
            return pairs
        noted = ((self.note(self.recorder.split, X, y, pair), pair) for pair in pairs)
        return (fold.positions if fold else pair for fold, pair in noted)

    def _stages(self, estimator: Any, name: str, staged: Any, args: tuple, kwargs: dict) -> Iterator[Any]:
        outputs = staged(*args, **kwargs)
        record = partial(self.recorder.predict, estimator, name, *_rows_and_labels(args, kwargs))
        for stage in itertools.count(1):
            output = self._call(lambda *_, at=stage: record(at), next, (outputs, None), {})
            if output is None:
                return
            yield output

    def _train_test_split(self, split: Any, arrays: tuple, options: dict) -> Any:
        if not arrays or not hasattr(arrays[0], "__len__") or not self._sees():
            return split(*arrays, **options)
        # One more array is cut like the rest, and tells exactly where each row went.
        positions = np.arange(np.shape(arrays[0])[0] if hasattr(arrays[0], "shape") else len(arrays[0]))
        try:
            with self._inside:
                *parts, train, test = split(*arrays, positions, **options)
        except (ValueError, TypeError):
            parts = []
        if not parts:
            return split(*arrays, **options)  # a bad call fails in its own words
        X, *others = sorted(arrays, key=lambda each: len(getattr(each, "shape", "1")) == 1)
        noted = self.note(self.recorder.split, X, others[-1] if others else None, (train, test), arrays)
        if noted and noted.positions[1] is not test:
            return [utils._safe_indexing(each, side) for each in arrays for side in noted.positions]
        return parts

    def _parallel(self, call: Any, args: tuple, kwargs: dict) -> Any:
        caller = sys._getframe(2).f_code.co_filename
        if frames.is_own_file(caller) and self._sees():
            return workers.run_here(call, *args, **kwargs)
        return call(*args, **kwargs)

    def _sees(self) -> bool:
        if self._thread is None or self._inside.locked() or not any(frames.own_frames()):
            return False
        if threading.get_ident() != self._thread:
            self.recorder.log.gap("Calls that are made in other threads cannot be watched.")
        return threading.get_ident() == self._thread

    def _call(self, record: Callable[..., Recording], plain: Any, args: tuple, kwargs: dict) -> Any:
        if not self._sees():
            return plain(*args, **kwargs)
        with self._inside:
            recording = self.safely(record, plain, args, kwargs)
            handler = self.safely(next, recording)
            result = handler(plain, args, kwargs) if handler else plain(*args, **kwargs)
            self._is_scoring = False
            if recording:
                self.safely(recording.send, result)
            return result

    def note(self, record: Callable[..., Any], *args: Any) -> Any:
        if threading.get_ident() != self._thread or self._inside.locked():
            return None
        with self._inside:
            return self.safely(record, *args)

    def safely(self, record: Callable[..., Any], *args: Any) -> Any:
        """Whatever goes wrong in here is a gap in the check, and never the student's error."""
        try:
            with np.errstate(all="ignore"):
                return record(*args)
        except StopIteration:
            pass
        except Exception as error:
            place = next(iter(frames.stack()), "the last line")
            self.recorder.log.gap(
                f"The call on {place} could not be followed ({type(error).__name__}: {error})."
            )
        return None


def _rows_and_labels(args: tuple, kwargs: dict) -> tuple[Any, Any]:
    X = args[0] if args else kwargs.get("X", kwargs.get("raw_documents", kwargs.get("y")))
    return X, args[1] if len(args) > 1 else kwargs.get("y")
