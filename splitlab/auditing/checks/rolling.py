"""Rolling features of the target that include the row's own target, or one that is not known yet."""

import numpy as np

from splitlab.auditing.checks.suspects import giveaway, without
from splitlab.auditing.result import Finding, Points
from splitlab.auditing.state import AuditState, CheckResult
from splitlab.auditing.windows import Window
from splitlab.phrases import quote, quoted_list

MOST_EXPLAINED = 4


def windows_with_today(state: AuditState) -> list[CheckResult]:
    windows = {
        name: each
        for name, each in state.profile.windows.items()
        if each.leaks and name not in state.asked_about
    }
    if not windows:
        return []
    names = tuple(name for name in state.table.features if name in windows)
    evidence = [f"{quote(name)} follows {_described(windows[name])}." for name in names[:MOST_EXPLAINED]]
    evidence.append(f"So {'they hold' if names[1:] else 'it holds'} the row's own target, or a later one.")
    first = windows[names[0]]
    column = state.table.features[names[0]].to_numpy()[first.rows]
    drawn = np.isfinite(column + first.values)
    held_out = state.profile.held_out[first.rows][drawn]
    picture = Points.of(
        "Each dot is a row", first.what, first.values[drawn], names[0], column[drawn], held_out
    )
    advice = (
        "Shift the target before taking a window over it, as in y.shift(1).rolling(7).mean(), or leave the "
        "column out (--drop)."
    )
    return giveaway(state, names, " ".join(evidence), picture, advice=advice)


def lags_inside_the_gap(state: AuditState) -> list[CheckResult]:
    gap = state.profile.gap
    names = tuple(
        name
        for name, window in state.profile.windows.items()
        if gap and not window.leaks and name not in state.asked_about and _age(window) < gap * (1 - 1e-6)
    )
    if not names:
        return []
    evidence = (
        f"{quoted_list(names)} {'uses' if len(names) == 1 else 'use'} targets that are more recent than the "
        f"gap allows: {quote(names[0])} follows {_described(state.profile.windows[names[0]])}."
    )
    advice = "Shift the target by at least the gap before making features of it."
    title = f"Would you know {quoted_list(names, most=3)} when the prediction is made?"
    finding = Finding(
        "target_leak",
        "warning",
        title,
        evidence,
        names,
        advice,
        condition="if no target within the gap is known",
    )
    return [CheckResult(finding, without(names))]


def _described(window: Window) -> str:
    return window.what + (f", within each {quote(window.series.key)}" if window.series.key else "")


def _age(window: Window) -> float:
    """The usual time back to the newest target in the window."""
    times, order = window.series.times, window.series.order
    if times is None:
        return np.inf
    now, then = order[window.lag :], order[: -window.lag]
    return float(
        np.nanmedian((times[now] - times[then])[window.series.codes[now] == window.series.codes[then]])
    )
