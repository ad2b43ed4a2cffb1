"""Fits that saw the rows which were then scored: a step before the model, or the model itself."""

from collections.abc import Iterator

import numpy as np

from splitlab.checking.instrumentation.log import Evaluation, Fit
from splitlab.checking.result import Finding
from splitlab.checking.rules.findings import finding, part_of
from splitlab.checking.rules.scores import SLIGHT, Overlaps

FEW_ROWS = 5
_BY_ROLE = {"resampler": "resampled-before-split", "statistics": "fitted-before-split"}
_UNREAD = "The code never reads those scores, but the settings that it picks by them may be poor ones."


def held_out_rows_seen(step: Fit, evaluation: Evaluation) -> int:
    seen = np.isin(evaluation.given.ids, step.rows)
    if not evaluation.folds and not (step.role == "resampler" and step in evaluation.given.steps):
        seen &= ~np.isin(evaluation.given.ids, evaluation.fit.rows)
    return int(seen.sum())


def of_steps(overlaps: Overlaps, is_finished: bool) -> Iterator[Finding]:
    evaluations = [each for each in overlaps if overlaps[each] != "training"]
    if not overlaps.held_out and not is_finished:  # the rows that were set aside would have been scored
        evaluations += [split.evaluation() for split in overlaps.log.splits[-1:]]
    for each, step in ((one, own) for one in evaluations for own in one.steps):
        if step.role == "stateless" or (seen := held_out_rows_seen(step, each)) < SLIGHT * len(each.given):
            continue
        if step not in each.fit.given.steps and step.given.share_in(each.fit.rows) < SLIGHT:
            severity = "warning" if step.role == "codes" or not each.scores else "error"
            fix = "split first" if step.role == "resampler" else "transform only"
            yield finding("fitted-on-test", step.place, each, step=step, severity=severity, fix=fix)
        elif step.role != "codes":
            name, doubt = _BY_ROLE.get(step.role, "labels-before-split"), _doubt(step, each, overlaps)
            more = {"fix": "from training"} if step.estimator is None else {}  # a function, such as `scale`
            yield finding(name, step.place, each, doubt, step=step, seen=part_of(seen, each), **more)


def _doubt(step: Fit, evaluation: Evaluation, overlaps: Overlaps) -> str:
    """Whether this score only serves as validation."""
    for other in () if evaluation.is_unread else reversed(overlaps.held_out):
        is_test = other.seen_scores and not other.folds and not other.fit.is_baseline
        is_same = step in other.fit.given.steps and other.given.row_set != evaluation.given.row_set
        if is_test and is_same and other.given.share_in(step.rows) < SLIGHT:
            return f"Report the one on {other.scored_at}, whose rows it never saw."
    return _UNREAD * evaluation.is_unread


def of_models(overlaps: Overlaps, is_finished: bool) -> Iterator[Finding]:
    log, scored = overlaps.log, [each for each in overlaps if each.seen_scores and not each.fit.is_baseline]
    is_ever_held_out = {each.stack for each in overlaps if overlaps[each] == "held out"}
    for each in scored:
        copies = len(each.given) - len(each.given.rows)
        if any(step.role == "resampler" for step in each.given.steps) and overlaps[each] != "training":
            continue  # the finding belongs to the resampler
        if each.has_no_true_labels:
            yield finding("scored-on-predictions", each.scored_at, each)
        elif each.folds and copies > SLIGHT * len(each.given):
            place = log.copied_at(each.given) or each.place
            yield finding("copies in folds", place, each, _UNREAD * each.is_unread, copies=copies)
        elif len(each.given) < FEW_ROWS and each.stack in is_ever_held_out:
            continue  # in a loop over single rows, one may well look like a training row
        elif overlaps[each] != "training" and each.trained_on:
            yield _both_sides(each, overlaps)
        elif overlaps[each] == "training" and _uses_up_the_test_rows(each, overlaps):
            yield finding("model fitted on test", each.fit.place, each)
            is_finished = False  # that explains why no score is held out
    is_tested = any(each.folds for each in overlaps.held_out)
    if (
        scored
        and is_finished
        and not (is_tested or log.gaps)
        and all(overlaps[e] == "training" for e in scored)
    ):
        unscored = (f"No score was seen for the predictions on {each.place}." for each in overlaps.held_out)
        doubt = next(gaps(overlaps), "") or next(unscored, "")
        doubt = doubt and f"{doubt} If you score them, report that score."
        yield finding("training-score", scored[-1].scored_at, scored[-1], doubt)


