"""The optimism curve for real models on this table."""

from typing import TYPE_CHECKING

import numpy as np

from splitlab.course.frame import ControlState, Frame, Readout, fitted_axis, rows
from splitlab.course.knobs import slider, steps
from splitlab.phrases import count

from . import view
from .common import WAITING, OnTable, draw_again

if TYPE_CHECKING:
    from splitlab.exploring.selection import Curve

MOST = 200
CANDIDATES = [*steps(1, 10, 1), 12, 15, *steps(20, 100, 10), *steps(120, MOST, 20)]
SIZES = (20, 30, 50, 100, 200, 500, 1000)


class ChoosingCosts(OnTable):
    scene, title = "optimism", "Choosing a model"
    figures = (view.CURVE,)
    readout_names = ("best_validation", "winner_test", "optimism", "real_gain", "validation_rows")

    candidates = slider(MOST, CANDIDATES, label="Models tried (K)", play=True, export=view.K_TICKS)
    validation_size = slider(50, SIZES, label="Validation rows", export=SIZES)
    data_seed = draw_again()

    def measure(self) -> Frame:
        from splitlab.exploring.selection import curve, pool_of

        data = self.dataset
        pool = pool_of(data, self.data_seed)
        found = pool and curve(data, pool, MOST, self.validation_size, SIZES)
        if not pool or not found:
            return Frame({}, {}, WAITING, {"curve": WAITING})
        tried = min(self.candidates, len(found.validation))
        k, best, other = np.arange(1, tried + 1), found.validation[tried - 1], found.other[tried - 1]
        return Frame(
            tables={
                "on_validation": {"x": k, "y": found.validation[:tried]},
                "on_other_rows": {"x": k, "y": found.other[:tried]},
                "winner": rows(("x", "y", "tone"), (tried, best, "validation"), (tried, other, "test")),
            },
            readouts={
                "best_validation": self.score(best, f"Best of {tried} on validation", "validation"),
                "winner_test": self.score(other, "That winner on other rows", "test"),
                "optimism": self.shown_gain(best, other, "Optimism"),
                "real_gain": self.amount(self.gain(other, found.other[0])),
                "validation_rows": Readout(found.validation_rows, format=",.0f"),
            },
            verdict=self._verdict(found, tried),
            descriptions={
                "curve": f"From 1 to {count(tried, 'model')}, the winner's {data.metric.label} goes from "
                f"{self.words(found.validation[0])} to {self.words(best)} on validation, and from "
                f"{self.words(found.other[0])} to {self.words(other)} on other rows."
            },
            axes={
                "curve.y": fitted_axis(
                    found.reach, data.format, self.axis_label.partition(" for ")[0] + self._better
                )
            },
            # One stop past the largest size, which then stands for all the rows that there are.
            controls={
                "validation_size": ControlState(
                    most=next((n for n in SIZES if n >= pool.most_validation_rows), None)
                )
            },
        )

    @property
    def _better(self) -> str:
        return " (lower is better)" if self.dataset.metric.lower_is_better else ""

    def _verdict(self, found: "Curve", tried: int) -> str:
        size = found.validation_rows
        limit = (
            f" This table has room for only {size:,} validation rows." if size < self.validation_size else ""
        )
        if tried == 1:
            return f"With one model there is no choice, so the two scores differ only by chance.{limit}"
        best, other = found.validation[tried - 1], found.other[tried - 1]
        optimism, gain = self.shown_gain(best, other).text, self.gain(other, found.other[0])
        luck = (
            f"On validation the winner looks {optimism} better than it is on other rows."
            if self.gain(best, other) > 0 and self.words(best) != self.words(other)
            else "Here the winner looks no better on validation than it is on other rows."
        )
        if gain > found.gain_error[tried - 1]:
            skill = f"Choosing also improves its score on other rows by {self.amount(gain).text}."
        else:
            skill = "Choosing does not clearly improve its score on other rows."
        return f"{luck} {skill}{limit}"
