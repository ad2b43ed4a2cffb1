"""What a view is made of. Each figure names the frame tables that it shows."""

from splitlab.course.figures.bars import bars
from splitlab.course.figures.html_figures import Figure, Sheet, Text, Tiles
from splitlab.course.figures.lanes import lanes
from splitlab.course.figures.marks import (
    BOTTOM,
    LEFT,
    RIGHT,
    TOP,
    area,
    backdrop,
    boxes,
    by,
    dots,
    dropping,
    hline,
    labels,
    line,
    ramp,
    segments,
    vline,
)
from splitlab.course.figures.piles import piles
from splitlab.course.figures.plot import Axis, Plot

__all__ = [
    "BOTTOM",
    "LEFT",
    "RIGHT",
    "TOP",
    "Axis",
    "Figure",
    "Plot",
    "Sheet",
    "Text",
    "Tiles",
    "area",
    "backdrop",
    "bars",
    "boxes",
    "by",
    "dots",
    "dropping",
    "hline",
    "labels",
    "lanes",
    "line",
    "piles",
    "ramp",
    "segments",
    "vline",
]
