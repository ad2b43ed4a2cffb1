"""Phrases that are worked out from the very numbers that they stand beside, so that the two always agree."""

from splitlab.auditing.scoring import Scored, loss_between


def change(before: Scored, after: Scored) -> str:
    """The two scores, and the loss with its interval. No adjective says what to make of it."""
    label, written = before.metric.label, before.metric.format
    first, second = written(before.value), written(after.value)
    text = (
        f"the {label} stays at {first}" if first == second else f"the {label} goes from {first} to {second}"
    )
    if (loss := loss_between(before, after)) is None or loss.low == loss.high:
        return text
    return f"{text} (95% interval of the loss: {written(loss.low)} to {written(loss.high)})"


def share(part: float, whole: float = 1) -> str:
    """A percentage that rounds neither a few to 0% nor nearly all to 100%."""
    fraction = part / whole
    return "under 1%" if 0 < fraction < 0.01 else "over 99%" if 0.99 < fraction < 1 else f"{fraction:.0%}"
