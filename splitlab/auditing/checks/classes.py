"""Classes that a side of the split lacks."""

import numpy as np

from splitlab.auditing.result import Finding
from splitlab.auditing.state import AuditState, CheckResult, NotRun
from splitlab.phrases import count, quote, quoted_list
from splitlab.tables.partitions import SET_ASIDE, SIDE_NAMES

MOST_EXPLAINED = 4


def missing_classes(state: AuditState) -> list[CheckResult]:
    table = state.table
    if table.task == "numeric":
        raise NotRun("The target is a number, so it has no classes.")
    sides = [side for side in range(SET_ASIDE) if side in state.profile.sides]
    counts = np.array(
        [np.bincount(table.y[state.profile.sides == side], minlength=len(table.classes)) for side in sides]
    )
    sentences, lacking = [], []
    for code, name in enumerate(table.classes):
        members = table.y == code
        absent = " and ".join(
            SIDE_NAMES[side] for side, n in zip(sides, counts[:, code], strict=True) if not n
        )
        spread = min(
            (len(np.unique(each[members])) for each in table.group_codes.values()), default=len(sides)
        )
        if not absent and spread >= len(sides):
            continue
        lacking.append(name)
        sentence = f"Class {quote(name)} has {count(members.sum(), 'row')}"
        if absent:
            present = " and ".join(
                SIDE_NAMES[side] for side, n in zip(sides, counts[:, code], strict=True) if n
            )
            sentence += f", in {present or 'no side'}, and none in {absent}"
        if spread < len(sides):
            sentence += (
                f"; it is in only {count(spread, 'group')}, so no grouped split can cover it on every side"
            )
        sentences.append(sentence + ".")
    if not lacking:
        return []
    if others := lacking[MOST_EXPLAINED:]:
        sentences[MOST_EXPLAINED:] = [f"Also affected: {quoted_list(others)}."]
    return [
        CheckResult(
            Finding(
                "missing_class",
                "warning",
                "A class is missing from a side" if not counts.all() else "A class sits in too few groups",
                " ".join(sentences),
                (str(table.roles.target),),
                "A class absent from training cannot be learned, and one absent from the test set is not "
                "scored. Stratify the split, merge rare classes, or collect more of them.",
            )
        )
    ]
