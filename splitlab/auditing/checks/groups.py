"""Groups on both sides of the split, whether or not their column was named."""

import numpy as np
import pandas as pd

from splitlab.auditing.cv_designs import SplitConstraints
from splitlab.auditing.models.model import Hidden
from splitlab.auditing.profiling import as_feature
from splitlab.auditing.result import Finding, Sides
from splitlab.auditing.role_candidates import LikelyGroup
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
    message = (
        f"{len(shared):,} of the {count(codes.max() + 1, 'group')} in {quote(column)} "
        f"{'has' if len(shared) == 1 else 'have'} rows on more than one side, which affects "
        f"{share(leaked.sum(), profile.held_out.sum())} of the held-out rows."
    )
    finding = Finding(
        "group_overlap",
        "error",
        "The same groups are on both sides",
        message,
        (column,),
        f"Split by {quote(column)}, as GroupKFold or splitlab split --group does.",
        picture=_picture(state, column, codes, state.table.group_labels[column], leaked),
    )
    repair = Repair(
        f"with each {quote(column)} on one side", Hidden.of([as_feature(column)]), SplitConstraints((codes,))
    )
    return [CheckResult(finding, repair)]


def unnamed_groups(state: AuditState) -> list[CheckResult]:
    """Rows that evidently repeat are always asked about. A mere likeness must cost something."""
    profile, found = state.profile, list[CheckResult]()
    # A rolling maximum repeats for a while, and so does the target.
    passed_over = {*profile.windows, *profile.copies.scores, *state.hidden.columns}
    candidates = [each for each in profile.repeats if each.by_prefix or each.column not in passed_over]
    for group in candidates[:MOST_SUGGESTIONS]:
        leaked = profile.seen_on_earlier_side(group.codes)
        # Another column that merely behaves like a group is most likely the same group again.
        if not leaked.any() or (
            not group.by_name and any(each.finding.severity == "warning" for each in found)
        ):
            continue
        # A named group is no feature, and its numbers may have been handed out by outcome.
        hidden = Hidden.of([] if group.measured else [group.column])
        counting = {"units": group.codes, "patches": group.codes}
        how = f"with each {'value of ' * group.measured}{_called(group)} on one side"
        trial = state.trial(Repair(how, hidden, SplitConstraints((group.codes,)), counting))
        # Whole numbers and the starts of random keys can look like groups by luck.
        doubtful = group.by_prefix or group.column in profile.numbers
        if group.evident or (trial.matters if doubtful else trial.sizeable):
            found.append(CheckResult(_question(state, group, leaked, trial.may_matter), trial.repair))
    return found


def _called(group: LikelyGroup) -> str:
    return "prefix of " * group.by_prefix + quote(group.column)


def _question(state: AuditState, group: LikelyGroup, leaked: np.ndarray, may_matter: bool) -> Finding:
    profile, what = state.profile, _called(group)
    part = share(leaked.sum(), profile.held_out.sum())
    sharing = f"{part} of the held-out rows share theirs with {profile.earlier_row}"
    if group.measured:
        return Finding(
            "likely_repeats",
            "warning",
            "Do several rows come from one person or thing?",
            f"Rows with the same value of {what} are alike in their other columns too, and {sharing}.",
            (group.column,),
            "If so, add a column that says who each row comes from, and name it as the group (--group).",
            condition="if rows that repeat one another are kept together",
        )
    subject = what
    if group.by_prefix:
        whole = profile.spare[group.column][leaked].iloc[0]
        subject = f"The {what}, such as {quote(group.labels[group.codes[leaked][0]])} in {quote(whole)},"
    return Finding(
        "likely_group",
        "warning" if may_matter else "note",
        f"Must the model work for a new {what}?",
        f"{subject} looks like a group. It has {count(group.codes.max() + 1, 'value')}, and {sharing}.",
        (group.column,),
        f"If so, name {quote(group.name)} as the group (--group) and audit again.",
        picture=_picture(state, group.name, group.codes, group.labels, leaked) if may_matter else None,
        condition=f"if the model must work for a new {what}",
    )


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
