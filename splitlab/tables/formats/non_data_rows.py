"""Rows around the data that are not data: more rows of names, units, remarks, and a legend below."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splitlab.errors import InputError
from splitlab.phrases import count, quote
from splitlab.tables.formats.cells import Cells
from splitlab.tables.formats.header_row import GAPS, is_numeric, is_units

MOST_NAME_ROWS, MOST_LEGEND_ROWS, SAMPLE_ROWS, SAMPLE_COLUMNS = 3, 100, 30, 100
_TOTAL = re.compile(r"(?i)(grand |sub)?(totals?|sum|summe|gesamt|totaal|totale)\s*:?")


def without_other_headings(cells: Cells, notes: list[str]) -> Cells:
    for step in (_without_second_headers, _without_more_names, _without_legend):
        cells = step(cells, notes)
    return cells


def _sample(cells: Cells, start: int, length: int) -> list[list[str]]:
    """Some rows of the first columns, a column at a time."""
    return [
        column[start : start + length].to_pylist() for column in list(cells.columns.values())[:SAMPLE_COLUMNS]
    ]


def _numeric(sample: list[list[str]]) -> list[int]:
    filled = ([cell for cell in column if cell not in GAPS] for column in sample)
    return [at for at, column in enumerate(filled) if len(column) > 2 and all(map(is_numeric, column))]


def _is_word(cell: str) -> bool:
    return cell not in GAPS and not any(map(str.isdigit, cell[:2])) and any(map(str.isalpha, cell))


def _without_more_names(cells: Cells, notes: list[str]) -> Cells:
    """Surveys put each question below its name. pandas writes a row for each level, then the index's name."""
    below, names = _sample(cells, MOST_NAME_ROWS, SAMPLE_ROWS), list(cells.columns)
    numeric, found = _numeric(below), 0
    for row in zip(*_sample(cells, 0, MOST_NAME_ROWS), strict=True):
        if not numeric or any(cell and cell in column for cell, column in zip(row, below, strict=True)):
            break
        if not any(row[1:]) and _is_word(row[0]) and (found or names[0] == "Unnamed: 0"):
            names[0] = names[0] if row[0] in names else row[0]
        elif not all(_is_word(row[at]) for at in numeric) or (
            len(numeric) < 2 and not all(map(_is_word, row))
        ):
            break
        found += 1
    if not found:
        return cells
    notes.append(f"Left out {count(found, 'more row')} of headings, down to line {cells.lines[found - 1]}.")
    return Cells(dict(zip(names, cells.columns.values(), strict=True)), cells.lines).without(
        list(range(found))
    )


def _without_legend(cells: Cells, notes: list[str]) -> Cells:
    """Below an empty row, rows that have words and no numbers where the data has numbers."""
    start = max(len(cells) - MOST_LEGEND_ROWS, len(cells) // 2, 1)
    numeric = _numeric(_sample(cells, 0, min(start, SAMPLE_ROWS)))
    tail = [[row[at] for at in numeric] for row in zip(*_sample(cells, start, len(cells)), strict=True)]
    last = max((at for at, row in enumerate(tail) if any(map(is_numeric, row))), default=None)
    if last is None or not any(_is_word(cell) for row in tail[last + 1 :] for cell in row):
        return cells
    first, steps = start + last + 1, np.diff(cells.lines)
    # Where cells span lines, or every other line is empty, a jump in the line numbers shows nothing.
    if steps[first - 1] <= steps[max(0, first - 1 - SAMPLE_ROWS) : first - 1].max(initial=1):
        return cells
    notes.append(
        f"Left out {count(len(cells) - first, 'row')} of text below the data, from line {cells.lines[first]}."
    )
    return cells.without(list(range(first, len(cells))))


def _without_second_headers(cells: Cells, notes: list[str]) -> Cells:
    """Files joined end to end may name their columns in another letter case, or in another order."""
    names = [name.lower() for name in cells.columns]
    if len(names) < 2:
        if names and re.search(r"([,;]).+\1", names[0]):
            raise InputError("each line is a single cell, separators and all. Split it with Text to Columns.")
        return cells
    first = pc.utf8_lower(next(iter(cells.columns.values())))
    found = []
    for at in np.flatnonzero(pc.is_in(first, pa.array(names, first.type)).to_numpy())[:100].tolist():
        row = [" ".join(cell.lower().split()) for cell in cells.row(at)]
        if row == names:
            found.append(at)
        elif len(set(row) & set(names)) > max(2, 0.7 * len(names)):
            raise InputError(
                f"line {cells.lines[at]} names the columns again, but differently. "
                "Join the files with their columns in one order, as pd.concat does."
            )
    if found:
        notes.append(f"Left out {count(len(found), 'row')} that repeated the column names.")
    return cells.without(found)


def without_remarks(cells: Cells, notes: list[str]) -> Cells:
    """Without a row of units at the top, or remarks and rows called a total at the bottom."""
    n, columns, found = len(cells.lines), list(cells.columns.values()), []
    if n > 2 and is_units(list(zip(*(column[:30].to_pylist() for column in columns), strict=True))):
        found.append(0)
        notes.append("Left out the row of units below the column names.")
    for at in range(n - 1, max(1, n - 11), -1):
        filled = [(column, cell) for column, cell in zip(columns, cells.row(at), strict=True) if cell]
        column, label = filled[0]
        is_total = _TOTAL.fullmatch(label) and label not in column[max(0, at - 1000) : at].to_pylist()
        is_remark = not is_numeric(label) and (" " in label or label.startswith(("#", "`")))
        if not (is_total or (is_remark and len(filled) == 1 and len(columns) > 2)):
            break
        found.append(at)
        notes.append(f"Left out the row {quote(label)} below the data.")
    return cells.without(found)
