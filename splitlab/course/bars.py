"""The frame's half of `splitlab.course.figures.bars`: named horizontal bars, from the top down."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from splitlab.course.frame import Table


class Bar(NamedTuple):
    """One bar.

    Parameters
    ----------
    name, value, tone
        The words above it, its length (None draws no bar) and its colour.
    text : str
        How the value reads. By default, as a percentage.

    Examples
    --------
    >>> from splitlab.course.bars import Bar
    >>> Bar("Test score", 0.81, "test").value
    0.81
    """

    name: str
    value: float | None
    tone: str = "muted"
    text: str = ""


def bar_table(bars: Sequence[Bar], slots: int = 0) -> Table:
    """The table for a `bars` figure. A negative value has no length.

    Parameters
    ----------
    bars : sequence of Bar
        From the top down.
    slots : int
        Leave room for this many. By default, the bars share the height.

    Examples
    --------
    >>> from splitlab.course.bars import Bar, bar_table
    >>> bar_table([Bar("Test score", 0.81)])["name"]
    ['Test score: 81%']
    """
    pitch = 1 / max(slots, len(bars))
    top = 1 - (np.arange(len(bars)) + 0.5) * pitch
    names = [f"{bar.name}: {_text(bar)}" for bar in bars]
    return {
        "x0": 0,
        "x1": [max(bar.value or 0.0, 0.0) for bar in bars],
        "y0": top - 0.36 * pitch,
        "y1": top,
        "name": names,
        "note": names,
        "tone": [bar.tone for bar in bars],
    }


def bars_in_words(bars: Sequence[Bar]) -> str:
    return " ".join(f"{bar.name}: {_text(bar)}." for bar in bars)


def _text(bar: Bar) -> str:
    return bar.text or ("undefined" if bar.value is None else f"{bar.value:.0%}")
