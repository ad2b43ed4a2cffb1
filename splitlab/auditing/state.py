"""What a check is given and what it hands back.

A check reads an immutable `AuditState` and returns findings, each with the `Repair` that it calls for.
It can try a repair to learn whether that matters. The runner puts the price on the finding, and keeps the
repair of an error by moving on to `state.after(repair)`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from splitlab.auditing import cv_designs, thresholds
from splitlab.auditing.cv_designs import Design, SplitConstraints
from splitlab.auditing.models.model import NOTHING, Hidden, Model
from splitlab.auditing.profiling import TableProfile
from splitlab.auditing.result import Finding, Price
from splitlab.auditing.scoring import Scored, costly, loss_between, sizeable
from splitlab.auditing.sentences import change
from splitlab.tables.arrays import Ints
from splitlab.tables.table import Table


class NotRun(Exception):
    """A check that this table does not allow. The message says why."""


@dataclass(frozen=True, eq=False)
class Repair:
    how: str = ""
    """As a sentence would begin, such as "with copies kept apart"."""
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
        honest = cv_designs.repaired(state.given, rules, self.profile.strata, self.profile.seed)
        return replace(state, rules=rules, honest=honest)

    def _counting(self, repair: Repair) -> "AuditState":
        if not repair.counting:
            return self
        given, honest = (each and replace(each, **repair.counting) for each in (self.given, self.honest))  # type: ignore[arg-type]
        return replace(self, given=given or self.given, honest=honest)

    def trial(self, repair: Repair) -> "RepairTrial":
        return RepairTrial(self, self._counting(repair), self.after(repair), repair)

    def score(self, model: Model) -> Scored:
        """Always without what is known to leak, which would hide any other leak behind it."""
        return model.score(self.design, self.hidden)

    def carried(self, columns: Iterable[str]) -> float:
        """How far the forest falls without `columns`, as a share of the way down to a dummy."""
        whole, without = (
            self.score(self.probe),
            self.probe.score(self.design, self.hidden | Hidden.of(columns)),
        )
        return (without.loss - whole.loss) / lead if (lead := self.lead) > 0 else 0

    @property
    def lead(self) -> float:
        return self.probe.dummy(self.design).loss - self.score(self.probe).loss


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

    @property
    def obstacle(self) -> str:
        """Why the repair has no price, if it has none."""
        if not self.before.table.labelled.all():
            return "The held-out rows have no target, so the cost cannot be measured."
        if not self.possible:
            return "No split of this table avoids it and leaves rows on both sides, so it has no price."
        if self.repair.rules and self.after.design.folds is self.before.design.folds:
            return "Only validation and test share them, which flatters any choice tuned on validation."
        return ""

    def scores(self, model: Model) -> tuple[Scored, Scored]:
        return self.before.score(model), self.after.score(model)

    @property
    def _models(self) -> tuple[Model, ...]:
        return () if self.obstacle else (self.before.probe, self.before.model)

    @property
    def matters(self) -> bool:
        """Whether the repair clearly costs our forest, or else the user's own model or metric."""
        return any(costly(*self.scores(model)) for model in self._models)

    @property
    def sizeable(self) -> bool:
        """Whether it seems to cost much, however few rows show that."""
        for model in self._models:
            before, after = self._on_equal_terms(model)
            least = thresholds.NOTICEABLE * model.dummy(self.before.design).loss
            if sizeable(before, after) and after.loss - before.loss > least:
                return True
        return False

    @property
    def may_matter(self) -> bool:
        """False only where the rows show that it costs little. Too few rows to be sure are not a pass."""
        if self.obstacle or self.sizeable:
            return not self.obstacle
        probe, loss = self.before.probe, loss_between(*self._on_equal_terms(self.before.probe))
        # A model that is no better than a dummy has nothing to lose.
        most = min(self.before.lead, loss.high if loss else np.inf)
        return most > thresholds.NOT_RULED_OUT * probe.dummy(self.before.design).loss

    def _on_equal_terms(self, model: Model) -> tuple[Scored, Scored]:
        return self._control(model) or self.before.score(model), self.after.score(model)

    def _control(self, model: Model) -> Scored | None:
        """Forward folds also train on fewer rows, which is no leak. This is the score of folds as small."""
        after, rules = self.after, self.repair.rules
        if rules is None or rules.times is None or not after.design.rebuilt:
            return None
        # In a large table, every fold is sampled down to the same size.
        if all(len(train) >= model.learner.most_rows for train, _ in after.design.folds):
            return None
        return model.score(
            cv_designs.any_date_control(after.design, after.rules, after.profile.seed), after.hidden
        )

    @property
    def _resampled(self) -> bool:
        """Whether the score before the repair is from other rows than the one in the headline."""
        usual, here = (
            np.concatenate([rows for fold in state.model.sample(state.design).folds for rows in fold])
            for state in (self.origin, self.before)
        )
        return not np.array_equal(usual, here)

    def priced(self, finding: Finding) -> Finding:
        """The finding, with what the repair does to the score in numbers and in words."""
        if self.obstacle:
            return replace(finding, message=f"{finding.message} {self.obstacle}")
        state, how = self.before, self.repair.how[0].upper() + self.repair.how[1:]
        before, after = self.scores(state.model)
        text = how + ", and with the other repairs made" * bool(state.repairs)
        text += ", on a sample drawn for this comparison" * self._resampled + f", {change(before, after)}."
        if state.model is not state.probe and not costly(before, after) and self.matters:
            text += f" With the audit's own forest, {change(*self.scores(state.probe))}."
        if control := self._control(state.model):
            text += (
                " Those folds also have fewer training rows. Training on that many rows from all dates gives "
                f"{control.metric.format(control.value)}."
            )
        start = "After the other repairs" if state.repairs else "As split"
        if self.repair.hidden.columns and not self.repair.rules:
            how = "Without them" if finding.columns[1:] else "Without it"
        price = Price(
            start,
            before.score(),
            how,
            after.score(),
            after.loss - before.loss,
            loss_between(before, after),
            text,
        )
        return replace(finding, message=f"{finding.message} {text}", price=price)
