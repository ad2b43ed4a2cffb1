"""Choosing on the test set, against choosing on a validation set."""

import numpy as np

from simulations.numerics.formulas import error_of_mean
from simulations.selection.peeking import MOST_TRIES, PROJECTS, search
from splitlab.course.frame import AxisState, Frame, Readout, Table, band, widened
from splitlab.course.knobs import choice, new_data, slider
from splitlab.course.scenario import Step
from splitlab.course.words import points, shown_gap
from splitlab.phrases import count

from .view import MEAN_RANGE, ONE_RANGE, PEEK, TRY_STOPS


class Peek(Step):
    scene, title = "peek", "Look many times"
    figures = PEEK

    choose_on = choice({"test": "Test set", "validation": "Validation set"}, label="Choose with")
    tweak = choice({"adaptive": "Best model so far", "fixed": "First model"}, label="Each try changes the")
    tries = slider(200, TRY_STOPS, label="Tries, K", play=True, export=[1, 3, 10, 30, 100, 500])
    rows = slider(200, [50, 100, 200, 300, 500], label="Rows in each set", export=[50, 500])
    data_seed = new_data(export=range(2))

    def frame(self) -> Frame:
        choose_on, tries = self.choose_on, self.tries
        run, peeking = search(self.rows, self.tweak == "adaptive", self.data_seed), choose_on == "test"
        held, fresh = run.held.mean(axis=1), run.fresh.mean(axis=1)
        test = held if peeking else run.spare.mean(axis=1)
        reported, true = test[tries - 1], fresh[tries - 1]
        overstated = shown_gap(reported, true)
        error = error_of_mean((run.held - run.fresh)[tries - 1])
        made, stops = np.arange(1, tries + 1), np.array(TRY_STOPS)
        kept = np.diff(run.held[:tries, 0], prepend=-1) > 0
        tables: dict[str, Table] = {
            "tries": {"x": made, "y": run.tried[:tries, 0], "tone": choose_on},
            "kept": {"x": made[kept], "y": run.held[:tries, 0][kept], "tone": choose_on},
            "one_fresh": {"x": made, "y": run.fresh[:tries, 0]},
            "means": {"x": stops, "test": test[stops - 1], "fresh": fresh[stops - 1]},
            "now": {"x": tries, "y": [reported, true], "tone": ["test", "honest"]},
        }
        if peeking:
            tables["leak"] = band(stops, fresh[stops - 1], test[stops - 1])
        else:
            tables["validation"] = {"x": stops, "y": held[stops - 1]}
        return Frame(
            tables=tables,
            readouts={
                "reported": Readout(reported, f"Test score, mean of {PROJECTS}", ".1%", "test"),
                "fresh": Readout(true, f"True accuracy, mean of {PROJECTS}", ".1%", "honest"),
                "overstated": Readout(overstated, format="+z.1%"),
                "overstated_points": Readout(
                    points(overstated), "Test minus true", tone="leak" if peeking and tries > 1 else "ink"
                ),
                "test_looks": Readout(tries if peeking else 1, "Looks at the test set", ".0f"),
            },
            verdict=_verdict(peeking, tries, overstated, error, true - fresh[0]),
            descriptions={
                "one": (
                    f"In one search, over {count(tries, 'try', 'tries')}, the {choose_on} score goes from "
                    f"{run.held[0, 0]:.1%} to {run.held[tries - 1, 0]:.1%}, and the true "
                    f"accuracy from {run.fresh[0, 0]:.1%} to {run.fresh[tries - 1, 0]:.1%}."
                ),
                "many": (
                    f"From 1 to {MOST_TRIES} tries, the mean test score goes from {test[0]:.1%} to "
                    f"{test[-1]:.1%}, and the true accuracy from {fresh[0]:.1%} to {fresh[-1]:.1%}."
                ),
            },
            axes={
                "one.y": AxisState(widened(ONE_RANGE, [run.tried[:, 0], run.fresh[:, 0]], 0.05)),
                "many.y": AxisState(widened(MEAN_RANGE, [held + 0.01, test + 0.015, fresh - 0.015], 0.02)),
            },
        )


def _verdict(peeking: bool, tries: int, gap: float, error: float, real_gain: float) -> str:
    side = f"{points(abs(gap))} {'above' if gap > 0 else 'below'}" if gap else "equal to"
    measured = f"mean test score is {side} the true accuracy"
    fair = f"The {measured}{', by chance alone' if gap else ''}."
    if tries == 1:
        return f"With only one try, there is nothing to choose. {fair}"
    if not peeking:
        return f"The validation set judged all {tries} tries. {fair}"
    if gap <= 2 * error:
        return f"After {tries} looks, the {measured}. Chance could explain so small a difference."
    change = f"{points(abs(real_gain))} {'better' if real_gain > 0 else 'worse'}"
    return (
        f"After {tries} looks, the {measured}. On new data, the tuned models are "
        f"{change if abs(real_gain) >= 0.0005 else 'no better'} than the first ones."
    )
