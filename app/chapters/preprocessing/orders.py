"""The two orders of a step and the split, and how their scores compare."""

from typing import Any

import numpy as np

from simulations.leakage.preprocessing import DATASETS, NOISE_COLUMNS, Outcome, run_step
from simulations.models.logistic import Floats
from simulations.numerics.formulas import error_of_mean
from splitlab.course.frame import AxisState, Readout, Table, widened
from splitlab.course.knobs import choice
from splitlab.course.words import points, shown_gap

from .preparations import PREPARATIONS, USUAL_ROWS

# "Before" and "after" can be read either way round, so the page says which comes first.
ORDERS = {"leaky": "Step first", "honest": "Split first"}
SCORE_RANGE = (0.3, 1.0)
NEARLY_NOTHING = 0.01

Both = tuple[Outcome, Outcome]


def order_choice() -> Any:
    return choice({"after": ORDERS["leaky"], "before": ORDERS["honest"]}, label="Order")


def step_choice() -> Any:
    return choice({name: each.caption for name, each in PREPARATIONS.items()}, label="Preprocessing step")


def run_both(
    step: str, seed: int, data_seed: int, rows: int = USUAL_ROWS, columns: int = NOISE_COLUMNS
) -> Both:
    leaky, honest = (run_step(step, each, rows, columns, seed, data_seed) for each in (True, False))
    return leaky, honest


def score_readouts(both: Both) -> dict[str, Readout]:
    leaky, honest = (each.scores.mean() for each in both)
    return {
        "leaky": Readout(leaky, f"Test score, {ORDERS['leaky'].lower()}", ".1%", "leak"),
        "honest": Readout(honest, f"Test score, {ORDERS['honest'].lower()}", ".1%", "honest"),
        "inflation": Readout(leaky - honest, format="+z.1%"),
        "gap": Readout(abs(shown_gap(leaky, honest)), format=".1%"),
        "tables": Readout(DATASETS, format=".0f"),
    }


def score_tables(both: Both, step_first: bool) -> dict[str, Table]:
    scores = np.stack([each.scores for each in both])
    across = np.arange(2)[:, None] + np.linspace(-0.16, 0.16, DATASETS)
    return {
        "datasets": {
            "x": across.ravel(),
            "y": scores.ravel().round(3),
            "tone": np.repeat(["leak", "honest"], DATASETS),
            "alpha": np.repeat(np.where([step_first, not step_first], 0.85, 0.25), DATASETS),
            "note": [f"Table {place}: {score:.0%}" for side in scores for place, score in enumerate(side, 1)],
        },
        "pairs": {"x0": across[0], "y0": scores[0].round(3), "x1": across[1], "y1": scores[1].round(3)},
        "means": {
            "x0": [-0.22, 0.78],
            "x1": [0.22, 1.22],
            "x": [-0.25, 1.25],
            "align": ["right", "left"],
            "y": scores.mean(axis=1),
            "text": [f"{mean:.1%}" for mean in scores.mean(axis=1)],
        },
        "guessing": {"x0": -0.22, "x1": 1.22, "x": 0.5, "y": 0.5, "text": "guessing"},
    }


def score_axes(both: Both) -> dict[str, AxisState]:
    return {"scores.y": AxisState(widened(SCORE_RANGE, [each.scores for each in both], 0.1))}


def scores_in_words(both: Both) -> str:
    spans = (
        f"{name}: {each.scores.min():.0%} to {each.scores.max():.0%}."
        for name, each in zip(ORDERS.values(), both, strict=True)
    )
    return f"Test scores on {DATASETS} tables. {' '.join(spans)}"


def beyond_chance(gaps: Floats) -> bool:
    return bool(gaps.mean() > 2 * error_of_mean(gaps))


def gap_sentence(both: Both) -> str:
    leaky, honest = (each.scores for each in both)
    gaps, shown = leaky - honest, abs(shown_gap(leaky.mean(), honest.mean()))
    gap = points(shown, in_full=True)
    if shown < NEARLY_NOTHING:
        return f"Splitting first changes the score by only {gap}."
    if not beyond_chance(gaps) and not beyond_chance(-gaps):
        return f"Splitting first changes the score by {gap}, which chance could explain."
    return f"With the split first, the score is {gap} {'lower' if gaps.mean() > 0 else 'higher'}."
