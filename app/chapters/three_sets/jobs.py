"""Each set at its job: fit on train, choose on validation, report on test."""

import numpy as np

from simulations.tickets.history import TEST, VALIDATION
from simulations.tickets.tree import grow
from splitlab.course.frame import Frame, Readout, Table
from splitlab.course.knobs import choice, new_data
from splitlab.course.layout import upright_bars
from splitlab.course.scenario import Step

from . import view
from .tree import EXPORTED_DATA, SETS, percent

PLACES = np.arange(len(view.DEPTH_STOPS))
# Teachers' copies of the lesson may name these tables. Nothing draws them.
UNDRAWN: dict[str, Table] = {"validation_shut": {"text": []}, "test_shut": {"text": []}}


class ThreeJobs(Step):
    needs_scikit_learn = True
    scene, title = "jobs", "Tuning"
    optional = True
    figures = view.JOBS

    choose_on = choice({"validation": "Validation", "train": "Training"}, label="Choose the depth on")
    data_seed = new_data(export=EXPORTED_DATA)

    def frame(self) -> Frame:
        growth = grow(self.data_seed)
        scores = np.array(
            [[by_depth[depth].average_precision for depth in view.DEPTH_STOPS] for by_depth in growth.tree]
        )
        chosen = int(scores[SETS[self.choose_on]].argmax())
        depth, (train, validation, test) = view.DEPTH_STOPS[chosen], scores[:, chosen]
        tables = dict(UNDRAWN)
        descriptions = {}
        for side, name in enumerate(view.SET_NAMES):
            looked_at = PLACES[chosen : chosen + 1] if side == TEST else PLACES
            tables[f"{name}_bars"] = _bars(looked_at, scores[side])
            tables[f"{name}_pick"] = _bars(PLACES[chosen : chosen + 1], scores[side]) | {
                "x": chosen,
                "text": f"{scores[side, chosen]:.0%}",
            }
            descriptions[name] = _describe(name, scores[side], chosen)
        return Frame(
            tables=tables | {"unseen": {"x": np.delete(PLACES, chosen), "y": 0.05, "text": "?"}},
            readouts={
                "chosen_depth": Readout(depth, "Chosen depth", ".0f"),
                "chosen_train": Readout(train, format=".0%"),
                "chosen_validation": Readout(validation, "Its validation score", ".0%", "validation"),
                "chosen_test": Readout(test, "Its test score, to report", ".0%", "test"),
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
        return f"The test set scores only the chosen tree, which gets {scores[chosen]:.0%}."
    return (
        f"On the {view.WORDS[name]} set, the trees score from {scores.min():.0%} to {scores.max():.0%}. "
        f"The best has depth {view.DEPTH_STOPS[scores.argmax()]}."
    )


def _verdict(choose_on: str, depth: int, scores: np.ndarray) -> str:
    picked = (
        f"The {view.WORDS[choose_on]} set chooses depth {depth}. That tree scores "
        f"{scores[SETS[choose_on]]:.0%} there, and {scores[TEST]:.0%} on the test set."
    )
    if choose_on == "train":
        return f"{picked} It has memorised its training tickets."
    lead = percent(scores[TEST]) - percent(scores[VALIDATION])
    if not lead:
        return f"{picked} It is partly luck that the two scores agree."
    return f"{picked} The test score is {'higher' if lead > 0 else 'lower'} this time, mostly by luck."
