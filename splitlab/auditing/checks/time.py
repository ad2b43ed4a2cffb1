"""Training on the future, whether or not the time column was named."""

from dataclasses import replace

import numpy as np

from splitlab.auditing import cv_designs
from splitlab.auditing.cv_designs import SplitConstraints
from splitlab.auditing.models.model import Model
from splitlab.auditing.result import Finding, Sides
from splitlab.auditing.scoring import Scored, costly
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair, RepairTrial
from splitlab.phrases import count, quote, quoted_list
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
        how = f"forward on {quoted_list(columns)}" + (f" with a gap of {length}" if gap else "")
        trial = state.trial(Repair(how, rules=SplitConstraints(times=times, gap=gap)))
        rows, label = (later, "Forward in time") if later.any() else (close, "With the gap")
        message = (
            f"{count(rows.sum(), 'training row')} ({share(rows.sum(), profile.train.sum())}) "
            f"{'is' if rows.sum() == 1 else 'are'} {'later than' if later.any() else f'within {length} of'} "
            f"the first held-out row, at {table.time_label(start)} in {quoted_list(columns)}. "
            f"{trial.sentence(label)}"
        )
        finding = Finding(
            "future",
            "error",
            "The model trains on the future" if later.any() else "Training runs into the gap",
            message + _control_sentence(trial),
            columns,
            ADVICE + (" Leave the same gap there (--gap)." if gap else ""),
            trial.price(trial.start, label),
            _picture(state, table, times, rows),
        )
        return [CheckResult(finding, trial.repair)]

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
    if clock is None:
        raise NotRun(
            f"{quote(profile.time_columns[0])} looks like a time, but cannot be put in order. Name it "
            "(--time) to see why."
        )
    columns, times = clock.columns, clock.times
    later = profile.train & (times > times[profile.held_out & ~np.isnan(times)].min(initial=np.inf))
    if not later.any():
        return []
    counting = {"units": profile.spans(times), "patches": profile.patches(times)}
    trial = state.trial(Repair("", rules=SplitConstraints(times=times), counting=counting))
    if trial.obstacle and state.table.labelled.all():
        raise NotRun(f"{quoted_list(columns)} looks like a time, but allows no forward split.")
    # Forward folds also train on fewer rows, which is no leak: judge them against folds as small.
    matters = trial.matters and (
        not trial.after.design.rebuilt
        or any(
            costly(_control(trial, model), trial.after.score(model)) for model in (state.probe, state.model)
        )
    )
    message = (
        f"{quoted_list(columns)} looks like a time, and {share(later.sum(), profile.train.sum())} of the "
        "training rows are later than the first held-out row. "
        f"{trial.sentence('Forward in time')}{_control_sentence(trial)}"
    )
    finding = Finding(
        "likely_time",
        "warning" if matters else "note",
        "Must the model predict the future?",
        message,
        columns,
        f"If so, name {quoted_list(columns)} as the time (--time) and audit again.",
        trial.price("Any order", "Forward in time"),
        _picture(state, replace(state.table, time_is_date=clock.is_date), times, later) if matters else None,
    )
    return [CheckResult(finding)]


def _control(trial: RepairTrial, model: Model) -> Scored:
    after = trial.after
    return model.score(
        cv_designs.any_date_control(after.design, after.rules, after.profile.seed), after.hidden
    )


def _control_sentence(trial: RepairTrial) -> str:
    if trial.obstacle or not trial.after.design.rebuilt:
        return ""
    model = trial.after.model
    control = model.metric.format(_control(trial, model).value)
    return f" Forward folds train on fewer rows; as few rows from any date give {control}."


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
