"""Running every check in turn, and applying the repairs that they return."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from splitlab.auditing import model_setup, thresholds
from splitlab.auditing.checks import (
    arithmetic,
    claimed_gain,
    class_imputation,
    classes,
    dominant_features,
    drift,
    duplicates,
    groups,
    identifiers,
    oversampling,
    rolling,
    row_order,
    spatial,
    target_encoding,
    target_proxies,
    text_proxies,
    time,
)
from splitlab.auditing.cv_designs import SplitConstraints
from splitlab.auditing.metrics import Metric
from splitlab.auditing.models.model import Hidden
from splitlab.auditing.models.user_estimator import UserEstimator
from splitlab.auditing.profiling import TableProfile, as_feature
from splitlab.auditing.result import UNNAMED_ROLES, CheckOutcome, Finding, Result
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair
from splitlab.auditing.summary import summed_up
from splitlab.auditing.verdict import by_price
from splitlab.errors import InputError
from splitlab.tables.table import Table

Progress = Callable[[float, str], None]


@dataclass(frozen=True)
class Options:
    files: tuple[pd.DataFrame, ...] = ()
    """The data, and any validation and test file, as the user gave them."""
    as_array: bool = False
    estimator: Any = None
    metric: Metric | None = None
    gap: float = 0
    allowed: frozenset[str] = frozenset()
    tried: int | None = None
    gain: float | None = None
    seed: int = 0


@dataclass(frozen=True)
class CheckGroup:
    kind: str
    name: str
    needs: Literal["target", "split", "both"]
    """With no target in the test file, the first kind sees the training rows, and the second the split."""
    checks: tuple[Callable[[AuditState], list[CheckResult]], ...]


def _steps(table: Table, options: Options) -> list[CheckGroup]:
    """In order: each leak is priced with those before it already repaired."""
    giving_away = (
        target_proxies.emptiness,
        class_imputation.filled_by_class,
        target_proxies.lookups,
        target_proxies.class_flags,
        text_proxies.giveaway_words,
        rolling.windows_with_today,
        arithmetic.formulas,
        arithmetic.durations,
        arithmetic.bands,
        target_encoding.group_means,
        target_encoding.rescaled_by_group,
        rolling.lags_inside_the_gap,
    )
    each_group = tuple(partial(groups.named_group, column=name) for name in table.group_codes or [None])
    repeats = (duplicates.copies_across_sides, duplicates.repeated_with_target)
    optimism = partial(claimed_gain.optimism, tried=options.tried, gain=options.gain)
    return [
        CheckGroup("oversampling", "Rows made up by oversampling", "target", (oversampling.made_up_rows,)),
        CheckGroup("target_leak", "Columns that give away the target", "target", giving_away),
        CheckGroup("group_overlap", "Groups on both sides", "split", each_group),
        CheckGroup("future", "Training on the future", "split", (time.named_time,)),
        CheckGroup("copies", "Exact and near copies", "split", repeats),
        CheckGroup("spatial", "Neighbours on the map", "split", (spatial.neighbours,)),
        CheckGroup(
            "identifier",
            "Identifiers that predict the target",
            "target",
            (identifiers.predictive_identifiers,),
        ),
        CheckGroup("likely_group", "Group columns that were not named", "split", (groups.unnamed_groups,)),
        CheckGroup("likely_time", "Time columns that were not named", "split", (time.unnamed_time,)),
        CheckGroup("row_order", "Row order that predicts the target", "target", (row_order.row_order,)),
        CheckGroup(
            "dominant_column", "Columns that carry the score", "target", (dominant_features.dominant_columns,)
        ),
        CheckGroup("missing_class", "Classes missing from a side", "both", (classes.missing_classes,)),
        CheckGroup("drift", "Drift between the sides", "split", (drift.adversarial_validation,)),
        CheckGroup("optimism", "Luck from many tries", "both", (optimism,)),
        CheckGroup(
            "resolution",
            "Test set size against the gain",
            "both",
            (partial(claimed_gain.resolution, gain=options.gain),),
        ),
    ]


def run(table: Table, options: Options, report: Progress) -> Result:
    stage = (0.05, "Looking for copies")
    report(*stage)
    with _quietly():
        first = _opened(table, options, lambda: report(*stage))
        scored, whole = _Run(first), None
        if table.with_unlabelled:
            unscored = replace(options, estimator=None, metric=None, gain=None)
            whole = _Run(_opened(table.with_unlabelled, unscored, first.probe.on_fit))
        checks, steps, within = [], _steps(table, options), []
        for position, step in enumerate(steps):
            stage = (0.15 + 0.8 * position / len(steps), step.name)
            report(*stage)
            if whole is None or step.needs == "target":
                checks.append(scored.take(step))
            elif step.needs == "split":
                checks.append(whole.take(step))
                if step.kind in UNNAMED_ROLES and checks[-1].status == "found":
                    (aside := _Run(scored.state)).take(step)
                    within += aside.findings()
            else:
                checks.append(
                    CheckOutcome(step.kind, step.name, "not run", "It needs the held-out rows' target.")
                )
        stage = (0.95, "Scoring")
        findings = scored.findings() + [
            _priced_within(each, within) for each in (whole.findings() if whole else ())
        ]
        result = summed_up(
            first, scored.state, by_price(findings), tuple(checks), options.files, options.estimator
        )
    report(1.0, "Done")
    return result


def findings_up_to(kind: str, table: Table, options: Options) -> tuple[Finding, ...]:
    with _quietly():
        partial_run = _Run(_opened(table, options, lambda: None))
        for step in _steps(table, options):
            partial_run.take(step)
            if step.kind == kind:
                break
        return by_price(partial_run.findings())


class _Run:
    """An error is priced and repaired at once. Other findings are priced when all repairs are made."""

    def __init__(self, state: AuditState) -> None:
        self.state, self._found = state, list[CheckResult]()

    def take(self, step: CheckGroup) -> CheckOutcome:
        earlier = len(self._found)
        try:
            for check in step.checks:
                for found in check(self.state):
                    self._add(*found)
        except NotRun as reason:
            return CheckOutcome(step.kind, step.name, "not run", str(reason))
        return CheckOutcome(step.kind, step.name, "found" if self._found[earlier:] else "clean")

    def _add(self, finding: Finding, repair: Repair | None) -> None:
        state, allowed = self.state, self.state.allowed
        # A time in several columns is known by the first.
        columns = finding.columns[:1] if finding.kind in ("future", "likely_time") else finding.columns
        if finding.allow and (finding.kind in allowed or (columns and allowed.issuperset(columns))):
            finding = replace(finding, severity="note", overruled=True, advice="", picture=None)
        elif repair and finding.severity == "error":
            trial = state.trial(repair)
            finding, state, repair = trial.priced(finding), trial.after, None
        elif repair and finding.kind == "oversampling" and finding.severity == "note":
            # Folds within the training rows would be flattered by rows that rightly lie there.
            state, repair = state.after(repair), None
        self.state = replace(state, findings=(*state.findings, finding))
        self._found.append(CheckResult(finding, repair))

    def findings(self) -> list[Finding]:
        return [
            self.state.trial(repair).priced(finding) if repair else finding for finding, repair in self._found
        ]


def _opened(table: Table, options: Options, on_fit: Callable[[], None]) -> AuditState:
    profile = TableProfile(table, options.gap, options.seed)
    model = probe = model_setup.forest(profile, on_fit, with_roles=True)
    if options.metric not in (None, probe.metric):
        model = replace(probe, metric=model_setup.fitted_to(options.metric, profile))
    if options.estimator is not None:
        own = UserEstimator(
            options.estimator,
            options.files,
            table,
            model.metric,
            options.seed,
            options.as_array,
        )
        model = model_setup.with_learner(model, own)
    metric = model.metric
    if options.gain is not None and options.gain >= 1 and metric.worst == 0:
        raise InputError(
            f"The {metric.label} runs from 0 to 1, so it cannot gain {options.gain:g}. For 2 points, give "
            "0.02."
        )
    hidden = Hidden.of(map(as_feature, profile.role_features))
    state = AuditState(
        profile, probe, model, options.allowed, profile.given, profile.rules_kept, profile.given, hidden
    )
    if table.with_unlabelled is None:
        return _as_the_user_had_it(state)
    # These folds are the audit's own, so they start out with nothing to repair.
    kept = table.waiving(options.allowed)
    rules = SplitConstraints((*kept.group_codes.values(), profile.copies.near), kept.times, options.gap)
    state = state.after(Repair(rules=rules))
    return replace(state, given=state.design, repairs=())


def _as_the_user_had_it(state: AuditState) -> AuditState:
    """Naming a role takes its column from the features. Where the leak runs through that column, it stays
    until the leak is repaired, or the leak would look small."""
    broken = state.hidden.columns & {*map(as_feature, state.profile.roles_broken)}
    shown = replace(state, hidden=Hidden(state.hidden.columns - broken))
    return (
        shown
        if broken and state.table.labelled.all() and shown.carried(broken) >= thresholds.CARRIED
        else state
    )


def _priced_within(finding: Finding, within: list[Finding]) -> Finding:
    """Held-out rows with no target show that something is shared. The training rows show if that matters."""
    for twin in within:
        if (
            (twin.kind, twin.columns) == (finding.kind, finding.columns)
            and twin.price
            and twin.severity != "note"
        ):
            message = (
                f"{finding.message} It was measured within the training rows instead. {twin.price.sentence}"
            )
            return replace(finding, severity="warning", message=message, price=twin.price)
    return finding


@contextmanager
def _quietly() -> Iterator[None]:
    """Huge, empty or constant columns upset the arithmetic harmlessly, and tiny classes have a finding."""
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        warnings.filterwarnings("ignore", "(?s)Features .* are constant")
        warnings.filterwarnings("ignore", "Mean of empty slice|All-NaN|Degrees of freedom", RuntimeWarning)
        warnings.filterwarnings("ignore", category=ConvergenceWarning, module="sklearn.linear_model")
        warnings.filterwarnings("ignore", category=pd.errors.PerformanceWarning)
        yield
