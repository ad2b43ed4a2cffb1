"""How much the score of this table moves from one split to the next."""

from typing import TYPE_CHECKING

import numpy as np

from splitlab.course.frame import AxisState, Frame, Readout, Table, fitted_axis
from splitlab.course.knobs import choice, slider, steps
from splitlab.course.piles import Pile, pile_tables
from splitlab.errors import NotMeasurable
from splitlab.phrases import count, quote, quoted_list

from . import view
from .common import WAITING, OnTable, draw_again, model_choice
from .meanings import MODEL_MEANINGS

if TYPE_CHECKING:
    from splitlab.exploring.spread import Spread

HOLDOUTS, CROSS_VALIDATIONS = 100, 30


class ScoreMoves(OnTable):
    scene, title = "holdout", "Spread"
    figures = (view.SPREAD, view.POSITIVES)
    readout_names = (
        *("holdout_mean", "holdout_sd", "kfold_mean", "kfold_sd", "sd_ratio", "detectable_gain"),
        *("splits_scored", "rows_used", "test_rows"),
    )

    rows_share = slider(1.0, steps(0.1, 1, 0.1), label="Rows used", format=".0%", export=[0.2])
    test_share = slider(0.25, steps(0.1, 0.5, 0.05), label="Test share", format=".0%", export=[0.1])
    folds = slider(5, steps(2, 10, 1), label="Folds", export=[2])
    stratify = choice({"on": "On", "off": "Off"}, label="Stratify")
    holdout_model = model_choice("linear")
    data_seed = draw_again()

    def phrases(self) -> dict[str, str]:
        data, kind = self.dataset, "at random"
        if data.structure.divisible_groups:
            kind = f"by {quoted_list(each.column for each in data.structure.groups)}"
        return super().phrases() | {
            "description": data.description,
            "model_meaning": MODEL_MEANINGS[self.holdout_model],
            "split_kind": kind,
        }

    def measure(self) -> Frame:
        from splitlab.exploring.spread import Setup, rarest_class, spread

        data, setup = (
            self.dataset,
            Setup(self.holdout_model, self.rows_share, self.stratify == "on", self.data_seed),
        )
        found = spread(data, setup, self.test_share, self.folds, HOLDOUTS, CROSS_VALIDATIONS)
        holdout, kfold = (scores[np.isfinite(scores)] for scores in (found.holdout, found.kfold))
        if len(found.holdout) == HOLDOUTS and len(holdout) < 2:
            raise NotMeasurable(
                f"The test sets are too small to have a score ({data.metric.label}). Use more rows, or a "
                "larger test share."
            )
        holdout_sd, kfold_sd = (each.std(ddof=1) if len(each) > 1 else None for each in (holdout, kfold))
        # Accuracy can take only as many values as there are test rows.
        even = data.metric.key == "accuracy" and not np.ptp(found.test_rows or [0])
        piles = {
            "holdout": Pile(
                count(len(holdout), "holdout"),
                holdout,
                "test",
                expected=HOLDOUTS,
                out_of=found.test_rows[0] if even and found.test_rows else None,
            ),
            "kfold": Pile(
                count(len(kfold), "cross-validation"), kfold, "validation", expected=CROSS_VALIDATIONS
            ),
        }
        axis, rare = fitted_axis([*holdout, *kfold], data.format, self.axis_label), rarest_class(data)
        assert axis.range
        positives, positives_axis, in_words = self._positives(found, rare)
        steadier = holdout_sd / kfold_sd if holdout_sd and kfold_sd and kfold_sd > 1e-9 * holdout_sd else None
        return Frame(
            tables=pile_tables(piles, axis.range, data.format) | positives,
            readouts={
                "holdout_mean": self.score(
                    holdout.mean() if len(holdout) else None, f"Mean {data.metric.label}"
                ),
                "kfold_mean": self.score(kfold.mean() if len(kfold) else None),
                "holdout_sd": self.amount(holdout_sd, "Spread of one holdout", "test"),
                "kfold_sd": self.amount(kfold_sd, "Spread of cross-validation", "validation"),
                "sd_ratio": Readout(steadier, format=".1f", unit="×"),
                "detectable_gain": self.amount(found.detectable_gain, "Smallest gain that a test can detect"),
                "splits_scored": Readout(len(holdout), format=",.0f"),
                "rows_used": Readout(found.rows, format=",.0f"),
                "test_rows": Readout(round(np.mean(found.test_rows or [0])), format=",.0f"),
            },
            verdict=" ".join(
                filter(None, [self._range(holdout), self._resolution(found, holdout), *self._limits(found)])
            ),
            descriptions={
                "spread": f"{self._describe(piles['holdout'])} {self._describe(piles['kfold'])}",
                "spread_setup": self._describe(piles["holdout"]),
                "positives": in_words,
                "positives_setup": in_words,
            },
            axes={"spread.x": axis, "positives.x": positives_axis},
            hidden=["positives"] if rare is None else [],
        )

    def _positives(self, found: "Spread", rare: int | None) -> tuple[dict[str, Table], AxisState, str]:
        if rare is None or not len(found.positives):
            return {}, AxisState(), "There is no rare class to count."
        name, low, high = (
            quote(self.dataset.table.classes[rare], 20),
            found.positives.min(),
            found.positives.max(),
        )
        axis = fitted_axis([max(low - 3, 0), max(high + 3, 5)], ",.0f", f"Test rows of {name}")
        assert axis.range
        span = min(axis.range[0], low - 0.6), axis.range[1]
        words = f"{low:,} to {high:,} in a test set" if high > low else f"{low:,} in every test set"
        pile = Pile(words, found.positives, "test", expected=HOLDOUTS)
        tables = pile_tables({"positives": pile}, span, ",.0f", max(1, round((span[1] - span[0]) / 30)))
        return tables, AxisState(span, axis.ticks, axis.label), f"Rows of the rare class {name}: {words}."

    def _describe(self, pile: Pile) -> str:
        scores = np.asarray(pile.scores)
        reach = f", from {self.words(scores.min())} to {self.words(scores.max())}" if len(scores) else ""
        return f"{pile.name}{reach}."

    def _range(self, holdout: np.ndarray) -> str:
        if len(holdout) < 2:
            return WAITING
        low, high, metric = self.words(holdout.min()), self.words(holdout.max()), self.dataset.metric.label
        if low == high:
            return f"Every split gave the same {metric}, {low}."
        return f"Only the split changed, and the {metric} went from {low} to {high}."

    def _resolution(self, found: "Spread", holdout: np.ndarray) -> str:
        best, needed = self.dataset.metric.best, found.detectable_gain
        if needed is None or not len(holdout) or self.gain(best, holdout.mean()) >= needed:
            return ""
        rows = count(round(np.mean(found.test_rows)), "test row")
        return f"With {rows}, a test could not reliably show that even a perfect model is better."

    def _limits(self, found: "Spread") -> list[str]:
        data, limits = self.dataset, []
        if unscored := int(np.isnan(found.holdout).sum()):
            limits.append(f"In {count(unscored, 'split')} the test rows were too alike to have a score.")
        if lone := np.flatnonzero(np.bincount(data.table.y) == 1).tolist() if data.table.classes else []:
            name = quote(data.table.classes[lone[0]])
            limits.append(f"Class {name} has one row, so no split can both learn it and test it.")
        if data.structure.groups and not data.structure.divisible_groups:
            limits.append("There is only one group, so these splits are by row.")
        if (
            data.structure.divisible_groups
            and self.stratify == "on"
            and np.ptp(found.positives.tolist() or 0) > 1
        ):
            limits.append("Groups stay whole, so the split is only roughly stratified.")
        if data.structure.times:
            limits.append("These splits ignore the time.")
        return limits
