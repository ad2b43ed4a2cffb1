"""Keeping marks clear of each other."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def apart(wanted: ArrayLike, gap: float, span: tuple[float, float]) -> NDArray[np.float64]:
    """Places near those wanted and in their order, at least `gap` apart and inside `span` if they fit.

    Parameters
    ----------
    wanted : array-like
        A place for each mark, along one axis. Labels need none of this: a plot keeps them apart itself.
    gap, span
        The least distance, and the axis's range.

    Examples
    --------
    >>> from splitlab.course.spacing import apart
    >>> apart([5, 5, 5], 2, (0, 10))
    array([3., 5., 7.])
    """
    places = np.asarray(wanted, dtype=float)
    order = places.argsort(kind="stable")
    room = gap * np.arange(len(places))
    starts = places[order] - room
    # Halfway between pushing a crowd up and pushing it down, so that it spreads both ways.
    level = (np.maximum.accumulate(starts) + np.minimum.accumulate(starts[::-1])[::-1]) / 2
    return (np.clip(level, span[0], span[1] - room[-1]) + room)[order.argsort()]
