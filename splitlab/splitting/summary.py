"""A planned split, described side by side."""

from dataclasses import dataclass

import numpy as np

from splitlab.phrases import count, quote
from splitlab.splitting.planning import Plan
from splitlab.tables.partitions import SET_ASIDE, SIDE_NAMES, TRAIN, VALIDATION
from splitlab.tables.table import Table


@dataclass(frozen=True)
class SideSummary:
    name: str
    rows: int
    share: float | None
    """Of the rows that were kept. None for the rows set aside, and for the validation rows of a fold."""
    details: tuple[str, ...] = ()


def summarise(table: Table, plan: Plan) -> list[SideSummary]:
    kept = int((plan.sides != SET_ASIDE).sum())
    summaries = []
    for side in range(SET_ASIDE):
        if rows := int((here := plan.sides == side).sum()):
            summaries.append(SideSummary(SIDE_NAMES[side], rows, rows / kept, _details(table, here)))
    if kept < len(table.source):
        summaries.append(SideSummary("set aside", len(table.source) - kept, None))
    for number, fold in enumerate(plan.folds, 1):
        details = (
            *_details(table, fold == VALIDATION),
            f"trains on {count(int(np.sum(fold == TRAIN)), 'row')}",
        )
        summaries.append(SideSummary(f"fold {number}", int(np.sum(fold == VALIDATION)), None, details))
    return summaries


def _details(table: Table, here: np.ndarray) -> tuple[str, ...]:
    details, y = [], table.y[here]
    for name, codes in table.group_codes.items():
        groups = count(len(np.unique(codes[here])), "group")
        details.append(groups if len(table.group_codes) == 1 else f"{groups} of {quote(name)}")
    if table.times is not None and len(times := table.times[here & ~np.isnan(table.times)]):
        details.append(f"{table.time_label(times.min())} to {table.time_label(times.max())}")
    if table.task == "binary":
        details.append(f"{y.mean():.1%} {quote(table.classes[1])}")
    elif table.task == "multiclass":
        details.append(f"{len(np.unique(y))} of {len(table.classes)} classes")
    elif table.roles.target is not None:
        details.append(f"mean target {y.mean():,.6g}")
    return tuple(details)


def summary_lines(table: Table, plan: Plan) -> list[str]:
    return [
        f"{side.name:<11}{count(side.rows, 'row'):>15}{f'{side.share:.1%}' if side.share else '':>8}  "
        f"{', '.join(side.details)}".rstrip()
        for side in summarise(table, plan)
    ]