def _uses_up_the_test_rows(evaluation: Evaluation, overlaps: Overlaps) -> bool:
    """A model, such as a calibrator, is fitted and scored on the labels that were meant for a test."""
    fit = evaluation.fit
    tests = [each for each in overlaps.held_out if each.seen_scores or (each.scores and len(each.given) > 1)]
    same = [each for each in tests if not each.folds and np.array_equal(each.y_true, fit.labels)]  # type: ignore[arg-type]
    used = {each.given.row_set for each in same}
    # Training rows that are no more than these may be the other of two folds.
    used |= {each.fit.given.row_set for each in same if len(each.fit.given) > len(fit.given) + 1}
    if any(each.time > fit.time and each.given.row_set not in used for each in tests):
        return False  # they were for validation
    if fit.name == "LinearRegression" and fit.given.width == 1:
        return False  # the line through a plot of predicted against true values
    later = (each for each in overlaps if each.time > fit.time)
    if any(overlaps[each] != "training" for each in later) and not any(each.seen_scores for each in tests):
        return False  # those predictions may be scored unseen
    return bool(same) if overlaps.held_out else overlaps.was_held_out(evaluation)


def _both_sides(evaluation: Evaluation, overlaps: Overlaps) -> Finding:
    fit, is_part = evaluation.fit, evaluation.trained_on < len(evaluation.given)
    is_whole_table = fit.given.share_in(evaluation.given.rows) > 1 - SLIGHT
    has_honest_score = any(other.fit is fit or is_whole_table for other in overlaps.held_out)
    has_copies = len(fit.given.rows) < len(fit.given) and is_part
    place = (
        (overlaps.log.copied_at(fit.given) or (evaluation.split or fit).place) if has_copies else fit.place
    )
    # Parts that merely overlap were cut by hand, often by date, where a random split would be a new leak.
    fix = "split first" if has_copies else "one cut" if is_part and not is_whole_table else "hold out"
    severity = "error" if overlaps[evaluation] == "both sides" and not has_honest_score else "warning"
    seen = part_of(evaluation.trained_on, evaluation)
    return finding("rows-on-both-sides", place, evaluation, severity=severity, fix=fix, seen=seen)


def gaps(overlaps: Overlaps) -> Iterator[str]:
    """Why no held-out score could be followed."""
    log, tests = overlaps.log, [each for each in overlaps.held_out if not each.fit.is_baseline]
    if any(each.scores or each.folds for each in tests):
        for step in (step for each in tests for step in each.given.steps if step.is_unseen):
            yield f"The {step.name} on {step.place} was fitted where it could not be watched."
    elif log.loose_scores:
        yield f"The rows behind the score on {log.loose_scores[-1].place} could not be recognised."
    elif tests:
        yield f"No score was recognised for the predictions on {tests[0].place}."
    elif not any(each.seen_scores for each in overlaps):
        has_model = any(fit.role == "model" for fit in log.fits)
        yield "A model was fitted, but no score of it was seen." if has_model else "No model was seen."


def idle_fits(overlaps: Overlaps, evaluation: Evaluation) -> Iterator[Fit]:
    """Earlier fits on its held-out labels whose output was not seen to go anywhere."""
    used = {step for each in overlaps for step in each.steps} | {each.fit for each in overlaps.held_out}
    for step in overlaps.log.fits:
        is_idle = step not in used and step.labels is not None and step.time < evaluation.fit.time
        if is_idle and (held_out_rows_seen(step, evaluation) or not evaluation.fit.given.count_in(step.rows)):
            yield step


def unfollowed(overlaps: Overlaps) -> Iterator[str]:
    """Those that may have shaped the last model's columns unseen. Only a rerun can tell."""
    for last, step in [(each, fit) for each in overlaps.held_out[-1:] for fit in idle_fits(overlaps, each)]:
        if last.fit.given.appeared > step.time or last.fit.given.origins < step.given.origins:
            yield (
                f"The output of {step.name} on {step.place} could not be followed. If the model on "
                f"{last.fit.place} uses it, make sure that it saw training rows only."
            )
