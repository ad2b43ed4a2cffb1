"""Groups on both sides of the split, whether or not their column was named."""

import numpy as np
import pandas as pd

from splitlab.auditing.cv_designs import SplitConstraints
from splitlab.auditing.models.model import Hidden
from splitlab.auditing.result import Finding, Sides
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair
from splitlab.phrases import count, quote
from splitlab.tables.arrays import Ints
from splitlab.tables.role_arrays import as_text

GROUPS_DRAWN = 60
MOST_SUGGESTIONS = 2


def named_group(state: AuditState, column: str | None) -> list[CheckResult]:
    if column is None:
        raise NotRun("No group column was named.")
    profile, codes = state.profile, state.table.group_codes[column]
    leaked = profile.seen_on_earlier_side(codes)
    if not leaked.any():
        return []
    shared = np.unique(codes[leaked])
    trial = state.trial(Repair(f"each {quote(column)} on one side", rules=SplitConstraints((codes,))))
    message = (
        f"{len(shared):,} of the {count(codes.max() + 1, 'group')} in {quote(column)} "
        f"{'has' if len(shared) == 1 else 'have'} rows on more than one side, which affects "
        f"{share(leaked.sum(), profile.held_out.sum())} of the held-out rows. {trial.sentence('By group')}"
    )
    finding = Finding(
        "group_overlap",
        "error",
        "The same groups are on both sides",
        message,
        (column,),
        f"Split by {quote(column)}, as GroupKFold or splitlab split --group does.",
        trial.price(trial.start, "By group"),
        _picture(state, column, codes, state.table.group_labels[column], leaked),
    )
    return [CheckResult(finding, trial.repair)]


def unnamed_groups(state: AuditState) -> list[CheckResult]:
    profile, found = state.profile, list[CheckResult]()
    candidates = [
        each for each in profile.likely_groups if each.by_prefix or each.column not in state.hidden.columns
    ]
    # A rolling maximum repeats for a while, and so does the target.
    worked_out = {*profile.windows, *profile.copies.scores}
    candidates = [each for each in candidates if each.column not in worked_out]
    for group in candidates[:MOST_SUGGESTIONS]:
        leaked = profile.seen_on_earlier_side(group.codes)
        # Another column that merely behaves like a group is most likely the same group again.
        if not leaked.any() or (
            not group.by_name and any(each.finding.severity == "warning" for each in found)
        ):
            continue
        counting = {"units": group.codes, "patches": group.codes}
        # A named group is no feature, and its numbers may have been handed out by outcome.
        hidden = Hidden.of([group.column] if group.by_name else [])
        trial = state.trial(Repair("", hidden, SplitConstraints((group.codes,)), counting))
        # With no target to price it by, a group's name or prefix is still worth a word.
        unpriced = not state.table.labelled.all()
        if (trial.obstacle and not unpriced) or not (trial.matters or group.by_name or unpriced):
            continue
        subject = what = quote(group.column)
        looks = "looks like a group"
        if group.column in profile.numbers and not group.by_name:
            looks = "has values that repeat as a group's would, such as one person's or one batch's"
        if group.by_prefix:
            whole = profile.spare[group.column][leaked].iloc[0]
            what = f"prefix of {subject}"
            subject = f"The {what}, such as {quote(group.labels[group.codes[leaked][0]])} in {quote(whole)},"
        message = (
            f"{subject} {looks}, and {share(leaked.sum(), profile.held_out.sum())} of the held-out "
            f"rows share theirs with {profile.earlier_row}. {trial.sentence('With each group on one side')}"
        )
        finding = Finding(
            "likely_group",
            "warning" if trial.matters else "note",
            f"Must the model work for a new {what}?",
            message,
            (group.column,),
            f"If so, name {quote(group.name)} as the group (--group) and audit again.",
            trial.price("Groups shared", "By group"),
            _picture(state, group.name, group.codes, group.labels, leaked) if trial.matters else None,
        )
        found.append(CheckResult(finding))
    return found


def _picture(state: AuditState, column: str, codes: Ints, names: np.ndarray, leaked: np.ndarray) -> Sides:
    total = codes.max() + 1
    train, held_out, shared = (
        np.bincount(codes[rows], minlength=total)
        for rows in (state.profile.train, state.profile.held_out, leaked)
    )
    drawn = np.linspace(0, total - 1, min(total, GROUPS_DRAWN)).astype(int)
    if not shared[drawn].any():
        drawn[0] = shared.argmax()
    some = "" if len(drawn) == total else f", for {len(drawn)} of {total:,}"
    return Sides(
        f"Rows in each {quote(column)}{some}",
        tuple(as_text(pd.Series(names[drawn]))),
        tuple(train[drawn].tolist()),
        tuple(held_out[drawn].tolist()),
        tuple((shared[drawn] > 0).tolist()),
    )
