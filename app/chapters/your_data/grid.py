"""A readable part of one split, as tiles. The same rows stay in the same places from split to split."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from splitlab.course.frame import Table
from splitlab.phrases import quote

if TYPE_CHECKING:
    from splitlab.exploring.leakage import OneSplit
    from splitlab.exploring.structure import RowStructure

Rows = NDArray[np.intp]
Cards = list[tuple[str, Rows]]

CELLS, CARD_ROWS, LONGEST_NAME = 84, 5, 12
CLUSTERS_OF_COPIES = 14
# By side: train, validation, test, set aside.
TONES, LETTERS = np.array(["train", "", "test", "faint"]), np.array(["Tr", "", "Te", "–"])


def tiles(split: "OneSplit", shows_cells: bool) -> Table:
    names, cards = zip(*_cards(split, shows_cells), strict=True)
    rows, sides = np.concatenate(cards), split.sides
    # A run of equal names is one card, so neighbours that read alike get an unseen difference.
    names = tuple(_short(name) + "\u200b" * (place % 2) for place, name in enumerate(names))
    return {
        "group": np.repeat(names, [len(card) for card in cards]),
        "text": LETTERS[sides[rows]],
        "tone": TONES[sides[rows]],
        "leak": split.leaking[rows],
        "note": [_note(split, row) if TONES[sides[row]] == "test" else "" for row in rows],
    }


def cards_in_words(structure: "RowStructure") -> str:
    if structure.groups:
        return f"Each card is one {quote(structure.groups[0].column)}."
    if structure.times:
        return f"The rows are in the order of {quote(structure.times.column)}."
    return "Each numbered card holds the copies of one row." if structure.has_copies else ""


def causes(structure: "RowStructure") -> dict[str, str]:
    """What is true of a test row that leaks."""
    group = " or ".join(quote(each.column) for each in structure.groups)
    later = "a training row is later than it" + (", or too close before it" if structure.gap else "")
    return {"group": f"its {group} is also in training", "copy": "a copy of it is in training", "time": later}


def _note(split: "OneSplit", row: int) -> str:
    found = [
        why
        for cause, why in causes(split.structure).items()
        if cause in split.leaks and split.leaks[cause][row]
    ]
    return f"This test row leaks: {', and '.join(found)}." if found else "This test row does not leak."


def _cards(split: "OneSplit", shows_cells: bool) -> Cards:
    structure = split.structure
    if structure.groups:
        return _by_group(split, shows_cells)
    rows = np.arange(len(structure))
    if times := structure.times:
        shown = _spaced(_in_order(structure, rows), CELLS - CELLS // (CARD_ROWS + 1))
        cards = np.split(shown, range(CARD_ROWS, len(shown), CARD_ROWS))
        return [
            (times.label(card[0]) if shows_cells else str(place), card) for place, card in enumerate(cards, 1)
        ]
    sizes = np.bincount(structure.copies)
    clusters = _spaced(np.flatnonzero(sizes > 1), CLUSTERS_OF_COPIES)
    copies = [(str(place), rows[structure.copies == code][:3]) for place, code in enumerate(clusters, 1)]
    others = _spaced(rows[sizes[structure.copies] == 1], CELLS - 1 - sum(len(card) + 1 for _, card in copies))
    return copies + [("No copy" if copies else "Rows", others)] * bool(len(others))


def _by_group(split: "OneSplit", shows_cells: bool) -> Cards:
    groups = split.structure.groups[0]
    sizes = np.bincount(groups.codes)
    each = min(CARD_ROWS, max(2, round(len(groups.codes) / np.count_nonzero(sizes))))
    shown = _spaced(np.flatnonzero(sizes), CELLS // (each + 1))
    tested = groups.codes[TONES[split.sides] == "test"] if len(shown) < np.count_nonzero(sizes) else shown
    if not np.isin(shown, tested).any():  # a picture of a split needs a test row
        shown[-1] = tested[0]
    return [
        (
            str(groups.labels[code] if shows_cells else code + 1),
            _spaced(
                _in_order(split.structure, np.flatnonzero(groups.codes == code)),
                max(each, CELLS // len(shown) - 1),
            ),
        )
        for code in shown
    ]


def _in_order(structure: "RowStructure", rows: Rows) -> Rows:
    return rows[np.argsort(structure.times.values[rows], kind="stable")] if structure.times else rows


def _spaced(items: Rows, most: int) -> Rows:
    """Evenly spread over all of them."""
    return items[np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)]


def _short(name: str) -> str:
    """Codes often differ only at their ends."""
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 6]}…{name[-4:]}"
