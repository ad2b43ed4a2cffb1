"""Training on the future, whether or not the time column was named."""

from dataclasses import replace

import numpy as np

from splitlab.auditing.cv_designs import SplitConstraints
from splitlab.auditing.models.model import Hidden
from splitlab.auditing.profiling import as_feature
from splitlab.auditing.result import Finding, Sides
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair
from splitlab.phrases import count, quoted_list
from splitlab.tables.arrays import Floats
from splitlab.tables.table import TEST, VALIDATION, Table

SPANS_DRAWN = 40
ADVICE = (
    "Train on the past and test on what follows, cutting between timestamps, as splitlab split --time does."
)


def named_time(state: AuditState) -> list[CheckResult]:
    profile, table, times = state.profile, state.table, state.table.times
    if times is None:
        raise NotRun("No time column was named.")
    columns, known, gap = table.roles.times, ~np.isnan(times), profile.gap
    if not (known[profile.train].any() and known[profile.held_out].any()):
        raise NotRun(f"{quoted_list(columns)} is empty on one whole side of the split.")
    start = np.nanmin(times[profile.held_out])
    later, close = profile.train & (times > start), profile.train & (times + gap >= start)
    length = f"{gap:g}{' days' if gap != 1 else ' day'}" if table.time_is_date else f"{gap:g}"
    if later.any() or (gap and close.any()):
        how = f"split forward in time{f', with a gap of {length}' if gap else ''}"
        repair = Repair(how, Hidden.of(map(as_feature, columns)), SplitConstraints(times=times, gap=gap))
        rows = later if later.any() else close
        message = (
            f"{count(rows.sum(), 'training row')} ({share(rows.sum(), profile.train.sum())}) "
            f"{'is' if rows.sum() == 1 else 'are'} {'later than' if later.any() else f'within {length} of'} "
            f"the first held-out row, at {table.time_label(start)} in {quoted_list(columns)}."
        )
        finding = Finding(
            "future",
            "error",
            "The model trains on the future" if later.any() else "Training runs into the gap",
            message,
            columns,
            ADVICE + (" Leave the same gap there (--gap)." if gap else ""),
            picture=_picture(state, table, times, rows),
        )
        return [CheckResult(finding, repair)]

    found = []
    if close.any():
        message = (
            f"{table.time_label(start)} in {quoted_list(columns)} is on both sides: "
            f"{count(close.sum(), 'training row')} and "
            f"{count((profile.held_out & (times == start)).sum(), 'held-out row')}."
        )
        title = "The cut falls inside one timestamp"
        found.append(CheckResult(Finding("future", "warning", title, message, columns, ADVICE)))
    validation, test = (times[known & (profile.sides == side)] for side in (VALIDATION, TEST))
    if len(test) and (ahead := int((validation + gap > test.min()).sum())):
        message = (
            f"Training comes first in {quoted_list(columns)}, but the first test "
            f"row{', less the gap,' if gap else ''} is earlier than {count(ahead, 'validation row')}. "
            "Choices tuned on validation have seen the test period."
        )
        title = "Validation overlaps the test period"
        found.append(CheckResult(Finding("future", "warning", title, message, columns, ADVICE)))
    return found


def unnamed_time(state: AuditState) -> list[CheckResult]:
    profile, clock = state.profile, state.profile.clock
    if state.table.times is not None or not profile.time_columns:
        return []
    columns = clock.columns if clock else profile.time_columns
    looks = f"{quoted_list(columns)} {'look' if columns[1:] else 'looks'} like a time"
    question = Finding(
        "likely_time",
        "warning",
        "Must the model predict the future?",
        f"{looks}, but the rows could not be put in order by it, so the cost was not measured.",
        columns,
        f"If so, name {quoted_list(columns)} as the time (--time) and audit again.",
        condition="if the model must work on later dates",
    )
    if clock is None:
        return [CheckResult(question)]
    times = clock.times
    later = profile.train & (times > times[profile.held_out & ~np.isnan(times)].min(initial=np.inf))
    if not later.any():
        return []
    counting = {"units": profile.spans(times), "patches": profile.patches(times)}
    trial = state.trial(
        Repair("split forward in time", rules=SplitConstraints(times=times), counting=counting)
    )
    part = share(later.sum(), profile.train.sum())
    message = f"{looks}, and {part} of the training rows are later than the first held-out row."
    if not trial.may_matter:
        return [CheckResult(replace(question, severity="note", message=message), trial.repair)]
    picture = _picture(state, replace(state.table, time_is_date=clock.is_date), times, later)
    return [CheckResult(replace(question, message=message, picture=picture), trial.repair)]


def _picture(state: AuditState, table: Table, times: Floats, later: np.ndarray) -> Sides:
    known = ~np.isnan(times)
    moments = np.unique(times[known])
    starts = (
        moments if len(moments) <= SPANS_DRAWN else np.linspace(moments[0], moments[-1], SPANS_DRAWN + 1)[:-1]
    )
    span = np.searchsorted(starts, times, "right") - 1
    train, held_out, future = (
        np.bincount(span[rows & known], minlength=len(starts))
        for rows in (state.profile.train, state.profile.held_out, later)
    )
    # Each span is labelled by its first real timestamp, and the last by the end of the data.
    labelled = [*moments[np.searchsorted(moments, starts[:-1])], moments[-1]]
    return Sides(
        "Rows over time",
        tuple(table.time_label(moment) for moment in labelled),
        tuple(train.tolist()),
        tuple(held_out.tolist()),
        tuple((future > 0).tolist()),
        ordered=True,
    )
