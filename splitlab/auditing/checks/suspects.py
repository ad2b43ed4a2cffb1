"""Columns that are shown to hold the answer."""

from splitlab.auditing.models.model import Hidden
from splitlab.auditing.result import Finding, Picture
from splitlab.auditing.state import AuditState, CheckResult, Repair
from splitlab.phrases import quoted_list

ADVICE = "Leave out whatever is not known when the prediction is made (--drop)."


def open_columns(state: AuditState) -> list[str]:
    skipped = {*state.asked_about, *state.profile.identifiers, *state.table.date_features, *state.table.words}
    return [name for name in state.table.features if name not in skipped]


def without(columns: tuple[str, ...], partners: tuple[str, ...] = ()) -> Repair:
    return Repair(f"without {quoted_list(columns)}", Hidden.of(columns), partners=partners)


def giveaway(
    state: AuditState,
    columns: tuple[str, ...],
    evidence: str,
    picture: Picture | None = None,
    *,
    kind: str = "target_leak",
    title: str = "",
    advice: str = ADVICE,
    partners: tuple[str, ...] = (),
) -> list[CheckResult]:
    """The error on `columns`, if there are any. Those that the user allows stay in the model."""
    columns = tuple(name for name in columns if name not in state.allowed) or columns
    title = title or f"{quoted_list(columns, most=4)} {'give' if columns[1:] else 'gives'} away the target"
    finding = Finding(kind, "error", title, evidence, columns, advice, picture=picture)
    return [CheckResult(finding, without(columns, partners))] if columns else []


def if_not_just_easy(state: AuditState, found: list[CheckResult]) -> list[CheckResult]:
    """A perfect predictor shows no leak if it is all that there is, or if the rest does as well."""
    return [
        each
        for each in found
        if each.repair
        and set(state.table.features) - state.hidden.columns - each.repair.hidden.columns
        and state.trial(each.repair).matters
    ]
