"""Empty cells that were filled with their own class's mean or median, which writes the class into them."""

from typing import NamedTuple

import numpy as np
from scipy import stats

from splitlab.auditing import thresholds
from splitlab.auditing.checks.suspects import giveaway
from splitlab.auditing.result import Shares
from splitlab.auditing.rounding import step_of
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult
from splitlab.phrases import quote, quoted_list
from splitlab.tables.arrays import Floats, Ints

MOST_COLUMNS, MOST_CLASSES = 300, 10
ADVICE = (
    "A new row's class is not known, so it cannot be filled this way. Leave the cells empty, and fill them "
    "inside the pipeline without the target, as SimpleImputer does."
)


class Fill(NamedTuple):
    code: int
    value: float
    statistic: str
    inside: float
    outside: float
    """The shares of the class's rows, and of the others, that hold the value."""
    exact: bool
    """It is the mean to more digits than the other values have, which is no coincidence."""


def filled_by_class(state: AuditState) -> list[CheckResult]:
    table = state.table
    if not table.classes:
        return []
    numbers = state.profile.numbers.iloc[:, :MOST_COLUMNS]
    largest = np.argsort(-np.bincount(table.y), kind="stable")[:MOST_CLASSES]
    found: dict[str, list[Fill]] = {}
    for name, column in numbers.items():
        values = column.to_numpy(float)
        fills = [fill for code in largest if (fill := _fill(values, table.y, int(code)))]
        convincing = len(fills) > 1 or any(fill.exact for fill in fills)
        held_out = np.isin(values[state.profile.held_out], [fill.value for fill in fills])
        if convincing and held_out.any() and name not in state.asked_about:
            found[str(name)] = fills
    if not found:
        return []
    first, *others = found
    evidence = [
        f"{quote(first)} is {fill.value:.6g}, the {fill.statistic} of class "
        f"{quote(table.classes[fill.code])}, in {share(fill.inside)} of that class's rows and in "
        f"{share(fill.outside)} of the others."
        for fill in found[first][:2]
    ]
    if others:
        evidence.append(f"The same was done to {quoted_list(others)}.")
    fill = found[first][0]
    picture = Shares(
        f"Rows where {quote(first)} is {fill.value:.6g}",
        (f"Target is {quote(table.classes[fill.code])}", "Other rows"),
        (fill.inside, fill.outside),
        (True, True),
    )
    title = "Empty cells were filled from the target"
    return giveaway(
        state, tuple(found), " ".join(evidence), picture, kind="missingness", title=title, advice=ADVICE
    )


def _fill(values: Floats, y: Ints, code: int) -> Fill | None:
    """Filling with a mean or median leaves that statistic as it was, with a pile of rows on it."""
    known = np.isfinite(values)
    own, others = values[known & (y == code)], values[known & (y != code)]
    levels, uses = np.unique(own, return_counts=True)
    if len(levels) < thresholds.FEWEST_FILLED_LEVELS or not len(others):
        return None
    mean = own.mean()
    for statistic, centre in (("median", np.median(own)), ("mean", mean)):
        at = int(np.abs(levels - centre).argmin())
        value, held, elsewhere = levels[at], uses[at], np.sum(others == levels[at])
        if held < thresholds.FEWEST_EMPTY_CELLS or not 0 < at < len(levels) - 1:
            continue
        inside, outside = held / len(own), elsewhere / len(others)
        if inside < thresholds.FILLED_CONTRAST * outside:
            continue
        step = step_of(np.delete(levels, at))
        finer = abs(value / step - round(value / step)) > 0.01
        exact = bool(finer and not elsewhere and abs(value - mean) <= step / 100)
        cells = [[held, len(own) - held], [elsewhere, len(others) - elsewhere]]
        if exact or (
            abs(value - centre) <= step / 2
            and held >= thresholds.FILLED_PILE * np.delete(uses, at).max()
            and stats.fisher_exact(cells)[1] <= thresholds.BY_LUCK
        ):
            return Fill(
                code, float(value), "mean" if exact else statistic, float(inside), float(outside), exact
            )
    return None
