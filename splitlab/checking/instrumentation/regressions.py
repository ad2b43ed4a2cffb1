"""The models of statsmodels, which are given their rows when they are made, and predict from a result."""

import importlib
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
from sklearn import metrics

from splitlab.checking.instrumentation import frames
from splitlab.checking.instrumentation.patches import Patches, StandIn
from splitlab.checking.instrumentation.recorder import Recorder, Recording

_METRICS = {
    "rmse": metrics.root_mean_squared_error,
    "mse": metrics.mean_squared_error,
    "meanabs": metrics.mean_absolute_error,
}


def install(patches: Patches, recorder: Recorder, call: Callable[..., Any]) -> None:
    """`call` makes a call, and records it if it is the outermost."""

    def on_read(model: Any, name: str, fit: Any) -> Any:
        if not frames.is_own_file(sys._getframe(2).f_code.co_filename) or model.exog is None:
            return fit
        record = lambda *_: recorder.fit(model, "fit", model.data.orig_exog, model.data.orig_endog, {})  # noqa: E731
        return StandIn(fit, partial(call, record), (getattr, (model, name)))

    def predict(_: Any, args: tuple, kwargs: dict) -> Recording:
        model, X = args[0].model, args[1] if args[1:] else kwargs.get("exog")
        if X is not None and getattr(model, "formula", None):
            cells, index = args[0]._transform_predict_exog(X)
            X = pd.DataFrame(cells, index, model.exog_names)
        if X is not None:
            yield from recorder.predict(model, "predict", X, None)

    def measure(function: Any, args: tuple, kwargs: dict) -> Recording:
        return recorder.metric(_METRICS[function.__name__], (*args, *kwargs.values())[:2], {})

    if base := sys.modules.get("statsmodels.base.model"):
        patches.attributes(base.Model, {"fit", "fit_regularized"}, on_read)
        patches.method(base.Results, "predict", partial(call, predict))
        for name in _METRICS:
            patches.function(
                importlib.import_module("statsmodels.tools.eval_measures"), name, partial(call, measure)
            )
