"""The steps that draw a splitter's turns under the class, patient and day of each row."""

from string import ascii_uppercase

import numpy as np

from simulations.splits import Indices
from simulations.uncertainty.folds import (
    FOLDS,
    POSITIVES,
    ROLLING_DAYS,
    ROWS,
    Folds,
    Visits,
    by_day,
    cut,
    familiar,
    sorted_visits,
    unlabelled,
    windows,
)
from splitlab.course.frame import Frame, Readout, Table
from splitlab.course.knobs import choice, new_data, reshuffle, slider, steps
from splitlab.course.scenario import Step
from splitlab.phrases import count

from . import view
from .cells import (
    COLUMNS,
    boxes_at,
    lane_axis,
    letters_at,
    named_lane,
    signs,
    turn_cells,
    turn_names,
    turns_slider,
)

VISITS, DAYS = steps(1, 4, 1), steps(0, 4, 1)
KINDS = {
    "plain": "Plain",
    "stratified": "Stratified",
    "grouped": "Grouped",
    "stratified-grouped": "Both",
    "repeated": "Repeated",
}


class _Strips:
    """A lane for each turn. A repeated splitter's two deals take their turns side by side."""

    def __init__(self, folds: Folds, turns: int, first_lane: float) -> None:
        numbers = np.arange(len(folds.splits))
        self.folds, self.taken = folds, numbers % FOLDS < turns
        self.lanes = first_lane + numbers + 0.4 * (numbers // FOLDS)

    def spots(self, per_turn: list[Indices]) -> tuple[Indices, np.ndarray]:
        """The columns and lanes of some rows in each turn that has been taken."""
        shown = [rows if taken else rows[:0] for rows, taken in zip(per_turn, self.taken, strict=True)]
        return np.concatenate(shown), np.repeat(self.lanes, [len(rows) for rows in shown])

    def tables(self) -> dict[str, Table]:
        return {
            "cells": turn_cells(self.folds.splits, self.lanes, self.taken),
            "turn_names": turn_names(self.lanes),
            "call": {"text": [" ".join(repr(self.folds.splitter).split())]},
        }


def _patients(visits: Visits, lane: float) -> Table:
    return named_lane("Patient", lane, np.array(list(ascii_uppercase))[visits.patient])


class Splitters(Step):
    needs_scikit_learn = True
    scene, title = "splitters", "Splitters"
    figures = (view.STRIPS, view.CALL)

    turns = turns_slider()
    splitter = choice(KINDS, label="Folds")
    visits = slider(2, VISITS, label="Visits per patient", export=VISITS)
    seed = reshuffle()
    data_seed = new_data()

    def frame(self) -> Frame:
        visits = sorted_visits(self.visits, self.data_seed)
        folds = cut(self.splitter, self.visits, self.seed, self.data_seed)
        strips, first = _Strips(folds, self.turns, 3.4), _Strips(folds, 1, 3.4)
        leaks = [familiar(visits, split) for split in folds.splits]
        marked = [scored[visits.positive[scored]] for _, scored in folds.splits]
        positives = [len(each) for each in marked]
        leaking, empty = sum(map(len, leaks)), positives.count(0)
        early = sum(
            int((visits.day[scored] < visits.day[train].max()).sum()) for train, scored in folds.splits
        )
        per_fold = ", ".join(map(str, positives))
        return Frame(
            tables={
                **strips.tables(),
                "cells_setup": first.tables()["cells"],
                "turn_names_setup": turn_names(strips.lanes[:1]),
                "days": named_lane("Day", 0, visits.day),
                "patients": _patients(visits, 1),
                "positives": boxes_at(COLUMNS[visits.positive], 2),
                "classes": named_lane("Class", 2, signs(visits.positive)),
                "letters": letters_at(*strips.spots(marked), "+"),
                "letters_setup": letters_at(*first.spots(marked), "+"),
                "leaks": boxes_at(*strips.spots(leaks)),
            },
            readouts={
                "positives_per_fold": Readout(per_fold, "Positives in each fold", tone="validation"),
                "empty_folds": Readout(empty, "Folds with no positive", ".0f"),
                "familiar_rows": Readout(
                    leaking,
                    "Scored rows whose patient is in training",
                    ".0f",
                    "leak" if leaking else "honest",
                ),
                "early_rows": Readout(early, "Scored rows with a later day in training", ".0f"),
                "visit_rows": Readout(ROWS, format=".0f"),
                "positive_rows": Readout(POSITIVES, format=".0f"),
            },
            verdict=(
                f"In {empty} of the {len(positives)} turns there is no positive to catch, so the score says "
                "nothing about catching them."
                if empty
                else "Every turn has a positive to catch."
            ),
            descriptions={
                "strips": (
                    f"{ROWS} visits, the positive ones first. The turns score rows "
                    f"{'; '.join(', '.join(map(str, scored + 1)) for _, scored in folds.splits)}. "
                    f"Positives in each fold: {per_fold}. Red rows: {leaking}."
                ),
                "strips_setup": f"{ROWS} visits, the {POSITIVES} positive ones first, and the first turn.",
            },
            axes={"strips.y": lane_axis(strips.lanes[-1])},
        )


class TimeWindows(Step):
    needs_scikit_learn = True
    scene, title = "windows", "Time windows"
    figures = (view.WINDOWS, view.CALL)

    turns = turns_slider()
    window = choice({"expanding": "Expanding", "rolling": "Rolling"}, label="Window")
    delay = slider(2, DAYS, label="Days to wait", export=DAYS)
    gap = slider(0, DAYS, label="Gap, in days", export=DAYS)
    data_seed = new_data(export=range(3))

    def frame(self) -> Frame:
        visits, folds = by_day(sorted_visits(2, self.data_seed)), windows(self.window == "rolling", self.gap)
        strips = _Strips(folds, self.turns, 2.4)
        leaks = [unlabelled(visits, split, self.delay) for split in folds.splits]
        returning = [familiar(visits, split) for split in folds.splits]
        late, sizes = sum(map(len, leaks)), [len(train) for train, _ in folds.splits]
        return Frame(
            tables={
                **strips.tables(),
                "patients": _patients(visits, 0),
                "days": named_lane("Day", 1, visits.day),
                "leaks": boxes_at(*strips.spots(leaks)),
                "letters": letters_at(*strips.spots(returning), "•"),
            },
            readouts={
                "training_days": Readout(
                    ", ".join(map(str, sizes)), "Training days in each turn", tone="train"
                ),
                "late_labels": Readout(late, "Answers used too early", ".0f", "leak" if late else "honest"),
                "familiar_rows": Readout(
                    sum(map(len, returning)), "Scored rows whose patient is in training", ".0f"
                ),
                "rolling_days": Readout(ROLLING_DAYS, format=".0f"),
                "wait": Readout(count(self.delay, "day")),
            },
            verdict=self._verdict(late),
            descriptions={
                "windows": " ".join(
                    f"Turn {number} trains on days {train[0] + 1} to {train[-1] + 1} and scores days "
                    f"{scored[0] + 1} and {scored[-1] + 1}."
                    for number, (train, scored) in enumerate(folds.splits, 1)
                )
            },
            axes={"windows.y": lane_axis(strips.lanes[-1])},
        )

    def _verdict(self, late: int) -> str:
        if late:
            return (
                f"Each turn trains on earlier days only, yet uses {count(late // FOLDS, 'answer')} that "
                f"would come too late. A gap of {count(self.delay, 'day')} removes the leak."
            )
        spare = f" The gap is {count(self.gap - self.delay, 'day')} longer than that needs."
        return "Every training answer is known before the first scored day." + spare * (self.gap > self.delay)
