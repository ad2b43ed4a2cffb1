"""Testing on random gauges or on whole blocks, beside the true error far from any gauge."""

from simulations.dependence.rainfall import FOLDS
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import choice, new_data, reshuffle, slider, steps
from splitlab.course.lanes import separate_lanes
from splitlab.course.scenario import Step

from . import pictures, view
from .weather import (
    UNRELATED,
    against,
    block_size,
    error_axis,
    errors_in_words,
    measure,
    millimetres,
    weather_reach,
)


class PointsOrBlocks(Step):
    scene, title = "blocks", "Random split or blocks"
    figures = (view.MAP, view.ERRORS)

    turn = slider(1, steps(1, FOLDS, 1), label="Fold shown", play=True, export=steps(1, FOLDS, 1))
    split = choice({"random": "Random", "blocks": "Blocks"}, label="Split shown")
    block = block_size(export=[5, 40])
    reach = weather_reach()
    seed = reshuffle(export=range(8))
    data_seed = new_data()

    def frame(self) -> Frame:
        measured = measure(self.reach, self.block, 0, self.seed, self.data_seed)
        random, blocked, new, lanes = measured.random, measured.blocked, measured.new, measured.lanes()
        by_block = self.split == "blocks"
        turn, words = pictures.one_turn(
            measured.blocks if by_block else measured.points, self.turn, self.reach, self.data_seed
        )
        return Frame(
            tables={
                **pictures.landscape(self.reach, self.data_seed),
                **turn,
                **({"grid": pictures.grid(self.block, self.seed)} if by_block else {}),
                **separate_lanes(lanes, ".0f"),
                "far": pictures.far_places(self.data_seed),
            },
            readouts={
                "one_random": millimetres(random.mae[0], "Error at test gauges", "test"),
                "one_new_region": millimetres(new.mae[0], "Error in the new region"),
                **measured.readouts(lanes),
                "distance": Readout(
                    (blocked if by_block else random).distance.mean(), format=".1f", unit=" km"
                ),
                "random_distance": Readout(random.distance.mean(), format=".0f", unit=" km"),
                "block_distance": Readout(blocked.distance.mean(), format=".0f", unit=" km"),
                "new_distance": Readout(new.distance.mean(), format=".0f", unit=" km"),
            },
            verdict=(
                f"{'' if self.reach else UNRELATED} For the new region, the estimate from a random split is "
                f"{against(random, new)}. The estimate from blocks is {against(blocked, new)}."
            ).strip(),
            descriptions={"map": words, "map_setup": words, "errors": errors_in_words(lanes)},
            axes={"errors.x": error_axis(lanes)},
        )
