"""Scores in lanes: a dot per repeat, and a labelled tick at their mean. `figures.lanes` draws them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from splitlab.course.frame import Table
from splitlab.course.layout import jitter

HEIGHT = 0.38  # of a lane's dots


class Lane(NamedTuple):
    """The scores of one method.

    Parameters
    ----------
    name, scores, tone
        The words above it, an array with a score for each repeat, and its colour.
    caption : str
        Where the name and the mean stand in those words.

    Examples
    --------
    >>> from splitlab.course.lanes import Lane
    >>> Lane("By patient", [0.6, 0.7], "honest").name
    'By patient'
    """

    name: str
    scores: NDArray[np.float64]
    tone: str
    caption: str = "{}: {}"


def lane_tables(figure: str, lanes: Sequence[Lane], format: str, start: float = 0) -> dict[str, Table]:
    """The tables for a `lanes` figure. Lanes run down from y = 0, one unit apart.

    Parameters
    ----------
    figure, lanes, format
        The figure's name, lanes with equally many scores, and a format for their means.
    start : float
        The names' x, for a plot that draws them with a mark of its own.

    Examples
    --------
    >>> from splitlab.course.lanes import Lane, lane_tables
    >>> lane_tables("it", [Lane("By row", [0.6, 0.8], "test")], ".0%")["it_names"]["text"]
    ['By row: 70%']
    """
    scores = np.stack([lane.scores for lane in lanes])
    middle = -np.arange(len(lanes))
    tones = [lane.tone for lane in lanes]
    return {
        f"{figure}_dots": {
            "x": scores.ravel().round(3),
            "y": (middle[:, None] + jitter(scores.shape[1], HEIGHT)).ravel().round(2),
            "tone": np.repeat(tones, scores.shape[1]),
            # Numbered repeat by repeat, so that only the new dots drop in.
            "id": np.arange(scores.size).reshape(-1, len(lanes)).T.ravel(),
        },
        f"{figure}_means": {"x": scores.mean(axis=1), "low": middle - 0.24, "high": middle + 0.24},
        f"{figure}_names": {
            "x": start,
            "y": middle + 0.42,
            "text": [lane.caption.format(lane.name, f"{np.mean(lane.scores):{format}}") for lane in lanes],
            "tone": tones,
        },
    }


def separate_lanes(lanes: Mapping[str, Lane], format: str) -> dict[str, Table]:
    """The same lanes with tables of their own (`NAME_dots`, ...), so that each can arrive in its own beat."""
    return {
        table: {
            column: values - place if column in ("y", "low", "high") else values
            for column, values in columns.items()
        }
        for place, (name, lane) in enumerate(lanes.items())
        for table, columns in lane_tables(name, [lane], format).items()
    }


def lanes_in_words(lanes: Sequence[Lane], format: str) -> str:
    return " ".join(
        f"{name}: {scores.min():{format}} to {scores.max():{format}}, mean {scores.mean():{format}}."
        for name, scores, *_ in lanes
    )
