"""The knobs and scores that several steps share."""

from collections.abc import Sequence
from typing import Any

from simulations.duplicates import scoring
from simulations.duplicates.scoring import ITEMS, SPLITS, Collection
from splitlab.course.bars import Bar
from splitlab.course.frame import Readout
from splitlab.course.knobs import choice, slider, steps


def copies_slider(export: Sequence[float] = ()) -> Any:
    return slider(0.3, steps(0.0, 0.5, 0.05), label="Copies", format=".0%", export=export)


def edits_choice() -> Any:
    return choice({"none": "Exact", "some": "Edited"}, label="Copies are")


def scores(collection: Collection, seed: int, grouped: float | None, by: str) -> dict[str, Readout]:
    random = scoring.random_splits(collection, seed).accuracy
    return {
        "random": Readout(
            random, f"Mean of {SPLITS} random splits", ".1%", "leak" if collection.copies else "test"
        ),
        "grouped": Readout(grouped, f"Mean of {SPLITS} splits by {by}", ".1%", "test"),
        "fresh": Readout(scoring.fresh_accuracy(collection, seed), "On new rows", ".1%", "honest"),
    }


def bar(name: str, score: Readout) -> Bar:
    """It reads exactly as the readout does."""
    return Bar(name, float(score.value or 0), score.tone, score.text)


def sizes(collection: Collection) -> dict[str, Readout]:
    counts = {"items": ITEMS, "copied": collection.copies, "splits": SPLITS}
    return {name: Readout(number, format=",.0f") for name, number in counts.items()}
