"""Words in free text that give the target away."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from splitlab.auditing import thresholds
from splitlab.auditing.checks.suspects import if_not_just_easy
from splitlab.auditing.models.model import Hidden
from splitlab.auditing.result import Finding, Shares
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, Repair
from splitlab.phrases import quote, quoted_list
from splitlab.tables.tokens import Words, tally

FEWEST_USES, MOST_EXPLAINED, MOST_WORDS = 10, 3, 20_000
ADVICE = "If that part of the text is written with or after the outcome, cut it out, and keep the rest."


def giveaway_words(state: AuditState) -> list[CheckResult]:
    return [
        found
        for name, words in state.table.words.items()
        if name not in state.asked_about
        for found in [*_quoted_targets(state, name, words)]
        or if_not_just_easy(state, [*_markers(state, name, words)])
    ]


def _leak(
    name: str, words: Iterable[str], title: str, evidence: str, picture: Shares | None = None
) -> CheckResult:
    """Only the words are taken away. The rest of their column stays."""
    words = sorted(words)
    repair = Repair(
        f"without the word{'s' * (len(words) > 1)} {quoted_list(words)}",
        Hidden(words=frozenset((name, word) for word in words)),
    )
    return CheckResult(
        Finding("target_leak", "error", title, evidence, (name,), ADVICE, picture=picture), repair
    )


def _markers(state: AuditState, name: str, words: Words) -> Iterator[CheckResult]:
    table = state.table
    if not table.classes:
        return
    rows, uses = len(table), words.counts.getnnz(axis=0)
    common = np.argsort(-uses, kind="stable")[:MOST_WORDS]
    common = common[(uses[common] >= FEWEST_USES) & (uses[common] < rows)]
    if not len(common):
        return
    both = (
        tally(table.y, np.arange(rows), (len(table.classes), rows)) @ words.counts[:, common].sign()
    ).toarray()
    sizes, used = np.bincount(table.y)[:, None].astype(float), uses[common].astype(float)
    phi = (rows * both - sizes * used) / np.sqrt(sizes * (rows - sizes) * used * (rows - used))
    # The words of one phrase mark a class equally well, and would stand in for each other.
    codes, places = np.nonzero(phi >= thresholds.MARKER_LEAK)
    if not len(codes):
        return
    told = np.argsort(-phi[codes, places], kind="stable")[:MOST_EXPLAINED]
    text = words.vocabulary[common[places]]
    inside = both[codes, places] / sizes[codes, 0]
    outside = (used[places] - both[codes, places]) / (rows - sizes[codes, 0])
    evidence = " ".join(
        f"In {quote(name)}, the word {quote(text[at])} is in {share(inside[at])} of the rows where the "
        f"target is {quote(table.classes[codes[at]])}, and in {share(outside[at])} of the others."
        for at in told
    )
    first = told[0]
    picture = Shares(
        f"Rows with the word {quote(text[first])}",
        (f"Target is {quote(table.classes[codes[first]])}", "Other rows"),
        (float(inside[first]), float(outside[first])),
        (True, True),
    )
    yield _leak(name, text, f"Words in {quote(name)} give away the target", evidence, picture)


def _quoted_targets(state: AuditState, name: str, words: Words) -> Iterator[CheckResult]:
    """A price in its own advertisement, or the stars in a review."""
    y = state.profile.quantity
    if y is None or state.table.task == "binary":
        return
    spelled = pd.Series(words.vocabulary, dtype=object).str.replace(r",(?=\d{3}\b)", "", regex=True)
    numbers = pd.to_numeric(spelled.where(spelled.str.match(r"\d")), errors="coerce").to_numpy(float)
    own, others = (
        numbers[words.word] == target[words.row] for target in (y, np.random.default_rng(0).permutation(y))
    )
    quoting, by_chance = (len(np.unique(words.row[match])) / len(y) for match in (own, others))
    if quoting >= max(thresholds.QUOTED_TARGETS, 2 * by_chance):
        evidence = (
            f"In {share(quoting)} of the rows, {quote(name)} quotes the row's own target; "
            f"{share(by_chance)} would by chance."
        )
        yield _leak(
            name, words.vocabulary[np.unique(words.word[own])], f"{quote(name)} quotes the target", evidence
        )
