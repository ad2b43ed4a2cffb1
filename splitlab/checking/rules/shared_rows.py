"""Scores on rows that the model was fitted on, or on their copies."""

from collections.abc import Iterator

import numpy as np

from splitlab.checking.instrumentation.log import Evaluation
from splitlab.checking.result import Finding, Severity
from splitlab.checking.rules.suggested_fixes import (
    FIT_ONCE,
    HOLD_OUT,
    ONE_CUT,
    RESAMPLER,
    SPLIT_FIRST,
    TRUE_LABELS,
)
from splitlab.checking.rules.train_overlap import FEW_ROWS, SLIGHT, Overlaps


def findings(overlaps: Overlaps, is_finished: bool) -> Iterator[Finding]:
    log = overlaps.log
    scored = [each for each in log.evaluations if each.seen_scores and not each.fit.is_baseline]
    is_ever_held_out = {each.stack for each in log.evaluations if overlaps[each] == "held out"}
    for each in scored:
        if any(step.role == "resampler" for step in each.given.steps) and overlaps[each] != "training":
            continue  # the finding belongs to the resampler
        if each.has_no_true_labels:
            yield _scored_on_predictions(each)
        elif each.folds:
            if len(each.given.rows) < (1 - SLIGHT) * len(each.given):
                yield _copies_in_folds(each, overlaps)
        elif len(each.given) < FEW_ROWS and each.stack in is_ever_held_out:
            continue  # in a loop over single rows, one may well look like a training row
        elif overlaps[each] != "training" and each.trained_on:
            yield _both_sides(each, overlaps)
        elif overlaps[each] == "training" and _uses_up_the_test_rows(each, overlaps):
            yield _fitted_on_test_rows(each)
            is_finished = False  # that explains why no score is held out
    is_tested = any(each.folds for each in overlaps.held_out) or any(
        overlaps[each] != "training" for each in scored
    )
    if scored and is_finished and not is_tested and not log.gaps:
        unscored = (f"No score was seen for the predictions on {each.place}." for each in overlaps.held_out)
        yield _training_score(scored[-1], next(gaps(overlaps), "") or next(unscored, ""))


def gaps(overlaps: Overlaps) -> Iterator[str]:
    """Why no held-out score could be followed."""
    log = overlaps.log
    if _is_tested(overlaps):
        unseen = (step for each in overlaps.held_out for step in each.given.steps if step.is_unseen)
        yield from (
            f"The {each.name} on {each.place} was fitted where it could not be watched." for each in unseen
        )
    elif log.loose_scores:
        yield f"The rows behind the score on {log.loose_scores[-1].place} could not be recognised."
    elif unscored := [each for each in overlaps.held_out if not each.fit.is_baseline]:
        yield f"No score was recognised for the predictions on {unscored[0].place}."
    elif not any(each.seen_scores for each in log.evaluations):
        has_model = any(fit.role == "model" for fit in log.fits)
        yield "A model was fitted, but no score of it was seen." if has_model else "No model was seen."


def _is_tested(overlaps: Overlaps) -> bool:
    return any(each.scores or each.folds for each in overlaps.held_out if not each.fit.is_baseline)


def _training_score(last: Evaluation, doubt: str) -> Finding:
    rest = f"{doubt} If you score them, report that score." if doubt else "No score comes from held-out rows."
    title = f"The only score {'that was seen ' if doubt else ''}is on training rows"
    message = (
        f"The score on {last.scored_at} comes from {len(last.given):,} rows that the model was fitted on "
        f"({last.fit.place}). A model that only memorises would look perfect here. {rest}"
    )
    return HOLD_OUT.finding(
        "training-score", "warning" if doubt else "error", title, message, last.scored_at, last
    )


def _scored_on_predictions(evaluation: Evaluation) -> Finding:
    title, place = "The predictions are compared with themselves", evaluation.scored_at
    message = "This score is given the model's own predictions in place of the true labels, so it is perfect."
    return TRUE_LABELS.finding("scored-on-predictions", "error", title, message, place, evaluation)


def _uses_up_the_test_rows(evaluation: Evaluation, overlaps: Overlaps) -> bool:
    """A last model, such as a calibrator, is fitted and scored on the labels that were meant for a test."""
    fit, tests = evaluation.fit, [each for each in overlaps.held_out if each.scores]
    if not overlaps.was_held_out(evaluation) or any(each.time > fit.time for each in tests):
        return False
    if fit.name == "LinearRegression" and fit.given.width == 1:
        return False  # the line through a plot of predicted against true values
    later = (each for each in overlaps.log.evaluations if each.time > fit.time)
    if any(overlaps[each] != "training" for each in later) and not any(each.seen_scores for each in tests):
        return False  # those predictions may be scored unseen
    same = [each for each in tests if each.given.row_set == evaluation.given.row_set]
    return not overlaps.held_out or any(np.array_equal(each.y_true, fit.labels) for each in same)  # type: ignore[arg-type]


def _fitted_on_test_rows(evaluation: Evaluation) -> Finding:
    fit = evaluation.fit
    message = (
        f"{fit.name} on {fit.place} was fitted on the {len(evaluation.given):,} held-out rows and their "
        f"labels. So the score on {evaluation.scored_at} is a training score, and nothing confirms it."
    )
    title = f"{fit.name} was fitted on the test rows"
    return FIT_ONCE.finding("fitted-on-test", "error", title, message, fit.place, evaluation)


def _both_sides(evaluation: Evaluation, overlaps: Overlaps) -> Finding:
    fit, rows, shared = evaluation.fit, len(evaluation.given), evaluation.trained_on
    is_whole_table = fit.given.share_in(evaluation.given.rows) > 1 - SLIGHT
    has_honest_score = any(other.fit is fit or is_whole_table for other in overlaps.held_out)
    has_copies = len(fit.given.rows) < len(fit.given) and shared < rows
    place = (has_copies and overlaps.log.copied_at(fit.given)) or fit.place
    message = (
        f"{fit.name} on {fit.place} was fitted on {'all' if shared == rows else f'{shared:,} of the'} "
        f"{rows:,} rows behind the score on {evaluation.scored_at}{', or on copies of them' * has_copies}. "
        "For those rows, the score measures memory."
    )
    # Parts that merely overlap were cut by hand, often by date, where a random split would be a new leak.
    fix = SPLIT_FIRST if has_copies else ONE_CUT if shared < rows and not is_whole_table else HOLD_OUT
    severity: Severity = (
        "error" if overlaps[evaluation] == "both sides" and not has_honest_score else "warning"
    )
    return fix.finding("rows-on-both-sides", severity, "Rows are on both sides", message, place, evaluation)


def _copies_in_folds(evaluation: Evaluation, overlaps: Overlaps) -> Finding:
    given, title = evaluation.given, "Copies of rows are in different folds"
    message = (
        f"{len(given) - len(given.rows):,} of the {len(given):,} rows given to cross-validation on "
        f"{evaluation.place} are copies that the code made. A held-out row can have its twin in training."
    )
    severity: Severity = "warning" if evaluation.is_unread else "error"
    place = overlaps.log.copied_at(given) or evaluation.place
    return RESAMPLER.finding("rows-on-both-sides", severity, title, message, place, evaluation)
