"""What each step adds to the score when it sees the test rows."""

import numpy as np

from simulations.leakage.preprocessing import DATASETS
from simulations.numerics.formulas import error_of_mean
from splitlab.course.bars import Bar, bar_table, bars_in_words
from splitlab.course.frame import AxisState, Frame, Readout, widened
from splitlab.course.knobs import new_data, reshuffle, slider, steps
from splitlab.course.scenario import Step
from splitlab.course.words import points
from splitlab.phrases import listing

from . import view
from .orders import NEARLY_NOTHING, beyond_chance, run_both
from .preparations import PREPARATIONS, USUAL_ROWS


class RankTheSteps(Step):
    scene, title = "rank", "Which steps leak most?"
    figures = (view.RANKING,)

    rows = slider(USUAL_ROWS, steps(40, 200, 20), label="Rows", export=[40, 200])
    seed = reshuffle()
    data_seed = new_data()

    def frame(self) -> Frame:
        gaps = {
            name: np.subtract(*(each.scores for each in run_both(name, self.seed, self.data_seed, self.rows)))
            for name in PREPARATIONS
        }
        costs = {name: float(gap.mean()) for name, gap in gaps.items()}
        ranked = sorted(costs, key=lambda name: -costs[name])
        bars = [
            Bar(
                f"{PREPARATIONS[name].caption} ({PREPARATIONS[name].takes})",
                costs[name],
                "leak" if beyond_chance(gaps[name]) else "muted",
                f"{points(costs[name]).removesuffix(' points')} ± {200 * error_of_mean(gaps[name]):.1f}",
            )
            for name in ranked
        ]
        names = {name: PREPARATIONS[name].name.lower() for name in ranked}
        cheap = [names[name] for name in ranked if abs(round(costs[name], 3)) < NEARLY_NOTHING]
        first, second, *_, last = ranked
        lead = beyond_chance(gaps[first] - gaps[second])
        return Frame(
            tables={"ranking": bar_table(bars)},
            readouts={
                **{f"{name}_cost": Readout(cost, format="z.1%") for name, cost in costs.items()},
                **{f"{name}_points": Readout(points(costs[name])) for name in ("select", "scale")},
                "tables": Readout(DATASETS, format=".0f"),
            },
            verdict=(
                f"With {self.rows} rows, {names[first]} adds {points(costs[first])}, "
                + ("more than any other step. " if lead else f"about as much as {names[second]}. ")
                + (
                    f"For {listing(cheap)}, the score changes by less than one point."
                    if cheap
                    else f"The smallest number is for {names[last]}: {points(costs[last])}."
                )
            ),
            descriptions={"ranking": bars_in_words(bars)},
            axes={"ranking.x": AxisState(widened(view.COST_RANGE, max(costs.values()), 0.1))},
        )
