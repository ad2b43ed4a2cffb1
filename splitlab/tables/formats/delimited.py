"""Separated text, as rows of cells. `csv` does the cutting; this decides what the file leaves open."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from splitlab.errors import InputError
from splitlab.phrases import count, quote
from splitlab.tables.formats.header_row import HEAD_ROWS, Row, is_numeric

SEPARATORS = "\t;,|"
LONGEST_CELL = 2**23
# Old programs end a file with Ctrl-Z or padding.
_COMMENT = re.compile(r"#[# ]|[\x00\x1a]+$")


def _cut(lines: Iterable[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    # The limit is the module's, not a reader's, and its default is too small for a column of documents.
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_CELL))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def find_separator(head: list[str]) -> str:
    """The separator that cuts the most lines to one width. On a tie, commas are taken for decimal marks."""
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0])):
        return declared[1]

    head = [line for line in head if not _COMMENT.match(line)]

    def agreement(separator: str) -> int:
        # Each line by itself too, since one stray quote would join them all.
        rows = islice(_cut(head, separator), HEAD_ROWS)
        lines = (row for line in head[:HEAD_ROWS] for row in _cut([line], separator))
        widths = (Counter(len(row) for row in each if len(row) > 1) for each in (rows, lines))
        return max(max(counts.values(), default=0) for counts in widths)

    scores = {separator: agreement(separator) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    filled = [line for line in head[:HEAD_ROWS] if line.strip()]
    if (
        scores[best] < len(filled) / 10
        and filled[2:]
        and any(map(is_numeric, filled[-1].split()))
        and agreement(" ") >= 0.9 * (len(filled) - 1)
    ):
        return " "
    return best if scores[best] else ","


def delimited_rows(lines: Iterable[str], separator: str, notes: list[str] | None) -> Iterator[Row]:
    """Each row with its line number. Without `notes`, stray quotes and comments are not looked for."""
    taken: list[str] = []

    def take() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    number, above, strays, comments = 1, [""], [], 0
    try:
        for row in _cut(take(), separator):
            in_quotes = len(taken) > 1 or (row and row[-1].endswith(("\n", "\r")))
            if notes is not None and in_quotes and (rows := _swallowed(taken, above, separator, number)):
                strays.append(number)
                yield from enumerate(rows, number)
            elif notes is not None and len(row) < max(2, len(above)) and _COMMENT.match(taken[0]):
                comments += 1
            elif number > 1 or row[:1] != ["sep="]:
                yield number, row
                above = row if len(row) > 1 else above
            number += len(taken)
            taken.clear()
    except csv.Error as error:
        raise InputError(f"a quote on line {number} is never closed, or a cell is over 8 MB long.") from error
    if comments and notes is not None:
        notes.append(f"Left out {count(comments, 'line')} of comments.")
    if strays and notes is not None:
        notes.append(
            f"A quote on line {strays[0]} would have joined several rows into one cell; "
            "such quotes were read as ordinary text."
        )


def _swallowed(lines: list[str], above: list[str], separator: str, number: int) -> list[list[str]]:
    """The rows that a stray quote has joined, as in 15" screen. Empty for a true cell of several lines."""
    rows = [_one_line(line, separator) for line in lines]
    numeric = [at for at, cell in enumerate(above) if is_numeric(cell)]
    filled = [row for row in rows if any(row)]
    alike = sum(
        len(row) == len(above) and 2 * sum(is_numeric(row[at]) for at in numeric) >= len(numeric)
        for row in filled
    )
    # A few lines of prose can each have as many commas as a narrow table.
    telling = numeric or separator == "\t" or len(above) > 3 or alike >= 10
    if telling and alike >= max(2, 0.8 * len(filled)):
        return rows
    try:
        list(
            _cut(
                (line.rstrip(" \r\n").replace(f'" {separator}', f'"{separator}') for line in lines),
                separator,
                strict=True,
            )
        )
    except csv.Error as error:
        raise InputError(
            f"a quote on line {number} is never closed: {quote(lines[0].strip())}. Close it, or delete it."
        ) from error
    return []


def _one_line(line: str, separator: str) -> list[str]:
    text = line.rstrip("\r\n")
    row = next(_cut([text + "\n"], separator))
    return text.split(separator) if row and row[-1].endswith("\n") else row
