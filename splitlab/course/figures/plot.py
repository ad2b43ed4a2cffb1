"""A plot: two axes, and the marks between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from splitlab.course.figures.html_figures import Figure
from splitlab.course.figures.marks import Mark


@dataclass(frozen=True)
class Axis:
    label: str
    range: tuple[float, float]
    format: str = "0,0.[000]"  # a Numbro format, such as "0%" or "0a"
    ticks: Sequence[float] | Mapping[float, str] | None = None  # () leaves room for a frame's own ticks
    log: bool = False
    grid: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Plot(Figure):
    kind: ClassVar[str] = "plot"
    x: Axis
    y: Axis
    marks: Sequence[Mark]
