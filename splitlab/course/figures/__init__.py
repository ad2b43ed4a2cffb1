"""What a view is made of. Each figure names the frame tables that it shows."""

from splitlab.course.figures.html_figures import Figure, Sheet, Text, Tiles
from splitlab.course.figures.marks import (
    area,
    backdrop,
    boxes,
    by,
    dots,
    dropping,
    labels,
    line,
    ramp,
    segments,
)
from splitlab.course.figures.plot import Axis, Plot

__all__ = [
    "Axis",
    "Figure",
    "Plot",
    "Sheet",
    "Text",
    "Tiles",
    "area",
    "backdrop",
    "boxes",
    "by",
    "dots",
    "dropping",
    "labels",
    "line",
    "ramp",
    "segments",
]
