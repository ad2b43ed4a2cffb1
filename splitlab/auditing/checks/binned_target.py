"""Classes that were cut from a sum or a ratio of columns: a pass from marks, or "up" from close and open."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from splitlab.auditing import thresholds
from splitlab.auditing.checks.arithmetic import count_bands, sampled_rows
from splitlab.auditing.checks.suspects import ADVICE, Suspect, open_columns, priced
from splitlab.auditing.state import AuditState, CheckResult
from splitlab.phrases import quote, quoted_list
from splitlab.tables.arrays import Floats, Ints

MOST_CLASSES, MOST_COLUMNS, MOST_TERMS, MOST_EMPTY = 7, 100, 30, 0.2


def classes_cut_from_a_sum(state: AuditState) -> list[CheckResult]:
    """Only a question: the columns may all be known in time, and the task just a matter of adding up."""
    # Shuffled, or in a file sorted by class the rows with equal sums would seem to be in order.
    table, rows = state.table, np.random.default_rng(0).permutation(sampled_rows(state))
    if not 2 <= len(table.classes) <= MOST_CLASSES:
        return []
    numbers = table.features.iloc[rows][open_columns(state)[:MOST_COLUMNS]].select_dtypes("number")
    numbers = numbers.loc[:, (numbers.isna().mean() <= MOST_EMPTY) & (numbers.std() > 0)]
    logs = numbers.loc[:, numbers.min() > 0].apply(np.log)
    for terms, relation, most_power in ((numbers, "a sum or difference", 1), (logs, "a product or ratio", 2)):
        for weights in _likely_weights(terms, table.y[rows], most_power):
            columns = tuple(name for name in terms if name in weights)
            score = terms[weights.index].dot(weights).dropna().round(9).sort_values(kind="stable")
            if count_bands(pd.Series(table.y[score.index]), score.to_numpy()):
                evidence = (
                    f"Each class of {quote(table.roles.target)} is a range of {relation} of "
                    f"{quoted_list(columns, most=12)}, as if the target had been worked out from them."
                )
                advice = f"If it was, a model can only find that rule again. {ADVICE}"
                return priced(state, Suspect(columns, evidence, advice=advice, certain=False))
    return []


def _likely_weights(terms: pd.DataFrame, y: Ints, most_power: int) -> Iterator[pd.Series]:
    """Whole weights for the two columns that a dividing line leans on most, then for three, and so on."""
    filled = terms.notna().all(axis=1).to_numpy()
    if terms.shape[1] < 2 or filled.sum() < max(thresholds.FEWEST_BANDED_ROWS, 3 * terms.shape[1]):
        return
    spread = terms.std().to_numpy()
    for slopes in _dividing_lines((terms - terms.mean()).to_numpy()[filled] / spread, y[filled]):
        order = np.argsort(-np.abs(slopes), kind="stable")[:MOST_TERMS]
        for size in range(2, len(order) + 1):
            weights = (slopes / spread)[order[:size]]
            whole = np.round(weights / np.abs(weights).min()).clip(-most_power, most_power)
            yield pd.Series(whole, terms.columns[order[:size]])


def _dividing_lines(standard: Floats, y: Ints) -> Iterator[Floats]:
    """The slopes of each line that all but parts one class from the rest."""
    codes = np.unique(y)
    for code in codes if len(codes) > 2 else codes[1:]:
        marked = y == code
        line = LogisticRegression(tol=1e-3).fit(standard, marked, np.full(len(y), 100.0))  # as C=100 would
        mistakes = np.mean(line.predict(standard) != marked)
        if mistakes <= thresholds.NEARLY_SEPARATED * min(marked.mean(), 1 - marked.mean()):
            yield line.coef_[0]
