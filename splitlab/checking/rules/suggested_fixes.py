"""The few lines that mend each kind of leak, in the student's own variables, and the chapter on it."""

from typing import Any, NamedTuple

from splitlab.checking.instrumentation.log import Evaluation, Fit
from splitlab.checking.result import Finding, Place, Severity

LONGEST_ESTIMATOR = 50


class Fix(NamedTuple):
    chapter: str
    code: str

    def finding(
        self,
        kind: str,
        severity: Severity,
        title: str,
        message: str,
        place: Place,
        score: Evaluation,
        **more: Any,
    ) -> Finding:
        """`more` holds the `step` at fault, other `names` for the code, and further fields of the finding."""
        names = _names(score, more.pop("step", None)) | more.pop("names", {})
        more.setdefault("misled", score.scored_at)
        mend = self.code.format_map(names)
        return Finding(kind, severity, title, message, place, mend=mend, chapter=self.chapter, **more)


_SPLIT = "{X_train}, {X_test}, {y_train}, {y_test} = train_test_split({X}, {y})"
_SCORE = "{model}.fit({X_train}, {y_train}).score({X_test}, {y_test})"
_THIRD_SET = "X_fit, X_val, y_fit, y_val = train_test_split({X_train}, {y_train})\n"
_PIPELINE = "{model} = make_pipeline({step}, {estimator})\n{use}"
_FIRST = _SPLIT + "  # split first\n# now "

HOLD_OUT = Fix("three-sets", f"{_SPLIT}\n{_SCORE}")
FIT_ONCE = Fix(
    "three-sets", "# fit every model, calibrator and blend on training rows, and only score the test rows"
)
TRUE_LABELS = Fix("three-sets", "{model}.score({X_test}, y_test)  # with the labels that the split gave")
ONE_CUT = Fix(
    "time",
    "cut = int(0.8 * len({X}))  # in order of time\n{X_train}, {X_test} = {X}.iloc[:cut], {X}.iloc[cut:]",
)
PIPELINE = Fix("preprocessing", _PIPELINE)
REFIT = Fix("preprocessing", "{X_test} = {step_name}.transform({X_test})  # fit it on {X_train} alone")
FROM_TRAINING = Fix(
    "preprocessing", _FIRST + "work out {made} from the training rows alone, and apply it to {X_test}"
)
FILL = Fix("preprocessing", "# leave the gaps empty\n{model} = make_pipeline(SimpleImputer(), {estimator})")
RESAMPLER = Fix(
    "duplicates", "from imblearn.pipeline import make_pipeline  # it resamples only to fit\n" + _PIPELINE
)
SPLIT_FIRST = Fix("duplicates", _FIRST + "copy or remove rows of {X_train}, and leave {X_test} alone")
NO_COPIES = Fix("duplicates", "{table} = {table}.drop_duplicates()  # before the split")
VALIDATION = Fix(
    "optimism",
    "best = max(models, key=lambda model: cross_val_score(model, {X_train}, {y_train}).mean())\n"
    "best.fit({X_train}, {y_train}).score({X_test}, {y_test})  # once, at the end",
)
STOPPING = Fix(
    "optimism", _THIRD_SET + "# train on X_fit, let X_val decide when to stop, and score {X_test} once"
)
THRESHOLD = Fix("optimism", "{model} = TunedThresholdClassifierCV({model}).fit({X_train}, {y_train})")
SEARCH = Fix("nested", HOLD_OUT.code + "  # or cross_val_score({model}, {X}, {y})")
ALL_SPLITS = Fix("holdout", "cross_val_score({estimator}, {X}, {y}, cv=ShuffleSplit(20)).mean()")
DROP = Fix("target-leak", "{X} = {X}.drop(columns={columns})")
SHIFT = Fix(
    "time", "{table}[{columns[0]!r}] = {table}[{target!r}].shift(1).rolling(...).mean()  # earlier rows only"
)
BY_GROUP = Fix(
    "groups", "cross_val_score({estimator}, {X}, {y}, groups=groups, cv=GroupKFold())  # by {columns}"
)


def _names(evaluation: Evaluation, step: Fit | None) -> dict[str, Any]:
    fit, split = evaluation.fit, evaluation.split
    is_split = not evaluation.folds and evaluation.given.row_set != fit.given.row_set
    whole = (split.names if split else {} if is_split else fit.names) | (step.names if step else {})
    model = (evaluation.names | fit.names).get("estimator", "model")
    names = {"model": model, "estimator": _code_for(fit), "made": "its result"}
    for role in ("X", "y"):
        names[role] = whole.get(role, role)
        names[f"{role}_train"] = fit.names.get(role, f"{role}_train") if is_split else f"{role}_train"
        names[f"{role}_test"] = evaluation.names.get(role, f"{role}_test") if is_split else f"{role}_test"
    names["step"] = _code_for(step) if step else "RandomOverSampler()"
    names["step_name"] = whole.get("estimator", "step")
    use = "cross_val_score({model}, {X}, {y})" if evaluation.folds else HOLD_OUT.code
    return names | {
        "use": "# with {X} as it was before that step:\n".format_map(names) + use.format_map(names)
    }


def _code_for(fit: Fit) -> str:
    code = repr(fit.estimator)
    return code if fit.estimator is not None and len(code) <= LONGEST_ESTIMATOR else f"{fit.name}(...)"
