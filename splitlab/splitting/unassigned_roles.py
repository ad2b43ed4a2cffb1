"""Columns that a split should perhaps honour, though they were given no role."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Protocol

import pandas as pd

from splitlab.phrases import count, quote, quoted_list
from splitlab.splitting.planning import Plan
from splitlab.tables.partitions import TEST, TRAIN
from splitlab.tables.role_arrays import groups
from splitlab.tables.roles import PREFIX, likely_groups, likely_times, name_key
from splitlab.tables.table import Table

ROLE_OF = {"likely_group": "group", "likely_time": "time", "spatial": "place"}


class AuditFinding(Protocol):
    """What is needed of an audit's finding."""

    @property
    def kind(self) -> str: ...
    @property
    def columns(self) -> tuple[str, ...]: ...
    @property
    def message(self) -> str: ...
    @property
    def advice(self) -> str: ...


@dataclass(frozen=True)
class UnassignedRole:
    role: str
    """group, time or place."""
    columns: tuple[str, ...]
    """As they would be named in that role."""
    reason: str

    @property
    def question(self) -> str:
        what = {"group": f"a new {quoted_list(self.columns)}", "time": "the future", "place": "new regions"}
        return f"Must the model work for {what[self.role]}?"


def unassigned(
    table: Table, plan: Plan, warnings: Iterable[AuditFinding] | None, allow: Collection[str]
) -> list[UnassignedRole]:
    """The audit's `warnings` and the columns named like a role, less the columns or kinds in `allow`.

    `warnings` is None where nothing could be measured. A time that was found harmless is no doubt.
    People on both sides always are, since few people make any loss hard to measure.
    """
    allowed = {name_key(each.removesuffix(PREFIX)) for each in allow}
    roles, found = table.roles, {}
    for warning in warnings or ():
        columns = tuple(
            name + PREFIX if quote(name + PREFIX) in warning.advice else name for name in warning.columns
        )
        found[warning.columns[0]] = UnassignedRole(ROLE_OF[warning.kind], columns, warning.message)
    others = table.source.drop(
        columns=[n for n in (roles.target, *roles.times, *roles.groups) if n in table.source]
    )
    for name in [] if roles.groups else likely_groups(others):
        if name_key(name) not in allowed and (reason := _shared(others[name].iloc[table.rows], plan)):
            found[name] = UnassignedRole("group", (name,), reason)
            break
    for name in [] if roles.time or warnings is not None else likely_times(others)[:1]:
        reason = f"{quote(name)} looks like a time, and this split would mix past and future."
        found[name] = UnassignedRole("time", (name,), reason)
    excused = {role for kind, role in ROLE_OF.items() if kind in allowed}
    return [
        candidate
        for name, candidate in found.items()
        if candidate.role not in excused and name_key(name) not in allowed
    ]


def _shared(column: pd.Series, plan: Plan) -> str | None:
    codes = pd.Series(groups(column, [])[0]) if column.count() else pd.Series(range(len(column)))
    tested = codes[plan.sides == TEST].drop_duplicates()
    if not (shared := int(tested.isin(codes[plan.sides == TRAIN]).sum())):
        return None
    return (
        f"{quote(column.name)} looks like a group, and {shared:,} of the {count(len(tested), 'group')} "
        "in test would be in train too."
    )
