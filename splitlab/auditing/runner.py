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

from splitlab.auditing import model_setup
from splitlab.auditing.checks import (
    arithmetic,
    binned_target,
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
from splitlab.auditing.models.user_estimator import UserEstimator
from splitlab.auditing.profiling import TableProfile
from splitlab.auditing.result import SEVERITIES, UNNAMED_ROLES, CheckOutcome, Finding, Result
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair
from splitlab.auditing.summary import summed_up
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
        partial(rolling.windows_with_today, sure=True),
        arithmetic.formulas,
        arithmetic.durations,
        arithmetic.bands,
        target_encoding.group_means,
        target_encoding.rescaled_by_group,
        partial(rolling.windows_with_today, sure=False),
        rolling.lags_inside_the_gap,
        arithmetic.scores,
        arithmetic.totals,
        binned_target.classes_cut_from_a_sum,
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
        state = _opened(table, options, lambda: report(*stage))
        whole = None
        if table.with_unlabelled:
            unscored = replace(options, estimator=None, metric=None, gain=None)
            whole = _opened(table.with_unlabelled, unscored, state.probe.on_fit)
        checks, steps = [], _steps(table, options)
        for position, step in enumerate(steps):
            stage = (0.15 + 0.8 * position / len(steps), step.name)
            report(*stage)
            if whole is None or step.needs == "target":
                state, check = _taken(step, state)
            elif step.needs == "split":
                whole, check = _taken(step, whole)
                if step.kind in UNNAMED_ROLES and check.status == "found":
                    whole = _priced_within(whole, _taken(step, state)[0], step.kind)
            else:
                check = CheckOutcome(step.kind, step.name, "not run", "It needs the held-out rows' target.")
            checks.append(check)
        stage = (0.95, "Scoring")
        findings = sorted(
            [*state.findings, *(whole.findings if whole else ())],
            key=lambda each: SEVERITIES.index(each.severity),
        )
        result = summed_up(state, tuple(findings), tuple(checks), options.files, options.estimator)
    report(1.0, "Done")
    return result


def findings_up_to(kind: str, table: Table, options: Options) -> tuple[Finding, ...]:
    with _quietly():
        state = _opened(table, options, lambda: None)
        for step in _steps(table, options):
            state, _ = _taken(step, state)
            if step.kind == kind:
                break
    return state.findings


def _opened(table: Table, options: Options, on_fit: Callable[[], None]) -> AuditState:
    profile = TableProfile(table, options.gap, options.seed)
    model = probe = model_setup.forest(profile, on_fit)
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
    state = AuditState(
        profile, probe, model, options.allowed, profile.given, profile.rules_kept, profile.given
    )
    if table.with_unlabelled is None:
        return state
    # These folds are the audit's own, so they start out with nothing to repair.
    rules = SplitConstraints((*table.group_codes.values(), profile.copies.near), table.times, options.gap)
    state = state.after(Repair("", rules=rules))
    return replace(state, given=state.design, repairs=())


def _taken(step: CheckGroup, state: AuditState) -> tuple[AuditState, CheckOutcome]:
    earlier = len(state.findings)
    try:
        for check in step.checks:
            for found in check(state):
                state = _applied(found, state)
    except NotRun as reason:
        return state, CheckOutcome(step.kind, step.name, "not run", str(reason))
    return state, CheckOutcome(step.kind, step.name, "found" if state.findings[earlier:] else "clean")


def _priced_within(whole: AuditState, training: AuditState, kind: str) -> AuditState:
    """Held-out rows with no target show that something is shared. The training rows show if that matters."""
    twins = {each.columns: each for each in training.findings if each.kind == kind}
    metric, findings = training.model.metric, []
    for finding in whole.findings:
        twin = twins.get(finding.columns) if finding.kind == kind else None
        if twin and twin.price and twin.severity != "note":
            before, after = (
                metric.format(each.value) for each in (twin.price.score_with, twin.price.score_without)
            )
            within = (
                f" Within the training rows, respecting it takes the {metric.label} from {before} to {after}."
            )
            finding = replace(finding, severity="warning", message=finding.message + within, price=twin.price)
        findings.append(finding)
    return replace(whole, findings=tuple(findings))


def _applied(found: CheckResult, state: AuditState) -> AuditState:
    finding, repair = found
    allowed = finding.kind in state.allowed or (finding.columns and state.allowed.issuperset(finding.columns))
    if allowed and finding.allow:
        finding = replace(finding, severity="note", overruled=True, advice="", picture=None)
    elif repair:
        state = state.after(repair)
    return replace(state, findings=(*state.findings, finding))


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
