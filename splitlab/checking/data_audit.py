"""The audit of the table that the code loaded, on the split that was watched."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier

from splitlab.auditing import audit, thresholds
from splitlab.auditing.api import table_and_options
from splitlab.auditing.result import UNNAMED_ROLES, Result
from splitlab.checking.instrumentation.log import Fit
from splitlab.checking.lineage.labels import FEWEST_ROWS, MOST_CLASSES, as_labels
from splitlab.checking.lineage.snapshots import MISSING, snapshot
from splitlab.checking.lineage.traces import UNNAMED
from splitlab.checking.reruns import refit
from splitlab.checking.reruns.differences import difference, table_of
from splitlab.checking.reruns.label_sources import Scramble, Source
from splitlab.checking.reruns.session import Session
from splitlab.checking.reruns.target import Target
from splitlab.checking.result import Cost, Finding
from splitlab.checking.rules.findings import finding, part_of
from splitlab.checking.rules.scores import SLIGHT, Reported
from splitlab.checking.rules.selection_bias import ERROR_FROM
from splitlab.errors import InputError
from splitlab.tables.duplicates.detection import copy_clusters, find_copies
from splitlab.tables.duplicates.equal_rows import but_for_one_cell, row_hashes
from splitlab.tables.identifiers import is_identifier

ROWS_COMPARED, MOST_COLUMNS, MADE_COLUMNS = 400, 400, 20
ENOUGH_HELD_OUT = 200
CHANCE_SHARE = 0.25  # of the repeated rows. If chance would give more, they are not called copies
# The kinds that bear on a score.
FIXES = {
    "copies": "no copies",
    "oversampling": "split first",
    **dict.fromkeys(("likely_group", "likely_repeats", "spatial"), "by group"),
    **dict.fromkeys(("likely_time", "row_order"), "one cut"),
    **dict.fromkeys(("target_leak", "missingness", "dominant_column", "identifier"), "drop"),
}
# What these steps make of one column depends on the others, so their own inputs tell which columns are used.
_MIXING = r"sklearn\.(decomposition|discriminant|cross_decomposition|manifold|feature_extraction)"


def findings(
    session: Session, reported: Reported, target: Target | None, notes: list[str]
) -> Iterator[Finding]:
    """Raises `InputError` if the table cannot be audited."""
    evaluation = reported.evaluations[-1]
    folds, estimator = refit.folds_of(evaluation), evaluation.fit.estimator
    fold = folds[-1]
    ids, first = np.unique(np.concatenate(fold.ids()), return_index=True)  # without the code's own copies
    sources = session.first.sources
    if not (loaded := _table(sources, fold, ids, target)):
        if not any(each.origin == "file" and each.trace for each in sources):
            return  # the code makes up its arrays
        loaded = _inputs(fold, first, MOST_COLUMNS), Source(pd.DataFrame(), None, "variable")
        if loaded[0].empty:
            raise InputError("The model's rows could not be traced to it. Run splitlab audit on your file.")
        notes.append("The model's rows could not be traced to a file, so only its inputs were audited.")
    table, source = loaded
    ids, first, is_loaded = ids[table.index], first[table.index], source.origin != "variable"
    used = _columns_used(table, ids, evaluation.fit)
    name = target.name if target and target.name not in table else "the labels"
    options: dict[str, Any] = {"target": name, "drop": [column for column in table if column not in used]}
    table = table.reset_index(drop=True).assign(**{name: _labels(fold, target, ids, first)})
    if estimator is not None and table[name].dtype.kind in "iuf":  # texts are classes, whatever the model
        options["task"] = "classification" if is_classifier(estimator) else "regression"
    changes = (key for step in session.first.history.steps for key in step.changes)
    variable = next((holder for holder, column in changes if column in source.table), "df")
    told = partial(
        finding, place=(evaluation.split or evaluation.fit).place, score=evaluation, table=variable
    )

    # Rows are compared in every column, since those that the model gets may match by chance.
    counters = [
        each for each in table.select_dtypes("integer") if each != name and is_identifier(table[each])
    ]
    records = _same_records(table.drop(columns=counters), options, ids)
    sides = [(train, np.setdiff1d(test, train)) for train, test in map(refit.Fold.ids, folds)]
    is_copy = pd.concat(records.reindex(test).isin(records.reindex(train).dropna()) for train, test in sides)
    if copies := is_copy.sum() > thresholds.HANDFUL_OF_COPIES and is_copy.mean() >= thresholds.EXACT_COPIES:
        with session.sandbox():
            cost = refit.with_rows_apart(reported, originals=records.to_dict())
        subset = f"{variable}.columns.difference({counters})" if counters else ""
        seen = part_of(is_copy.index[is_copy].nunique(), evaluation)
        is_slight = is_copy.mean() < SLIGHT and not (cost and cost.loss >= ERROR_FROM)
        doubt = "They are few, and they lift the score little if at all." if is_slight else ""
        yield told("copies", doubt=doubt, seen=seen, cost=cost, subset=subset)
    # Columns that the code made have had the blind rerun. They may still be late, or price a group.
    made = _inputs(fold, first, MOST_COLUMNS)
    if used:  # a scaled or encoded column of the table is not given twice
        is_new = ~np.isin(np.arange(made.shape[1]), list(used.values())) & (made.nunique() > 2)
        made = made.loc[:, is_new & ~made.columns.str.startswith(UNNAMED)]
    made = made.loc[:, ~made.columns.isin(list(table))]
    table = table.join(made := made.iloc[:, :MADE_COLUMNS])
    if not used and made.empty:
        return
    # One turn of a long loop holds out too few rows to judge by, so the turns before it join in.
    turns = np.concatenate([each.given.ids for each in reported.evaluations if not each.folds] or [ids[:0]])
    is_held = (first >= len(fold.train)) | np.isin(ids, turns[-min(ENOUGH_HELD_OUT, len(ids) // 4) :])
    result = _audit(table, reported.score.metric, options | {"split": np.where(is_held, "test", "train")})
    found = [
        each for each in result.findings if each.kind in FIXES and not (copies and each.kind == "copies")
    ]
    # Whether a column is late does not depend on the split. A few held-out rows cannot show its weight, and
    # nor can rows on which the model fails, such as the last fold of a sorted table.
    has_failed = (result.given.value > result.baseline.value) == result.lower_is_better
    is_doubtful = source.origin == "file" and (has_failed or is_held.sum() < ENOUGH_HELD_OUT)
    if is_doubtful and all(FIXES[each.kind] != "drop" for each in found):
        whole = _audit(table, reported.score.metric, options).findings
        found += [
            each for each in whole if each.kind == "dominant_column" and len(each.columns) <= 1 + has_failed
        ]
    for each in found:
        is_column, is_error = FIXES[each.kind] == "drop", each.severity == "error"
        # A column that the code made may rightly hold the training labels, as a mean by group does.
        is_made = not is_loaded or made.columns.isin(each.columns).any()
        if is_column and is_made and (each.kind != "dominant_column" or each.columns[0].startswith(UNNAMED)):
            continue
        if FIXES[each.kind] == "one cut" and not each.price and np.count_nonzero(np.diff(is_held)) == 1:
            continue  # the code has made that cut already
        if each.severity == "note" and each.kind not in (*UNNAMED_ROLES, "copies"):
            continue
        if is_column and _is_unused(session, fold, source, each.columns):
            continue
        columns = [used[name] for name in each.columns if used.get(name, -1) >= 0 and is_column]
        message, cost = each.message, None
        with session.sandbox():
            if columns and not refit.columns_read(fold, columns):
                continue
            if is_error and each.kind == "copies":
                cost = refit.with_rows_apart(reported, originals=_near_copies(table, options, ids))
            elif is_error and columns:
                cost = refit.with_other_columns(reported, columns, "without it", _first_row)
        if price := each.price:
            message += f" These scores ({result.metric_name}) come from the audit's own quick model."
            loss = price.loss / ((result.baseline.value or 1) if result.lower_is_better else 1)
            cost = cost or Cost(price.score_with.value, price.score_without.value, "", loss)
        said: dict = {"kind": each.kind, "severity": each.severity, "title": each.title, "message": message}
        yield told("audit", fix=FIXES[each.kind], cost=cost, columns=list(each.columns), **said)


def _audit(table: pd.DataFrame, metric: str, options: dict[str, Any]) -> Result:
    try:
        return audit(table, scoring=metric, **options)
    except InputError:  # it has no interval for that metric
        return audit(table, **options)


def _is_unused(session: Session, fold: refit.Fold, source: Source, names: tuple[str, ...]) -> bool:
    """The columns of a model that was not watched are not known. But scrambling those changes its output."""
    if not fold.evaluation.fit.is_unseen or not set(names) <= set(source.table):
        return False
    order = np.random.default_rng(0).permutation(len(source.table))
    scrambles = [Scramble(source.table[name].to_numpy(), order, name=name) for name in names]
    rerun = session.rerun(scrambles, [fold.evaluation])
    return rerun.has_scrambled and difference(fold, rerun) is None


def _same_records(table: pd.DataFrame, options: dict[str, Any], ids: np.ndarray) -> pd.Series:
    """For the id of each row, that of the first row that is equal to it, unless chance explains that."""
    cells = table.apply(lambda each: pd.factorize(each.astype(str) if each.dtype == object else each)[0] + 1)
    distinct = cells.drop_duplicates()
    # Rows that match by chance come with many more that miss by one cell. Each of those might have matched.
    misses = [pd.Index(others).duplicated().sum() for others in but_for_one_cell(distinct.to_numpy())]
    by_chance = misses @ distinct.apply(lambda each: (each.map(each.value_counts()) - 1).mean() / len(each))
    is_chance = by_chance >= CHANCE_SHARE * len(cells[cells.duplicated()].drop_duplicates())
    if not is_chance:  # with few columns there are no near misses to go by, so the audit must agree
        labelled = table.assign(**{"the label again": table[options["target"]]}).dropna(
            subset=options["target"]
        )
        exact = find_copies(table_and_options(labelled, **options | {"drop": []})[0]).exact
        is_chance = len(np.unique(exact)) == len(exact)
    return pd.Series(ids, ids).groupby(ids if is_chance else row_hashes(cells.to_numpy())).transform("first")


def _near_copies(table: pd.DataFrame, options: dict[str, Any], ids: np.ndarray) -> dict[int, int]:
    """The same, once the audit has shown that rows were copied: for its near copies and all equal rows."""
    table = table.dropna(subset=options["target"])
    clusters = pd.Series(copy_clusters(table_and_options(table, **options)[0]))
    equal = snapshot(table.drop(columns=options["drop"])).keys  # type: ignore[union-attr]
    clusters = clusters.groupby(equal).transform("min").to_numpy()
    return pd.Series(ids[table.index], ids[table.index]).groupby(clusters).transform("first").to_dict()


def _table(
    sources: list[Source], fold: refit.Fold, ids: np.ndarray, target: Target | None
) -> tuple[pd.DataFrame, Source] | None:
    """Without the labels, and indexed by position among the `ids`. The sides may have a file each."""
    for origin in ("file", "generator", "variable"):
        parts, is_left = {}, np.ones(len(ids), bool)
        for source in (each for each in sources if each.origin == origin and each.trace):
            # The labels may have shown which rows these are, where the inputs, such as cleaned texts, cannot.
            trace = target.trace if target and target.source is source and target.trace else source.trace
            positions = trace.positions_of(ids)  # type: ignore[union-attr]
            if (is_here := is_left & (positions >= 0)).any():
                part = source.table.iloc[positions[is_here]].set_axis(np.flatnonzero(is_here))
                if target and (target.source is source or target.name in part):
                    part = part.drop(columns=target.source.table.columns[target.column], errors="ignore")
                part = part.rename(columns=lambda name: name if isinstance(name, str) else f"{UNNAMED}{name}")
                parts[source], is_left = part.loc[:, ~part.columns.duplicated()], is_left & ~is_here
        if is_left.mean() < 0.7 and np.isin(ids[~is_left], fold.ids()[1]).any():
            table = pd.concat(parts.values(), join="inner").sort_index()
            if table.shape[1] or len(parts) == 1:  # the files may name their columns differently
                return table, next(iter(parts))
    return None


def _inputs(fold: refit.Fold, rows: np.ndarray, most: int) -> pd.DataFrame:
    """With no columns if they were not seen, or were too large to keep."""
    made = table_of(fold)
    cells = made.cells[rows, : most if made.names and not fold.evaluation.fit.is_unseen else 0]
    names = pd.Index(made.names[: cells.shape[1]], dtype=str)
    names = names.where(~names.duplicated() & (names != ""), [f"{UNNAMED}{at} " for at in range(len(names))])
    return pd.DataFrame(np.where(cells == MISSING, np.nan, cells), columns=names)


def _labels(fold: refit.Fold, target: Target | None, ids: np.ndarray, first: np.ndarray) -> np.ndarray:
    """For a quantity, the column itself if it can be, since the model may have been given its logarithm."""
    evaluation, fit, y_true = fold.evaluation, fold.evaluation.fit, fold.evaluation.y_true
    if y_true is None and (joined := evaluation.scores[-1].y_true) is not None:  # one score for a loop's rows
        y_true = joined[-len(evaluation.given) :]
    has_own = fit.labels is not None and y_true is not None
    positions = target.trace.positions_of(ids) if target and target.trace else np.array([-1])
    has_classes = fit.estimator is not None and is_classifier(fit.estimator)
    if target and positions.min() >= 0 and not (has_own and (has_classes or target.values.dtype == object)):
        return target.values[positions]
    if fit.labels is None or y_true is None:
        raise InputError("The labels of the training rows were not seen.")
    return np.concatenate([as_labels(fit.labels[fold.train]), as_labels(y_true[fold.test])])[first]


def _columns_used(table: pd.DataFrame, ids: np.ndarray, fit: Fit) -> dict[str, int]:
    """Each with its position among the model's columns, or −1. It may have been filled, scaled or encoded."""
    if not fit.inputs:  # of a model that was not watched, only the table that was split is known
        return {column.name: -1 for column in fit.given.columns if column.name in table}
    used: dict[str, int] = {}
    for owner in (
        fit,
        *(step for step in fit.given.steps if re.match(_MIXING, type(step.estimator).__module__)),
    ):
        if not owner.inputs:
            continue
        positions = owner.given.positions_of(ids)
        rows = np.flatnonzero(positions >= 0)[:: 1 + len(ids) // ROWS_COMPARED]
        given = owner.inputs.values.cells[positions[rows], :MOST_COLUMNS].astype(float)
        loaded = snapshot(table.iloc[rows, :MOST_COLUMNS]) if table.shape[1] else None
        for name, column in zip(table, loaded.cells.T if loaded else (), strict=False):
            order = np.argsort(column)[np.sum(column == MISSING) :]
            if len(order) < FEWEST_ROWS:
                continue
            is_tie, steps = np.diff(column[order]) == 0, np.diff(given[order], axis=0)
            changes, values = np.count_nonzero(steps, axis=0), np.sum(~is_tie)
            is_scaled = ((steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)) & (changes >= values / 2)
            is_encoded = values < len(order) / 2 and (table[name].dtype.kind == "O" or values < MOST_CLASSES)
            if (is_used := ~steps[is_tie].any(axis=0) & (changes > 0) & (is_scaled | is_encoded)).any():
                used.setdefault(name, int(np.argmax(is_used * changes)) if owner is fit else -1)
    return used


def _first_row(fold: refit.Fold) -> list[Any]:
    return [refit.take(fold.inputs()[0], np.zeros(len(side), int)) for side in (fold.train, fold.test)]
