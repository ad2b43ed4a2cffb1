"""The one question about columns that carry the score.

A table cannot tell a strong honest column from one that is recorded late, so both are asked about alike.
"""

from dataclasses import replace

import numpy as np

from splitlab.auditing import thresholds
from splitlab.auditing.checks.suspects import without
from splitlab.auditing.model_setup import last_value, simple_rule
from splitlab.auditing.models.model import Hidden
from splitlab.auditing.result import NEAR_PERFECT_TITLE, Finding, Shares
from splitlab.auditing.scoring import clearly_worse
from splitlab.auditing.state import AuditState, CheckResult, NotRun
from splitlab.phrases import quote, quoted_list
from splitlab.tables.roles import name_key

COLUMNS_DRAWN, MOST_NAMED, MOST_ROUNDS, MOST_PRICED, MOST_ROWS = 6, 12, 4, 4, 5_000
ADVICE = (
    "A table cannot show when a value becomes known. Leave out whatever is recorded with or after the "
    "outcome (--drop). A column that is known in time is a good feature, and can stay (--allow)."
)


def dominant_columns(state: AuditState) -> list[CheckResult]:
    if any(each.overruled and each.kind == "target_leak" for each in state.findings):
        raise NotRun("A column that gives away the target was allowed, so the score is expected to be high.")
    probe, key = state.probe, state.probe.metric.key
    if not (importance := probe.importance(state.design, state.hidden)) or state.table.features.empty:
        raise NotRun("There are no feature columns left to score.")
    # Another model may see what the forest cannot, as a linear one sees a long sum.
    series = last_value(state.profile, probe)
    models = {"The audit's forest": probe, "Your model": replace(state.model, metric=probe.metric)}
    models |= {} if series else {"A linear model": simple_rule(state.profile, probe, probe)[1]}
    who = min(models, key=lambda name: state.score(models[name]).loss)
    best, dummy = state.score(models[who]), probe.dummy(state.design)
    # A steady series is easy: there, beating the last value is what would be remarkable.
    left = best.loss / (min(dummy.loss, state.score(series).loss if series else np.inf) or 1e-12)
    if left > thresholds.GOOD[key] or not clearly_worse(dummy, best):
        return []
    near_perfect = left <= thresholds.NEAR_PERFECT[key]
    columns = _carriers(state, strong=left <= thresholds.STRONG[key])
    # Free text is what a model of texts is meant to read.
    if columns and (near_perfect or not set(columns) <= set(state.table.words)):
        return [_question(state, columns, importance)]
    columns = tuple(_ranked(state, ()))[:3]
    if not near_perfect or max(importance, key=importance.__getitem__) not in columns:
        return []
    message = (
        f"{who} gets {best.metric.label} {best.metric.format(best.value)}. The forest uses "
        f"{quoted_list(columns)} most. The task may be easy, or many columns may follow from the outcome."
    )
    finding = _finding(columns, message, importance)
    if len(columns) == len(importance):
        finding = replace(
            finding, advice="If so, the task is easy (--allow). If not, it needs other features."
        )
    severity = finding.severity if left <= thresholds.TOO_PERFECT[key] else "note"
    return [CheckResult(replace(finding, severity=severity, title=f"{NEAR_PERFECT_TITLE} {finding.title}"))]


def _question(state: AuditState, columns: tuple[str, ...], importance: dict[str, float]) -> CheckResult:
    message = f"Much of the score comes from {quoted_list(columns, most=MOST_NAMED)}."
    if columns[1:]:
        metric = state.model.metric
        each = (
            f"{metric.format(state.model.score(state.design, state.hidden | Hidden.of([name])).value)} "
            f"without {quote(name)} alone"
            for name in columns[:MOST_PRICED]
        )
        message += f" The {metric.label} is {'; '.join(each)}."
    verb = "are" if columns[1:] else "is"
    condition = f"if {quoted_list(columns, most=3)} {verb} not known when the prediction is made"
    return CheckResult(replace(_finding(columns, message, importance), condition=condition), without(columns))


def _finding(columns: tuple[str, ...], message: str, importance: dict[str, float]) -> Finding:
    title = (
        f"{'Are' if columns[1:] else 'Is'} {quoted_list(columns, most=4)} known when the prediction is made?"
    )
    top = tuple(sorted(importance, key=lambda name: (-importance[name], name))[:COLUMNS_DRAWN])
    weights, marked = tuple(importance[name] for name in top), tuple(name in columns for name in top)
    picture = Shares("How much the forest uses each column", top, weights, marked)
    return Finding("dominant_column", "warning", title, message, columns, ADVICE, picture=picture)


