"""A score that is near perfect, or that a few columns carry. Data cannot say when a value becomes known."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from splitlab.auditing import thresholds
from splitlab.auditing.checks.suspects import carried
from splitlab.auditing.model_setup import last_value
from splitlab.auditing.models.model import Hidden
from splitlab.auditing.result import NEAR_PERFECT_TITLE, Finding, Shares
from splitlab.auditing.scoring import clearly_worse
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair
from splitlab.phrases import quoted_list

COLUMNS_DRAWN, COLUMNS_COMPARED = 6, 10
ADVICE = (
    "Leave out whatever is recorded with or after the outcome (--drop). A column that is known in time is "
    "just a good feature (--allow)."
)


def dominant_columns(state: AuditState) -> list[CheckResult]:
    """At most one question, so that an ordinary strong feature is not asked about twice."""
    if any(each.overruled and each.kind == "target_leak" for each in state.findings):
        raise NotRun("A column that gives away the target was allowed, so the score is expected to be high.")
    importance = state.probe.importance(state.design, state.hidden)
    if not importance or state.table.features.empty:
        raise NotRun("There are no feature columns left to score.")
    scored, dummy = state.score(state.probe), state.probe.dummy(state.design)
    # The user's model may see what the forest cannot, as a linear one sees a long sum.
    theirs = state.score(replace(state.model, metric=state.probe.metric))
    key = state.probe.metric.key
    outdone = theirs.loss < scored.loss and theirs.loss <= thresholds.NEAR_PERFECT[key] * dummy.loss
    who, best = ("Your model", theirs) if outdone else ("The audit's forest", scored)
    left = best.loss / (dummy.loss or 1)
    if left > thresholds.USEFUL[key] or not clearly_worse(dummy, best):
        return []
    # A steady series is easy: there, beating the last value is what would be remarkable.
    if rule := last_value(state.profile, state.probe):
        left = max(left, best.loss / (rule.score(state.design).loss or 1e-12))
    ranked = sorted(importance, key=lambda name: (-importance[name], name))
    near_perfect = left <= thresholds.NEAR_PERFECT[key]
    opening = ""
    if near_perfect:
        opening = f"{who} gets {best.metric.label} {best.metric.format(best.value)}, which is near perfect. "

    for size, columns in _few_columns(state, ranked, importance, strong=left <= thresholds.STRONG[key]):
        if len(columns) == len(ranked) and not near_perfect:
            break
        trial = state.trial(Repair("", Hidden.of(columns)))
        part = carried(state, trial.repair.hidden)
        alone = size == 1 and trial.scores(state.probe)[1].loss >= thresholds.ERROR_GROWS * scored.loss
        needed = thresholds.CARRIED_ALONE if alone else thresholds.CARRIED[size - 1]
        # Among a few columns, each has to carry a large share.
        if part < max(needed, min(0.9, 1.5 * len(columns) / len(ranked))) or not trial.matters:
            continue
        # A column may tell nothing without a partner, which is then as much to be asked about.
        for name in [name for name in ranked if name not in columns and not _accounted_for(state, name)][:2]:
            if not _is_partner(state, name, importance, part):
                break
            columns += (name,)
            trial = state.trial(Repair("", Hidden.of(columns)))
        part = carried(state, trial.repair.hidden)
        one = len(columns) == 1
        them = "it" if one else "them"
        message = (
            f"{opening}{quoted_list(columns)} {'carries' if one else 'together carry'} {share(min(part, 1))} "
            f"of the forest's lead over a dummy. {trial.sentence(f'Without {them}')} The data cannot say "
            "when a value becomes known."
        )
        advice = (
            ADVICE
            if len(columns) < len(ranked)
            else "If so, the task may just be easy (--allow). If not, it needs other features."
        )
        cost = trial.price(f"With {them}", f"Without {them}")
        # Text is expected to carry a score, and its giveaway words have a check of their own.
        suspicious = (
            near_perfect if set(columns) <= set(state.table.words) else left <= thresholds.SUSPICIOUS[key]
        )
        picture = _picture(ranked, importance, columns)
        return [
            CheckResult(
                Finding(
                    "dominant_column",
                    "warning" if suspicious else "note",
                    _question(columns),
                    message,
                    columns,
                    advice,
                    cost,
                    picture,
                )
            )
        ]

    if not near_perfect or _accounted_for(state, ranked[0]):
        return []
    columns = tuple(name for name in ranked[:3] if not _accounted_for(state, name))
    message = (
        f"{opening}The forest leans most on {quoted_list(columns)}, though other columns can stand in. The "
        "task may be easy, or many columns may follow from the outcome."
    )
    finding = Finding(
        "dominant_column",
        "warning" if left <= thresholds.TOO_PERFECT[key] else "note",
        f"{NEAR_PERFECT_TITLE} {_question(columns)}",
        message,
        columns,
        ADVICE,
        picture=_picture(ranked, importance, columns),
    )
    return [CheckResult(finding)]


def _is_partner(state: AuditState, name: str, importance: dict[str, float], part: float) -> bool:
    leaned_on = importance[name] >= max(importance.values()) / 4
    return leaned_on and carried(state, Hidden.of([name])) >= thresholds.PARTNER * part


def _question(columns: tuple[str, ...]) -> str:
    verb = "Is" if len(columns) == 1 else "Are"
    return f"{verb} {quoted_list(columns, most=4)} known when the prediction is made?"


def _few_columns(
    state: AuditState, ranked: list[str], importance: dict[str, float], *, strong: bool
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """The leading columns and their stand-ins: one or two that stand out, or four under a strong score."""
    names = [name for name in ranked if name not in state.profile.identifiers][:COLUMNS_COMPARED]
    sample = state.table.features[names].iloc[:: 1 + len(state.table) // 5000]
    likeness = sample.select_dtypes("number").corr("spearman").abs()
    families: list[list[str]] = []
    for name in names:
        twins = (
            each for each in families if likeness.get(name, {}).get(each[0], 0) >= thresholds.TWIN_CORRELATION
        )
        if family := next(twins, None):
            family.append(name)
        else:
            families.append([name])
    families.sort(key=lambda family: -sum(map(importance.__getitem__, family)))
    weights = [*(sum(map(importance.__getitem__, family)) for family in families), 0]

    def leading(size: int) -> tuple[str, ...]:
        return tuple(name for family in families[:size] for name in family if not _accounted_for(state, name))

    most = min(len(thresholds.CARRIED), len(families))
    sizes = [
        size for size in range(1, most + 1) if weights[size - 1] >= thresholds.STANDS_OUT * weights[size]
    ]
    if not strong:
        sizes = [size for size in sizes if size <= 2][:1]
    elif most and carried(state, Hidden.of(leading(most))) >= thresholds.CARRIED[0]:
        sizes = list(dict.fromkeys([*sizes, *range(2, most + 1)]))
    else:
        sizes = []
    if families and all(_accounted_for(state, name) for name in families[0]):
        sizes = [size for size in sizes if size <= 2]
    return ((size, leading(size)) for size in sizes if leading(size))


def _accounted_for(state: AuditState, name: str) -> bool:
    """Whether the column has a finding already, is a past target, or only tells the time, as a year does."""
    table = state.table
    cleared = (name for repair in state.repairs for name in repair.partners)
    if name in (
        *state.asked_about,
        *cleared,
        *table.date_features,
        *state.profile.windows,
        *state.profile.identifiers,
    ):
        return True
    if table.times is None or table.features[name].dtype == "category":
        return False
    return table.features[name].iloc[np.argsort(table.times, kind="stable")].is_monotonic_increasing


def _picture(ranked: list[str], importance: dict[str, float], columns: tuple[str, ...]) -> Shares:
    top = tuple(ranked[:COLUMNS_DRAWN])
    weights, marked = tuple(importance[name] for name in top), tuple(name in columns for name in top)
    return Shares("How much the forest leans on each column", top, weights, marked)
