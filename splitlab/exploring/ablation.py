"""The score with some columns switched off."""

from dataclasses import dataclass

import numpy as np

from splitlab.auditing.models.model import Hidden
from splitlab.auditing.result import Finding, before_splitting
from splitlab.auditing.runner import Options, findings_up_to
from splitlab.errors import NotMeasurable
from splitlab.exploring.dataset import Dataset
from splitlab.exploring.leakage import FEWEST_ROWS, honest_folds
from splitlab.tables.arrays import Floats

# The audit's findings that are about a feature, and not about the split.
ABOUT_FEATURES = ("target_leak", "missingness", "identifier", "dominant_column")


@dataclass(frozen=True)
class Ranking:
    columns: tuple[str, ...]
    """The audit's suspects, and then the others by how much the forest uses them."""
    suspects: int
    questions: tuple[Finding, ...]
    """About rows that belong together in a way that no named role covers."""


def require_features(data: Dataset) -> None:
    data.require_rows(FEWEST_ROWS, "to split in five folds")
    if data.table.features.columns.empty:
        raise NotMeasurable("This table has no feature columns to switch off.")
    if not honest_folds(data):
        raise NotMeasurable(f"No fold of this table has a {data.metric.label}. Try another metric.")


def ranking(data: Dataset) -> Ranking | None:
    return data.later(_ranking)


def fold_scores(data: Dataset, model: str, off: frozenset[str]) -> Floats:
    """Those that have arrived, on the honest folds."""
    found = [data.later(_fit, model, off, place) for place in range(len(honest_folds(data)))]
    return np.array([each[0] for each in found if each])


def feature_importances(data: Dataset, off: frozenset[str]) -> dict[str, float] | None:
    """The forest's, in the fold with the most training rows. Only a forest says what it uses."""
    found = data.later(_fit, "forest", off, len(honest_folds(data)) - 1)
    return found and found[1]


def _fit(data: Dataset, name: str, off: frozenset[str], place: int) -> tuple[float, dict[str, float]]:
    model, fold, hidden = data.model(name), honest_folds(data)[place], Hidden(off)
    design = data.design(fold)
    return model.score(design, hidden).value, model.importance(design, hidden)


def _ranking(data: Dataset) -> Ranking:
    features = [str(name) for name in data.table.features]
    findings = findings_up_to(
        "dominant_column", data.table, Options(gap=data.structure.gap, allowed=data.allowed)
    )
    suspects = {name for each in findings if each.kind in ABOUT_FEATURES for name in each.columns} & {
        *features
    }
    used = data.now(_fit, "forest", frozenset(), len(honest_folds(data)) - 1)[1]
    ranked = sorted(features, key=lambda name: (name not in suspects, -used.get(name, 0)))
    return Ranking(tuple(ranked), len(suspects), before_splitting(findings))
