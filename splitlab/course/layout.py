"""Columns for `boxes` and `dots` that many pictures need. Join them to a table's own with `|`."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

GOLDEN_RATIO = 0.618034


def cells(x: ArrayLike, y: ArrayLike, width: float = 1, height: float = 1) -> dict[str, Any]:
    """The sides of boxes of one size.

    Parameters
    ----------
    x, y : array-like
        Their middles. The two are broadcast, so a row of x and a column of y give a grid.
    width, height : float
        In the axes' units.

    Examples
    --------
    >>> from splitlab.course.layout import cells
    >>> cells([0, 1], [[0], [1]], width=0.5)["x1"]
    array([0.25, 1.25, 0.25, 1.25])
    """
    across, up = (each.ravel() for each in np.broadcast_arrays(x, y))
    return {"x0": across - width / 2, "x1": across + width / 2, "y0": up - height / 2, "y1": up + height / 2}


def upright_bars(x: ArrayLike, heights: ArrayLike, width: float = 0.8) -> dict[str, Any]:
    """The sides of boxes that stand on zero.

    Parameters
    ----------
    x, heights : array-like
        Each bar's middle and its top.
    width : float
        In the axis's units.

    Examples
    --------
    >>> from splitlab.course.layout import upright_bars
    >>> upright_bars([1, 2], [0.3, 0.5])["x0"]
    array([0.6, 1.6])
    """
    return cells(x, 0, width) | {"y0": 0, "y1": heights}


def jitter(count: int, height: float) -> NDArray[np.float64]:
    """Offsets around zero that fill a lane evenly. A dot keeps its own as more dots arrive.

    Parameters
    ----------
    count : int
        The number of dots.
    height : float
        That of the lane.

    Examples
    --------
    >>> from splitlab.course.layout import jitter
    >>> jitter(3, 1).round(2)
    array([ 0.  , -0.38,  0.24])
    """
    return height * ((0.5 + GOLDEN_RATIO * np.arange(count)) % 1 - 0.5)
