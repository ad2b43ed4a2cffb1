"""Finding the column names among a sheet's first rows, or finding that there are none."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

Row = tuple[int, list[str]]
"""A line's number in the file, and its cells."""

HEAD_ROWS = 200
_NUMERIC = re.compile(r"[-+−(]?[.,]*\d[\d.,:/ -]*(?:[eE][-+]?\d+)?\)?")
_PLAIN = re.compile(r"[-+]?(?:\d+[.,]?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_UNIT = re.compile(r"[(\[].*[)\]]|[^\d]{1,8}[23]?")
GAPS = ("", "?", "NA", "-", "NaN", "n/a", "N/A", "null")


def is_numeric(cell: str) -> bool:
    """Loosely: a number or a date, however it is spelled."""
    return bool(_NUMERIC.fullmatch(cell.strip()))


def _filled(row: Sequence[str]) -> set[int]:
    return {position for position, cell in enumerate(row) if cell.strip()}


def _has_number(row: Sequence[str]) -> bool:
    return any(map(is_numeric, row))


def _recurs(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a cell comes again lower in its column, as values do and names do not."""
    return any(a == b != "" for other in below if other != row for a, b in zip(row, other, strict=False))


def find_header(rows: Sequence[Sequence[str]]) -> int:
    """The position of the row of column names: the first that spans the data below it."""
    filled = [_filled(row) for row in rows]
    body = [cells for cells in filled if cells]
    body = body[len(body) // 2 :]
    uses = Counter(position for cells in body for position in cells)
    used = {position for position, times in uses.items() if times >= len(body) / 2}

    def spans(at: int, share: float) -> bool:
        # pandas and R leave the name of the index column empty.
        named = filled[at] | {0}
        return len(filled[at]) >= min(2, max(1, len(used))) and len(named & used) >= share * len(used)

    candidates = [at for at in range(len(rows)) if spans(at, 0.6)]
    if not candidates:
        return next((at for at, cells in enumerate(filled) if cells), 0)
    first = candidates[0]
    any_numbers = any(map(_has_number, rows[first + 1 :]))
    for at in candidates[1:10] if any_numbers else []:
        if not spans(at, 1) or _has_number(rows[at]) or _recurs(rows[at], rows[at + 1 :]):
            continue
        below_group_names = at == first + 1 and not spans(first, 1)
        below_details = not filled[at - 1] and (_has_number(rows[first]) or not spans(first, 1))
        if below_group_names or below_details:
            return at
    return first


def column_names(header: Sequence[object]) -> list[str]:
    """Tidy, distinct names. Unnamed and repeated columns are named as pandas names them."""
    names: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for position, cell in enumerate(header):
        name = stem = " ".join(str(cell).split()) or f"Unnamed: {position}"
        while name in names:
            repeats[stem] += 1
            name = f"{stem}.{repeats[stem]}"
        names[name] = None
    return list(names)


def is_data(top: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether the row taken for the column names is like the rows below it.

    Names can be numbers too, such as years or wavelengths, but those run in order or lie far from the values.
    """
    top = [cell.strip() for cell in top[:500]]
    below = [[cell.strip() for cell in row[:500]] for row in below if len(row) >= len(top)]
    numbers = [_value(cell) for cell in top if _PLAIN.fullmatch(cell)]
    steps = {round(b - a, 6) for a, b in pairwise(numbers)}
    if (steps == {1} and numbers[0] == 0) or (
        len(numbers) > 5 and min(steps) * max(steps) > 0 and len(steps) < 4
    ):
        return False
    votes: Counter[bool] = Counter()
    for cell, *cells in zip(top, *(row for row in below if row != top), strict=False):
        cells = [each for each in cells if each not in GAPS]
        if cell in GAPS or len(cells) < 3:
            continue
        if all(map(_PLAIN.fullmatch, cells)):
            if not _PLAIN.fullmatch(cell):
                return False
            low, high = min(map(_value, cells)), max(map(_value, cells))
            votes[2 * low - high <= _value(cell) <= 2 * high - low] += 1
        elif all(map(is_numeric, cells)):
            if not is_numeric(cell):
                return False
            votes[True] += 1
        elif len(set(cells)) <= len(cells) / 4:
            votes[cells.count(cell) > 1] += 1
    return votes[True] > 2 * votes[False]


def _value(cell: str) -> float:
    return float(cell.replace(",", "."))


def is_units(top: Sequence[Sequence[str]]) -> bool:
    """Whether the first row has short words above the numbers, and nothing like a value above the text."""
    above_numbers = 0
    for cell, *below in zip(*top, strict=True):
        if cell and (cell in below or not _UNIT.fullmatch(cell)):
            return False
        if any(below) and all(is_numeric(text) for text in below if text):
            above_numbers += cell not in GAPS
        elif cell and cell[0] not in "([-":
            return False
    return above_numbers > 0
