"""What kind of thing an estimator is."""

import re
import zlib
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, is_classifier
from sklearn.feature_selection import SelectorMixin
from sklearn.model_selection._search import BaseSearchCV
from sklearn.utils import get_tags

from splitlab.checking.instrumentation.log import Role

_BY_HARM: tuple[Role, ...] = ("stateless", "codes", "statistics", "labels", "resampler")
_CODES = {"LabelEncoder", "LabelBinarizer", "MultiLabelBinarizer"}
_STATELESS = {
    *("Normalizer", "Binarizer", "FunctionTransformer", "PolynomialFeatures", "HashingVectorizer"),
    *("FeatureHasher", "GaussianRandomProjection", "SparseRandomProjection", "RBFSampler"),
}
_LOOKED_AT, _PARTS = 64, 8  # values of each array, and parts of each list, such as a forest's trees
_NOT_SETTINGS = re.compile(r"(^|__)(random_state|n_jobs|verbose|memory|cv)$")


def parts(estimator: Any) -> Iterator[Any]:
    """The steps of a pipeline, union or column transformer at every depth, or else the estimator itself."""
    names = vars(estimator).keys() & {"steps", "transformer_list", "transformers"}
    if not names:
        yield estimator
    for _, part, *_ in (each for name in names for each in vars(estimator)[name] or ()):
        if part is not None and not isinstance(part, str):
            yield from parts(part)


def describe(estimator: Any, has_labels: bool) -> tuple[str, Role]:
    """Its name and role. A pipeline goes by its model, or else by the step that could do most harm."""
    roles = [(type(part).__name__, _role(part, has_labels)) for part in parts(estimator)]
    if not roles or roles[-1][1] == "model":
        return roles[-1] if roles else (type(estimator).__name__, "stateless")
    name, role = max(roles, key=lambda each: _BY_HARM.index("labels" if each[1] == "model" else each[1]))
    return name, "labels" if role == "model" else role


def _role(part: Any, has_labels: bool) -> Role:
    name = type(part).__name__
    if hasattr(part, "fit_resample"):
        return "resampler"
    tags = get_tags(part) if isinstance(part, BaseEstimator) else None
    is_unsupervised = tags and re.match("clusterer|[Dd]ensity|outlier", tags.estimator_type or "")
    if has_labels and name not in _CODES and not is_unsupervised and _predicts(part):
        return "model"
    if name in _CODES:
        return "codes"
    if name in _STATELESS or (name == "SimpleImputer" and part.strategy == "constant"):
        return "stateless"
    is_selector = isinstance(part, SelectorMixin) and name != "VarianceThreshold"
    if has_labels and (is_selector or (tags and tags.target_tags.required) or "Target" in name):
        return "labels"
    is_home_made = not type(part).__module__.startswith("sklearn")
    learned = set(vars(part)) - set(part.get_params(deep=False) if tags else ()) - {"n_features_in_"}
    return "stateless" if is_home_made and not learned else "statistics"


def _predicts(part: Any) -> bool:
    return isinstance(part, BaseSearchCV) or (
        hasattr(type(part), "predict") and not isinstance(part, SelectorMixin)
    )


def is_search(estimator: Any) -> bool:
    return any(isinstance(part, BaseSearchCV) for part in parts(estimator))


def remembers_warm_starts(estimator: Any) -> bool:
    """Old trees and a network's weights stay. A linear model ends where it would have ended anyway."""
    return any(
        kind.__module__.startswith(("sklearn.ensemble", "sklearn.neural")) for kind in type(estimator).__mro__
    )


def evaluation_tables(options: dict[str, Any]) -> list[Any]:
    """Among the arguments of `fit`, the tables to be scored after each round."""
    given = {name.rpartition("__")[2]: value for name, value in options.items() if value is not None}
    tables = given.get("X_val", given.get("eval_X", ()))
    pairs = given.get("eval_set", [])
    return [
        *(tables if isinstance(tables, tuple) else [tables]),
        *(pair[0] for pair in ([pairs] if isinstance(pairs, tuple) else pairs)),
    ]


def rounds_compared(estimator: Any) -> int:
    """By early stopping in scikit-learn, XGBoost or LightGBM. 0 if its rounds were at most logged."""
    *_, model = parts(getattr(estimator, "best_estimator_", estimator))
    if getattr(model, "do_early_stopping_", False):
        return int(model.n_iter_)
    if hasattr(model, "best_iteration") or getattr(model, "best_iteration_", False):
        return max(len(curve) for curves in model.evals_result_.values() for curve in curves.values())
    return 0


def settings(estimator: Any) -> tuple[int, tuple[str, ...]]:
    """What was chosen about it, and apart from that its seeds."""
    params = estimator.get_params() if hasattr(estimator, "get_params") else {}
    texts = {name: _text(value) for name, value in params.items()}
    chosen = tuple((name, text) for name, text in texts.items() if not _NOT_SETTINGS.search(name))
    return hash(chosen), tuple(text for name, text in texts.items() if name.endswith("random_state"))


def _text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(_text, value[:50]))
    if isinstance(value, str | int | float | np.number | None):
        return str(value)
    return (
        str(value)
        if isinstance(value, dict) and len(value) < 10
        else getattr(value, "__name__", type(value).__name__)
    )


def metric_of(estimator: Any, scoring: Any) -> str:
    """The name that scikit-learn's `scoring` has for it."""
    if isinstance(scoring, list | tuple | dict) and isinstance(getattr(estimator, "refit", None), str):
        scoring = scoring[estimator.refit] if isinstance(scoring, dict) else estimator.refit
    if scoring is None and isinstance(estimator, BaseSearchCV) and estimator.scoring is not None:
        return metric_of(estimator, estimator.scoring)
    if scoring is None:
        home = getattr(type(estimator), "score", metric_of).__module__
        is_usual = home.startswith(("sklearn", "imblearn", "xgboost"))
        return "score" if not is_usual else "accuracy" if is_classifier(estimator) else "r2"
    if isinstance(scoring, str):
        return scoring
    name = getattr(getattr(scoring, "_score_func", None), "__name__", "score").removesuffix("_score")
    average = getattr(scoring, "_kwargs", {}).get("average")
    name += f"_{average}" if average in ("macro", "micro", "weighted") else ""
    return f"neg_{name}" if getattr(scoring, "_sign", 1) < 0 else name


def fingerprint(estimator: Any) -> Hashable:
    """By which a fitted estimator is known again after it was saved and loaded, or copied."""
    return type(estimator).__name__, zlib.crc32(repr(list(_learned(estimator, depth=6))).encode())


def _learned(value: Any, depth: int) -> Iterator[Any]:
    if isinstance(value, np.ndarray):
        items = value.flat[:_LOOKED_AT].tolist()
        yield from _learned(items, depth) if value.dtype.kind == "O" else (value.shape, items)
    elif isinstance(value, str | int | float):
        yield value
    elif depth and isinstance(value, list | tuple):
        for each in value[:_PARTS]:
            yield from _learned(each, depth - 1)
    elif depth and isinstance(value, BaseEstimator):
        for name, each in sorted(vars(value).items()):
            if not name.endswith("_id"):  # the address of an object, which a copy does not keep
                yield from _learned(each.threshold if name == "tree_" else each, depth - 1)
