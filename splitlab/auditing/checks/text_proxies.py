"""Words in free text that give the target away."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from splitlab.auditing import thresholds
from splitlab.auditing.checks.suspects import Suspect, priced
from splitlab.auditing.models.model import Hidden
from splitlab.auditing.result import Shares
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult
from splitlab.phrases import quote
from splitlab.tables.tokens import Words, tally

FEWEST_USES, MOST_EXPLAINED, MOST_WORDS = 10, 3, 20_000
ADVICE = "If that part of the text is written with or after the outcome, cut it out, and keep the rest."


def giveaway_words(state: AuditState) -> list[CheckResult]:
    return [
        found
        for name, words in state.table.words.items()
        if name not in state.asked_about
        for suspect in [*_quoted_targets(state, name, words), *_markers(state, name, words)][:1]
        for found in priced(state, suspect)
    ]


def _markers(state: AuditState, name: str, words: Words) -> Iterator[Suspect]:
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
    exclusive = (phi >= thresholds.EXCLUSIVE_WORD) & (both >= thresholds.WORD_PURITY * used)
    # The words of one phrase mark a class equally well, and would stand in for each other.
    marks = (exclusive | (phi >= thresholds.MARKER_QUESTION)) & (phi >= 0.97 * phi.max(axis=1, keepdims=True))
    certain = phi.max() >= thresholds.MARKER_LEAK
    codes, places = np.nonzero(marks & (phi >= thresholds.MARKER_LEAK) if certain else marks)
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
    hidden = Hidden(words=frozenset((name, word) for word in text))
    yield Suspect(
        (name,),
        evidence,
        picture,
        advice=ADVICE,
        certain=certain,
        may_be_easy=True,
        only_if_costly=not certain,
        words=hidden,
    )


def _quoted_targets(state: AuditState, name: str, words: Words) -> Iterator[Suspect]:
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
        hidden = Hidden(
            words=frozenset((name, word) for word in words.vocabulary[np.unique(words.word[own])])
        )
        yield Suspect(
            (name,), evidence, title=f"{quote(name)} quotes the target", advice=ADVICE, words=hidden
        )
