"""Finding the target: the column that the labels which a model was given come from."""

import ast
import re
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple, get_args

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier, ExtraTreesRegressor

from splitlab.checking.execution.history import ROWS, digests
from splitlab.checking.instrumentation.log import Evaluation
from splitlab.checking.lineage.labels import FEWEST_ROWS, MOST_CLASSES, as_labels, is_made_from
from splitlab.checking.lineage.snapshots import is_telling, snapshot
from splitlab.checking.lineage.traces import Trace
from splitlab.checking.reruns.label_sources import Origin, Scramble, Source
from splitlab.checking.reruns.session import Run

ROWS_COMPARED, MOST_COLUMNS = 2000, 60
_ANALYSIS = (
    r"fit(_\w+)?|\w+split|cross_val\w+|groupby|corr\w*|(re)?sample|pivot_table|crosstab|argsort|"
    r"f_classif|f_regression|chi2|mutual_info\w+|bincount|ttest\w+|f_oneway|(pearson|spearman|pointbiserial)r"
)
_RANDOM = r"(?i)\w*(rand|rng|normal|uniform|binomial|poisson|integers|choice|noise|gauss)\w*"


class Target(NamedTuple):
    source: Source
    column: int
    held: np.ndarray  # where each of the evaluation's rows is in the source, or −1
    trace: Trace | None  # the ids of the source's rows
    step: Hashable = None  # after which a variable is scrambled

    @property
    def name(self) -> str:
        name = self.source.table.columns[self.column]
        return name if isinstance(name, str) else self.source.name or "target"

    @property
    def values(self) -> np.ndarray:
        return self.source.table.iloc[:, self.column].to_numpy()

    def positions_of(self, evaluation: Evaluation) -> np.ndarray:
        return self.trace.positions_of(evaluation.given.ids) if self.trace else self.held

    def positions_like(self, evaluation: Evaluation) -> np.ndarray:
        """Of the rows with a label that reaches the model. A filter on the label alone lets them pass."""
        labels = [as_labels(each) for each in (evaluation.fit.labels, evaluation.y_true) if each is not None]
        return np.flatnonzero(pd.Series(self.values).isin(np.concatenate(labels)))

    def guessed(self, sources: list[Source], train: np.ndarray, test: np.ndarray) -> Scramble:
        """The held-out rows get their labels in the order that a quick model of the training rows expects.

        Those tell no more than scrambled labels do, but they do not spoil a choice that is made with them.
        """
        labels, order, *_ = scramble = self.scramble(test)
        tables = [
            each.table for each in sources if len(each.table) == len(labels) and each.origin != "variable"
        ]
        codes, train, test = _codes(labels), train[train >= 0], np.unique(test[test >= 0])
        columns = [each for table in tables[:2] for _, each in table.items() if not scramble.fits(each)]
        if len(train) and (values := snapshot(pd.concat(columns, axis=1)) if columns else None):
            forest = ExtraTreesClassifier if 2 < codes.max() + 1 <= MOST_CLASSES else ExtraTreesRegressor
            train, ranks = train[:: 1 + len(train) // ROWS_COMPARED], pd.DataFrame(values.cells).rank().values
            model = forest(30, max_features=0.3, random_state=0).fit(ranks[train], codes[train])
            shuffled = order[test]  # this breaks ties
            by_guess = shuffled[np.argsort(model.predict(ranks[shuffled]), kind="stable")]
            order[by_guess] = test[np.argsort(codes[test])]
        return scramble

    def scramble(self, positions: np.ndarray, seed: int = 0, must_change: int | None = None) -> Scramble:
        """These rows swap their labels. At least one gets a new label, if need be from outside them."""
        values, rng = self.values, np.random.default_rng(seed)
        order, present = np.arange(len(values)), pd.notna(values)
        positions = np.unique(positions[positions >= 0])
        positions = positions[present[positions]]
        order[positions] = rng.permutation(positions)
        watched = positions if must_change is None else positions[positions == must_change]
        is_same = (values[order[watched]] == values[watched]).all()
        if len(watched) and is_same and (values[present] != values[watched[0]]).any():
            first = watched[:1]
            is_other = present & (values[order] != values[first[0]])
            partners = np.append(positions[is_other[positions]], np.flatnonzero(is_other))[:1]
            order[first], order[np.intersect1d(partners, positions)] = order[partners], order[first]
        return Scramble(values, order, self.step)


def find_targets(run: Run, evaluation: Evaluation, words: set[str], named: str | None = None) -> list[Target]:
    """The likeliest first: a column of a file, then the variable that first holds the labels."""
    ranked: dict[Origin, list[tuple[tuple, Target]]] = {origin: [] for origin in get_args(Origin)}
    whole = len(evaluation.split.whole.rows) if evaluation.split else 0
    for number, source in enumerate(run.sources):
        is_variable = source.origin == "variable"
        if is_variable and len(source.table) < whole:
            continue
        for closeness, target in _in(source, run, evaluation, words):
            at = _step_that_makes(target, run) if is_variable else 0
            if at is None or not (closeness or source.origin == "file"):
                continue
            is_named = target.name.strip() == (named or "").strip()
            rows, kinds = len(source.table) * is_variable, len(pd.unique(target.values))
            step = run.history.steps[at].key if is_variable else None
            rank = (not is_named, -rows, at, -closeness, number, kinds)
            ranked[source.origin].append((rank, target._replace(step=step)))
    best = [min(each, key=lambda pair: pair[0])[1] for each in ranked.values() if each]
    if ranked["file"]:
        return best
    # A variable may be made after the labels have picked the rows, so the file's own column is tried first.
    return [each for each in _untraced(run, evaluation) if not best or each.name == best[0].name] + best


def _untraced(run: Run, evaluation: Evaluation) -> list[Target]:
    """Columns with the values of the labels, although it is not known which of their rows are held out."""
    labels = evaluation.fit.labels
    values = set() if labels is None else set(as_labels(labels).tolist())
    held = np.full(len(evaluation.given), -1)
    return [
        Target(source, at, held, None)
        for source in run.sources
        for at in reversed(range(source.table.shape[1])[-MOST_COLUMNS:])
        if source.origin != "variable" and values and source.table.iloc[:, at].isin(values).mean() > 0.5
    ][:3]


def _in(source: Source, run: Run, evaluation: Evaluation, words: set[str]) -> Iterator[tuple[int, Target]]:
    """With 2 if the labels equal a column, 1 if they recode it, or else 0. Its name adds 2."""
    table, fit = source.table, evaluation.fit
    width = table.shape[1]
    columns = [
        at for at, name in enumerate(table) if width <= MOST_COLUMNS or name in words or at in (0, width - 1)
    ]
    peers = {
        each.ids.tobytes(): each for each in (source.trace, *run.tables) if each and len(each) == len(table)
    }
    for trace in list(peers.values())[:4]:
        held = trace.positions_of(evaluation.given.ids)
        sides = (trace.positions_of(fit.given.ids), fit.labels), (held, evaluation.y_true)
        for positions, labels in sides if (held >= 0).mean() > 0.2 else ():
            rows = np.flatnonzero(positions >= 0)[:: 1 + len(positions) // ROWS_COMPARED]
            if labels is None or len(labels) != len(positions) or len(rows) < FEWEST_ROWS:
                continue
            labels = as_labels(labels)[rows]
            matches = [(_closeness(labels, table.iloc[positions[rows], at]), at) for at in columns]
            if matches := [
                (each + 2 * (table.columns[at] == fit.labels_name), at) for each, at in matches if each >= 0
            ]:
                yield from ((each, Target(source, at, held, trace)) for each, at in matches)
                return
    # Lags make a row look like its neighbour, and few values make it look like many. But rows that were
    # not shuffled still have one stretch of the column as their labels.
    y_true = evaluation.scores[-1].y_true if evaluation.scores else None
    labels = np.zeros(0) if y_true is None else as_labels(y_true)
    for at in columns if is_telling(_codes(labels)) or len(pd.unique(labels)) > MOST_CLASSES else ():
        for rows in (np.arange(len(table)), np.arange(len(table))[::-1]):  # the newest row may be first
            column = table.iloc[rows, at]
            starts = _rises(_codes(column)).find(_rises(_codes(labels))), column.isin(labels[:1]).argmax()
            for held in (rows[start:][: len(labels)] for start in starts):
                if len(held) == len(labels) and (closeness := _closeness(labels, table.iloc[held, at])) > 0:
                    yield closeness, Target(source, at, held[-len(evaluation.given) :], None)


def _codes(values: Any) -> np.ndarray:
    """In the order of the values. A column that has no order, such as one of lists, gets zeros."""
    try:
        return pd.factorize(values, sort=True)[0]
    except TypeError:
        return np.zeros(len(values), int)


def _rises(codes: np.ndarray) -> bytes:
    return np.sign(np.diff(codes)).astype(np.int8).tobytes()


def _closeness(labels: Any, column: pd.Series) -> int:
    values = column.to_numpy()
    try:
        if len(pd.unique(labels)) < 2 or column.count() < len(column) / 2 or not is_made_from(labels, values):
            return -1
        return 2 if np.array_equal(labels, values) else int(is_made_from(values, labels))
    except TypeError:  # cells that cannot be sorted, such as lists
        return -1


def _step_that_makes(target: Target, run: Run) -> int | None:
    """Where the labels first appear. In made-up data, the last step that may draw features from them."""
    wanted = digests(pd.Series(target.values))[""].in_order
    found, names, drawing = None, set[str](), set[str]()
    is_made_up = all(source.origin != "file" for source in run.sources)
    for at, (statement, _, changes, _) in enumerate(run.history.steps):
        holders = {key for key, digest in changes.items() if digest.in_order == wanted and key[1] != ROWS}
        names |= {column or variable for variable, column in holders}
        draws = statement.mentions(_RANDOM) or statement.reads & drawing
        if statement.kind is ast.FunctionDef:
            drawing |= statement.writes if draws else set()
        elif found is None:
            found = at if holders else None
        elif statement.writes and statement.kind not in (ast.Import, ast.ImportFrom, ast.ClassDef):
            if not is_made_up or statement.mentions(_ANALYSIS if draws else f"{_ANALYSIS}|mean|median"):
                break
            if draws or (statement.words & names and re.search(r"[-+*/]=? ", statement.place.code)):
                found = at
    return found
