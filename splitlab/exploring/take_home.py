"""What a student leaves with: a split file, and a scikit-learn program for their own columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import Any

import numpy as np
from jinja2 import Environment, StrictUndefined

from splitlab.auditing.metrics import Metric
from splitlab.auditing.profiling import TableProfile
from splitlab.auditing.result import Finding
from splitlab.auditing.runner import Options
from splitlab.errors import InputError
from splitlab.phrases import as_argument, quote
from splitlab.splitting.planning import Plan, plan_split
from splitlab.splitting.split_file import split_file_text
from splitlab.splitting.summary import SideSummary, summarise
from splitlab.splitting.unassigned_roles import UnassignedRole, unassigned
from splitlab.tables.partitions import SET_ASIDE, TEST, VALIDATION
from splitlab.tables.roles import PREFIX, name_key
from splitlab.tables.table import Table

VALIDATION_SHARE = 0.25  # of the rows beside a test set that is already there
MOST_LISTED_ROWS = 250_000  # the file lists every row, and travels inside a page

_TEMPLATES = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
_TEMPLATES.filters["repr"] = repr
_PROGRAM = _TEMPLATES.from_string(Path(__file__).with_name("program.py.jinja").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class TakeHome:
    stem: str
    """For the names of the files."""
    sides: tuple[SideSummary, ...] = ()
    split_file: str | None = None
    problem: str = ""
    """Why there is no split file."""
    own_test: bool = False
    """Whether the user named a test set."""
    mixed: tuple[UnassignedRole, ...] = ()
    """What looks like a role in the whole table, before any model is fitted."""

    def open_question(self, findings: Sequence[Finding]) -> str | None:
        """What must be answered before the files are given. `findings` add what only a model can show."""
        # A finding's own message may quote a cell.
        by_model = (
            UnassignedRole("", each.allow, "Some rows may belong together.", each.title) for each in findings
        )
        if not (asked := next(iter((*self.mixed, *by_model)), None)):
            return None
        advice = f"If so, name it as the {asked.role}." if asked.role else "The audit says more."
        return (
            f"There is no split file yet. {asked.reason} {asked.question} {advice} "
            f"To split anyway, say so on the audit page, or add --allow {as_argument(asked.columns[0])}."
        )


def take_home(
    table: Table, explored: TableProfile, name: str, options: Options, shows_cells: bool
) -> TakeHome:
    stem = re.sub(r"[^\w-]+", "_", PurePath(name).name.partition(".")[0]).strip("-_") or "table"
    own_test = table.sides is not None or table.with_unlabelled is not None
    if table.validation_rows:
        return TakeHome(
            stem, problem="Your three sets are apart already, so you need no split file.", own_test=True
        )
    shares: dict[str, Any] = {"validation": 0, "test": VALIDATION_SHARE} if own_test else {}
    try:
        plan = plan_split(
            explored.table,
            gap=options.gap or None,
            copies=explored.copies.near,
            allow=sorted(options.allowed),
            **shares,
        )
    except InputError as error:
        return TakeHome(stem, problem=str(error), own_test=own_test)
    allowed = {name_key(each.removesuffix(PREFIX)) for each in options.allowed}
    repeats = [
        UnassignedRole("group", (each.name,), f"Rows repeat by {quote(each.name)}.")
        for each in explored.likely_groups
        if not allowed & {name_key(each.column), "likely_group"}
    ]
    mixed = tuple(unassigned(explored.table, plan, (), options.allowed) or repeats)
    planned = explored.table
    if own_test:
        planned, plan = _beside_the_test_set(table.with_unlabelled or table, planned, plan)
    if not shows_cells:  # a note may quote a cell
        planned, plan = replace(planned, notes=()), replace(plan, remarks=())
    sides = tuple(replace(side, details=()) for side in summarise(planned, plan))
    if len(planned.source) > MOST_LISTED_ROWS:
        problem = "A split file for so many rows is too large for this page. Write it with splitlab split."
        return TakeHome(stem, sides, None, problem, own_test, mixed)
    return TakeHome(stem, sides, split_file_text(planned, plan), "", own_test, mixed)


def _beside_the_test_set(table: Table, explored: Table, plan: Plan) -> tuple[Table, Plan]:
    """The plan's held-out rows become the validation set, and the user's test rows stay their test set."""
    assert table.sides is not None
    sides = np.full(len(table.source), SET_ASIDE, np.int8)
    sides[table.rows[table.sides == TEST]] = TEST
    sides[explored.rows] = np.where(plan.sides == TEST, VALIDATION, plan.sides)
    shares = (1 - VALIDATION_SHARE, VALIDATION_SHARE, 0.0)
    if table.first_test_row is None:
        old_split = [name for name in table.source if name == table.roles.split]
        roles = replace(plan.roles, drop=(*plan.roles.drop, *old_split))
        return table, replace(plan, sides=sides[table.rows], shares=shares, roles=roles)
    return replace(explored, source=table.source.iloc[: table.first_test_row]), replace(
        plan, sides=sides[explored.rows], shares=shares
    )


def program(table: Table, home: TakeHome, name: str, metric: Metric, model: str, off: frozenset[str]) -> str:
    """Names and labels reach the code through `repr`, so they stay text."""
    kept = [str(each) for each in table.features if each not in off]
    dates = [each for each in kept if each in table.date_features]
    texts = [each for each in kept if each in table.words]
    categories = [each for each in kept if table.features[each].dtype == "category" and each not in texts]
    positive = None
    if table.task == "binary":
        cell = table.source[table.roles.target].iloc[table.rows[np.argmax(table.y == metric.positive)]]
        positive = cell.item() if isinstance(cell, np.generic) else cell
    return _PROGRAM.render(
        split_file=f"{home.stem}.split.json",
        data_file=name,
        target=table.roles.target,
        positive=positive,
        classes=bool(table.classes),
        numbers=[each for each in kept if each not in (*dates, *texts, *categories)],
        dates=dates,
        texts=texts,
        categories=categories,
        model=model,
        metric=metric,
        has_test=any(side.name == "test" for side in home.sides),
    )
