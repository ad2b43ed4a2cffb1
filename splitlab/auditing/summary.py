"""Summing up: the scores, and the record of what was audited."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from splitlab.auditing import model_setup, verdict
from splitlab.auditing.models.forest import MOST_COLUMNS, SCREENED_COLUMNS, Forest
from splitlab.auditing.models.model import NOTHING
from splitlab.auditing.models.user_estimator import described
from splitlab.auditing.profiling import as_feature
from splitlab.auditing.result import CheckOutcome, Finding, Record, Result, Score, Source
from splitlab.auditing.state import AuditState
from splitlab.phrases import count, quote, quoted_list
from splitlab.tables.table import VALIDATION


def summed_up(
    first: AuditState,
    state: AuditState,
    findings: tuple[Finding, ...],
    checks: tuple[CheckOutcome, ...],
    files: tuple[pd.DataFrame, ...],
    estimator: Any,
) -> Result:
    """`first` is the state before any repair."""
    table, model = state.table, state.model
    given = model.score(state.design if table.with_unlabelled else state.given, first.hidden)
    honest = state.score(model) if state.honest else None
    baseline = model.dummy(state.design)
    rule, simple_model = model_setup.simple_rule(state.profile, state.probe, model)
    simple = state.score(simple_model)
    headline, *rest = verdict.on_the_scores(findings, given, honest, table.with_unlabelled is None)
    rest += ["The held-out rows have no target to score"] * bool(table.with_unlabelled)
    rest += verdict.on_the_findings(findings, checks)
    rest += verdict.on_the_rivals(honest, baseline, simple, rule) if honest else []
    return Result(
        target=str(table.roles.target),
        task=table.task,
        metric=model.metric.key,
        metric_name=model.metric.label,
        lower_is_better=model.metric.lower_is_better,
        rows=len(table.with_unlabelled or table),
        headline=headline,
        summary=". ".join(rest) + ".",
        given=given.score(),
        with_role_columns=_with_role_columns(first),
        honest=honest.score() if honest else None,
        baseline=baseline.score(),
        simple=simple.score(),
        given_split=_given_split(first) + _role_columns_used(first),
        honest_split=_honest_split(state),
        baseline_rule=f"always {model.dummy_rule}",
        simple_rule=rule,
        test_scored=table.with_unlabelled is None,
        repaired=state.honest is None
        or any(each.hidden != NOTHING or not table.with_unlabelled for each in state.repairs),
        question=verdict.dearest_question(findings, given, honest),
        findings=findings,
        checks=checks,
        notes=(*(table.with_unlabelled or table).notes, *_notes(state)),
        audited=_record(state, files, estimator),
        seed=state.profile.seed,
    )


def _given_split(state: AuditState) -> str:
    profile, folds = state.profile, count(len(state.model.sample(state.given).folds), "fold")
    if state.table.with_unlabelled:
        return f"{folds} within the training rows, keeping to every role that was named"
    if state.table.sides is None:
        return f"a random row split, {folds} scored"
    held_out = "validation and test row" if VALIDATION in profile.sides else "test row"
    return f"{count(profile.train.sum(), 'training row')}, {count(profile.held_out.sum(), held_out)}"


def _role_columns_used(first: AuditState) -> str:
    used = [name for name in first.profile.role_features if as_feature(name) not in first.hidden.columns]
    return (
        f", with {quoted_list(used)} as a feature" if used and isinstance(first.model.learner, Forest) else ""
    )


def _honest_split(state: AuditState) -> str:
    if state.honest is None:
        return "no split of this table respects every role"
    return "; ".join(repair.how for repair in state.repairs) or "the same, since nothing was repaired"


def _record(state: AuditState, files: tuple[pd.DataFrame, ...], estimator: Any) -> Record:
    table, metric = state.table, state.model.metric
    roles = (
        replace(table.roles, split=table.roles.split.name)
        if isinstance(table.roles.split, Path)
        else table.roles
    )
    named = {role: getattr(roles, role) for role in ("target", "lat", "lon", "split")}
    columns: dict[str, tuple[str, ...]] = {role: (name,) for role, name in named.items() if name is not None}
    columns |= {role: names for role, names in (("group", roles.groups), ("time", roles.times)) if names}
    parts = (
        ["train", "validation", "test"]
        if (table.with_unlabelled or table).validation_rows
        else ["train", "test"]
    )
    parts = parts if files[1:] else ["data"]
    return Record(
        sources=tuple(
            Source(part, each.attrs.get("name"), each.attrs.get("sheet"), len(each))
            for part, each in zip(parts, files, strict=False)
        ),
        roles=tuple(columns.items()),
        gap=state.profile.gap or None,
        gap_unit="days" if table.time_is_date else "",
        features=table.features.shape[1],
        left_out=roles.drop,
        removed=tuple(name for name in table.features if name in state.hidden.columns),
        allowed=tuple(sorted(state.allowed)),
        model="the audit's forest of extremely randomised trees"
        if estimator is None
        else described(estimator),
        own_model=estimator is not None,
        scoring=metric.scoring,
        positive_class=table.classes[metric.positive] if metric.two_classes and metric.key != "auc" else None,
    )


def _with_role_columns(first: AuditState) -> Score | None:
    """The score that the user had before naming the roles, if "as split" is not that score."""
    unseen = first.table.with_unlabelled or not isinstance(first.model.learner, Forest)
    return None if unseen or not first.hidden.columns else first.model.score(first.given).score()


def _notes(state: AuditState) -> list[str]:
    table, model, notes = state.table, state.model, []
    if model.samples(state.given):
        notes.append(
            f"Each model was fitted to a sample of at most {model.learner.most_rows:,} rows, taken in whole "
            "groups, stretches of time or patches of the map. The checks for shared groups, time, place "
            "and copies saw every row."
        )
    if table.words:
        notes += [f"{quote(name)} was read as free text." for name in table.words]
    if not isinstance(model.learner, Forest):
        if names := state.profile.role_features:
            notes.append(f"Your model gets {quoted_list(names)} only if its pipeline asks for that by name.")
    else:
        if codes := [name for name in state.profile.identifiers if table.features[name].dtype == "category"]:
            notes.append(
                f"The texts in {quoted_list(codes)} hardly ever repeat and are not prose, so the forest saw "
                "only their alphabetical order."
            )
        if table.features.shape[1] > MOST_COLUMNS:
            notes.append(
                f"In each fold, the forest took up to {SCREENED_COLUMNS} columns, those that best follow the "
                "training rows' target."
            )
    if any(fit.follows_trend for fit in model.fits(state.design, state.hidden)):
        notes.append("Trees cannot follow a trend, so they were fitted to what a straight line leaves over.")
    if table.task == "binary" and state.probe.metric.key != "auc" and model.metric is state.probe.metric:
        notes.append(
            "The held-out rows are all of one class, so they have no AUC; accuracy is shown instead."
        )
    if len(table) < verdict.FEW_ROWS:
        notes.append(
            f"With {count(len(table), 'row')}, the scores are rough and only blatant leaks can show."
        )
    return notes
