"""Identifiers that predict the target."""

import numpy as np

from splitlab.auditing import thresholds
from splitlab.auditing.checks.suspects import without
from splitlab.auditing.result import Finding, Points
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, NotRun
from splitlab.phrases import quote
from splitlab.tables.arrays import Ints
from splitlab.tables.duplicates.detection import disagreement
from splitlab.tables.identifiers import named_like_identifier

MOST_IDENTIFIERS = 3


def predictive_identifiers(state: AuditState) -> list[CheckResult]:
    table = state.table
    if len(table) <= thresholds.FEWEST_NEIGHBOURS:
        raise NotRun(f"It needs more than {thresholds.FEWEST_NEIGHBOURS} rows.")
    names = state.profile.identifiers[:MOST_IDENTIFIERS]
    return [found for name in names if (found := _identifier(state, name))]


def _identifier(state: AuditState, name: str) -> CheckResult | None:
    profile, column = state.profile, state.table.features[name]
    # A table's only feature is what it is about, even if that counts 1, 2, 3.
    if name in state.hidden.columns or (
        state.table.features.shape[1] == 1 and not named_like_identifier(name)
    ):
        return None
    values = (column.cat.codes if column.dtype == "category" else column).to_numpy(float)
    # Codes that begin with their group are alike for that reason, which has a finding of its own.
    ties = next((each.codes for each in profile.likely_groups if each.column == name), profile.ties)
    likeness = neighbour_likeness(state, np.argsort(values, kind="stable"), ties)
    if not likeness:
        return None
    trial = state.trial(without((name,)))
    # Where held-out rows carry on from the training rows' numbers, a counter only stands in for the date.
    low, high = np.nanmin(values[state.profile.train]), np.nanmax(values[state.profile.train])
    interleaved = (
        np.mean((low < values[state.profile.held_out]) & (values[state.profile.held_out] < high)) > 0.5
    )
    if not interleaved or state.design.forward or not trial.sizeable:
        return None
    message = (
        f"{quote(name)} looks like a name for each row, yet rows next to each other in it differ "
        f"{share(likeness)} less in their target than rows picked at random."
    )
    drawn, target = state.profile.rows_to_draw(~np.isnan(values)), str(state.table.roles.target)
    picture = Points.of(
        "Each dot is a row", name, values[drawn], target, state.table.y[drawn], state.profile.held_out[drawn]
    )
    finding = Finding(
        "identifier",
        "error" if trial.matters and named_like_identifier(name) else "warning",
        f"The identifier {quote(name)} predicts the target",
        message,
        (name,),
        "Leave it out of the model (--drop). If it stands for time or a batch, split by that.",
        picture=picture,
        condition=f"if {quote(name)} is left out",
    )
    return CheckResult(finding, trial.repair)


def neighbour_likeness(state: AuditState, order: Ints, ties: Ints) -> float:
    """How much less the targets of neighbours in `order` differ than strangers', or 0 if luck explains it."""
    first, second = order[:-1], order[1:]
    strangers = (ties[first] != ties[second]) & (
        state.profile.copies.near[first] != state.profile.copies.near[second]
    )
    if strangers.sum() < thresholds.FEWEST_NEIGHBOURS:
        return 0
    likeness = 1 - disagreement(state.table, (first[strangers], second[strangers])).mean()
    shuffled = np.random.default_rng(0).permutation(order)
    noise = disagreement(state.table, (shuffled[:-1], shuffled[1:])).std() / np.sqrt(strangers.sum())
    return (
        float(likeness)
        if likeness >= max(thresholds.NEIGHBOUR_LIKENESS, thresholds.NEIGHBOUR_STANDARD_ERRORS * noise)
        else 0
    )
