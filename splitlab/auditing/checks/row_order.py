"""The order of the rows: a file that is sorted, or that is a recording whose neighbouring rows are alike."""

import numpy as np
from scipy import stats

from splitlab.auditing import thresholds
from splitlab.auditing.checks.identifiers import neighbour_likeness
from splitlab.auditing.cv_designs import SplitConstraints
from splitlab.auditing.result import Finding, about_unnamed_roles
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair

STRETCHES, MOST_ROWS, MOST_COLUMNS = 20, 20_000, 100
EXPLAINED = "Neighbouring rows are alike, but another finding may be the reason. Settle that one first."


def row_order(state: AuditState) -> list[CheckResult]:
    table, rows = state.table, np.arange(len(state.table))
    if len(table) <= thresholds.FEWEST_NEIGHBOURS:
        raise NotRun(f"It needs more than {thresholds.FEWEST_NEIGHBOURS} rows.")
    in_time_order = (
        table.times is not None and abs(stats.spearmanr(rows, table.times, nan_policy="omit")[0]) > 0.9
    )
    explained = about_unnamed_roles(state.findings) or any(
        each.kind == "oversampling" for each in state.findings
    )
    if in_time_order or not (likeness := neighbour_likeness(state, rows, state.profile.ties)):
        return []
    if explained:
        raise NotRun(EXPLAINED)
    opening = f"Neighbouring rows differ {share(likeness)} less in their target than rows picked at random"
    if found := _recording(state, opening):
        return found
    if any(each.kind == "identifier" for each in state.findings):
        raise NotRun(EXPLAINED)
    message = f"{opening}, so the file is in order of the target, or of something that goes with it."
    advice = "Never give a model the row number."
    if not (state.profile.has_roles or state.profile.separated_by):
        advice += " If the order is that of time, people or batches, split by that."
    title = "The order of the rows predicts the target"
    return [CheckResult(Finding("row_order", "note", title, message, (), advice))]


def _recording(state: AuditState, opening: str) -> list[CheckResult]:
    """Frames of a film, or overlapping windows of a sensor, with no column that says so."""
    table, held_out = state.table, state.profile.held_out
    beside_training = np.mean(
        (state.profile.train[:-1] | state.profile.train[1:])[held_out[:-1] | held_out[1:]]
    )
    mixed = beside_training >= thresholds.PARTLY_MIXED
    if state.profile.has_roles or not mixed or _smoothness(state) < thresholds.SMOOTH_ROWS:
        return []
    stretch = np.arange(len(table)) * STRETCHES // len(table)
    counting = {"units": stretch, "patches": state.profile.patches(np.arange(len(table), dtype=float))}
    trial = state.trial(
        Repair(
            "with unbroken stretches of rows held out", rules=SplitConstraints((stretch,)), counting=counting
        )
    )
    if not trial.sizeable:
        return []
    message = (
        f"{opening}, and their features are alike too, as in a recording. Held-out rows lie between training "
        "rows."
    )
    advice = (
        "If so, add a column for the time or the recording that each row is from, and name it as the time "
        "(--time) or the group (--group)."
    )
    condition = "if the model must work on another stretch of the rows"
    finding = Finding(
        "row_order", "warning", "Are the rows a sequence?", message, (), advice, condition=condition
    )
    return [CheckResult(finding, trial.repair)]


def _smoothness(state: AuditState) -> float:
    """The usual correlation of a feature with its last value, beyond what the target's own order explains."""
    numbers, y = state.profile.numbers.iloc[:MOST_ROWS, :MOST_COLUMNS], state.table.y[:MOST_ROWS]
    # A file that is only sorted holds its columns still for a while. A recording moves at every row.
    numbers = numbers.loc[:, (numbers.diff() != 0).mean() > 0.5]
    if numbers.shape[1] < 2:
        return 0
    ranks = numbers.rank()
    level = y if state.table.classes else stats.rankdata(y) * STRETCHES // (len(y) + 1)
    rest = ranks - ranks.groupby(level).transform("mean")
    return float(np.nan_to_num(rest.corrwith(rest.shift()).median()))
