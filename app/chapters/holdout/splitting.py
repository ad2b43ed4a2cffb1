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
    title = "Many splits"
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
        span = widened(view.SCORE_RANGE, [every, every_kfold], 0.05, room=BIN_WIDTH)

        def pile(name: str, scores: Floats, out_of: int, tone: str, arrived: int) -> dict[str, Table]:
            words = count(self.splits, "split")
            words = words if arrived == self.splits else f"The first {arrived} of {words}"
            return pile_tables(
                {name: Pile(words, scores, tone, arrived, out_of=out_of)}, span, ".1%", BIN_WIDTH
            )

        held, wrong = one_holdout(rows, self.test_share, fresh, self.data_seed, self.seed + newest)
        grid, grid_axes = row_grid(held, wrong)
        first = min(self.splits, BEFORE_THE_GUESS)
        setup = pile("holdout", every, held_rows, "test", first)
        parts = (
            f"The model learns from {rows - held_rows} rows, and {held_rows} are held out. "
            f"It gets {wrong.sum()} of those wrong."
        )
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
                "this_holdout": Readout(holdout[-1], "Accuracy in this split", ".1%", "test"),
                "holdout_worst": Readout(holdout.min(), "Lowest holdout score", ".1%"),
                "holdout_best": Readout(holdout.max(), "Highest holdout score", ".1%"),
                "this_kfold": Readout(kfold[-1], f"Average of these {self.folds} turns", ".1%", "validation"),
                **_spreads(holdout, kfold),
                "holdout_mean": Readout(holdout.mean(), format=".1%"),
                "kfold_mean": Readout(kfold.mean(), format=".1%"),
                "held_rows": Readout(held_rows, format=",.0f"),
                "held_right": Readout(held_rows - wrong.sum(), format=",.0f"),
                "first_scores": Readout(f"{every[:first].min():.1%} to {every[:first].max():.1%}"),
                "repeats": Readout(REPEATS, format=",.0f"),
            },
            verdict=_verdict(holdout, fresh),
            descriptions={
                "split": parts,
                "split_setup": parts,
                "spread": _describe(holdout, "One holdout"),
                "spread_setup": _describe(every[:first], "One holdout"),
                "turns": f"The {self.folds} folds score {', '.join(f'{each:.1%}' for each in fold_scores)}.",
                "steady": _describe(kfold, "Cross-validation"),
            },
            axes={"spread.x": AxisState(span), "steady.x": AxisState(span), **grid_axes},
        )


def _spreads(holdout: Floats, kfold: Floats) -> dict[str, Readout]:
    """Of the splits that are drawn so far."""
    readouts, too_few = {}, "needs more splits"
    for name, scores, label, tone in (
        ("holdout", holdout, "Spread of one holdout", "test"),
        ("kfold", kfold, "Spread of cross-validation", "validation"),
    ):
        sd = scores.std(ddof=1) if len(scores) > 1 else None
        readouts[f"{name}_sd"] = Readout(too_few if sd is None else sd, format=".1%")
        readouts[f"{name}_points"] = Readout(too_few if sd is None else points(sd), label, tone=tone)
    ratio = too_few if np.allclose(kfold, kfold[0]) else holdout.std() / kfold.std()
    return readouts | {"sd_ratio": Readout(ratio, "Ratio of the two spreads", ".1f", unit="×")}


def _describe(scores: Floats, method: str) -> str:
    return f"{method}, {count(len(scores), 'time')}: scores from {scores.min():.1%} to {scores.max():.1%}."


def _verdict(scores: Floats, fresh: bool) -> str:
    if np.ptp(scores) == 0:
        return f"The only score so far is {scores[0]:.1%}. From one score, you cannot tell how lucky it was."
    changed = "Each split had fresh rows" if fresh else "Only the split changed"
    return f"{changed}, and the score ranged from {scores.min():.1%} to {scores.max():.1%}."
