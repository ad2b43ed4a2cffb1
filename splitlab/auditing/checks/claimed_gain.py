"""Whether a claimed gain can stand: against the luck of many tries, and against the test set's size."""

import math

import numpy as np
from scipy import stats

from splitlab.auditing.result import Finding
from splitlab.auditing.state import AuditState, CheckResult, NotRun
from splitlab.phrases import count
from splitlab.selection_bias import expected_normal_max
from splitlab.tables.table import TEST, VALIDATION

# Standard errors that a true gain must span to pass a two-sided 5% test four times in five.
DETECTABLE = float(stats.norm.ppf(0.975) + stats.norm.ppf(0.8))


def optimism(state: AuditState, tried: int | None, gain: float | None) -> list[CheckResult]:
    if tried is None:
        raise NotRun("The number of models tried was not given.")
    side, name = (VALIDATION, "validation") if VALIDATION in state.profile.sides else (TEST, "test")
    error, rows = _standard_error(state, side)
    luck = error * expected_normal_max(tried)
    message = (
        f"The best of {count(tried, 'equally good, independent model')} on {count(rows, f'{name} row')} is "
        f"expected to look {state.model.metric.format(luck)} better in {state.model.metric.label} by luck "
        "alone. Similar models gain less, and a search that adapts to the scores can gain more."
    )
    advice = "Score the chosen model once, on rows that played no part in choosing it."
    if gain is not None and gain <= luck:
        message += f" The claimed gain of {gain:g} is no larger."
        return [
            CheckResult(
                Finding("optimism", "warning", "Luck could explain the claimed gain", message, (), advice)
            )
        ]
    if gain is not None:
        message += f" The claimed gain of {gain:g} is larger."
    return [CheckResult(Finding("optimism", "note", "What trying many models is worth", message, (), advice))]


def resolution(state: AuditState, gain: float | None) -> list[CheckResult]:
    if gain is None:
        raise NotRun("No claimed gain was given.")
    error, rows = _standard_error(state, TEST)
    # Two models whose errors correlate at 0.5 differ with the same standard error as either one has.
    smallest = DETECTABLE * error
    message = (
        f"With {count(rows, 'test row')}, the smallest gain in {state.model.metric.label} that shows "
        f"four times in five is about {state.model.metric.format(smallest)}, for two models whose errors "
        "correlate at 0.5."
    )
    if gain >= smallest:
        return [
            CheckResult(Finding("resolution", "note", "The test set can resolve the claimed gain", message))
        ]
    needed = math.ceil(rows * min(smallest / gain, 1e6) ** 2)
    message += f" A gain of {gain:g} needs about {float(f'{needed:.2g}'):,.0f} test rows like these."
    advice = "Enlarge the test set, or compare the two models on the same cross-validation folds."
    return [
        CheckResult(
            Finding(
                "resolution", "warning", "The test set is too small for the claimed gain", message, (), advice
            )
        )
    ]


def _standard_error(state: AuditState, side: int) -> tuple[float, int]:
    """That of the honest score, scaled from the rows that were scored to the rows on `side`."""
    scored, rows = state.score(state.model), int(np.sum(state.profile.sides == side))
    if scored.standard_error < 1e-12:
        raise NotRun("Every held-out row scores the same, so the noise in the score is unknown.")
    return scored.standard_error * math.sqrt(len(scored.rows) / rows), rows
