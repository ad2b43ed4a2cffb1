"""The rows of one table, as a step hands them to the model. Every row takes a turn as a test row."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulations.leakage.preprocessing import FOLDS, Glimpse
from splitlab.course.frame import AxisState, Frame, Readout, Table, widened
from splitlab.course.knobs import new_data, reshuffle, slider, steps
from splitlab.course.layout import jitter
from splitlab.course.scenario import Step
from splitlab.phrases import count

from . import orders, view
from .orders import ORDERS
from .preparations import PREPARATIONS, Preparation

WRITES_LABELS_IN = ("select", "encode")


class InsideTheStep(Step):
    scene, title, optional = "inside", "Inside the step", True
    figures = view.LANES

    step = orders.step_choice()
    rounds = slider(FOLDS, steps(1, FOLDS, 1), label="Rounds", play=True, export=steps(1, FOLDS, 1))
    seed = reshuffle()
    data_seed = new_data()

    def frame(self) -> Frame:
        step, both = PREPARATIONS[self.step], orders.run_both(self.step, self.seed, self.data_seed)
        played = {side: each.rounds[: self.rounds] for side, each in zip(ORDERS, both, strict=True)}
        values = np.concatenate([glimpse.values for each in both for glimpse in each.rounds])
        axis = AxisState(widened(step.range, values, 1), label=step.axis)
        said = {side: f"{ORDERS[side]}: {_seen_in(played[side], step)}." for side in ORDERS}
        leads = {side: _lead(played[side]) for side in ORDERS}
        verdict = " ".join(said.values())
        if self.step in WRITES_LABELS_IN and not _plainly_more(*leads.values()):
            more = "Play more rounds" if self.rounds < FOLDS else "Press Reshuffle"
            verdict += f" With so few rows, chance can hide the leak. {more}."
        return Frame(
            tables={
                f"{side}_{name}": table
                for side in ORDERS
                for name, table in _lanes(played[side], step).items()
            },
            readouts={
                **orders.score_readouts(both),
                **{f"{side}_lead": Readout(lead, format="z.2f") for side, lead in leads.items()},
                "story": Readout(step.story),
                "look": Readout(step.look),
            },
            verdict=verdict,
            descriptions=said,
            axes={f"{side}.x": axis for side in ORDERS},
        )


def _tested(rounds: Sequence[Glimpse], field: str) -> NDArray[Any]:
    return np.concatenate([getattr(each, field)[each.in_test] for each in rounds])


def _lead(rounds: Sequence[Glimpse]) -> float | None:
    """How far to the right of the “no” test rows the “yes” ones lie, on average."""
    values, labels = _tested(rounds, "values"), _tested(rounds, "labels")
    return float(values[labels].mean() - values[~labels].mean()) if 0 < labels.mean() < 1 else None


def _plainly_more(leaky: float | None, honest: float | None) -> bool:
    return leaky is not None and honest is not None and leaky > 1.5 * max(honest, 0)


def _seen_in(rounds: Sequence[Glimpse], step: Preparation) -> str:
    if rounds[0].has_twin is not None:
        twins, rare = (_tested(rounds, field).sum() for field in ("has_twin", "labels"))
        return f"{twins} of {count(rare, '“yes” test row')} had a copy"
    if step.learned:
        learned = sorted(each.learned or 0 for each in rounds)
        ends = dict.fromkeys(Readout(each, format="z.2f").text for each in (learned[0], learned[-1]))
        return f"the {step.learned} is {' to '.join(ends)}"
    if (lead := _lead(rounds)) is None:
        return "the test rows all have one label"
    return f"the “yes” test rows are {abs(lead):.2f} {'higher' if lead >= 0 else 'lower'} than the “no” ones"


def _lanes(rounds: Sequence[Glimpse], step: Preparation) -> dict[str, Table]:
    """From the top: the latest round's training rows, yes and no; then every round's test rows."""
    latest = rounds[-1]
    train = ~latest.in_test
    x = np.concatenate([latest.values[train], _tested(rounds, "values")]).round(2)
    lane = np.concatenate([2 + latest.labels[train], _tested(rounds, "labels")])
    trained, tested = train.sum(), len(x) - train.sum()
    y = (lane + np.r_[jitter(trained, 0.55), jitter(tested, 0.55)]).round(2)
    twins = np.zeros(tested, dtype=bool) if latest.has_twin is None else _tested(rounds, "has_twin")
    newest = trained + np.flatnonzero(twins & (np.arange(tested) >= tested - latest.in_test.sum()))
    # Copies share a value, so the first yes training row that equals a test row is its twin.
    partner = ((x[newest, None] == x[:trained]) & (lane[:trained] == 3)).argmax(axis=1)
    learned = sorted({each.learned for each in rounds if each.learned is not None})
    filled = np.unique(lane)
    return {
        "train": {"x": x[:trained], "y": y[:trained]},
        "test": {"x": x[trained:], "y": y[trained:], "tone": np.where(twins, "leak", "test")},
        "twins": {"x": x[newest], "y0": y[newest], "y1": y[partner]},
        "means": {"x": [x[lane == each].mean() for each in filled], "y0": filled - 0.38, "y1": filled + 0.38},
        "learned": {"x": learned, "y0": -0.5, "y1": 3.5},
        "learned_name": {"x": [np.mean(learned)] if learned else [], "y": 3.5, "text": step.learned},
    }
