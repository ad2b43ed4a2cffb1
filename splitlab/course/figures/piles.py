"""A plot of histograms, one above another. `splitlab.course.piles` makes its tables."""

from collections.abc import Sequence
from typing import Any

from splitlab.course.figures.marks import (
    LEFT,
    RIGHT,
    Mark,
    backdrop,
    boxes,
    by,
    dots,
    dropping,
    labels,
    segments,
)
from splitlab.course.figures.plot import Axis, Plot
from splitlab.course.piles import PITCH


def piles(
    name: str, title: str, x: Axis, names: Sequence[str] = (), marks: Sequence[Mark] = (), **layout: Any
) -> Plot:
    """A plot of piles of scores on one axis.

    Parameters
    ----------
    name, title : str
        As for any figure.
    x : Axis
        The axis of the scores.
    names : sequence of str
        The piles from the top down, as `pile_tables` is given them. By default, one with the figure's name.
    marks : sequence of Mark
        Drawn over the piles, such as a `vline` for a dummy's score.
    **layout
        `span`, `height` and the other options of a figure.

    Examples
    --------
    >>> from splitlab.course.figures import Axis, piles
    >>> piles("spread", "One brick per split", Axis("Accuracy", (0, 1)), ["holdout", "kfold"]).name
    'spread'
    """
    names, tone = names or [name], by("tone")
    own = [
        mark
        for pile in names
        for mark in (
            boxes(pile, tone=tone, outline="paper", outline_width=0.6),
            dropping(boxes(f"{pile}_falling", tone=tone)),
            backdrop(segments(f"{pile}_courses", LEFT, "y", RIGHT, "y", tone="paper", width=0.8)),
            backdrop(dots(f"{pile}_newest", marker="triangle", size=10)),
            labels(f"{pile}_name", LEFT, tone=tone, align="left", bold=True),
        )
    ]
    y = Axis("", (-0.14 - PITCH * (len(names) - 1), 1.2), hidden=True)
    return Plot(name, title, x=x, y=y, marks=[*own, *marks], **layout)
