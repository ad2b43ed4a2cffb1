"""The blind rerun: the same code and the same split, with only the held-out labels scrambled.

Honest code gives those rows the very same inputs and predictions, whatever library it uses.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, dropwhile
from typing import get_args

import numpy as np

from splitlab.checking.instrumentation.log import Evaluation
from splitlab.checking.reruns.blame import Blame
from splitlab.checking.reruns.differences import Difference, Kind, difference, moved
from splitlab.checking.reruns.explanation import Explanation
from splitlab.checking.reruns.refit import Fold, folds_of
from splitlab.checking.reruns.session import Run, Session
from splitlab.checking.reruns.target import Target
from splitlab.checking.result import Finding, NotChecked
from splitlab.checking.rules import Review
from splitlab.checking.rules.model_comparisons import Comparison

NEARLY_ALL, ENOUGH_ROWS = 0.9, 20


def _tests(review: Review) -> list[Evaluation]:
    """Rows on both sides may hide a second leak, so the last score counts if any of its rows are new."""
    final, held_out = review.final, [each for each in review.overlaps.held_out if each.scores]
    is_partly_new = final and review.overlaps[final] == "both sides" and final.trained_on < len(final.given)
    return [*held_out, final] if final and is_partly_new and review.errors else held_out


def _sizes(evaluation: Evaluation) -> tuple[int, int]:
    """Of the held-out rows and of all the rows. A split by class may change the first alone."""
    return len(evaluation.given), len(evaluation.given) + len(evaluation.fit.given.rows)


def _can_explain(choice: Comparison, evaluation: Evaluation, rerun: Run) -> bool:
    """Whether it can have changed these predictions. A threshold that was picked is one that was tried."""
    pairs = zip(evaluation.scores, getattr(rerun.counterpart(evaluation), "scores", ()), strict=False)
    changed = {old for old, again in pairs if moved(old.y_pred, again.y_pred).any()}
    if choice.among == "thresholds":
        return changed.isdisjoint(each.score for each in choice.candidates.values())
    return choice.among != "models" or choice.evaluations.count(evaluation) > 1


def evaluations_to_blind(review: Review) -> list[Evaluation]:
    """The last score, and each other whose model has a column or a table that none of these has."""
    held_out = [each for each in _tests(review) if not each.fit.is_baseline]
    chosen: list[Evaluation] = []
    names: set[str] = set()
    for each in sorted(held_out, key=lambda each: (each is not review.final, -each.time)):
        own = {column.name for step in (each.fit, *each.fit.given.steps) for column in step.given.columns}
        is_known = any(each.given.count_in(np.append(other.fit.rows, other.given.rows)) for other in chosen)
        is_covered = any(each.given.row_set == other.given.row_set for other in chosen)
        is_covered |= each is not review.final and not each.seen_scores  # such as a model that fills gaps
        if (
            not is_covered
            and not (is_known and own <= names)
            and all(each.stack != one.stack for one in chosen)
        ):
            chosen.append(each)
        names |= own
    return chosen


class BlindRerun:
    def __init__(self, session: Session, review: Review, evaluation: Evaluation) -> None:
        self._session, self._review, self._fold = session, review, folds_of(evaluation)[-1]
        self._group = [  # every score of these rows is tested by the one rerun
            each
            for each in _tests(review)
            if bool(each.folds) == bool(evaluation.folds)
            and np.array_equal(each.given.ids, evaluation.given.ids)
        ]

    def findings(self, targets: list[Target]) -> Iterator[Finding]:
        review = self._review
        target, rerun, found = self._scrambled_run(targets)
        by_gravity = lambda pair: (get_args(Kind).index(pair[1].kind), -pair[0].evaluation.time)  # noqa: E731
        fold, change = min(found, key=by_gravity, default=(self._fold, None))
        why = Explanation(self._session, review, fold, target, rerun)
        # If even the first candidate changed, it was not choosing among them that let the labels in.
        changed = {each.evaluation for each, _ in found}
        choices = [each for each in review.comparisons if fold.evaluation.given.share_in(each.rows) > 0.5]
        choices = [each for each in choices if each.among == "rounds" or each.evaluations[0] not in changed]
        if change and change.kind == "predictions":
            choices = [each for each in choices if _can_explain(each, fold.evaluation, rerun)]
        places = {step.place for step in fold.evaluation.steps}
        known = [
            each
            for each in review.errors
            if each.place in places or review.scored_at(each.misled) in self._group
        ]
        yield from chain(why.statistics(), why.changed_labels())
        if change is None:
            rivals = [evaluation for each in choices for evaluation in each.evaluations]
            yield from () if known else chain(why.idle_choice(rivals), why.cut_extremes())
        elif change.kind in ("training", "predictions", "missing") and choices and not rerun.failure:
            for comparison in choices:
                comparison.is_chosen = True
        elif known:
            yield from self._beside(known, change, why)
            yield from () if known[0].kind == "labels-before-split" else why.typed_columns()
        elif change.kind == "missing" and (step := why.cause_of_lost_column()):
            self._require_repeatable(fold, why.blame)
            yield why.finding("lost column", step, failure=rerun.failure, subject="the columns")
        elif change.kind == "missing":
            ending = f"stopped ({rerun.failure})" if rerun.failure else "took another way"
            raise NotChecked(f"With the held-out labels scrambled, the code {ending} before its score.")
        elif change.kind == "split":
            raise NotChecked(
                "The code splits its rows by their labels, in a way that a rerun cannot repeat. Use "
                "train_test_split with stratify= instead."
            )
        elif not change.moved.size or (change := self._without_lags(fold, change, target)).moved.any():
            self._require_repeatable(fold, why.blame)
            yield from why.findings(change)
        elif moved(change.before.cells, change.after.cells)[~change.before.is_held].any():
            yield why.finding("lags", why.blame.first())

    def _scrambled_run(self, targets: list[Target]) -> tuple[Target, Run, list[tuple[Fold, Difference]]]:
        evaluation = self._fold.evaluation
        for target in targets:
            is_traced = (held := self._held(target)).max() >= 0
            scramble = target.scramble(held if is_traced else target.positions_like(evaluation))
            rerun = self._session.rerun([scramble], self._group, inputs_only=True)
            folds = (
                self._fold._replace(evaluation=each) if each.folds else folds_of(each)[0]
                for each in self._group
            )
            found = [(fold, change) for fold in folds if (change := difference(fold, rerun))]
            if not is_traced:  # all labels were shuffled, which clears only inputs that depend on none
                again, kinds = rerun.counterpart(evaluation), {change.kind for _, change in found}
                if again and all(np.not_equal(_sizes(again), _sizes(evaluation))):
                    return target, rerun, [(fold, change._replace(kind="rows")) for fold, change in found]
                if again and targets[-1].held.max() < 0 and kinds == {"training"}:
                    return target, rerun, []
                continue
            y_true = getattr(rerun.counterpart(evaluation), "y_true", None)
            is_blind = found or y_true is None or moved(evaluation.y_true, y_true).any()
            if (rerun.has_scrambled and is_blind) or rerun.failure:
                return target, rerun, found
        raise NotChecked(
            f"The labels behind the score on {evaluation.scored_at} could not be traced to a column or a "
            "variable, so they could not be scrambled. Keep them in a variable before you split the rows."
        )

    def _held(self, target: Target) -> np.ndarray:
        """Positions in the target's column. A few rows on both sides are another finding's business."""
        train, test = self._fold.ids()
        return np.where(np.isin(test, train), -1, target.held[self._fold.test])

    def _beside(self, known: list[Finding], change: Difference, why: Explanation) -> Iterator[Finding]:
        """A watched step explains the difference. It may still need its price, or hide a second leak."""
        steps = [
            step for step in self._fold.evaluation.given.steps if step.role not in ("stateless", "codes")
        ]
        if known[0].kind == "labels-before-split" and not known[0].cost:
            findings = self._review.findings
            findings[findings.index(known[0])] = replace(known[0], cost=why.blind_cost())
        elif change.kind == "cells" and (last := max(steps, key=lambda step: step.time, default=None)):
            cells = change.moved & np.isin(change.before.ids, last.given.rows)[:, None]
            if last.role == "resampler" and len(known) == 1 and cells.any():  # it leaves real rows alone
                found = why.of_columns(change._replace(moved=cells), is_priced=False)
                yield from (each for each in found if each.place != last.place)

    def _without_lags(self, fold: Fold, change: Difference, target: Target) -> Difference:
        """In a series, yesterday's label is a fair input. A row's own is not, and nor is a later one."""
        times, is_held, held = self._times(fold, change), change.before.is_held, self._held(target)
        labels, order, *_ = target.scramble(held)
        is_changed = (held >= 0) & moved(labels[held], labels[order[held]])
        start = times[is_held][is_changed].min(initial=times.max())
        first = np.where(change.moved, times[:, None], np.inf).min(axis=0)
        # A lag starts to move after the first new label, and then moves in nearly every row.
        rows, is_early = (times[is_held, None] >= first).sum(axis=0), first <= start
        is_lag = ~is_early & (change.moved[is_held].sum(axis=0) > NEARLY_ALL * rows)
        # Beside a sure leak, a column that moves in far fewer rows than the labels do is no lag either.
        is_early |= is_early.any() & (2 * change.moved.sum(axis=0) < is_changed.sum())
        doubtful = change.moved & ~is_early & ~(is_lag & ((rows >= ENOUGH_ROWS) | is_early.any()))
        suspects = times[is_held][doubtful[is_held].any(axis=1) & is_changed]
        if not (is_fair := not len(suspects)):
            # The first row's inputs may have stayed by luck. So start again from a row whose inputs did move.
            since = times[is_held] - suspects.min()
            probe = target.scramble(held[since >= 0], must_change=held[since == 0][0])
            again = difference(fold, self._session.rerun([probe], [fold.evaluation], inputs_only=True))
            is_alike = again and again.moved.shape == doubtful.shape
            is_fair = not again or bool(
                is_alike and not again.moved[times <= suspects.min()][:, ~is_early].any()
            )
        return change._replace(moved=(change.moved & is_early) | (doubtful & (not is_fair)))

    def _times(self, fold: Fold, change: Difference) -> np.ndarray:
        """The order of the rows: as they were split, or as they were loaded if the code shuffles them."""
        ids, evaluation = change.before.ids, fold.evaluation
        whole = evaluation.split.whole if evaluation.split else evaluation.given if evaluation.folds else None
        is_jumbled = np.median(np.abs(np.diff(whole.ids if whole else ids))) > len(ids) / 10
        if is_jumbled and self._session.program.words & {"sample", "shuffle", "permutation"}:
            return ids
        return whole.positions_of(ids) if whole else np.arange(len(ids))

    def _require_repeatable(self, fold: Fold, blame: Blame) -> None:
        """The labels made the difference only if a rerun on the true ones makes none."""
        session, step = self._session, blame.first()
        later = dropwhile(lambda each: each is not step, session.first.history.steps)
        until = next((each.statement.place for each in later if each.statement.is_outermost), None)
        rerun = session.rerun([], [fold.evaluation], inputs_only=not until, until=until)
        if Blame(session.first, rerun).changed(step) if step and until else difference(fold, rerun):
            place = step.statement.place if step else fold.evaluation.scored_at
            raise NotChecked(f"The result of {place} differs from run to run. Give the code a fixed seed.")
