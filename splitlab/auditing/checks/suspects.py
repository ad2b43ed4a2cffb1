"""Columns suspected of holding the answer, and the price that turns a suspicion into a finding."""

from dataclasses import dataclass

from splitlab.auditing import thresholds
from splitlab.auditing.models.model import Hidden
from splitlab.auditing.result import Finding, Picture
from splitlab.auditing.state import AuditState, CheckResult, Repair
from splitlab.phrases import quoted_list

ADVICE = "Leave out whatever is not known when the prediction is made (--drop)."


@dataclass(frozen=True)
class Suspect:
    columns: tuple[str, ...]
    evidence: str
    picture: Picture | None = None
    kind: str = "target_leak"
    title: str = ""
    advice: str = ADVICE
    certain: bool = True
    may_be_easy: bool = False
    """A perfect predictor is no leak if the rest does as well: the problem may just be easy."""
    only_if_costly: bool = False
    partners: tuple[str, ...] = ()
    words: Hidden | None = None
    """If given, only these are taken away, and the rest of their column stays."""


def open_columns(state: AuditState) -> list[str]:
    skipped = {*state.asked_about, *state.profile.identifiers, *state.table.date_features, *state.table.words}
    return [name for name in state.table.features if name not in skipped]


def priced(state: AuditState, suspect: Suspect) -> list[CheckResult]:
    columns = tuple(name for name in suspect.columns if name not in state.allowed) or suspect.columns
    hidden = suspect.words or Hidden.of(columns)
    names = sorted(word for _, word in hidden.words) or list(columns)
    noun = f"the word{'s' * (len(names) > 1)} " if suspect.words else ""
    trial = state.trial(Repair(f"without {noun}{quoted_list(names)}", hidden, partners=suspect.partners))
    if suspect.only_if_costly and not (trial.matters and carried(state, hidden) >= thresholds.WORTH_ASKING):
        return []
    others_left = len(state.table.features.columns) > len(trial.after.hidden.columns)
    leak = suspect.certain and (not suspect.may_be_easy or (others_left and trial.matters))
    them, named = "it" if len(names) == 1 else "them", quoted_list(names, most=3)
    title = suspect.title or f"{named} {'gives' if len(names) == 1 else 'give'} away the target"
    finding = Finding(
        suspect.kind,
        "error" if leak else "warning",
        title if leak else f"Would you know {named} when the prediction is made?",
        f"{suspect.evidence} {trial.sentence(f'Without {quoted_list(names)}')}",
        columns,
        suspect.advice,
        trial.price(f"With {them}", f"Without {them}"),
        suspect.picture,
    )
    return [CheckResult(finding, trial.repair if leak else None)]


def carried(state: AuditState, hidden: Hidden) -> float:
    """The share of the forest's lead over a dummy that is lost without `hidden`."""
    before, after = state.trial(Repair("", hidden)).scores(state.probe)
    lead = state.probe.dummy(state.design).loss - before.loss
    return (after.loss - before.loss) / lead if lead > 0 else 0
