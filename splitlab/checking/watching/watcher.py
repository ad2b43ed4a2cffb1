"""Which calls are watched, and the care that watching never changes or breaks one."""

import itertools
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Self

import joblib
import numpy as np
import pandas as pd
from sklearn import feature_selection, inspection, metrics, model_selection, preprocessing, utils
from sklearn.base import BaseEstimator
from sklearn.metrics import _scorer
from sklearn.model_selection import _split

from splitlab.checking.following.traces import Trace
from splitlab.checking.watching import frames, workers
from splitlab.checking.watching.estimators import MERITS
from splitlab.checking.watching.log import Log
from splitlab.checking.watching.patches import Handler, Patches, StandIn
from splitlab.checking.watching.printed import Tee
from splitlab.checking.watching.recorder import Recorder, Recording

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
_RANKERS = (
    "f_classif",
    "f_regression",
    "r_regression",
    "chi2",
    "mutual_info_classif",
    "mutual_info_regression",
)
_METRIC_MODULES = (
    "sklearn.metrics._classification",
    "sklearn.metrics._regression",
    "sklearn.metrics._ranking",
)


class Watcher:
    """Between `start` and `stop`, logs the outermost library calls that the student's code makes."""

    def __init__(self, namespace: dict[str, Any] | None = None) -> None:
        self._namespace = {} if namespace is None else namespace
        self.recorder = Recorder(partial(frames.variables, self._namespace))
        self._patches = Patches()
        self._inside = threading.Lock()
        self._thread: int | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self.recorder.forget_tables()  # they are large, and the log is all that is judged

    def start(self) -> None:
        self._thread = threading.get_ident()
        patches, recorder = self._patches, self.recorder
        patches.attributes(
            BaseEstimator,
            {*_FITS, *_PREDICTIONS, *_STAGES, *_SEARCH_RESULTS, *MERITS, "transform", "__getstate__"},
            self._on_read,
        )
        for splitter in (
            model_selection.BaseCrossValidator,
            model_selection.BaseShuffleSplit,
            _split._RepeatedSplits,
        ):
            patches.attributes(splitter, {"split"}, self._on_read)
        patches.function(model_selection, "train_test_split", self._train_test_split)
        patches.method(joblib.Parallel, "__call__", self._parallel)
        patches.method(_scorer._BaseScorer, "__call__", partial(self._call, self._scorer))
        for methods, on_table in (
            (("sample",), lambda _, args, __: recorder.draw(args[0])),
            (("corr", "corrwith"), lambda _, args, __: recorder.correlate(*args[:2])),
            (_WRITERS, lambda _, args, __: recorder.save(*args[:2])),
        ):
            for name in methods:
                patches.method(pd.DataFrame, name, partial(self._call, on_table))
        is_metric = lambda name: getattr(getattr(metrics, name), "__module__", "") in _METRIC_MODULES  # noqa: E731
        for module, names, record in (
            (
                metrics,
                [name for name in metrics.__all__ if is_metric(name) and name != "auc"],
                recorder.metric,
            ),
            (model_selection, _CROSS_VALIDATORS, recorder.cross_validate),
            (feature_selection, _RANKERS, partial(self._function_step, "labels")),
            (
                preprocessing,
                ("scale", "robust_scale", "maxabs_scale"),
                partial(self._function_step, "statistics"),
            ),
            (pd, READERS, lambda _, args, __: recorder.load(*args[:1])),
            (pd, ("crosstab",), lambda _, args, __: recorder.crosstab(*args[:2])),
            (utils, ("resample", "shuffle"), lambda _, args, __: recorder.draw(args[0])),
            (
                inspection,
                ("permutation_importance",),
                lambda _, args, named: recorder.permute(_rows_and_labels(args[1:], named)[0]),
            ),
            (inspection, ("partial_dependence",), lambda *_: recorder.draw(None)),
        ):
            for name in names:
                patches.function(module, name, partial(self._call, record))
        patches.reach_imported_names(self._namespace)
        self._stdout = sys.stdout = Tee(sys.stdout, self.heard)

    def stop(self) -> None:
        self.settle()
        self._thread = None
        if sys.stdout is self._stdout:
            sys.stdout = self._stdout._stream
        self._patches.close()

    def settle(self) -> Log:
        """The log so far."""
        self._note(self.recorder.settle)
        return self.recorder.log

    def traces_of(self, table: Any) -> list[Trace]:
        """Of a table that has just been loaded. With none, of the tables in the code's variables."""
        tracer = self.recorder.tracer
        if table is None:
            self._safely(tracer.look_around)
            return [known.trace for known in tracer.known]
        known = self._safely(tracer.load, table)
        return [known.trace] if known else []

    def heard(self, text: str) -> None:
        if any(map(str.isdigit, text[:2000])):
            self._note(self.recorder.write, text)

    def _on_read(self, owner: Any, name: str, value: Any) -> Any:
        if self._inside.locked():
            return value
        if name in _SEARCH_RESULTS or name in MERITS:
            if frames.is_own_file(sys._getframe(2).f_code.co_filename):
                self._note(self.recorder.read_merits if name in MERITS else self.recorder.read_search, owner)
            return value
        if name == "__getstate__":
            self._note(self.recorder.copy, owner)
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
            return self.recorder.predict(estimator, name, X, y)
        return self.recorder.transform(estimator, X)

    def _scorer(self, _: Any, args: tuple, kwargs: dict) -> Recording:
        X, y = _rows_and_labels(args[2:], kwargs)
        return self.recorder.predict(args[1], "score", X, kwargs.get("y_true", y), scorer=args[0])

    def _function_step(self, role: Any, function: Any, args: tuple, kwargs: dict) -> Recording:
        return self.recorder.function_step(function, role, _rows_and_labels(args, kwargs)[0])

    def _folds(self, split: Any, args: tuple, kwargs: dict) -> Any:
        pairs = split(*args, **kwargs)
        return (
            self.recorder.folds(pairs, *_rows_and_labels(args, kwargs), self._note) if self._sees() else pairs
        )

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
        parts: list[Any] = []

        def with_positions() -> list[Any]:
            parts.extend(split(*arrays, positions, **options))
            return parts

        with suppress(ValueError, TypeError):
            self._call(lambda *_: self.recorder.train_test_split(arrays), with_positions, (), {})
        return parts[:-2] or split(*arrays, **options)  # a bad call fails in its own words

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
            recording = self._safely(record, plain, args, kwargs)
            self._safely(next, recording)
            result = plain(*args, **kwargs)
            if recording:
                self._safely(recording.send, result)
            return result

    def _note(self, record: Callable[..., Any], *args: Any) -> None:
        if threading.get_ident() == self._thread and not self._inside.locked():
            with self._inside:
                self._safely(record, *args)

    def _safely(self, record: Callable[..., Any], *args: Any) -> Any:
        """Whatever goes wrong in here is a gap in the check, and never the student's error."""
        try:
            with np.errstate(all="ignore"):
                return record(*args)
        except StopIteration:
            pass
        except Exception as error:
            place = next(iter(frames.trail()), "the last line")
            self.recorder.log.gap(
                f"The call on {place} could not be followed ({type(error).__name__}: {error})."
            )
        return None


def _rows_and_labels(args: tuple, kwargs: dict) -> tuple[Any, Any]:
    X = args[0] if args else kwargs.get("X", kwargs.get("raw_documents", kwargs.get("y")))
    return X, args[1] if len(args) > 1 else kwargs.get("y")
