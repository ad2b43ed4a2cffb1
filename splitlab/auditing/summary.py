"""Summing up: the scores, the verdict, and the record of what was audited."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from splitlab.auditing import model_setup
from splitlab.auditing.models.forest import MOST_COLUMNS, SCREENED_COLUMNS, Forest
from splitlab.auditing.models.user_estimator import described
from splitlab.auditing.result import NEAR_PERFECT_TITLE, CheckOutcome, Finding, Record, Result, Source
from splitlab.auditing.scoring import Scored, clearly_worse, costly
from splitlab.auditing.sentences import remark
from splitlab.auditing.state import AuditState
from splitlab.phrases import count, quote, quoted_list
from splitlab.tables.table import VALIDATION

FEW_ROWS = 50
# What the headline calls the checks that can show a leak.
SUBJECTS = {
    "target_leak": "the columns",
    "copies": "repeated rows",
    "group_overlap": "groups",
    "future": "time order",
    "spatial": "the map",
}


def summed_up(
    state: AuditState,
    findings: tuple[Finding, ...],
    checks: tuple[CheckOutcome, ...],
    files: tuple[pd.DataFrame, ...],
    estimator: Any,
) -> Result:
    table, model = state.table, state.model
    given = model.score(state.design if table.with_unlabelled else state.given)
    honest = state.score(model) if state.honest else None
    baseline = model.dummy(state.design)
    rule, simple_model = model_setup.simple_rule(state.profile, state.probe, model)
    simple = state.score(simple_model)
    sentences = [_headline(findings, checks), *_on_the_scores(state, findings, given, honest)]
    if honest:
        sentences += _on_the_rivals(honest, baseline, simple, rule)
    return Result(
        target=str(table.roles.target),
        task=table.task,
        metric=model.metric.key,
        metric_name=model.metric.label,
        lower_is_better=model.metric.lower_is_better,
        rows=len(table.with_unlabelled or table),
        verdict=". ".join([*sentences, *_on_the_findings(findings)]) + ".",
        given=given.score(),
        honest=honest.score() if honest else None,
        baseline=baseline.score(),
        simple=simple.score(),
        given_split=_given_split(state),
        honest_split=_honest_split(state),
        baseline_rule=f"always {model.dummy_rule}",
        simple_rule=rule,
        test_scored=table.with_unlabelled is None,
        repaired=state.honest is None
        or bool(state.hidden.columns or state.hidden.words)
        or (bool(state.repairs) and not table.with_unlabelled),
        findings=findings,
        checks=checks,
        notes=(*(table.with_unlabelled or table).notes, *_notes(state)),
        audited=_record(state, files, estimator),
        seed=state.profile.seed,
    )


def _number(findings: tuple[Finding, ...], severity: str) -> int:
    return sum(finding.severity == severity for finding in findings)


def _headline(findings: tuple[Finding, ...], checks: tuple[CheckOutcome, ...]) -> str:
    if leaks := _number(findings, "error"):
        return f"Found {count(leaks, 'leak')}"
    ran = {check.kind for check in checks if check.status != "not run"}
    *others, last = [subject for kind, subject in SUBJECTS.items() if kind in ran] or ["row order"]
    checked = f"Checked {', '.join(others)}{' and ' if others else ''}{last}"
    outcome = [count(unassigned, "warning")] if (unassigned := _number(findings, "warning")) else []
    outcome += (
        [f"{count(number, 'finding')} overruled"]
        if (number := sum(each.overruled for each in findings))
        else []
    )
    return f"{checked}: {', '.join(outcome) or 'no leak found there'}"


def _on_the_scores(
    state: AuditState, findings: tuple[Finding, ...], given: Scored, honest: Scored | None
) -> list[str]:
    label, written = given.metric.label, given.metric.format
    as_split = written(given.value)
    if state.table.with_unlabelled:
        repaired = (
            f", or {written(honest.value)} with the repairs" if honest and honest.value != given.value else ""
        )
        return [
            f"The held-out rows have no target to score. Within the training rows, the {label} is "
            f"{as_split}{repaired}"
        ]
    if honest is None:
        return [f"The {label} is {as_split} as split, and this table allows no honest split"]
    if not _number(findings, "error"):
        return [f"The {label} is {as_split} as split"]
    if written(honest.value) == as_split:
        return [f"The {label} stays at {as_split} with the repairs"]
    return [
        f"The honest {label} is {written(honest.value)}, against {as_split} as split{remark(given, honest)}"
    ]


def _on_the_rivals(honest: Scored, dummy: Scored, simple: Scored, rule: str) -> list[str]:
    written, sentences = honest.metric.format, []
    if len(honest.rows) >= FEW_ROWS and costly(dummy, honest):
        sentences.append(f"The model does worse than a dummy, at {written(dummy.value)}")
    elif not clearly_worse(dummy, honest):
        sentences.append(f"The model is not clearly better than a dummy, at {written(dummy.value)}")
    if (
        len(honest.rows) >= FEW_ROWS
        and costly(simple, honest)
        and clearly_worse(dummy, simple)
        and written(simple.value) != written(honest.value)
    ):
        sentences.append(f"A simple rule, {rule}, does better, at {written(simple.value)}")
    return sentences


def _on_the_findings(findings: tuple[Finding, ...]) -> list[str]:
    if warnings := _number(findings, "warning"):
        return [f"Read the {'warning' if warnings == 1 else 'warnings'} before trusting this score"]
    asked = any(each.title.startswith(NEAR_PERFECT_TITLE) and not each.overruled for each in findings)
    return ["That is near perfect, so read the note on it"] if asked else []


def _given_split(state: AuditState) -> str:
    profile, folds = state.profile, count(len(state.model.sample(state.given).folds), "fold")
    if state.table.with_unlabelled:
        return f"{folds} within the training rows, keeping to every role that was named"
    if state.table.sides is None:
        return f"a random row split, {folds} scored"
    held_out = "validation and test row" if VALIDATION in profile.sides else "test row"
    return f"{count(profile.train.sum(), 'training row')}, {count(profile.held_out.sum(), held_out)}"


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
    if isinstance(model.learner, Forest):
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
    if len(table) < FEW_ROWS:
        notes.append(
            f"With {count(len(table), 'row')}, the scores are rough and only blatant leaks can show."
        )
    return notes
