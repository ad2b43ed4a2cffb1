"""Each set at its job: fit on train, choose on validation, report on test."""

import numpy as np

from simulations.tickets.history import TEST, TRAIN, VALIDATION
from simulations.tickets.tree import grow
from splitlab.course.frame import Frame, Readout, Table
from splitlab.course.knobs import choice, new_data
from splitlab.course.layout import upright_bars
from splitlab.course.scenario import Step

from . import view
from .tree import EXPORTED_DATA, SETS, percent

BUDGETS = ("Look as often as you like", "Look sparingly, and count", "Look once, at the end")
PLACES = np.arange(len(view.DEPTH_STOPS))


class ThreeJobs(Step):
    needs_scikit_learn = True
    scene, title = "jobs", "Three jobs"
    figures = view.JOBS

    choose_on = choice({"validation": "Validation", "train": "Train"}, label="Choose the depth on")
    data_seed = new_data(export=EXPORTED_DATA)

    def frame(self) -> Frame:
        growth = grow(self.data_seed)
        scores = np.array(
            [[by_depth[depth].average_precision for depth in view.DEPTH_STOPS] for by_depth in growth.tree]
        )
        chosen = int(scores[SETS[self.choose_on]].argmax())
        depth, (train, validation, test) = view.DEPTH_STOPS[chosen], scores[:, chosen]
        tables: dict[str, Table] = {}
        descriptions = {}
        for side, name in enumerate(view.SET_NAMES):
            looked_at = PLACES[chosen : chosen + 1] if side == TEST else PLACES
            tables[f"{name}_bars"] = _bars(looked_at, scores[side])
            tables[f"{name}_pick"] = _bars(PLACES[chosen : chosen + 1], scores[side]) | {
                "x": chosen,
                "text": f"{scores[side, chosen]:.0%}",
            }
            tables[f"{name}_budget"] = {"x": PLACES.mean(), "y": view.JOB_TOP, "text": BUDGETS[side]}
            tables[f"{name}_size"] = {
                "x": PLACES.mean(),
                "y": view.JOB_TOP,
                "text": f"{growth.rows[side]:,} tickets",
            }
            descriptions[name] = _describe(name, scores[side], chosen)
        for name, text in (("validation", "not used yet"), ("test", "sealed")):
            tables[f"{name}_shut"] = {"x": PLACES.mean(), "y": 0.3, "text": text}
        return Frame(
            tables=tables | {"unseen": {"x": np.delete(PLACES, chosen), "y": 0.05, "text": "?"}},
            readouts={
                "chosen_depth": Readout(depth, "Chosen depth", ".0f"),
                "chosen_train": Readout(train, format=".0%"),
                "chosen_validation": Readout(validation, "Its score on validation", ".0%", "validation"),
                "chosen_test": Readout(test, "Its score on test: report this", ".0%", "test"),
                "depths_tried": Readout(len(PLACES), format=".0f"),
                "test_escalations": Readout(growth.escalated[TEST], format=",.0f"),
            },
            verdict=_verdict(self.choose_on, depth, scores[:, chosen]),
            descriptions=descriptions,
        )


def _bars(places: np.ndarray, scores: np.ndarray) -> dict[str, object]:
    notes = [f"Depth {view.DEPTH_STOPS[place]}: {scores[place]:.0%}" for place in places]
    return upright_bars(places, scores[places]) | {"note": notes}


def _describe(name: str, scores: np.ndarray, chosen: int) -> str:
    if name == "test":
        return f"The test set is sealed until a tree is chosen. Then it gives that tree {scores[chosen]:.0%}."
    return (
        f"On {name}, the trees score from {scores.min():.0%} to {scores.max():.0%}. "
        f"The best has depth {view.DEPTH_STOPS[scores.argmax()]}."
    )


def _verdict(choose_on: str, depth: int, scores: np.ndarray) -> str:
    test = f"The test set gives that tree {scores[TEST]:.0%}"
    if choose_on == "train":
        return f"Train picks depth {depth}, which has memorised its way to {scores[TRAIN]:.0%}. {test}."
    picked = f"Validation picks depth {depth}, at {scores[VALIDATION]:.0%}. {test}"
    lead = percent(scores[TEST]) - percent(scores[VALIDATION])
    if lead > 0:
        return (
            f"{picked}, which is higher. That is no mistake: both sets are small, so luck moves both scores."
        )
    if lead < 0:
        return (
            f"{picked}, which is lower. Luck moves both scores, but only the first was picked for being high."
        )
    return f"{picked} too. Both sets are small, so it is partly luck that they agree."
