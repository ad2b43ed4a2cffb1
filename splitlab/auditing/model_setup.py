"""Putting together the models for a table: our forest, the user's choices, and the simple rule."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from splitlab.auditing.metrics import ACCURACY, AUC, MAE, Metric
from splitlab.auditing.models.baselines import LastValue, Linear
from splitlab.auditing.models.encoding import Encoder
from splitlab.auditing.models.forest import Forest
from splitlab.auditing.models.model import Learner, Model
from splitlab.auditing.profiling import TableProfile, as_feature
from splitlab.errors import InputError
from splitlab.phrases import quote
from splitlab.tables.identifiers import is_identifier
from splitlab.tables.table import Table

_YES = {"1", "true", "yes", "y", "positive", "pos"}


def forest(profile: TableProfile, on_fit: Callable[[], None], *, with_roles: bool = False) -> Model:
    """`with_roles` adds the group and time columns to its features, named by `as_feature`."""
    table = profile.table
    roles = {as_feature(name): column for name, column in profile.role_features.items()} if with_roles else {}
    features = table.features.assign(**roles)
    # Text identifiers become their place in sorted order, which is all a model can learn from them.
    keys = (*profile.identifiers, *(name for name, column in roles.items() if is_identifier(column)))
    texts = [name for name in keys if features[name].dtype == "category"]
    features = features.assign(**{name: features[name].cat.codes.astype(float) for name in texts})
    if table.features.columns.empty and table.times is not None:
        # A bare series has nothing but its time to be forecast from.
        features = features.assign(**{table.roles.times[0]: table.times})
    encoder = Encoder(features, table.words, table.y, len(table.classes), profile.seed)
    scored = table.y if table.sides is None else table.y[profile.held_out]
    metric = MAE if not table.classes else AUC if table.task == "binary" and np.ptp(scored) else ACCURACY
    return Model(Forest(encoder, table.times), table.y, len(table.classes), metric, profile.seed, on_fit)


def with_learner(model: Model, learner: Learner) -> Model:
    return Model(learner, model.y, model.classes, model.metric, model.seed, model.on_fit)


def fitted_to(metric: Metric, profile: TableProfile) -> Metric:
    """`metric` with its positive class, or an error if it cannot score this target."""
    table = profile.table
    about, target = f"The metric {quote(metric.scoring)}", quote(table.roles.target)
    if (metric.task == "regression") == bool(table.classes):
        raise InputError(f"{about} is for {metric.task}, which is not the task for {target} (--task).")
    if metric.two_classes and len(table.classes) > 2:
        other = {"auc": "roc_auc_ovr", "average_precision": "f1_macro"}.get(metric.key, f"{metric.key}_macro")
        raise InputError(
            f"{about} needs two classes, and {target} has {len(table.classes)}. Try {quote(other)}."
        )
    if metric.needs == "ranks" and table.sides is not None and not np.ptp(table.y[profile.held_out]):
        raise InputError(f"{about} needs held-out rows of two classes, and they are all of one.")
    if "squared_log" in metric.scoring and table.y.min() < 0:
        raise InputError(f"{about} cannot score the negative values in {target}.")
    return (
        replace(metric, positive=_positive_class(table))
        if metric.two_classes and metric is not AUC
        else metric
    )


def _positive_class(table: Table) -> int:
    """1, true or yes, as in scikit-learn; or else the rarer class."""
    named = [code for code, name in enumerate(table.classes) if name.casefold() in _YES]
    return named[0] if named else int(np.bincount(table.y).argmin())


def last_value(profile: TableProfile, model: Model) -> Model | None:
    if profile.previous is None or model.metric.needs == "chances":
        return None
    return with_learner(
        model, LastValue(model.y, model.classes, profile.previous[1], model.learner.most_rows)
    )


def simple_rule(profile: TableProfile, probe: Model, model: Model) -> tuple[str, Model]:
    """What it is, and the rule itself under `model`'s metric."""
    if profile.previous and (rule := last_value(profile, model)):
        key = profile.previous[0]
        of = f" of the same {quote(key)}" if key else ""
        return f"the last value{of}{' before the gap' if profile.gap else ''}", rule
    assert isinstance(probe.learner, Forest)
    linear = Linear(probe.learner.encoder, probe.learner.most_rows)
    return "logistic regression" if model.classes else "linear regression", with_learner(model, linear)
