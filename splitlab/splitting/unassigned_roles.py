"""Rows that belong together in a way that a planned split does not honour, because no role was named."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from splitlab.errors import InputError
from splitlab.phrases import count, quote, quoted_list
from splitlab.splitting.constraints import repeats_of_earlier_sides
from splitlab.splitting.planning import Plan
from splitlab.tables import role_arrays
from splitlab.tables.identifiers import counts_within, id_prefix, is_identifier
from splitlab.tables.partitions import TEST, TRAIN
from splitlab.tables.roles import PREFIX, likely_groups, likely_time, name_key
from splitlab.tables.table import Table

ROLE_OF = {"likely_group": "group", "likely_time": "time", "spatial": "place"}
MOST_CODES = 4


@dataclass(frozen=True)
class UnassignedRole:
    role: str
    """group, time or place. It is empty where no column can take the role, so the user must add one."""
    columns: tuple[str, ...]
    """As they would be named in that role, or else the kind of the finding. `allow` takes the first."""
    reason: str
    title: str = ""

    @property
    def question(self) -> str:
        what = {"group": f"a new {quoted_list(self.columns)}", "time": "the future", "place": "new regions"}
        return self.title or f"Must the model work for {what[self.role]}?"


def unassigned(
    table: Table, plan: Plan, findings: Collection[Any], allow: Collection[str]
) -> list[UnassignedRole]:
    """Whatever looks like a role and is mixed by `plan`, less the columns or kinds of finding in `allow`.

    It is asked about however little it seems to cost, since few people or dates make a loss hard to measure.
    The audit's `findings`, if there are any, add what only a model can show, and the prices.
    """
    allowed = {name_key(each.removesuffix(PREFIX)) for each in allow}
    spare = table.source.drop(columns=[name for name in table.source if name in table.roles.taken]).iloc[
        table.rows
    ]
    prices = dict.fromkeys(_evident(table, spare, allowed), "")
    for each in (each for each in findings if each.kind in ROLE_OF):
        columns = tuple(name + PREFIX * (quote(name + PREFIX) in each.advice) for name in each.columns)
        prices[ROLE_OF[each.kind], columns] = f" {each.price.sentence}" if each.price else ""
    excused = {role for kind, role in ROLE_OF.items() if kind in allowed}
    unnamable = [
        UnassignedRole("", (each.kind,), f"{each.message} {each.advice}", each.title)
        for each in findings
        if each.kind not in ROLE_OF and not allowed & {*map(name_key, (each.kind, *each.columns))}
    ]
    return [
        UnassignedRole(role, columns, reason + price)
        for (role, columns), price in prices.items()
        if role not in excused
        and columns[0] not in table.roles.taken
        and name_key(columns[0].removesuffix(PREFIX)) not in allowed
        and (reason := _mixed(role, columns, spare, plan))
    ] + unnamable


def _evident(table: Table, spare: pd.DataFrame, allowed: set[str]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """What names and codes show without a model."""
    if not table.roles.groups:
        codes = [name for name in spare if spare[name].dtype.kind == "O" and is_identifier(spare[name])]
        prefixes = ((name, id_prefix(spare[name])) for name in codes[:MOST_CODES])
        names = likely_groups(spare)
        names += [
            name + PREFIX for name, each in prefixes if each is not None and counts_within(spare[name], each)
        ]
        for name in [name for name in names if name_key(name.removesuffix(PREFIX)) not in allowed][:1]:
            yield "group", (name,)
    if not table.roles.time and (columns := likely_time(spare)):
        yield "time", columns


def _mixed(role: str, columns: tuple[str, ...], spare: pd.DataFrame, plan: Plan) -> str:
    """How the plan mixes the rows, counted on its own sides or else its folds. Empty if it does not."""
    looks = f"{quoted_list(columns)} {'look' if columns[1:] else 'looks'} like a {role}"
    if role == "place":
        return f"{looks}, and this split does not keep neighbours on the map together."
    splits = [plan.sides, *plan.folds]
    if role == "time":
        with suppress(InputError):
            times = role_arrays.times(spare[list(columns)], [])[0]
            starts = (np.fmin.reduce(times[(sides > TRAIN) & (sides <= TEST)]) for sides in splits)
            if not any(
                (times[sides == TRAIN] > start).any() for sides, start in zip(splits, starts, strict=True)
            ):
                return ""
        return f"{looks}, and this split would mix past and future."
    column = spare[columns[0]] if columns[0] in spare else id_prefix(spare[columns[0].removesuffix(PREFIX)])
    if column is None or not column.count():
        return ""
    codes = role_arrays.groups(column, [])[0]
    for sides in splits:
        if shared := len(np.unique(codes[repeats_of_earlier_sides(codes, sides)])):
            groups = count(codes.max() + 1, "group")
            return f"{looks}, and {shared:,} of its {groups} would be on more than one side."
    return ""
