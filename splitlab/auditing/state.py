"""What a check is given and what it hands back.

A check reads an immutable `AuditState` and returns findings, each with the `Repair` that it calls for.
It can try a repair to learn its price. Only the runner keeps one, by moving on to `state.after(repair)`.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from splitlab.auditing import cv_designs
from splitlab.auditing.cv_designs import Design, SplitConstraints
from splitlab.auditing.models.model import NOTHING, Hidden, Model
from splitlab.auditing.profiling import TableProfile
from splitlab.auditing.result import Finding, Price
from splitlab.auditing.scoring import Scored, costly
from splitlab.auditing.sentences import change
from splitlab.tables.arrays import Ints
from splitlab.tables.table import Table


class NotRun(Exception):
    """A check that this table does not allow. The message says why."""


@dataclass(frozen=True, eq=False)
class Repair:
    how: str
    """As the report lists it, such as "copies kept apart"."""
    hidden: Hidden = NOTHING
    rules: SplitConstraints | None = None
    counting: dict[str, Ints] = field(default_factory=dict)
    """New `units` or `patches` for the design."""
    partners: tuple[str, ...] = ()
    """Columns that took part in the leak, and were found innocent."""


class CheckResult(NamedTuple):
    finding: Finding
    repair: Repair | None = None


@dataclass(frozen=True, eq=False)
class AuditState:
    profile: TableProfile
    probe: Model
    """Our forest with the task's usual metric, on which the thresholds were calibrated."""
    model: Model
    """The user's model and metric, where they gave them. Every score that is reported comes from this."""
    allowed: frozenset[str]
    given: Design
    rules: SplitConstraints
    """What the honest split must respect."""
    honest: Design | None
    """None once no split can respect the rules."""
    hidden: Hidden = NOTHING
    repairs: tuple[Repair, ...] = ()
    findings: tuple[Finding, ...] = ()

    @property
    def table(self) -> Table:
        return self.profile.table

    @property
    def design(self) -> Design:
        """The most honest that there is so far."""
        return self.honest or self.given

    @property
    def asked_about(self) -> set[str]:
        """Columns that already have a finding of their own. A note in passing settles nothing."""
        asked = (each for each in self.findings if each.severity != "note" or each.overruled)
        return {name for finding in asked for name in finding.columns}

    def after(self, repair: Repair) -> "AuditState":
        state = replace(
            self._counting(repair), hidden=self.hidden | repair.hidden, repairs=(*self.repairs, repair)
        )
        if repair.rules is None:
            return state
        rules = self.rules | repair.rules
        return replace(
            state,
            rules=rules,
            honest=cv_designs.repaired(state.given, rules, self.profile.strata, self.profile.seed),
        )

    def _counting(self, repair: Repair) -> "AuditState":
        if not repair.counting:
            return self
        given = replace(self.given, **repair.counting)  # type: ignore[arg-type]
        return replace(
            self,
            given=given,
            honest=self.honest
            and replace(
                given, folds=self.honest.folds, rebuilt=self.honest.rebuilt, forward=self.honest.forward
            ),
        )

    def trial(self, repair: Repair) -> "RepairTrial":
        return RepairTrial(self, self._counting(repair), self.after(repair), repair)

    def score(self, model: Model) -> Scored:
        """Always without what is known to leak, which would hide any other leak behind it."""
        return model.score(self.design, self.hidden)


@dataclass(frozen=True, eq=False)
class RepairTrial:
    """The scores before and after a repair."""

    origin: AuditState
    before: AuditState
    """The origin, counted and sampled as the repair needs."""
    after: AuditState
    repair: Repair

    @property
    def possible(self) -> bool:
        return self.after.honest is not None or self.repair.rules is None

    @cached_property
    def obstacle(self) -> str:
        """Why the repair has no price, if it has none."""
        if not self.before.table.labelled.all():
            return "The held-out rows have no target, so it has no price."
        if not self.possible:
            return "No split of this table avoids it and leaves rows on both sides, so it has no price."
        if self.repair.rules and self.after.design.folds is self.before.design.folds:
            return "Only validation and test share them, which flatters any choice tuned on validation."
        return ""

    def scores(self, model: Model) -> tuple[Scored, Scored]:
        return self.before.score(model), self.after.score(model)

    @property
    def matters(self) -> bool:
        """Whether the repair clearly costs our forest, or else the user's own model or metric."""
        models = self.before.probe, self.before.model
        return not self.obstacle and any(costly(*self.scores(model)) for model in models)

    @property
    def _resampled(self) -> bool:
        """Whether the score before the repair is from other rows than the one in the headline."""
        usual, here = (
            np.concatenate([rows for fold in state.model.sample(state.design).folds for rows in fold])
            for state in (self.origin, self.before)
        )
        return not np.array_equal(usual, here)

    def sentence(self, label: str) -> str:
        if self.obstacle:
            return self.obstacle
        state = self.before
        if state.repairs:
            label += ", on top of the other repairs"
        if self._resampled:
            label += ", on a sample drawn for this comparison"
        text = f"{label}, {change(*self.scores(state.model))}."
        if state.model is not state.probe and not costly(*self.scores(state.model)) and self.matters:
            text += f" With the audit's own forest, {change(*self.scores(state.probe))}."
        return text

    def price(self, label_with: str, label_without: str) -> Price | None:
        if self.obstacle:
            return None
        before, after = self.scores(self.before.model)
        return Price(label_with, before.score(), label_without, after.score())

    @property
    def start(self) -> str:
        return "Before" if self.before.repairs else "As split"
