"""Which months each stage of a project uses: with three sets or two, and the refit before use."""

from typing import NamedTuple

import numpy as np

from simulations.tickets.history import (
    MONTHS,
    POLICY_MONTH,
    TEST,
    TRAIN,
    VALIDATION,
    make_tickets,
    sides_by_time,
)
from splitlab.course.frame import Frame, Readout, Table
from splitlab.course.knobs import choice, new_data, slider, steps
from splitlab.course.layout import cells
from splitlab.course.scenario import Step

from . import view
from .tree import EXPORTED_DATA

STAGES = steps(1, 4, 1)
EVERY_MONTH = np.arange(1, MONTHS + 1)


class Stage(NamedTuple):
    name: str
    tone: str
    months: range


class TheRoutine(Step):
    scene, title = "routine", "Refitting"
    optional = True
    figures = (view.ROUTINE,)

    stage = slider(STAGES[-1], STAGES, label="Stage", play=True, export=STAGES)
    sets = choice({"three": "Three sets", "two": "Two sets"}, label="Plan")
    data_seed = new_data(export=EXPORTED_DATA)

    def frame(self) -> Frame:
        sizes = np.bincount(sides_by_time(make_tickets(self.data_seed))).tolist()
        choosing = self.sets == "three"
        learned = sizes[TRAIN] + (0 if choosing else sizes[VALIDATION])
        first_held = POLICY_MONTH if choosing else MONTHS
        stages = [
            Stage(
                f"1. Fit {'many trees' if choosing else 'one tree'} on {learned:,} training tickets",
                "train",
                range(1, first_held),
            ),
            Stage(
                f"2. Choose one on {sizes[VALIDATION]:,} validation tickets"
                if choosing
                else "2. There is nothing to choose",
                "validation",
                range(first_held, MONTHS),
            ),
            Stage(f"3. Score it once on {sizes[TEST]:,} test tickets", "test", range(MONTHS, MONTHS + 1)),
            Stage(f"4. For use, fit it again on all {sum(sizes):,}", "train", range(1, MONTHS + 1)),
        ][: self.stage]
        return Frame(
            tables=_lanes(stages),
            readouts={
                "scored_tree_tickets": Readout(
                    learned, "Tickets that the tested tree learns from", ",.0f", "train"
                ),
                "used_tree_tickets": Readout(
                    sum(sizes), "Tickets that the tree in use learns from", ",.0f", "train"
                ),
            },
            verdict=(
                "You compare trees, so one set has to choose and another has to report."
                if choosing
                else "The depth was fixed before any score was seen, so two sets are enough."
            ),
            descriptions={"routine": " ".join(f"{stage.name}." for stage in stages)},
        )


def _lanes(stages: list[Stage]) -> dict[str, Table]:
    lane, month = np.arange(len(stages)).repeat(MONTHS), np.tile(EVERY_MONTH, len(stages))
    tones = [stage.tone if each in stage.months else "faint" for stage in stages for each in EVERY_MONTH]
    return {
        "stage_months": {
            **cells(month, -lane - 0.66, 0.9, 0.48),
            "tone": tones,
            "note": [
                f"Month {each}: {'not used' if tone == 'faint' else tone}"
                for each, tone in zip(month, tones, strict=True)
            ],
        },
        "stage_names": {
            "x": 0.55,
            "y": -np.arange(len(stages)) - 0.24,
            "text": [stage.name for stage in stages],
            "tone": [stage.tone for stage in stages],
        },
    }
