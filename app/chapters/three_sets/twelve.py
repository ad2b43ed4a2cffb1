"""Twelve tickets in a table, few enough to check by eye."""

from statistics import fmean

import numpy as np

from simulations.tickets.twelve import TICKETS, TRAIN_ROWS, Guesses, deal, flag_priority_one, memorise
from splitlab.course.frame import Frame, Readout, Table
from splitlab.course.knobs import choice, reshuffle, slider, steps
from splitlab.course.scenario import Step

from . import view

EVERY = len(TICKETS)
NEW_ROWS = EVERY - TRAIN_ROWS
MARKED = steps(0, EVERY, 1)
# Teachers' copies of the lesson may name these tables. Nothing draws them.
UNDRAWN: dict[str, Table] = {"priorities": {"text": []}, "school": {"text": []}}


class TwelveTickets(Step):
    scene, title = "twelve", "Twelve tickets"
    optional = True
    figures = (view.CARDS,)

    marked = slider(EVERY, MARKED, label="Tickets checked", play=True, export=MARKED)
    model = choice({"memoriser": "The memoriser", "rule": "The priority rule"}, label="Model")
    seed = reshuffle()

    def frame(self) -> Frame:
        tickets = deal(self.seed)
        models = {"memoriser": memorise(tickets), "rule": flag_priority_one(tickets)}
        right = models[self.model].right[: self.marked]
        seen, new = right[:TRAIN_ROWS], right[TRAIN_ROWS:]
        return Frame(
            tables={"cards": _sheet(models[self.model], self.marked), **UNDRAWN},
            readouts={
                "train_accuracy": _accuracy("Training", "train", seen),
                "validation_accuracy": _accuracy("Validation", "validation", new),
                **{
                    f"{name}_{side}": Readout(fmean(each.right[part]), format=".0%")
                    for name, each in models.items()
                    for side, part in (("train", slice(TRAIN_ROWS)), ("validation", slice(TRAIN_ROWS, None)))
                },
            },
            verdict=_verdict(self.model, seen, new),
        )


def _accuracy(name: str, tone: str, right: list[bool]) -> Readout:
    if not right:
        return Readout("?", f"{name}: none checked", tone=tone)
    return Readout(fmean(right), f"{name}: {sum(right)} of {len(right)} right", ".0%", tone)


def _sheet(guesses: Guesses, marked: int) -> Table:
    answers = [
        f"{'✓' if right else '✗'}\xa0{'escalates' if flagged else 'calm'}"
        for right, flagged in zip(guesses.right, guesses.flagged, strict=True)
    ]
    return {
        "subject": [ticket.subject for ticket in guesses.tickets],
        "set": np.repeat(["training", "validation"], [TRAIN_ROWS, NEW_ROWS]),
        "set_tone": np.repeat(view.SET_NAMES[:2], [TRAIN_ROWS, NEW_ROWS]),
        "priority": [str(ticket.priority) for ticket in guesses.tickets],
        "outcome": ["escalates" if ticket.escalated else "calm" for ticket in guesses.tickets],
        "guess": answers[:marked] + ["?"] * (EVERY - marked),
    }


def _verdict(model: str, seen: list[bool], new: list[bool]) -> str:
    if len(new) < NEW_ROWS:
        return f"You have checked {len(seen) + len(new)} of the {EVERY} tickets."
    if model == "memoriser":
        return "The memoriser knows every training ticket. A validation ticket is right only if it is calm."
    return "The rule remembers nothing, so any difference between its two scores is only luck."
