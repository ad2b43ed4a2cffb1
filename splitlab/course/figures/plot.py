"""A plot: two axes, and the marks between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from splitlab.course.figures.html_figures import Figure
from splitlab.course.figures.marks import Mark


@dataclass(frozen=True)
class Axis:
    """One axis of a plot. A frame's `AxisState` can change its range, its ticks and its label.

    Parameters
    ----------
    label, range
        Its title, and the values at its two ends. The first may be the larger.
    format : str
        A Numbro format for the ticks, such as "0%" or "0a".
    ticks : sequence or mapping, optional
        Their places, or a text for each place. `()` leaves room for a frame's own.
    log, grid, hidden : bool
        A logarithmic scale, grid lines, and no visible axis.

    Examples
    --------
    >>> from splitlab.course.figures import Axis
    >>> Axis("Accuracy", (0.5, 1), format="0%").range
    (0.5, 1)
    """

    label: str
    range: tuple[float, float]
    format: str = "0,0.[000]"
    ticks: Sequence[float] | Mapping[float, str] | None = None
    log: bool = False
    grid: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Plot(Figure):
    """Marks between two axes. It also takes the options of any `Figure`.

    Parameters
    ----------
    x, y : Axis
        The level and the upright axis.
    marks : sequence of Mark
        Drawn in this order. A mark is empty in a frame that lacks its table.

    Examples
    --------
    >>> from splitlab.course.figures import Axis, Plot, dots
    >>> Plot("fit", "The rows", Axis("Age", (0, 90)), Axis("Risk", (0, 1)), [dots("rows")]).kind
    'plot'
    """

    kind: ClassVar[str] = "plot"
    x: Axis
    y: Axis
    marks: Sequence[Mark]
