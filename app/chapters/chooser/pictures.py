"""The example's rows as a grid: a line for each person, a square for each day."""

import numpy as np

from simulations.chooser import example
from simulations.chooser.example import DAYS, PEOPLE, ROWS, Cut
from splitlab.course.frame import Table, rows

NOTES = {
    "validation": "Validation: for comparing models",
    "test": "Test: for the final score",
    "leak": "A test row that leaks",
    "faint": "Not used, because it would cause a leak",
}
GRID: dict[str, Table] = {
    "all_rows": {"x0": 0, "x1": DAYS, "y0": 0, "y1": PEOPLE},
    "rules": rows(
        ("x0", "y0", "x1", "y1", "width"),
        *((0, person, DAYS, person, 2.0) for person in range(1, PEOPLE)),
        *((day, 0, day, PEOPLE, 0.5) for day in range(1, DAYS)),
    ),
}


def runs(cut: Cut, with_leaks: bool = True) -> Table:
    """Each person's days as runs of one tone. Training rows are the background."""
    tones = np.full(ROWS, "faint", dtype="U10")
    tones[cut.train], tones[cut.validation], tones[cut.test] = "train", "validation", "test"
    if with_leaks:
        tones[cut.leaking] = "leak"
    starts = np.flatnonzero((example.DAY == 0) | (tones != np.roll(tones, 1)))
    drawn = tones[starts] != "train"
    lengths, starts = np.diff(starts, append=ROWS)[drawn], starts[drawn]
    left, lane = example.DAY[starts], example.PERSON[starts]
    return {
        "x0": left,
        "x1": left + lengths,
        "y0": lane,
        "y1": lane + 1,
        "tone": tones[starts],
        "note": [NOTES[tone] for tone in tones[starts]],
    }
