"""The way of the rows to one score: which lines touched which sets."""

import numpy as np

from splitlab.checking.instrumentation.log import Evaluation
from splitlab.checking.result import Finding, Journey, Place, Stage
from splitlab.checking.rules.model_comparisons import Comparisons
from splitlab.checking.rules.train_overlap import SLIGHT, Overlaps

_ACTIONS = {"resampler": "resamples", "labels": "learns from the labels", "model": "learns from the labels"}


def journey(
    evaluation: Evaluation, overlaps: Overlaps, comparisons: Comparisons, errors: list[Finding]
) -> Journey:
    sets, caption = _sets(evaluation, overlaps, comparisons)
    held_out = tuple(name for name in sets if name != "train")

    def stage(
        place: Place, action: str, rows: np.ndarray, spared: tuple[str, ...] = (), **more: bool
    ) -> Stage:
        touched = {name: int(np.isin(ids, rows).sum()) for name, ids in sets.items()}
        return Stage(place, action, touched, tuple(name for name in spared if touched[name]), **more)

    stages: list[tuple[float, Stage]] = []
    spared = held_out[-1:]
    for step in evaluation.given.steps | evaluation.fit.given.steps:
        if step.role not in ("stateless", "codes"):
            action = f"{step.name} {_ACTIONS.get(step.role, 'learns')}"
            stages.append((step.time, stage(step.place, action, step.rows, spared)))
    everything = np.concatenate(list(sets.values()))
    scored = evaluation.given.rows
    if evaluation.folds:
        stages.append(
            (
                evaluation.fit.time - 0.5,
                stage(evaluation.place, "A fold is held out", everything, is_split=True),
            )
        )
        fitted, scored = sets["train"], sets["validation"]
    else:
        fitted = evaluation.fit.rows
        sides = {hash(ids.tobytes()) for name, ids in sets.items() if name in held_out}
        splits = {split.test.row_set: split for split in overlaps.log.splits if split.time < evaluation.time}
        for split in (splits[side] for side in sides & splits.keys()):
            dealt = np.concatenate([split.train.rows, split.test.rows])
            stages.append((split.time, stage(split.place, "The rows are split", dealt, is_split=True)))
    for comparison in comparisons.settled if "validation" in sets and not evaluation.folds else ():
        if np.array_equal(comparison.rows, sets["validation"]):
            at = comparison.stopped or comparison.entries[-1].score
            action = f"{comparison.tried:,} {comparison.among} are compared"
            stages.append((at.time + 0.5, stage(at.place, action, comparison.rows)))
    stages.append(
        (evaluation.fit.time, stage(evaluation.fit.place, f"{evaluation.fit.name} is fitted", fitted, spared))
    )
    action = "The model is scored"
    misused: tuple[str, ...] = ("train",)
    for finding in [each for each in errors if each.tried and each.misled == evaluation.scored_at]:
        if finding.kind == "chosen-on-test":
            action, misused = f"The best of {finding.tried:,} is picked and scored", tuple(sets)
        else:
            search = stage(finding.place, f"{finding.tried:,} candidates are compared", scored, spared)
            stages.append((evaluation.fit.time + 0.5, search))
    stages.append((evaluation.time, stage(evaluation.scored_at, action, scored, misused)))
    if errors and not any(each.leaked for _, each in stages):
        caption = f"These calls are in the right order. The leak is on {errors[0].place}."
    stages.sort(key=lambda each: each[0])
    return Journey({name: len(ids) for name, ids in sets.items()}, [each for _, each in stages], caption)


def _sets(
    evaluation: Evaluation, overlaps: Overlaps, comparisons: Comparisons
) -> tuple[dict[str, np.ndarray], str]:
    rows = evaluation.given.rows
    if evaluation.folds:
        fold = max(1, len(rows) // max(evaluation.folds, 2))
        return {"train": rows[:-fold], "validation": rows[-fold:]}, "One fold is drawn. Each takes its turn."
    if overlaps[evaluation] == "training":
        return {"train": evaluation.fit.rows}, "No rows are held out."
    if overlaps[evaluation] == "both sides" and not overlaps.was_held_out(evaluation):
        rows = (
            np.setdiff1d(rows, evaluation.fit.rows)
            if evaluation.fit.given.share_in(rows) > 1 - SLIGHT
            else rows
        )
    used = [
        each.rows
        for each in comparisons.settled
        if not each.evaluations[0].folds and each.leaves_untouched(evaluation.given)
    ]
    validation = used[-1] if used else rows[:0]
    train = evaluation.fit.rows[~np.isin(evaluation.fit.rows, np.concatenate([rows, validation]))]
    sets = {"train": train, "validation": validation, "test": rows}
    return {name: ids for name, ids in sets.items() if len(ids) or name == "train"}, ""
