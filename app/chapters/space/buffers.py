"""Keeping training gauges away from a test block's edge, and what that costs."""

from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import new_data, reshuffle
from splitlab.course.lanes import separate_lanes
from splitlab.course.scenario import Step

from . import pictures, view
from .weather import (
    UNRELATED,
    against,
    block_size,
    buffer_width,
    error_axis,
    errors_in_words,
    measure,
    weather_reach,
)


class AddABuffer(Step):
    scene, title = "buffer", "Add a buffer"
    figures = (view.MAP, view.ERRORS)

    buffer = buffer_width(export=[0, 5, 15, 20, 25])
    block = block_size(export=[10, 40])
    reach = weather_reach()
    seed = reshuffle(export=range(8))
    data_seed = new_data()

    def frame(self) -> Frame:
        measured = measure(self.reach, self.block, self.buffer, self.seed, self.data_seed)
        blocks, lanes = measured.blocks, measured.lanes()
        turn, words = pictures.one_turn(blocks, 1, self.reach, self.data_seed)
        return Frame(
            tables={
                **pictures.landscape(self.reach, self.data_seed),
                **turn,
                **separate_lanes(lanes, ".0f"),
                "grid": pictures.grid(self.block, self.seed),
            },
            readouts={
                "closest": Readout(
                    measured.blocked.distance.min(), "Shortest distance to a copied gauge", ".1f", unit=" km"
                ),
                **measured.readouts(lanes, labelled=False),
                "kept": Readout(
                    blocks.trains[blocks.fold].mean(), "Gauges left for training", ".0%", "train"
                ),
            },
            verdict=(
                f"{'' if self.reach else UNRELATED} For the new region, the estimate from blocks is "
                f"{against(measured.blocked, measured.new)}."
            ).strip(),
            descriptions={"map": words, "errors": errors_in_words(lanes)},
            axes={"errors.x": error_axis(lanes)},
        )
