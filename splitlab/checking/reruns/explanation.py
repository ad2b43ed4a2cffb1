"""A difference that the blind rerun made, as findings: the column, the line, the cost and the mend."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import Any

import numpy as np
import pandas as pd

from splitlab.checking import metrics
from splitlab.checking.execution.history import RANKED, ROWS, Step
from splitlab.checking.instrumentation.log import Evaluation, Fit, Score
from splitlab.checking.lineage.labels import MOST_CLASSES, as_labels, is_made_from
from splitlab.checking.lineage.traces import UNNAMED
from splitlab.checking.reruns import refit
from splitlab.checking.reruns.blame import Blame
from splitlab.checking.reruns.differences import Difference, difference
from splitlab.checking.reruns.label_sources import Scramble
from splitlab.checking.reruns.refit import Fold
from splitlab.checking.reruns.session import Run, Session
from splitlab.checking.reruns.target import Target
from splitlab.checking.result import Cost, Finding, LeakedColumn
from splitlab.checking.rules import Review
from splitlab.checking.rules.findings import finding, part_of
from splitlab.checking.rules.scores import SLIGHT, Reported
from splitlab.checking.rules.selection_bias import ERROR_FROM
from splitlab.checking.rules.train_overlap import held_out_rows_seen, idle_fits
from splitlab.phrases import count, listing, quote, quoted_list

MOST_LINES, MOST_NAMES = 4, 6
FEWEST_CUT, MANY_CUT = 5, 0.03
# Findings with a mend of their own, by the words of the line at fault.
_BY_WORDS = {
    "window": r"rolling\w*|ewm|expanding|cum(sum|max|min)|diff|pct_change|shift|convolve",
    "filled-from-labels": r"fillna|fill_null|isnull|isna|isnan|nan|\w*Imputer",
}


class Explanation:
    def __init__(self, session: Session, review: Review, fold: Fold, target: Target, rerun: Run) -> None:
        self._session, self._review, self._target, self._rerun = session, review, target, rerun
        self._fold, self._evaluation = fold, (evaluation := fold.evaluation)
        self._reported = review.overlaps.reported(evaluation) or Reported(
            [(evaluation, evaluation.scores[-1])]
        )
        self.blame = Blame(session.first, rerun, evaluation.fit, evaluation)

    def findings(self, change: Difference) -> Iterator[Finding]:
        evaluation, fit = self._evaluation, self._evaluation.fit
        if change.kind == "rows":
            with self._session.sandbox():
                cost = refit.with_rows_apart(self._reported) if len(fit.given.rows) < len(fit.given) else None
            yield self.finding("rows-picked-by-label", self.blame.of_rows(), cost=cost)
            # With other rows, no columns can be compared. But a fill that came earlier still shows.
            step = self.blame.first()
            if step and step.statement.mentions(_BY_WORDS["filled-from-labels"]) and not step.has(ROWS):
                names = quoted_list(sorted(self.blame.changed(step) - {""})) or "a column"
                yield self.finding("filled-from-labels", step, subject=names)
        elif change.kind == "cells":
            yield from self.of_columns(change)
        elif change.kind == "columns":
            yield self.finding("columns", self._selection() or self.blame.first(), cost=self.blind_cost())
        else:
            blame = Blame(self._session.first, self._rerun, fit, evaluation, *evaluation.scores)
            step = blame.first()
            cost = self.blind_cost() if fit.is_unseen or change.kind == "training" else None
            if made := step and sorted(blame.changed(step) & step.statement.words - {""}):
                yield self.finding(
                    "labels-in-features", step, subject=quoted_list(made), cost=cost, columns=made
                )
            else:
                yield self.finding("labels-in-predictions", step, cost=cost)

    def idle_choice(self, rivals: list[Evaluation]) -> Iterator[Finding]:
        """The labels bear on a choice of columns that stayed the same. It came before any score."""
        fit, places = (
            self._evaluation.fit,
            [place for each in (self._evaluation, *rivals) for place in each.stack],
        )
        steps = takewhile(lambda step: not any(map(step.statement.holds, places)), self._steps_to_fit())
        if not fit.is_unseen and (
            step := self._selection() or next(filter(self._sums_up_labels, steps), None)
        ):
            yield self.finding("harmless", step)
        else:
            yield from self.typed_columns()

    def typed_columns(self) -> Iterator[Finding]:
        fit, idle = self._evaluation.fit, idle_fits(self._review.overlaps, self._evaluation)
        idle = (each for each in idle if each.role != "resampler")
        for ranker in [each for each in idle if fit.given.origins < each.given.origins][-1:]:
            yield finding("typed columns", ranker.place, self._evaluation, step=ranker)

    def cause_of_lost_column(self) -> Step | None:
        """The line that used the labels, if a later one on the way to the model then missed a name."""
        failure, steps = self._rerun.failure, self._steps_to_fit()
        if failure and (place := failure.place) and failure.error.startswith("KeyError"):
            before = list(takewhile(lambda step: not step.statement.holds(place), steps))
            if before != steps and (step := next(filter(self.blame.changed, before), None)):
                return self._selection() or step
        return None

    def _sums_up_labels(self, step: Step) -> bool:
        is_short = 0 < step.rows < len(self._fold.test) and self.blame.changed(step) - {self._target.name}
        return step.statement.is_outermost and bool(is_short or self.blame.reranked(step))

    def statistics(self) -> Iterator[Finding]:
        """Lines that learn from held-out rows but not from their labels: a mean, a range or a fit."""
        evaluation, trace, target = self._evaluation, self._target.trace, self._target.name
        ids, held = np.union1d(evaluation.fit.given.rows, evaluation.given.rows), len(evaluation.given)
        real = [len(step.given) for step in evaluation.given.steps if step.role == "resampler"]
        rows = min([trace.count_in(ids) if trace else len(ids), *real])  # without those that were made
        fits = evaluation.fit, *(step for step in evaluation.steps if step.role != "codes")
        names = [column.name for each in fits for column in each.given.columns]
        to_fit, found = self._steps_to_fit(), defaultdict[str, dict](dict)
        for step in self.blame.behind:
            made = tuple(column for _, column in step.changes if column not in (ROWS, RANKED, target))
            is_of_labels = target in step.statement.words or self.blame.changed(step, True) - {target}
            if not step.summed_up or is_of_labels or not made or not step.statement.is_simple:
                continue
            if any(name.startswith((*made, UNNAMED)) for name in names):
                if max(step.summed_up) >= rows and step in to_fit:
                    found["statistics"][step.statement.place] = step
                elif held in step.summed_up and held not in (rows, len(evaluation.fit.given)):
                    found["test statistics"][step.statement.place] = step
        for name, steps in found.items():
            yield self.finding(name, next(iter(steps.values())), lines="; ".join(map(str, steps)))
        for fit, _ in self._fits_on_the_way():  # such as a model that fills gaps
            if fit not in evaluation.steps and not self._has_the_labels(fit):
                seen = part_of(held_out_rows_seen(fit, evaluation), evaluation)
                yield finding(
                    "fitted-before-split", fit.place, evaluation, step=fit, seen=seen, fix="from training"
                )

    def _has_the_labels(self, fit: Fit) -> bool:
        model = self._evaluation.fit
        if (
            fit.labels is None
            or model.labels is None
            or (fit.name, fit.settings) == (model.name, model.settings)
        ):
            return fit.labels is not None
        at = model.given.positions_of(fit.given.ids)
        return at.max() < 0 or is_made_from(
            as_labels(fit.labels)[at >= 0], as_labels(model.labels)[at[at >= 0]]
        )

    def _selection(self) -> Step | None:
        """Where a selector saw the held-out labels, if the code then took the columns by its mask."""
        return next((step for fit, step in self._fits_on_the_way() if fit.role == "labels"), None)

    def _fits_on_the_way(self) -> Iterator[tuple[Fit, Step]]:
        """Those that saw held-out rows, on a line whose result can reach the model."""
        model, steps = self._evaluation.fit, self._steps_to_fit()
        fits = [
            each for each in self._review.log.fits if each.time < model.time and each.stack != model.stack
        ]
        for fit in {each.names.get("estimator", each.stack): each for each in fits}.values():
            places = [] if fit.role in ("stateless", "codes") else set(fit.stack) - set(model.stack)
            step = next((each for each in steps if any(map(each.statement.holds, places))), None)
            if step and held_out_rows_seen(fit, self._evaluation) >= SLIGHT * len(self._evaluation.given):
                yield fit, step

    def _steps_to_fit(self) -> list[Step]:
        blame = Blame(self._session.first, self._rerun, self._evaluation.fit)
        return [each for each in blame.behind if each.statement.is_simple]

    def cut_extremes(self) -> Iterator[Finding]:
        """All the held-out labels have passed any cut. So some rows are given labels that never got there."""
        target, evaluation, first = self._target, self._evaluation, self._session.first
        if target.trace is None or (values := target.values).dtype.kind not in "iuf":
            return
        used = np.isin(target.trace.ids, np.append(evaluation.fit.given.rows, evaluation.given.rows))
        cut = np.flatnonzero((values < np.nanmin(values[used])) | (values > np.nanmax(values[used])))
        kinds, is_quantity = len(np.unique(values[cut])), len(np.unique(values[used])) > MOST_CLASSES
        if kinds < (
            2 if is_quantity else FEWEST_CUT
        ):  # leaving out a class, or a code for "unknown", is no cut
            return
        order, held = np.arange(len(values)), np.unique(target.held[target.held >= 0])[: len(cut)]
        extremes = np.random.default_rng(0).permutation(cut)[: len(held)]
        order[held], order[extremes] = extremes, held
        rerun = self._session.rerun([Scramble(values, order, target.step)], [evaluation], inputs_only=True)
        if (change := difference(self._fold, rerun)) and change.kind == "rows":
            step = Blame(first, rerun, evaluation.fit, evaluation).of_rows()
            subject = f"{count(len(cut), 'row')} with an extreme {quote(target.name)}"
            is_many = kinds >= FEWEST_CUT and len(cut) >= MANY_CUT * len(values)
            yield self.finding("extremes", step, subject=subject, severity="error" if is_many else "warning")

    def changed_labels(self) -> Iterator[Finding]:
        """The missing labels of the table, or its highest or lowest, have all been given one value."""
        target, y_true = self._target, self._evaluation.y_true
        if y_true is None or y_true.ndim > 1 or not (is_traced := target.held >= 0).any():
            return
        values, y_true = pd.Series(target.values[target.held[is_traced]]), y_true[is_traced]
        steps = [each for each in self._steps_to_fit() if each.has(target.name) and not each.rows]
        fills = (each for each in steps if each.statement.mentions(r"\w*fill\w*|interpolate"))
        if values.isna().any() and (step := next(fills, None)):
            yield self.finding("made up", step, subject=part_of(values.isna().sum(), self._evaluation))
        is_quantity = len(pd.unique(y_true)) > MOST_CLASSES and values.dtype.kind in "iuf"
        ends = y_true[[values.argmin(), values.argmax()]] if is_quantity else ()
        if any(values[y_true == end].nunique() > 1 for end in ends):
            yield self.finding("capped", next(reversed(steps), None))

    def of_columns(self, change: Difference, is_priced: bool = True) -> Iterator[Finding]:
        before, follows = change.before, self._following(change)
        with self._session.sandbox():
            columns = refit.columns_read(self._fold, np.flatnonzero(change.moved.any(axis=0)).tolist())
        columns.sort(key=lambda at: -follows[at])
        by_line: dict[tuple, list[int]] = defaultdict(list)
        for at in columns[:50]:
            is_label = not change.moved[~before.is_held, at].any() and self._holds_labels(change, at)
            name = before.names[at]
            line = self.blame.of_label(name, self._evaluation) if is_label else self.blame.of_column(name)
            by_line[line, is_label].append(at)
        for (statement, is_label), own in list(by_line.items())[:MOST_LINES]:
            own = own if len(by_line) > 1 else columns
            special = (name for name, words in _BY_WORDS.items() if statement and statement.mentions(words))
            what = "label" if is_label else next(special, "labels-in-features")
            # Across folds, out-of-fold means depend on other rows' labels only, and may cost nothing.
            has_folds = self._evaluation.folds or len(self._reported) > 1
            is_own = (
                what != "labels-in-features"
                or not has_folds
                or not change.moved[~before.is_held][:, own].any()
            )
            is_own = is_own or follows[own[0]] * len(self._fold.test) ** 0.5 > 3
            cost = (is_own and self._without(own, what)) or self.blind_cost() if is_priced else None
            doubt = (
                "But a row's own label has little or no part in it."
                if not is_own and cost and cost.loss < ERROR_FROM
                else ""
            )
            names = list(dict.fromkeys(before.names[at] for at in own))
            shown = [name if name.startswith(UNNAMED) else quote(name) for name in names[:MOST_NAMES]]
            subject = listing(shown + [f"{len(names) - MOST_NAMES:,} more"] * (len(names) > MOST_NAMES))
            yield self.finding(what, statement, doubt=doubt, subject=subject, cost=cost, columns=names)
        if columns:
            self._review.leaked_column = LeakedColumn(before.names[at := columns[0]], at, follows[at])
        if len(by_line) > 1 and is_priced:
            self._review.joint_costs += filter(None, [self._without(columns, what)])

    def blind_cost(self) -> Cost | None:
        def blind(fold: Fold, score: Score) -> float:
            evaluation, target = fold.evaluation, self._target
            has_own_score = (
                not evaluation.folds and score.y_pred is not None and len(score.y_pred) == len(fold.test)
            )
            train = target.trace.positions_of(fold.ids()[0]) if target.trace else fold.train[:0]
            scramble = target.guessed(
                self._session.first.sources, train, target.positions_of(evaluation)[fold.test]
            )
            run = self._session.rerun([scramble], [evaluation], inputs_only=not has_own_score)
            again: Any = run.counterpart(evaluation)
            if has_own_score:
                return metrics.measured(
                    score, score.y_true, again.scores[evaluation.scores.index(score)].y_pred
                )
            with self._session.sandbox():
                return refit.score_of(evaluation, score, fold.inputs(again), fold.labels())

        return refit.priced(self._reported, "your code was run without sight of the held-out labels", blind)

    def finding(self, name: str, at: Any, **given: Any) -> Finding:
        """`at` is the step or the statement at fault, if one was found."""
        statement = at.statement if isinstance(at, Step) else at
        table = min(statement.writes, default="df") if statement else "df"
        place = (statement or self._evaluation.fit).place
        return finding(name, place, self._evaluation, table=table, target=self._target.name, **given)

    def _holds_labels(self, change: Difference, at: int) -> bool:
        labels, cells = as_labels(self._evaluation.y_true)[self._fold.test], change.before.held_cells[:, at]
        is_same = change.before.names[at] == self._target.name or is_made_from(cells, labels)
        return is_same and is_made_from(labels, cells) and len(np.unique(cells)) > 1

    def _following(self, change: Difference) -> list[float]:
        """How much of each column's rank correlation with the labels goes when they are scrambled."""
        labels = pd.Series(
            pd.factorize(as_labels(self._evaluation.y_true)[self._fold.test], sort=True)[0]
        ).rank()
        tables = (pd.DataFrame(table.held_cells).rank() for table in (change.before, change.after))
        with self._session.sandbox():  # a constant column gives a warning
            true, blind = (table.corrwith(labels).fillna(0) for table in tables)
        return (true - blind).abs().tolist()

    @cached_property
    def _label_free(self) -> Run:
        """A run whose columns owe nothing to any row's true label."""
        everything = self._target.scramble(np.arange(len(self._target.values)), seed=1)
        return self._session.rerun([everything], self._reported.evaluations, inputs_only=True)

    def _without(self, columns: list[int], what: str) -> Cost | None:
        if self._evaluation.fit.estimator is None:
            return None
        how, others = "with those values taken from the row before", _shifted
        if what != "window":
            run, how = self._label_free, "with the labels kept out of its columns"
            others = lambda fold: fold.inputs(run.counterpart(fold.evaluation))  # noqa: E731
        with self._session.sandbox():
            return refit.with_other_columns(self._reported, columns, how, others)


def labels_as_inputs(run: Run, evaluation: Evaluation) -> Iterator[Finding]:
    """With no held-out labels to scramble, only a column that is the labels themselves can be told."""
    fit = evaluation.fit
    if not fit.inputs or fit.labels is None or len(pd.unique(labels := as_labels(fit.labels))) < 2:
        return
    for column, cells in zip(fit.given.columns, fit.inputs.values.cells.T, strict=False):
        if len(cells) > MOST_CLASSES and is_made_from(labels, cells) and is_made_from(cells, labels):
            line = Blame(run, run, fit).of_label(column.name, evaluation)
            subject = column.name if column.name.startswith(UNNAMED) else quote(column.name)
            yield finding("label", (line or fit).place, evaluation, subject=subject, columns=[column.name])


def _shifted(fold: Fold) -> list[Any]:
    ids = np.concatenate(fold.ids())
    order, earlier = np.argsort(-ids if (np.diff(ids) < 0).all() else ids), np.empty(len(ids), int)
    earlier[order] = np.append(order[0], order[:-1])
    return [refit.take(refit.joined(fold.inputs()), side) for side in np.split(earlier, [len(fold.train)])]
