"""A plot of repeated scores in lanes. `splitlab.course.lanes` makes its tables."""

from dataclasses import replace
from typing import Any

from splitlab.course.figures.marks import LEFT, Mark, by, dots, labels, segments
from splitlab.course.figures.plot import Axis, Plot


def lanes(name: str, title: str, x: Axis, count: int = 2, **layout: Any) -> Plot:
    return Plot(name, title, x=x, y=lane_axis(count), marks=lane_marks(name), **layout)


def lane_axis(lanes: int) -> Axis:
    return Axis("", (0.6 - lanes, 0.6), hidden=True)


def lane_marks(figure: str, *, size: float = 7, alpha: float = 0.45, drops: bool = False) -> list[Mark]:
    return [
        replace(dots(f"{figure}_dots", tone=by("tone"), size=size, alpha=alpha), drops=drops),
        segments(f"{figure}_means", "x", "low", "x", "high", width=2.5),
        labels(f"{figure}_names", LEFT, tone=by("tone"), align="left", bold=True),
    ]
