"""Steps that were fitted on held-out rows."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from splitlab.checking.following import labels
from splitlab.checking.following.snapshots import is_telling, snapshot
from splitlab.checking.result import Finding, Place
from splitlab.checking.rules import mends
from splitlab.checking.rules.standing import SLIGHT, Standings
from splitlab.checking.watching.log import Fit, Role, Trial
from splitlab.phrases import quote

# By the step's role: the finding's kind, title and chapter, and the harm.
_EARLY = {
    "resampler": (
        "resampled-before-split",
        "resampled rows before they were held out",
        "duplicates",
        "So the score comes from rows that were made, copied or picked by label, not from new ones.",
    ),
    "labels": (
        "labels-before-split",
        "saw the labels of held-out rows",
        "preprocessing",
        "It used their labels, so the score can look good even when there is nothing to learn.",
    ),
    "statistics": (
        "fitted-before-split",
        "was fitted on held-out rows",
        "preprocessing",
        "It makes no use of their labels, so this usually costs little. Mend it all the same.",
    ),
}


def findings(standings: Standings) -> Iterator[Finding]:
    for trial in standings.log.trials:
        if standings[trial] == "training":
            continue
        for step in sorted(trial.given.steps | trial.fit.given.steps, key=lambda step: step.time):
            seen = held_out_rows_seen(step, trial)
            if step.role == "stateless" or seen < SLIGHT * len(trial.given):
                continue
            if step not in trial.fit.given.steps and step.given.share_in(trial.fit.rows) < SLIGHT:
                yield _fitted_again(step, trial)
            elif step.role != "codes":
                yield _behind_a_score(step, trial, seen, standings)


def filled_by_class(standings: Standings) -> Iterator[Finding]:
    scored = [trial for trial in standings.held_out if trial.scores]
    for trial in [each for each in scored if each.filled][-1:]:
        later = (each for each in scored if each.time > trial.time and each.trail != trial.trail)
        # If so, only the training rows were filled this way, and this is a validation score.
        is_tested = any(
            each.given.share_in(trial.fit.rows) < SLIGHT and not each.given.count_in(trial.given.rows)
            for each in later
        )
        use = mends.ON_FOLDS if trial.folds else mends.ON_SPLIT
        name = trial.fit.fill and trial.fit.fill.name
        yield Finding(
            kind="filled-from-labels",
            severity="warning" if is_tested else "error",
            title="Empty cells were filled from the labels",
            message=(
                f"In {trial.filled:,} of the held-out rows behind the score on {trial.scored_at}, a cell "
                f"{f'of {quote(name)} ' if name else ''}that was empty or 0 now holds one value for each "
                "class. That writes the answer into the row. Fill it without looking at the labels."
            ),
            place=trial.fit.place,
            misled=trial.scored_at,
            mend=mends.PIPELINE.format(step="SimpleImputer", model=trial.fit.name, use=use),
            chapter="preprocessing",
        )


def at_splits(standings: Standings, is_finished: bool) -> Iterator[Finding]:
    """With no held-out score to go by, as when the code stops early or its model cannot be watched."""
    log = standings.log
    sizes = {len(score.truth) for score in log.loose_scores if score.truth is not None}
    for split in () if standings.held_out else log.splits:
        for step in split.test.steps:
            seen = split.test.count_in(step.rows)
            is_spared = any(other.test.share_in(step.rows) < SLIGHT for other in log.splits)
            if step.role not in ("stateless", "codes", "model") and not is_spared:
                rows = f"{_part(seen, len(split.test))} rows that {split.place} then held out"
                is_scored = not is_finished or len(split.test) in sizes
                excuse = "" if is_scored else "No score on those rows was seen. Do not trust one."
                yield _fitted_early(step, step.role, rows, split.place, excuse, "YourModel", mends.ON_SPLIT)


def held_out_rows_seen(step: Fit, trial: Trial) -> int:
    seen = np.isin(trial.given.ids, step.rows)
    if not trial.folds and not (step.role == "resampler" and step in trial.given.steps):
        seen &= ~np.isin(trial.given.ids, trial.fit.rows)
    return int(seen.sum())


def lost(standings: Standings) -> Iterator[str]:
    """Steps whose output may have reached a model by a way that could not be followed."""
    log = standings.log
    used = {step for trial in log.trials for step in trial.given.steps | trial.fit.given.steps}
    for step in log.fits:
        if step in used or step.role in ("stateless", "codes", "model"):
            continue
        for trial in standings.held_out:
            is_unexplained = trial.fit.given.appeared > step.time
            is_apart = not trial.fit.given.count_in(step.rows)
            if is_unexplained and (is_apart or held_out_rows_seen(step, trial)):
                yield (
                    f"The output of {step.name} on {step.place} could not be followed. "
                    f"If the model on {trial.fit.place} uses it, make sure that it saw training rows only."
                )
                break


def _behind_a_score(step: Fit, trial: Trial, seen: int, standings: Standings) -> Finding:
    if trial.folds:
        rows = f"the {seen:,} rows that cross-validation on {trial.place} then held out, fold by fold"
    else:
        rows = f"{_part(seen, len(trial.given))} held-out rows behind the score on {trial.scored_at}"
    excuse, use = "", mends.ON_FOLDS if trial.folds else mends.ON_SPLIT
    if trial.is_unread:
        excuse = "The code never reads those scores, but the settings that it picks by them may be poor ones."
    elif honest := _untouched_score(step, trial, standings):
        excuse = (
            f"So the score on {trial.scored_at} can be too good, and what it chooses may be poor. "
            f"Report the one on {honest.scored_at}, whose rows it never saw."
        )
    role = "statistics" if _learned_another_column(step, trial.fit) else step.role
    if _blends_in_the_labels(step, trial.fit):
        found = _fitted_early(step, "labels", rows, trial.scored_at, excuse, trial.fit.name, use)
        harm = " The labels were one of its columns, and it blends them into the features."
        return replace(found, message=found.message + harm, mend=mends.WITHOUT_LABELS + found.mend)
    return _fitted_early(step, role, rows, trial.scored_at, excuse, trial.fit.name, use)


def _part(some: int, rows: int) -> str:
    return f"all {rows:,}" if some == rows else f"{some:,} of the {rows:,}"


def _untouched_score(step: Fit, trial: Trial, standings: Standings) -> Trial | None:
    """A test score of the same analysis, beside which this trial only serves as validation."""
    for other in reversed(standings.held_out):
        is_test = other.seen_scores and not other.folds and not other.fit.is_baseline
        is_same = step in other.fit.given.steps and other.given.row_set != trial.given.row_set
        if is_test and is_same and other.given.share_in(step.rows) < SLIGHT:
            return other
    return None


def _learned_another_column(step: Fit, model: Fit) -> bool:
    """As a regression does that fills in missing ages: what it was taught is not the target."""
    if step.labels is None or model.labels is None or (step.labels.ndim, model.labels.ndim) != (1, 1):
        return False
    positions = step.given.positions_of(model.given.ids)
    if (shared := positions >= 0).sum() < labels.FEWEST_ROWS:
        return False
    ours, theirs = step.labels[positions[shared]], model.labels[shared]
    return not (labels.is_made_from(ours, theirs) or labels.is_made_from(theirs, ours))


def _blends_in_the_labels(step: Fit, model: Fit) -> bool:
    if step.mixed is None or model.labels is None or model.labels.shape != (len(model.given),):
        return False
    positions = step.given.positions_of(model.given.ids)
    taught = snapshot(model.labels[positions >= 0])
    if taught is None or not is_telling(taught.cells[:, 0]):
        return False
    return taught.trends[0] in step.mixed.take(positions[positions >= 0]).trends


def _fitted_early(
    step: Fit, role: Role, rows: str, misled: Place, excuse: str, model: str, use: str
) -> Finding:
    """An `excuse` says why a harmful step is only a warning here."""
    kind, title, chapter, harm = _EARLY["labels" if role == "model" else role]
    is_harmful = role != "statistics"
    harm = excuse if is_harmful and excuse else harm
    deed = "saw or made" if role == "resampler" else "was fitted on"
    template = mends.RESAMPLER if role == "resampler" else mends.PIPELINE
    if step.role == "model" or step.name.islower():
        template = mends.TRAIN_ONLY
    return Finding(
        kind=kind,
        severity="error" if is_harmful and not excuse else "warning",
        title=f"{step.name} {title}",
        message=f"{step.name} on {step.place} {deed} {rows}. {harm}",
        place=step.place,
        misled=misled,
        mend=template.format(step=step.name, model=model, use=use),
        chapter=chapter,
    )


def _fitted_again(step: Fit, trial: Trial) -> Finding:
    is_resampler = step.role == "resampler"
    harm = (
        "They no longer look like the rows that the model will meet"
        if is_resampler
        else "So they were not prepared in the way that the model was trained on"
    )
    return Finding(
        kind="fitted-on-test",
        severity="warning" if step.role == "codes" or not trial.scores else "error",
        title=f"{step.name} was fitted on the test rows",
        message=(
            f"{step.name} on {step.place} was fitted on the {len(step.given):,} held-out rows themselves. "
            f"{harm}, and the result on {trial.scored_at} may be too high or too low."
        ),
        place=step.place,
        misled=trial.scored_at,
        mend=mends.RESAMPLED_TEST if is_resampler else mends.REFIT,
        chapter="preprocessing",
    )
