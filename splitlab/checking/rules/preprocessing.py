"""Steps that were fitted on held-out rows."""

from collections.abc import Iterator

import numpy as np

from splitlab.checking.instrumentation.log import Evaluation, Fit
from splitlab.checking.result import Finding, Severity
from splitlab.checking.rules.suggested_fixes import FROM_TRAINING, PIPELINE, REFIT, RESAMPLER, SPLIT_FIRST
from splitlab.checking.rules.train_overlap import SLIGHT, Overlaps

# By the step's role: the finding's kind and title, and the harm.
_EARLY = {
    "resampler": (
        "resampled-before-split",
        "resampled rows before they were held out",
        "So the score comes from rows that were made, copied or picked by label, not from new ones.",
    ),
    "labels": (
        "labels-before-split",
        "saw the labels of held-out rows",
        "It used their labels, so the score can look good even when there is nothing to learn.",
    ),
    "statistics": (
        "fitted-before-split",
        "was fitted on held-out rows",
        "It makes no use of their labels, so this usually costs little. Mend it all the same.",
    ),
}


def findings(overlaps: Overlaps, is_finished: bool) -> Iterator[Finding]:
    evaluations = [each for each in overlaps.log.evaluations if overlaps[each] != "training"]
    if not overlaps.held_out and not is_finished:  # the rows that were set aside would have been scored
        evaluations += [split.evaluation() for split in overlaps.log.splits[-1:]]
    for each in evaluations:
        for step in sorted(each.given.steps | each.fit.given.steps, key=lambda step: step.time):
            seen = held_out_rows_seen(step, each)
            if step.role == "stateless" or seen < SLIGHT * len(each.given):
                continue
            if step not in each.fit.given.steps and step.given.share_in(each.fit.rows) < SLIGHT:
                yield _fitted_again(step, each)
            elif step.role != "codes":
                yield _fitted_early(step, each, seen, overlaps)


def unfollowed(overlaps: Overlaps) -> Iterator[str]:
    """Fits on held-out labels that may have shaped a model's columns unseen. Only a rerun can tell."""
    used = {step for each in overlaps.log.evaluations for step in each.given.steps | each.fit.given.steps}
    used |= {each.fit for each in overlaps.held_out}
    for step in overlaps.log.fits:
        is_idle = step not in used and step.role in ("labels", "resampler", "model")
        for each in overlaps.held_out[-1:] if is_idle else ():
            given = each.fit.given
            is_changed = given.appeared > step.time or given.origins < step.given.origins
            is_exposed = held_out_rows_seen(step, each) or not given.count_in(step.rows)
            if each.fit.time > step.time and is_changed and is_exposed:
                yield (
                    f"The output of {step.name} on {step.place} could not be followed. If the model on "
                    f"{each.fit.place} uses it, make sure that it saw training rows only."
                )


def held_out_rows_seen(step: Fit, evaluation: Evaluation) -> int:
    seen = np.isin(evaluation.given.ids, step.rows)
    if not evaluation.folds and not (step.role == "resampler" and step in evaluation.given.steps):
        seen &= ~np.isin(evaluation.given.ids, evaluation.fit.rows)
    return int(seen.sum())


def _fitted_early(step: Fit, evaluation: Evaluation, seen: int, overlaps: Overlaps) -> Finding:
    role = step.role
    kind, title, harm = _EARLY["labels" if role == "model" else role]
    severity: Severity = "warning" if role == "statistics" else "error"
    if severity == "error" and (excuse := _excuse(step, evaluation, overlaps)):
        severity, harm = "warning", excuse
    share = f"all {seen:,}" if seen == len(evaluation.given) else f"{seen:,} of the {len(evaluation.given):,}"
    rows = f"{share} held-out rows behind the score on {evaluation.scored_at}"
    if evaluation.folds:
        rows = f"the {seen:,} rows that cross-validation on {evaluation.place} then held out, fold by fold"
    deed, fix = ("saw or made", RESAMPLER) if role == "resampler" else ("was fitted on", PIPELINE)
    fix = FROM_TRAINING if step.role == "model" or step.name.islower() else fix
    message = f"{step.name} on {step.place} {deed} {rows}. {harm}"
    return fix.finding(kind, severity, f"{step.name} {title}", message, step.place, evaluation, step=step)


def _excuse(step: Fit, evaluation: Evaluation, overlaps: Overlaps) -> str:
    """Why a harmful step is only a warning: this score serves as validation."""
    if evaluation.is_unread:
        return "The code never reads those scores, but the settings that it picks by them may be poor ones."
    for other in reversed(overlaps.held_out):
        is_test = other.seen_scores and not other.folds and not other.fit.is_baseline
        is_same = step in other.fit.given.steps and other.given.row_set != evaluation.given.row_set
        if is_test and is_same and other.given.share_in(step.rows) < SLIGHT:
            return (
                f"So the score on {evaluation.scored_at} can be too good, and what it chooses may be poor. "
                f"Report the one on {other.scored_at}, whose rows it never saw."
            )
    return ""


def _fitted_again(step: Fit, evaluation: Evaluation) -> Finding:
    harm, fix = "So they were not prepared in the way that the model was trained on", REFIT
    if step.role == "resampler":
        harm, fix = "They no longer look like the rows that the model will meet", SPLIT_FIRST
    message = (
        f"{step.name} on {step.place} was fitted on the {len(step.given):,} held-out rows themselves. "
        f"{harm}, and the result on {evaluation.scored_at} may be too high or too low."
    )
    severity: Severity = "warning" if step.role == "codes" or not evaluation.scores else "error"
    title = f"{step.name} was fitted on the test rows"
    return fix.finding("fitted-on-test", severity, title, message, step.place, evaluation, step=step)
