"""Columns that demonstrably hold the answer: by lookup, by being empty, or as its dummy columns."""

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from scipy import stats
from sklearn.tree import DecisionTreeClassifier

from splitlab.auditing import thresholds
from splitlab.auditing.checks.suspects import giveaway, if_not_just_easy, open_columns
from splitlab.auditing.cv_designs import SplitConstraints
from splitlab.auditing.models.encoding import LARGEST_NUMBER
from splitlab.auditing.result import Shares
from splitlab.auditing.role_candidates import acts_as_group
from splitlab.auditing.sentences import share
from splitlab.auditing.state import AuditState, CheckResult, NotRun, Repair
from splitlab.phrases import quote, quoted_list
from splitlab.tables.roles import likely_groups

MOST_ROWS = 2_000


def emptiness(state: AuditState) -> list[CheckResult]:
    if state.table.features.empty:
        raise NotRun("There are no feature columns.")
    table = state.table
    y, labels = table.y, table.classes
    if table.task == "numeric":
        commonest = pd.Series(y).mode()[0]
        y, labels = (y == commonest).astype(np.intp), ("anything else", f"{commonest:g}")
    sizes, matches = np.bincount(y), {}
    for name, column in table.features.loc[:, table.features.isna().any()].items():
        empty = column.isna().to_numpy()
        if not thresholds.FEWEST_EMPTY_CELLS <= empty.sum() <= len(y) - thresholds.FEWEST_EMPTY_CELLS:
            continue
        both, blank = np.bincount(y[empty], minlength=len(sizes)), float(empty.sum())
        phi = (len(y) * both - blank * sizes) / np.sqrt(blank * (len(y) - blank) * sizes * (len(y) - sizes))
        code = int(phi.argmax() if len(sizes) == 2 and table.task != "numeric" else np.abs(phi).argmax())
        if abs(phi[code]) >= thresholds.MARKER_LEAK:
            matches[str(name)] = 1 if table.task == "numeric" else code
    if not matches:
        return []
    # Columns that are empty together hide each other, so they are priced together.
    first, *others = matches
    empty, label = table.features[first].isna().to_numpy(), quote(labels[matches[first]])
    shares = float(empty[y == matches[first]].mean()), float(empty[y != matches[first]].mean())
    evidence = (
        f"{quote(first)} is empty in {share(shares[0])} of the rows where the target is {label}, and in "
        f"{share(shares[1])} of the others."
    )
    evidence += f" Empty cells in {quoted_list(others)} follow the target too." if others else ""
    picture = Shares(
        f"Rows where {quote(first)} is empty", (f"Target is {label}", "Other rows"), shares, (True, True)
    )
    title = "Being empty gives away the target"
    return giveaway(state, tuple(matches), evidence, picture, kind="missingness", title=title)


def lookups(state: AuditState) -> list[CheckResult]:
    """Columns from which a handful of thresholds, or a table of values, gets the held-out classes right."""
    table, y = state.table, state.table.y
    if table.task == "numeric":
        return []
    ties = state.profile.ties
    folds = state.probe.sample(state.after(Repair(rules=SplitConstraints((ties,)))).design).folds
    held_out = np.concatenate([test for _, test in folds])
    # Rows of one group are right or wrong together, so luck is counted in groups.
    one_each = y[held_out[np.unique(ties[held_out], return_index=True)[1]]]
    sizes = np.bincount(one_each)
    chance = np.exp(stats.entropy(sizes) * -len(one_each))
    names = open_columns(state) + [name for name in table.date_features if name not in state.asked_about]
    if chance * len(names) > thresholds.BY_LUCK:
        return []
    mixed = _mixed_columns(state)
    names = [name for name in names if name not in mixed and not likely_groups(table.features[[name]])]
    allowed = thresholds.MISTAKES_LEFT * (len(held_out) - np.bincount(y[held_out]).max())
    exact = []
    for name in names:
        mistakes = 0
        for train, test in folds:
            mistakes += np.sum(_lookup(table.features[name], y, train, test) != y[test])
            if mistakes > allowed + 1:
                break
        # A threshold learned from other rows can miss the one row nearest to it.
        if mistakes <= allowed + (allowed >= 0.5) and not acts_as_group(table, name):
            exact.append((name, mistakes))
    if exact:
        columns = tuple(name for name, _ in exact)
        right = len(held_out) - max(mistakes for _, mistakes in exact)
        evidence = (
            f"{quoted_list(columns)} {'alone gets' if len(columns) == 1 else 'each get'} the class right for "
            f"{share(right, len(held_out))} of the held-out rows."
        )
        recoded = any(table.features[name].nunique() <= len(table.classes) for name in columns)
        found = giveaway(state, columns, evidence)
        return found if recoded else if_not_just_easy(state, found)
    return []


def _mixed_columns(state: AuditState) -> set[str]:
    """Numbers along which the classes change far too often for a few thresholds. It spares a fit for each."""
    step = 1 + len(state.table) // MOST_ROWS
    numbers, y = state.profile.numbers.iloc[::step], state.table.y[::step]
    by_class = np.argsort(y, kind="stable")
    along = y[by_class][np.argsort(numbers.to_numpy(float)[by_class], axis=0, kind="stable")]
    most = 4 * len(state.table.classes) + 0.1 * (len(y) - np.bincount(y).max())
    return set(numbers.columns[np.count_nonzero(np.diff(along, axis=0), axis=0) > most])


def _lookup(column: pd.Series, y: np.ndarray, train: np.ndarray, test: np.ndarray) -> np.ndarray:
    classes = y.max() + 1
    if is_numeric_dtype(column):
        values = column.to_numpy()[:, None]
        tree = DecisionTreeClassifier(max_leaf_nodes=2 * classes + 2, random_state=0)
        known, unknown = (np.clip(values[rows], -LARGEST_NUMBER, LARGEST_NUMBER) for rows in (train, test))
        return tree.fit(known, y[train]).predict(unknown)
    codes = pd.factorize(column.cat.codes.to_numpy()[np.concatenate([train, test])])[0]
    votes = np.zeros((codes.max() + 1, classes), np.int32)
    np.add.at(votes, (codes[: len(train)], y[train]), 1)
    return votes.argmax(axis=1)[codes[len(train) :]]


def class_flags(state: AuditState) -> list[CheckResult]:
    """What get_dummies leaves of the target. One flag alone may be a fact, as milk is for mammals."""
    table = state.table
    if table.task != "multiclass":
        return []
    rows = slice(None, None, 1 + len(table) // (10 * MOST_ROWS))
    features, y, flagged = table.features.iloc[rows][open_columns(state)], table.y[rows], {}
    for name in features.columns[features.head(100).nunique() <= 2]:
        codes = pd.factorize(features[name], use_na_sentinel=False)[0]
        for marked in (codes == 0, codes == 1) if codes.max() == 1 else ():
            if np.array_equal(marked, y == y[marked][0]):
                flagged[str(name)] = y[marked][0]
    if len(set(flagged.values())) < len(table.classes) - 1:
        return []
    evidence = f"{quoted_list(flagged)} each mark exactly one class, so together they spell out the target."
    return if_not_just_easy(state, giveaway(state, tuple(flagged), evidence))
