"""Held-out rows that are copies of rows on an earlier side."""

from dataclasses import replace

import numpy as np
import pandas as pd

from splitlab.auditing import thresholds
from splitlab.auditing.checks.oversampling import ADVICE as OVERSAMPLING_ADVICE
from splitlab.auditing.cv_designs import SplitConstraints
from splitlab.auditing.metrics import ACCURACY, MAE
from splitlab.auditing.result import Finding, Shares
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair, RepairTrial
from splitlab.phrases import count, quote
from splitlab.tables.arrays import Ints
from splitlab.tables.duplicates.detection import disagreement


def copies_across_sides(state: AuditState) -> list[CheckResult]:
    profile, table, clusters = state.profile, state.table, state.profile.copies.near
    if len(table.features.columns) == len(profile.identifiers):
        raise NotRun("There are no feature columns to compare.")
    real = np.ones(len(table), bool) if state.rules.real is None else state.rules.real
    alone = len(table) + np.arange(len(table))
    copied, exact = (
        profile.seen_on_earlier_side(np.where(real, codes, alone))
        for codes in (clusters, profile.copies.exact)
    )
    if not copied.any():
        return []
    held_out, rows = profile.held_out.sum(), np.flatnonzero(copied)
    by_side = np.lexsort((profile.sides, clusters))
    originals = by_side[np.searchsorted(clusters[by_side], clusters)]
    near = len(rows) - exact.sum()
    message = (
        f"{count(len(rows), 'held-out row')} ({share(len(rows), held_out)}) "
        f"{'repeats' if len(rows) == 1 else 'repeat'} {profile.earlier_row}, more closely than chance "
        f"explains: {exact.sum():,} exactly and {near:,} nearly. For example, {_row(state, rows[0])} repeats "
        f"{_row(state, originals[rows[0]])}."
    )
    advice = "Keep copies together, as splitlab split does, or remove them first."
    many = exact.sum() >= thresholds.EXACT_COPIES * held_out or len(rows) >= thresholds.NEAR_COPIES * held_out
    if not many or len(rows) < thresholds.FEWEST_COPIES:
        message += " They are too few to call a leak."
        return [CheckResult(Finding("copies", "note", "A few copies are on both sides", message, (), advice))]

    trial = state.trial(Repair("with copies kept on one side", rules=SplitConstraints((clusters,))))
    if not _share_targets(trial, originals):
        finding = Finding(
            "copies",
            "warning" if trial.sizeable else "note",
            "Are the rows with the same features copies?",
            f"{message} Their targets differ, so they may be different things with the same description.",
            advice="If they are one thing recorded twice, keep them together, as splitlab split does.",
            condition="if rows with the same features are kept together",
        )
        return [CheckResult(finding, trial.repair)]
    plain = exact.sum() > max(thresholds.HANDFUL_OF_COPIES, thresholds.EXACT_COPIES * held_out - 1)
    plain |= len(rows) > thresholds.HANDFUL_OF_COPIES and len(rows) >= thresholds.MANY_COPIES * held_out
    if not (plain or trial.obstacle or trial.matters):
        message += " They are too few, and worth too little, to call a leak."
        return [
            CheckResult(
                Finding("copies", "note", "A few copies are on both sides", message, (), advice), trial.repair
            )
        ]
    if (repeated := _repeated_class(state, originals)) is not None:
        advice = (
            f"Class {quote(repeated)} has far more repeats than another, as after random oversampling. If "
            f"that is what happened, start again from the real rows. {OVERSAMPLING_ADVICE}"
        )
    picture = Shares(
        "The held-out rows",
        ("Exact copies", "Near copies", "New rows"),
        (float(exact.sum() / held_out), float(near / held_out), float(1 - len(rows) / held_out)),
        (True, True, False),
    )
    finding = Finding("copies", "error", "Copies are on both sides", message, (), advice, picture=picture)
    return [CheckResult(finding, trial.repair)]


def repeated_with_target(state: AuditState) -> list[CheckResult]:
    """Coarse features match by chance. A fine target does not, unless they settle it: so ask."""
    table, profile = state.table, state.profile
    asked = any(each.kind == "copies" and each.severity != "note" for each in state.findings)
    if asked or table.classes or not table.labelled.all():
        return []
    features = table.features.drop(columns=profile.identifiers)
    pairs = pd.MultiIndex.from_arrays([pd.util.hash_pandas_object(features, index=False), table.y])
    rows = pairs.factorize()[0]
    repeated, held_out = profile.seen_on_earlier_side(rows), profile.held_out.sum()
    targets = len(np.unique(table.y[repeated]))
    if repeated.sum() < thresholds.WHOLE_REPEATS * held_out or targets < thresholds.FEWEST_REPEATED_TARGETS:
        return []
    trial = state.trial(Repair("with equal rows kept on one side", rules=SplitConstraints((rows,))))
    if not trial.matters:
        return []
    message = (
        f"{count(repeated.sum(), 'held-out row')} ({share(repeated.sum(), held_out)}) equal "
        f"{profile.earlier_row} in every feature and in the target. The features are coarse enough to match "
        "by chance, and may settle the target."
    )
    advice = "If rows were resampled, or a file was joined twice, start again from the real rows."
    condition = "if the model must work on rows that it has not seen"
    finding = Finding(
        "copies", "warning", "Are the equal rows copies?", message, (), advice, condition=condition
    )
    return [CheckResult(finding, trial.repair)]


def _repeated_class(state: AuditState, originals: Ints) -> str | None:
    """A class that was filled up with repeats, while another was left alone."""
    table = state.table
    if not table.classes:
        return None
    repeats = pd.Series(originals != np.arange(len(table)))[table.labelled]
    shares = repeats.groupby(table.y[table.labelled]).mean()
    filled_up = shares.max() >= max(thresholds.REPEATED_SHARE, thresholds.REPEATED_CONTRAST * shares.min())
    return table.classes[int(shares.idxmax())] if filled_up else None


def _row(state: AuditState, row: int) -> str:
    table, number = state.table, int(state.table.rows[row])
    if table.first_test_row is None or (place := number - table.first_test_row) < 0:
        return f"data row {number + 1:,}"
    if place < table.validation_rows:
        return f"validation file row {place + 1:,}"
    return f"test file row {place - table.validation_rows + 1:,}"


def _share_targets(trial: RepairTrial, originals: Ints) -> bool:
    """Whether copies agree on their target far better than the features alone could make them."""
    state, table = trial.after, trial.after.table
    rows = np.flatnonzero((originals != np.arange(len(table))) & table.labelled & table.labelled[originals])
    y, twins = table.y[rows], table.y[originals[rows]]
    if np.array_equal(y, twins):
        return True
    if not table.labelled.all():
        return bool(np.median(disagreement(table, (rows, originals[rows]))) == 0)
    error = state.score(replace(state.probe, metric=ACCURACY if table.classes else MAE)).loss
    if table.classes:
        return bool(np.mean(y != twins) <= thresholds.SAME_CLASS * error)
    return bool(np.median(np.abs(y - twins)) <= thresholds.SAME_QUANTITY * error)
