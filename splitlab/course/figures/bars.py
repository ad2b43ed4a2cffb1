"""A plot of named horizontal bars. `bar_table` makes the table, which has the figure's name."""

from typing import Any

from splitlab.course.figures.marks import boxes, by, labels
from splitlab.course.figures.plot import Axis, Plot


def bars(name: str, title: str, x: Axis, **layout: Any) -> Plot:
    """A plot of named horizontal bars, from the table that `splitlab.course.bars.bar_table` makes.

    Parameters
    ----------
    name, title, **layout
        As for any `Figure`.
    x : Axis
        The axis of the values.

    Examples
    --------
    >>> from splitlab.course.figures import Axis, bars
    >>> bars("scores", "Scores", Axis("Accuracy", (0, 1)), span=4).span
    4
    """
    marks = [
        boxes(name, tone=by("tone")),
        labels(name, "x0", "y1", "name", align="left", baseline="bottom", dy=-1),
    ]
    return Plot(name, title, x=x, y=Axis("", (0, 1), hidden=True), marks=marks, **layout)
