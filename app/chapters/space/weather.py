"""The knobs that the steps share, and the four errors at one position of them."""

from typing import Any, NamedTuple

import numpy as np

from simulations.dependence.rainfall import (
    MAPS,
    RAIN_SD,
    Errors,
    Folds,
    block_folds,
    cross_validated,
    random_folds,
    true_errors,
)
from splitlab.course.frame import AxisState, Readout, widened
from splitlab.course.knobs import Stops, slider, steps
from splitlab.course.lanes import Lane, lanes_in_words

from .view import ERROR_RANGE

CLOSE = 0.1  # an estimate this near the truth, as a share of it, is called close
UNRELATED = "With a reach of 0 km, it is no better to copy a near gauge than a far one."


def weather_reach() -> Any:
    return slider(30, steps(0, 60, 5), label="Reach", unit=" km", export=[0, 15, 60])


def block_size(export: Stops) -> Any:
    return slider(25, steps(5, 40, 5), label="Block size", unit=" km", export=export)


def buffer_width(export: Stops) -> Any:
    return slider(10, steps(0, 25, 1), label="Buffer", unit=" km", play=True, export=export)


class Measured(NamedTuple):
    points: Folds
    blocks: Folds
    random: Errors
    blocked: Errors
    gaps: Errors
    new: Errors
    buffer: int

    def lanes(self) -> dict[str, Lane]:
        return {
            "random": Lane("Random split", self.random.mae, "test"),
            "block": Lane("Blocks with a buffer" if self.buffer else "Blocks", self.blocked.mae, "honest"),
            "new_region": Lane("True error, new region", self.new.mae, "ink"),
        }

    def readouts(self, lanes: dict[str, Lane], *, labelled: bool = True) -> dict[str, Readout]:
        return {
            **{
                f"{name}_mae": millimetres(lane.scores.mean(), lane.name * labelled, lane.tone)
                for name, lane in lanes.items()
            },
            "block_share": Readout(
                ratio(self.blocked, self.new), "Blocks, as a share of the true error", ".0%", "honest"
            ),
            "maps": Readout(MAPS, format=",.0f"),
            "rain_sd": millimetres(RAIN_SD),
        }


def measure(reach: int, block: int, buffer: int, seed: int, data_seed: int) -> Measured:
    points, blocks = random_folds(seed, data_seed), block_folds(block, buffer, seed, data_seed)
    random, blocked = (cross_validated(folds, reach, data_seed) for folds in (points, blocks))
    return Measured(points, blocks, random, blocked, *true_errors(reach, data_seed), buffer)


def millimetres(value: float, label: str = "", tone: str = "ink") -> Readout:
    return Readout(value, label, ".0f", tone, " mm")


def ratio(estimate: Errors, truth: Errors) -> float:
    return float(estimate.mae.mean() / truth.mae.mean())


def against(estimate: Errors, truth: Errors) -> str:
    miss = ratio(estimate, truth) - 1
    if abs(miss) <= CLOSE:
        return f"right to within {CLOSE:.0%}"
    return f"{abs(miss):.0%} too {'high' if miss > 0 else 'low'}"


def error_axis(lanes: dict[str, Lane]) -> AxisState:
    return AxisState(widened(ERROR_RANGE, np.concatenate([lane.scores for lane in lanes.values()]), 100))


def errors_in_words(lanes: dict[str, Lane]) -> str:
    return f"Error in mm on {MAPS} maps. {lanes_in_words(list(lanes.values()), '.0f')}"
