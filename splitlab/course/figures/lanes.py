"""A plot of repeated scores in lanes. `splitlab.course.lanes` makes its tables."""

from dataclasses import replace
from typing import Any

from splitlab.course.figures.marks import LEFT, Mark, by, dots, labels, segments
from splitlab.course.figures.plot import Axis, Plot


def lanes(name: str, title: str, x: Axis, count: int = 2, **layout: Any) -> Plot:
    """A plot of repeated scores, from the tables that `splitlab.course.lanes.lane_tables` makes.

    Parameters
    ----------
    name, title, **layout
        As for any `Figure`.
    x : Axis
        The axis of the scores.
    count : int
        The number of lanes.

    Examples
    --------
    >>> from splitlab.course.figures import Axis, lanes
    >>> lanes("scores", "One dot per split", Axis("Accuracy", (0, 1)), count=3).marks[0].table
    'scores_dots'
    """
    return Plot(name, title, x=x, y=lane_axis(count), marks=lane_marks(name), **layout)


def lane_axis(lanes: int) -> Axis:
    return Axis("", (0.6 - lanes, 0.6), hidden=True)


def lane_marks(figure: str, *, size: float = 7, alpha: float = 0.45, drops: bool = False) -> list[Mark]:
    return [
        replace(dots(f"{figure}_dots", tone=by("tone"), size=size, alpha=alpha), drops=drops),
        segments(f"{figure}_means", "x", "low", "x", "high", width=2.5),
        labels(f"{figure}_names", LEFT, tone=by("tone"), align="left", bold=True),
    ]
