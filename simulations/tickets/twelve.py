"""Twelve made-up tickets, few enough to check by eye, and two ways to guess which ones escalate."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

TRAIN_ROWS = 8


class Ticket(NamedTuple):
    subject: str
    priority: int
    escalated: bool


# Written so that this order gives each model its average scores over all 495 splits.
TICKETS = (
    Ticket("Charged twice", 1, True),
    Ticket("New address", 3, False),
    Ticket("Parcel lost", 1, True),
    Ticket("Wrong colour", 2, False),
    Ticket("Can't log in", 1, False),
    Ticket("Refund is late", 2, True),
    Ticket("Kettle sparks", 1, True),
    Ticket("Need a receipt", 3, False),
    Ticket("Card blocked", 1, True),
    Ticket("Size question", 3, False),
    Ticket("Box was empty", 2, True),
    Ticket("Coupon fails", 2, False),
)


@dataclass(frozen=True)
class Guesses:
    tickets: tuple[Ticket, ...]  # the first TRAIN_ROWS are for training
    flagged: tuple[bool, ...]

    @property
    def right(self) -> list[bool]:
        return [flag == ticket.escalated for flag, ticket in zip(self.flagged, self.tickets, strict=True)]


def deal(seed: int) -> tuple[Ticket, ...]:
    """Seed 0 keeps the order above."""
    if seed == 0:
        return TICKETS
    return tuple(TICKETS[place] for place in np.random.default_rng(seed).permutation(len(TICKETS)))


def memorise(tickets: tuple[Ticket, ...]) -> Guesses:
    """Look the subject up among the training tickets, and do not flag one that is not there."""
    memory = {ticket.subject: ticket.escalated for ticket in tickets[:TRAIN_ROWS]}
    return Guesses(tickets, tuple(memory.get(ticket.subject, False) for ticket in tickets))


def flag_priority_one(tickets: tuple[Ticket, ...]) -> Guesses:
    return Guesses(tickets, tuple(ticket.priority == 1 for ticket in tickets))
