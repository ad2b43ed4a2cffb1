"""A search on real data. It is the only step that needs scikit-learn."""

import math

import numpy as np

from simulations.selection.real_sweep import FOLDS, NEIGHBOURS, PENALTY_CS, SETTINGS, real_sweep
from splitlab.course.bars import Bar, bar_table, bars_in_words
from splitlab.course.frame import AxisState, Frame, Readout, rows, widened
from splitlab.course.knobs import choice, reshuffle
from splitlab.course.scenario import Step
from splitlab.course.words import shown_gap
from splitlab.selection_bias import expected_normal_max

from . import view

_EDGES = (0, len(NEIGHBOURS), len(NEIGHBOURS) + len(PENALTY_CS), len(SETTINGS))
FAMILIES = dict(zip(("neighbours", "logistic", "tree"), map(slice, _EDGES, _EDGES[1:]), strict=True))
SEARCHES = {"all": slice(0, len(SETTINGS)), "one": slice(2, 3)}
GAP_RANGES = {"recorded": view.GAP_RANGE, "blurred": (0, 0.2)}


class RealSearch(Step):
    needs_scikit_learn = True
    scene, title = "real", "A real search"
    optional = True
    figures = (view.SETTINGS_TRIED, view.GAPS)

    search = choice({"all": f"All {len(SETTINGS)} settings", "one": "One setting"}, label="Search")
    measurements = choice({"recorded": "As recorded", "blurred": "Noisy, fewer rows"}, label="Data")
    seed = reshuffle()

    def frame(self) -> Frame:
        measurements, search = self.measurements, self.search
        sweep, tried = real_sweep(measurements == "blurred", self.seed), SEARCHES[search]
        places, scores = np.arange(len(SETTINGS))[tried], sweep.cross_validated[tried]
        winner = int(places[scores.argmax()])
        best, test, measured = scores.max(), sweep.test[winner], max(0.0, sweep.optimism(tried))
        spread = math.sqrt(best * (1 - best)) * (expected_normal_max(len(places)) if len(places) > 1 else 0)
        formula, one_fold = (
            spread / math.sqrt(sweep.search_rows),
            spread / math.sqrt(sweep.search_rows / FOLDS),
        )
        bars = [
            Bar("By resampling", measured, "validation", f"{measured:.1%}"),
            Bar("By the formula", formula, "muted", f"{formula:.1%}"),
        ]
        low, high = widened(view.SCORE_RANGES[measurements], [*sweep.cross_validated, test], 0.02)
        return Frame(
            tables={
                "settings": {"x": places, "y": scores},
                "families": rows(
                    ("x0", "x1", "x", "text"),
                    *(
                        (each.start - 0.4, each.stop - 0.6, (each.start + each.stop - 1) / 2, name)
                        for name, each in FAMILIES.items()
                    ),
                ),
                "real_winner": {
                    "x": winner,
                    "y": [best, test],
                    "tone": ["validation", "test"],
                    "text": ["winner", "on test"],
                    "dy": [-14, 16] if best >= test else [16, -14],
                },
                "gaps": bar_table(bars, slots=3),
            },
            readouts={
                "best_cross_validated": Readout(best, "Best cross-validated score", ".1%", "validation"),
                "real_test": Readout(test, "Its test score, on this split", ".1%", "test"),
                "measured_optimism": Readout(measured, "Optimism, by resampling", ".1%"),
                "formula_optimism": Readout(formula, "Optimism, by the formula", ".1%", "muted"),
                "formula_excess": Readout(shown_gap(formula, measured), format=".1%"),
                "one_fold_formula": Readout(one_fold, format=".1%"),
                "settings_tried": Readout(len(places), format=".0f"),
                "search_rows": Readout(sweep.search_rows, format=".0f"),
            },
            verdict=(
                f"With one setting, {SETTINGS[winner]}, we choose nothing, so there is no optimism. "
                f"It scores {best:.1%} in cross-validation and {test:.1%} on test. Both scores include luck."
                if search == "one"
                else f"The winner is {SETTINGS[winner]}. Resampling estimates an optimism of "
                f"{measured:.1%}. With {len(SETTINGS)} unrelated, equally good settings, "
                f"it would be {formula:.1%}."
            ),
            descriptions={
                "settings": (
                    f"Cross-validated accuracy ranges from {scores.min():.1%} to {best:.1%}. The winner, "
                    f"{SETTINGS[winner]}, scores {test:.1%} on the test rows."
                ),
                "gaps": bars_in_words(bars),
            },
            axes={
                "settings.y": AxisState((low, high)),
                "gaps.x": AxisState(widened(GAP_RANGES[measurements], [measured, formula], 0.05)),
            },
        )
