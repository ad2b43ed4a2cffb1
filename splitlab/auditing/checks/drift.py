"""Adversarial validation: can a model tell held-out rows from training rows?"""

import numpy as np

from splitlab.auditing import thresholds
from splitlab.auditing.cv_designs import Design, dealt_folds
from splitlab.auditing.metrics import AUC
from splitlab.auditing.models.encoding import Encoder
from splitlab.auditing.models.forest import Forest
from splitlab.auditing.models.model import Model
from splitlab.auditing.result import Finding, Severity, Shares
from splitlab.auditing.state import AuditState, CheckResult, NotRun
from splitlab.phrases import quoted_list

MOST_ROWS = 2_000
COLUMNS_DRAWN = 6


def adversarial_validation(state: AuditState) -> list[CheckResult]:
    table, profile = state.table, state.profile
    if table.sides is None:
        raise NotRun("No split was given, and the sides of a random one differ only by luck.")
    if min(profile.train.sum(), profile.held_out.sum()) < thresholds.FEWEST_DRIFT_ROWS:
        raise NotRun(f"It needs {thresholds.FEWEST_DRIFT_ROWS} rows on each side.")
    skipped = {*profile.identifiers, *table.date_features, *profile.separated_by, *state.hidden.columns}
    names = [name for name in table.features if name not in skipped]
    if not names:
        raise NotRun("There are no feature columns to compare.")
    rng, real = np.random.default_rng(profile.seed), True if state.rules.real is None else state.rules.real
    sides = profile.train & real, profile.held_out & real
    rows = np.concatenate([rng.permutation(np.flatnonzero(side))[:MOST_ROWS] for side in sides])
    side, ties = profile.held_out.astype(np.intp), profile.ties
    if min(len(np.unique(ties[rows][side[rows] == which])) for which in (0, 1)) < 3:
        raise NotRun("It needs three groups on each side.")
    words = {name: each for name, each in table.words.items() if name in names}
    encoder = Encoder(table.features[names], words, side, 2, profile.seed)
    detective = Model(Forest(encoder), side, 2, AUC, profile.seed, state.probe.on_fit)
    folds = dealt_folds(ties[rows], side[rows], profile.seed, folds=3)
    design = Design(tuple((rows[train], rows[test]) for train, test in folds), ties, ties)
    auc, importance = detective.score(design).score(), detective.importance(design)
    if auc.low <= thresholds.TELLS_APART:
        return []
    top = sorted(importance, key=lambda name: -importance[name])[:COLUMNS_DRAWN]
    columns = tuple(name for name in top[:3] if importance[name] >= importance[top[0]] / 2)
    message = (
        f"A model tells held-out rows from training rows with AUC {auc.value:.2f}, where 0.5 means alike, "
        f"mostly by {quoted_list(columns)}."
    )
    advice = "Find out how the sides were chosen: the score describes rows like the held-out ones."
    cause = f"a split on {quoted_list(profile.separated_by)}" if profile.separated_by else ""
    if not cause and any(each.kind == "oversampling" and each.severity == "note" for each in state.findings):
        cause = "oversampled training rows"
    if cause:
        message += f" That is to be expected of {cause}, and is no leak."
        advice = ""
    weights = tuple(importance[name] for name in top)
    picture = Shares(
        "What tells the sides apart", tuple(top), weights, tuple(name in columns for name in top)
    )
    severity: Severity = "note" if cause else "warning"
    return [
        CheckResult(
            Finding("drift", severity, "The two sides differ", message, columns, advice, picture=picture)
        )
    ]
