"""Twelve tickets on cards, few enough to mark by eye."""

from statistics import fmean

import numpy as np

from simulations.tickets.twelve import TICKETS, TRAIN_ROWS, Guesses, deal, flag_priority_one, memorise
from splitlab.course.frame import Frame, Readout, Table, rows
from splitlab.course.knobs import choice, reshuffle, slider, steps
from splitlab.course.layout import cells
from splitlab.course.scenario import Step

from . import view

EVERY = len(TICKETS)
NEW_ROWS = EVERY - TRAIN_ROWS
SETS = ["train"] * TRAIN_ROWS + ["validation"] * NEW_ROWS
MARKED = steps(0, EVERY, 1)


class TwelveTickets(Step):
    scene, title = "twelve", "Twelve tickets"
    figures = (view.CARDS,)

    marked = slider(EVERY, MARKED, label="Tickets checked", play=True, export=MARKED)
    model = choice({"memoriser": "The memoriser", "rule": "The priority rule"}, label="Model")
    seed = reshuffle()

    def frame(self) -> Frame:
        tickets = deal(self.seed)
        models = {"memoriser": memorise(tickets), "rule": flag_priority_one(tickets)}
        shown = models[self.model]
        right = shown.right[: self.marked]
        seen, new = right[:TRAIN_ROWS], right[TRAIN_ROWS:]
        before_the_guess = min(self.marked, TRAIN_ROWS)
        return Frame(
            tables={
                "cards": _cards(shown, self.marked),
                "cards_setup": _cards(shown, before_the_guess),
                "priorities": _places() | {"text": [f"Priority {each.priority}" for each in tickets]},
                "school": rows(
                    ("set", "text"),
                    ("train", "like homework"),
                    ("validation", "like a practice exam"),
                    ("test", "like the final exam"),
                ),
            },
            readouts={
                "train_accuracy": _accuracy("train", seen),
                "validation_accuracy": _accuracy("validation", new),
                **{
                    f"{name}_{side}": Readout(fmean(each.right[part]), format=".0%")
                    for name, each in models.items()
                    for side, part in (("train", slice(TRAIN_ROWS)), ("validation", slice(TRAIN_ROWS, None)))
                },
            },
            verdict=_verdict(self.model, seen, new),
            descriptions={
                "cards": _describe(self.model, shown, self.marked),
                "cards_setup": _describe(self.model, shown, before_the_guess),
            },
        )


def _accuracy(side: str, right: list[bool]) -> Readout:
    if not right:
        return Readout("?", f"{side.title()}: none marked", tone=side)
    return Readout(fmean(right), f"{side.title()}: {sum(right)} of {len(right)} right", ".0%", side)


def _places() -> dict[str, np.ndarray]:
    """For the picture that stands in for the cards: one line of four for validation, under two for train."""
    line, x = np.divmod(np.arange(EVERY), NEW_ROWS)
    y = -line - 0.15 * (np.array(SETS) == "validation")
    return cells(x, y, 0.92, 0.9) | {"x": x, "y": y}


def _cards(guesses: Guesses, marked: int) -> Table:
    asked, right = np.arange(EVERY) < marked, np.array(guesses.right)
    return _places() | {
        "set": SETS,
        "subject": [ticket.subject for ticket in guesses.tickets],
        "outcome": ["Escalated" if ticket.escalated else "Calm" for ticket in guesses.tickets],
        "guess": np.where(asked, np.where(guesses.flagged, "Guess: escalates", "Guess: calm"), "Guess: ?"),
        "mark": np.where(asked, np.where(right, "right", "wrong"), "unmarked"),
        "tone": np.where(asked, np.where(right, "honest", "ink"), "paper"),
    }


def _describe(model: str, guesses: Guesses, marked: int) -> str:
    escalated, right = [ticket.escalated for ticket in guesses.tickets], guesses.right[:marked]
    return (
        f"{sum(escalated[:TRAIN_ROWS])} of the {TRAIN_ROWS} training tickets escalated, and "
        f"{sum(escalated[TRAIN_ROWS:])} of the {NEW_ROWS} validation tickets. "
        f"The {model} is right on {sum(right)} of the {marked} marked."
    )


def _verdict(model: str, seen: list[bool], new: list[bool]) -> str:
    if len(new) < NEW_ROWS:
        return f"{len(seen) + len(new)} of {EVERY} tickets marked. Does each guess match what happened?"
    if model == "memoriser":
        luck = f"{sum(new)} of {NEW_ROWS} happened to be calm" if any(new) else "not one was calm"
        return f"Perfect on tickets it has seen. On new ones it says “calm”, and {luck}."
    if fmean(seen) == fmean(new):
        return "The rule remembers nothing, so only luck can separate its scores. Here they are the same."
    return (
        f"The rule remembers nothing, so the gap between {fmean(seen):.0%} and {fmean(new):.0%} is "
        "only the luck of which tickets went where."
    )
