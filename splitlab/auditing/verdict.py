"""The report's first sentences. The very first holds the largest gap that was measured."""

from splitlab.auditing.result import NEAR_PERFECT_TITLE, CheckOutcome, Finding
from splitlab.auditing.scoring import Scored, clearly_worse, costly
from splitlab.phrases import count, listing

FEW_ROWS = 50
# What the verdict calls the checks that can show a leak.
SUBJECTS = {
    "target_leak": "the columns",
    "copies": "repeated rows",
    "group_overlap": "groups",
    "future": "time order",
    "spatial": "the map",
}


def by_price(findings: list[Finding]) -> tuple[Finding, ...]:
    """The dearest first. A leak that cannot be priced leads, and what was overruled comes last."""

    def place(finding: Finding) -> tuple[bool, float, int]:
        unpriced = float("inf") if finding.severity == "error" else 0
        loss = max(finding.price.loss, 0) if finding.price else unpriced
        return finding.overruled, -loss, ("error", "warning", "note").index(finding.severity)

    return tuple(sorted(findings, key=place))


def dearest_question(findings: tuple[Finding, ...], given: Scored, honest: Scored | None) -> Finding | None:
    """The open question with the highest price, unless the repairs together cost more."""
    question = next((each for each in findings if each.severity == "warning" and each.price), None)
    if question is None or question.price is None or honest is None:
        return None
    repaired = any(each.severity == "error" for each in findings)
    return question if not repaired or question.price.loss > max(honest.loss - given.loss, 0) else None


def on_the_scores(
    findings: tuple[Finding, ...], given: Scored, honest: Scored | None, test_scored: bool
) -> list[str]:
    label, written = given.metric.label, given.metric.format
    start = f"{label[0].upper()}{label[1:]} {written(given.value)} "
    start += "as split" if test_scored else "within the training rows"
    leaks = sum(each.severity == "error" for each in findings)
    repaired = "the leaks are repaired" if leaks > 1 else "the leak is repaired"
    if honest is None:
        return [f"{start}, and no split of this table avoids the {'leaks' if leaks > 1 else 'leak'}"]
    changed = leaks and (test_scored or honest.value != given.value)
    if (question := dearest_question(findings, given, honest)) and question.price:
        first = f"{start}, and {written(question.price.score_without.value)}"
        if not changed:
            return [f"{first} {question.condition}"]
        return [
            f"{first} once {repaired} and {question.condition}",
            f"If only {repaired}, it is {written(honest.value)}",
        ]
    return [f"{start}, and {written(honest.value)} once {repaired}" if changed else start]


def on_the_findings(findings: tuple[Finding, ...], checks: tuple[CheckOutcome, ...]) -> list[str]:
    levels = [each.level for each in findings]
    found = [count(levels.count(each), each) for each in ("leak", "question", "warning") if each in levels]
    ran = {check.kind for check in checks if check.status != "not run"}
    checked = listing(subject for kind, subject in SUBJECTS.items() if kind in ran) or "row order"
    sentences = [f"Found {listing(found)}"] if found else []
    if overruled := levels.count("overruled"):
        sentences.append(f"You overruled {count(overruled, 'finding')}")
    if any(each.title.startswith(NEAR_PERFECT_TITLE) and each.level == "note" for each in findings):
        return [*sentences, "The score is near perfect, so read the note on it"]
    return sentences or [f"Checked {checked}: no leak found there"]


def on_the_rivals(honest: Scored, dummy: Scored, simple: Scored, rule: str) -> list[str]:
    written, sentences, enough = honest.metric.format, [], len(honest.rows) >= FEW_ROWS
    if enough and costly(dummy, honest):
        sentences.append(f"The model does worse than a dummy, which gets {written(dummy.value)}")
    elif not clearly_worse(dummy, honest):
        sentences.append(f"The model is not clearly better than a dummy, which gets {written(dummy.value)}")
    differs = written(simple.value) != written(honest.value)
    if enough and differs and costly(simple, honest) and clearly_worse(dummy, simple):
        sentences.append(f"A simple rule, {rule}, does better and gets {written(simple.value)}")
    return sentences