def _carriers(state: AuditState, strong: bool) -> tuple[str, ...]:
    """Take away the columns that stand out and fit again, until much of the score is gone.

    A column that stands in for those taken away then stands out in its turn.
    """
    open_to_it = set(state.table.features) - state.hidden.columns
    most = min(MOST_NAMED, max(1, len(open_to_it) * 2 // 3))
    named: tuple[str, ...] = ()
    enough = False
    for _ in range(MOST_ROUNDS):
        leaders = _leaders(state, named, most - len(named), strong and not enough)
        if not leaders or (enough and not _stands_in(state, named, leaders)):
            break
        alone = not named and _multiplies_the_error(state, leaders)
        named += leaders
        enough = enough or state.carried(named) >= (thresholds.CARRIED_ALONE if alone else thresholds.CARRIED)
    if not enough or not open_to_it - set(named) or not state.trial(without(named)).matters:
        return ()
    # A column may tell little without a partner, which is then as much to be asked about.
    ranked = _ranked(state, ())
    used = tuple(name for name in ranked if name not in named and 4 * ranked[name] >= max(ranked.values()))[
        :1
    ]
    return named + used if used and _multiplies_the_error(state, used) else named


def _multiplies_the_error(state: AuditState, columns: tuple[str, ...]) -> bool:
    """Near a perfect score, losing a small part of it already makes the error several times larger."""
    before, after = state.trial(without(columns)).scores(state.probe)
    return after.loss >= thresholds.ERROR_GROWS * before.loss


def _stands_in(state: AuditState, named: tuple[str, ...], others: tuple[str, ...]) -> bool:
    return (
        _alike(state, named[0], others)
        and state.carried(named + others) - state.carried(named) >= thresholds.CARRIED_BY_STAND_IN
    )


def _ranked(state: AuditState, gone: tuple[str, ...]) -> dict[str, float]:
    """The forest's use of the columns that could be late, largest first."""
    importance = state.probe.importance(state.design, state.hidden | Hidden.of(gone))
    names = sorted(importance, key=lambda name: (-importance[name], name))[: 2 * MOST_NAMED]
    return {name: importance[name] for name in names if not _accounted_for(state, name)}


def _leaders(state: AuditState, gone: tuple[str, ...], most: int, strong: bool) -> tuple[str, ...]:
    """The columns above the first clear step down in use. Under an ordinary score they must be alike."""
    ranked = _ranked(state, gone)
    names, weights = tuple(ranked), [*ranked.values(), 0]
    for size in range(1, min(most, len(names)) + 1):
        if weights[size - 1] >= thresholds.STANDS_OUT * weights[size]:
            return names[:size] if strong or _alike(state, names[0], names[1:size]) else ()
    return ()


def _alike(state: AuditState, first: str, others: tuple[str, ...]) -> bool:
    sample = state.table.features[[first, *others]].iloc[:: 1 + len(state.table) // MOST_ROWS]
    likeness = sample.select_dtypes("number").corr("spearman").abs()
    return all(likeness.get(first, {}).get(name, 0) >= thresholds.STAND_IN_CORRELATION for name in others)


def _accounted_for(state: AuditState, name: str) -> bool:
    """Whether the column has a finding or a role already, is a past target, or only tells the time."""
    table, profile = state.table, state.profile
    cleared = (name for repair in state.repairs for name in repair.partners)
    parts = profile.clock.columns if profile.clock and profile.clock.columns[1:] else ()
    timing = (*table.date_features, *parts, *profile.windows)
    # A number called "time" may say when a row was observed, or how long its outcome took.
    asked = (each for each in state.asked_about if name_key(each) != "time")
    if name not in table.features or name in (*asked, *cleared, *timing, *profile.identifiers):
        return True
    clock = profile.clock
    if clock is None or name in clock.columns or table.features[name].dtype == "category":
        return False
    rows = np.arange(0, len(table), 1 + len(table) // MOST_ROWS)
    return (
        table.features[name].iloc[rows[np.argsort(clock.times[rows], kind="stable")]].is_monotonic_increasing
    )
