"""From rows of text to named columns of text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from splitlab.errors import InputError
from splitlab.phrases import count, quote
from splitlab.tables.formats.header_row import (
    HEAD_ROWS,
    Row,
    column_names,
    find_header,
    is_data,
)
from splitlab.tables.limits import check_width

CELLS_AT_ONCE = 500_000


@dataclass(frozen=True)
class Cells:
    columns: dict[str, pa.ChunkedArray]
    lines: NDArray[np.int64]
    """Where each row is in the file."""

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, at: int) -> list[str]:
        return [column[at].as_py() for column in self.columns.values()]

    def without(self, rows: list[int]) -> "Cells":
        if not rows:
            return self
        keep = np.ones(len(self.lines), bool)
        keep[rows] = False
        return Cells(
            {name: _filtered(column, keep) for name, column in self.columns.items()}, self.lines[keep]
        )


def _filtered(column: pa.ChunkedArray, keep: NDArray[np.bool_]) -> pa.ChunkedArray:
    """Chunks that lose no row are not copied."""
    masks = np.split(keep, np.cumsum([len(chunk) for chunk in column.chunks]))
    chunks = zip(column.chunks, masks, strict=False)
    return pa.chunked_array([each if mask.all() else each.filter(mask) for each, mask in chunks], column.type)


def head_of(rows: Iterator[Row]) -> list[Row]:
    """The first rows; fewer of a wide table, so that looking at them takes no longer."""
    head, cells = [], 0
    for row in islice(rows, HEAD_ROWS):
        head.append(row)
        if (cells := cells + len(row[1])) > CELLS_AT_ONCE:
            break
    return head


def gather(rows: Iterator[Row], header: bool | None, notes: list[str]) -> Cells:
    """`header` says whether there is a row of names. If None, a file that seems to have none is refused."""
    head = head_of(rows)
    top = [cells for _, cells in head]
    if not any(cell.strip() for cells in top for cell in cells):
        raise InputError("it is empty.")
    check_width(max(map(len, top)))
    at = find_header(top)
    (line, names), below = head[at], top[at + 1 :]
    if header is None and is_data(names, below):
        raise InputError(
            f"it has no header: line {line} holds data ({quote(', '.join(names), 40)}), not column names. "
            "Read it with --no-header, which names the columns column_1, column_2 and so on. "
            "If those are names, say so with --header."
        )
    if any(cell.strip() for cells in top[:at] for cell in cells):
        notes.append(f"The table starts on line {line}; the lines above were left out.")
    if header is False:
        used = max(n for row in top[at:] for n, cell in enumerate(row, 1) if cell.strip())
        names = [f"column_{number}" for number in range(1, used + 1)]
    elif _has_row_names(len(names), below):
        notes.append(
            "Each row has one cell more than the header, as R writes them; the first is the row's name."
        )
        names = ["", *names]
    body = chain(head[at + (header is not False) :], rows)
    return _columns(_evened(body, names, notes), column_names(names))


def _has_row_names(width: int, below: list[list[str]]) -> bool:
    rows = [row for row in below if row]
    if not rows or any(len(row) != width + 1 for row in rows) or not any(row[-1].strip() for row in rows):
        return False
    first = [row[0] for row in rows]
    return len(set(first)) == len(first) and not any(re.fullmatch(r"-?\d*[.,]\d+", name) for name in first)


def _evened(rows: Iterator[Row], header: list[str], notes: list[str]) -> Iterator[Row]:
    """Rows as wide as the header, without those that repeat it."""
    width, names, found = len(header), column_names(header), Counter[str]()
    first, named = header[0].strip(), width - (not header[-1].strip())
    for line, row in rows:
        if len(row) != width:
            if any(cell.strip() for cell in row[width:]):
                raise InputError(
                    f"line {line} has {count(len(row), 'cell')} under {count(width, 'column name')}: "
                    f"{quote(', '.join(row))}. "
                    "Name every column, and put quotes around cells that hold the separator."
                )
            # Spreadsheets leave out the separators after a row's last filled cell.
            found["short"] += 1 < len(row) < named
            row = (row + [""] * width)[:width]
        if row[0].strip() == first and row[-1].strip() == header[-1].strip() and column_names(row) == names:
            found["repeated"] += 1
        else:
            yield line, row
    if found["short"]:
        notes.append(f"{count(found['short'], 'row')} ended early; the cells left out were taken as empty.")
    if found["repeated"]:
        notes.append(f"Left out {count(found['repeated'], 'row')} that repeated the column names.")


def _columns(rows: Iterator[Row], names: list[str]) -> Cells:
    """Trimmed, and without empty rows or empty unnamed columns. Only a block is held as Python strings."""
    width, blocks, lines = len(names), [], [np.empty(0, np.int64)]
    used = np.array([not name.startswith("Unnamed: ") for name in names])
    while block := list(islice(rows, max(1, CELLS_AT_ONCE // width))):
        # Not large_string, whose offsets would take more room than most cells do.
        flat = pc.utf8_trim_whitespace(pa.array([cell for _, row in block for cell in row], pa.string()))
        filled = pc.binary_length(flat).to_numpy().reshape(-1, width) > 0
        used |= filled.any(axis=0)
        kept = np.flatnonzero(filled.any(axis=1))
        blocks.append((flat.take((kept * width + np.arange(width)[:, None]).ravel()), len(kept)))
        lines.append(np.array([line for line, _ in block])[kept])
    columns = {
        names[at]: pa.chunked_array([flat.slice(at * n, n) for flat, n in blocks], pa.string())
        for at in np.flatnonzero(used).tolist()
    }
    return Cells(columns, np.concatenate(lines))
