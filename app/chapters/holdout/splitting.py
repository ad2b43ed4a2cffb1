"""One holdout, then many, and cross-validation on the same shuffles."""

import numpy as np

from simulations.models.logistic import Floats
from simulations.uncertainty.holdout import REPEATS, one_holdout, spread
from splitlab.course.frame import AxisState, Frame, Readout, Table, widened
from splitlab.course.knobs import choice, new_data, reshuffle, slider, steps
from splitlab.course.piles import Pile, pile_tables
from splitlab.course.scenario import Step
from splitlab.course.words import points
from splitlab.phrases import count

from . import view
from .pictures import fold_lanes, row_grid

BEFORE_THE_GUESS = 10  # enough splits to show how far luck reaches
BIN_WIDTH = 0.01


class SplitAgain(Step):
    title = "Split again"
    figures = (view.SPLIT, view.SPREAD, view.TURNS, view.STEADY)

    splits = slider(
        REPEATS,
        steps(1, REPEATS, 1),
        label="Splits",
        play=[*steps(1, 40, 1), *steps(44, REPEATS, 4)],
        export=[1, 2, 3, 10, 50],
    )
    rows = slider(400, [60, 80, 100, 150, 200, 300, 400, 600, 800, 1000], label="Rows", export=[100, 800])
    test_share = slider(0.25, steps(0.1, 0.5, 0.05), label="Holdout share", format=".0%", export=[0.1, 0.5])
    folds = slider(5, steps(2, 10, 1), label="Folds", export=[2, 10])
    data = choice({"resplit": "Same rows", "fresh": "Fresh rows"}, label="Each split uses")
    seed = reshuffle()
    data_seed = new_data()

    def frame(self) -> Frame:
        fresh, rows, held_rows = self.data == "fresh", self.rows, round(self.rows * self.test_share)
        scores = spread(
            rows, self.test_share, self.folds, fresh=fresh, seed=self.seed, data_seed=self.data_seed
        )
        # They arrive last first, so that a full pile ends on the split that the link names.
        every, every_kfold, newest = scores.holdout[::-1], scores.kfold[::-1], REPEATS - self.splits
        holdout, kfold = every[: self.splits], every_kfold[: self.splits]
        holdout_sd, kfold_sd = every.std(ddof=1), every_kfold.std(ddof=1)
        span = widened(view.SCORE_RANGE, [every, every_kfold], 0.05, room=BIN_WIDTH)

        def pile(name: str, scores: Floats, out_of: int, tone: str, arrived: int) -> dict[str, Table]:
            words = f"{arrived} splits" if arrived == REPEATS else f"{arrived} of {REPEATS} splits"
            return pile_tables(
                {name: Pile(words, scores, tone, arrived, out_of=out_of)}, span, ".1%", BIN_WIDTH
            )

        held, wrong = one_holdout(rows, self.test_share, fresh, self.data_seed, self.seed + newest)
        grid, grid_axes = row_grid(held, wrong)
        first = min(self.splits, BEFORE_THE_GUESS)
        setup = pile("holdout", every, held_rows, "test", first)
        parts = f"{rows - held_rows} rows train the model, and {held_rows} are held out."
        fold_scores = scores.by_fold[newest]
        return Frame(
            tables={
                **grid,
                **pile("holdout", every, held_rows, "test", self.splits),
                **{f"{name}_setup": setup[name] for name in ("holdout", "holdout_falling", "holdout_name")},
                **pile("kfold", every_kfold, rows, "validation", self.splits),
                **fold_lanes(fold_scores),
            },
            readouts={
                "this_holdout": Readout(holdout[-1], "This holdout", ".1%", "test"),
                "holdout_worst": Readout(holdout.min(), "Unluckiest split", ".1%"),
                "holdout_best": Readout(holdout.max(), "Luckiest split", ".1%"),
                "this_kfold": Readout(kfold[-1], f"Average of these {self.folds} turns", ".1%", "validation"),
                "holdout_sd": Readout(holdout_sd, format=".1%"),
                "kfold_sd": Readout(kfold_sd, format=".1%"),
                "holdout_points": Readout(points(holdout_sd), "Spread of one holdout", tone="test"),
                "kfold_points": Readout(points(kfold_sd), "Spread of cross-validation", tone="validation"),
                "sd_ratio": Readout(holdout_sd / kfold_sd, "Ratio of the two spreads", ".1f", unit="×"),
                "holdout_mean": Readout(every.mean(), format=".1%"),
                "kfold_mean": Readout(every_kfold.mean(), format=".1%"),
                "held_rows": Readout(held_rows, format=",.0f"),
                "held_right": Readout(held_rows - wrong.sum(), format=",.0f"),
                "repeats": Readout(REPEATS, format=",.0f"),
            },
            verdict=_verdict(holdout, fresh),
            descriptions={
                "split": f"{parts} It gets {wrong.sum()} of those wrong.",
                "split_setup": parts,
                "spread": _describe(holdout, "One holdout"),
                "spread_setup": _describe(every[:first], "One holdout"),
                "turns": f"The {self.folds} folds score {', '.join(f'{each:.0%}' for each in fold_scores)}.",
                "steady": _describe(kfold, "Cross-validation"),
            },
            axes={"spread.x": AxisState(span), "steady.x": AxisState(span), **grid_axes},
        )


def _describe(scores: Floats, method: str) -> str:
    return f"{method}, {count(len(scores), 'time')}: scores from {scores.min():.1%} to {scores.max():.1%}."


def _verdict(scores: Floats, fresh: bool) -> str:
    if np.ptp(scores) == 0:
        return f"One number so far, {scores[0]:.1%}. It does not show how much it owes to luck."
    changed = "Same method, fresh rows each time" if fresh else "Only the split changed"
    return f"{changed}, yet the score ran from {scores.min():.0%} to {scores.max():.0%}."
