"""The score with some of this table's columns switched off."""

from typing import TYPE_CHECKING

import numpy as np

from splitlab.course.bars import Bar, bar_table, bars_in_words
from splitlab.course.frame import AxisState, ControlState, Frame, Readout, fitted_axis, rows
from splitlab.course.knobs import switched_on, switches
from splitlab.course.piles import Pile, pile_tables
from splitlab.phrases import count, listing, quote, quoted_list, shorten

from . import view
from .common import WAITING, OnTable, model_choice

if TYPE_CHECKING:
    from splitlab.exploring.ablation import Ranking

MOST_SWITCHES, BARS = 30, 6
NOTHING: frozenset[str] = frozenset()


class WithSwitches(OnTable):
    columns_off = switches("Columns switched off", most=MOST_SWITCHES, exported=3)

    def switched_off(self, ranking: "Ranking | None") -> frozenset[str]:
        return frozenset(switched_on(self.columns_off, ranking.columns if ranking else ()))

    def switches(self, ranking: "Ranking | None") -> dict[str, ControlState]:
        names = ranking.columns[:MOST_SWITCHES] if ranking else ()
        suspects = ranking.suspects if ranking else 0
        captions = {str(place): name + " ?" * (place < suspects) for place, name in enumerate(names)}
        return {"columns_off": ControlState(options=captions)}

    def control_states(self) -> dict[str, ControlState]:
        return super().control_states() | self.switches(None)


class WhichColumns(WithSwitches):
    scene, title = "columns", "Leaking columns"
    figures = (view.IMPORTANCE, view.WITHOUT)
    readout_names = ("full_score", "chosen_score", "dummy_score", "columns_cost", "switched_off", "suspects")

    model = model_choice("forest")

    def measure(self) -> Frame:
        from splitlab.exploring import ablation
        from splitlab.exploring.leakage import dummy_score

        data = self.dataset
        ablation.require_features(data)
        full, dummy = ablation.fold_scores(data, self.model, NOTHING), data.later(dummy_score, None)
        used, ranking = ablation.feature_importances(data, NOTHING), ablation.ranking(data)
        off = self.switched_off(ranking)
        chosen = full if ranking or not self.columns_off else np.empty(0)
        if off:
            chosen, used = (
                ablation.fold_scores(data, self.model, off),
                ablation.feature_importances(data, off),
            )
        means = [scores.mean() if len(scores) else None for scores in (full, chosen)]
        without = f"Without {quote(min(off), 20) if len(off) == 1 else count(len(off), 'column')}"
        piles = {
            "all_columns": Pile("All columns", full, "test", expected=24),
            "chosen_columns": Pile(
                without if off else "Nothing is switched off yet",
                chosen if off else [],
                "honest",
                expected=24,
            ),
        }
        baselines = [] if dummy is None else [("Baseline", dummy, "muted")]
        axis = fitted_axis([*full, *chosen, *(x for _, x, _ in baselines)], data.format, self.axis_label)
        assert axis.range
        top = sorted((used or {}).items(), key=lambda each: -each[1])[:BARS]
        bars = [Bar(shorten(name, 28), share, "train") for name, share in top]
        return Frame(
            tables={
                "importance": bar_table(bars, BARS),
                **pile_tables(piles, axis.range, data.format),
                "baselines": rows(("name", "x", "tone"), *baselines),
            },
            readouts={
                "full_score": self.score(means[0], "With all columns", "test"),
                "chosen_score": self.score(means[1], without if off else "", "honest"),
                "dummy_score": self.score(dummy, "Baseline", "muted"),
                "columns_cost": self.shown_gain(means[0], means[1]),
                "switched_off": Readout(len(off), format=",.0f"),
                "suspects": Readout(ranking.suspects if ranking else None, format=",.0f"),
            },
            verdict=self._price(off, full, chosen) if off else self._question(ranking),
            descriptions={
                "importance": bars_in_words(bars) or "The forest uses no column.",
                "without": " ".join(
                    f"{pile.name}: {listing(map(self.words, np.asarray(pile.scores))) or 'no scores'}."
                    for pile in piles.values()
                ),
            },
            axes={
                "without.x": axis,
                "importance.x": AxisState((0, max([0.05, *(share for _, share in top)]))),
            },
            controls=self.switches(ranking),
        )

    def _question(self, ranking: "Ranking | None") -> str:
        if ranking is None:
            return "SplitLab is checking the columns for leaks."
        if ranking.suspects:
            names = quoted_list(ranking.columns[: ranking.suspects], most=4)
            them = "it" if ranking.suspects == 1 else "them"
            question = f"Will you know {them} when you predict? If not, switch {them} off."
            return f"SplitLab suspects {names}, and marks {them} with “?”. {question}"
        return "SplitLab suspects no column. But only you can say which ones are known when you predict."

    def _price(self, off: frozenset[str], full: np.ndarray, chosen: np.ndarray) -> str:
        if not len(chosen) or len(chosen) < len(full):
            return WAITING
        names, metric = quoted_list(sorted(off), most=4), self.dataset.metric.label
        before, after = self.words(full.mean()), self.words(chosen.mean())
        move = f"stays at {after}" if before == after else f"goes from {before} to {after}"
        change = f"Without {names}, the {metric} {move}."
        if self.is_clearly_better(full, chosen):
            them = "it" if len(off) == 1 else "them"
            return f"{change} If you will not know {them} when you predict, expect the second number."
        return f"{change} The score is not clearly worse."
