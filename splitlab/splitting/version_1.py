"""Opening version 1 split files, whose rows and hashes come from a more trusting reading of the data.

That reading took the first sheet, the first row for names, every quote at its word, and totals for data.
It never put the year first, and took two-digit years for 1969 to 2068. The hashes say whether it has been
repeated exactly.
"""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from splitlab.errors import InputError
from splitlab.splitting.hashes import change, column_hashes, hashes_of
from splitlab.tables.columns import Spelling, clean_text, typed_frame, without_placeholders
from splitlab.tables.dates import looks_like_dates, parse_dates
from splitlab.tables.formats.cells import Cells, gather
from splitlab.tables.formats.delimited import delimited_rows, find_separator
from splitlab.tables.formats.header_row import column_names
from splitlab.tables.formats.non_data_rows import without_other_headings, without_remarks
from splitlab.tables.formats.source import HEAD_LETTERS, Source, naming_the_file
from splitlab.tables.limits import FILE_LIMIT
from splitlab.tables.partitions import SET_ASIDE, Sides
from splitlab.tables.reading import contents, data_rows
from splitlab.tables.roles import name_key
from splitlab.tables.table import typed
from splitlab.tables.text import TEXT, from_arrow, in_one_piece

Reading = dict[str, Any]


def made_for(untyped: pd.DataFrame, length: int, hashes: dict[str, str]) -> bool:
    """Whether the hashes are of this table, with its dates read as they were then."""
    source = typed(untyped)
    now = column_hashes(source)
    if len(source) != length or now.keys() != hashes.keys():
        return False
    columns = dict(
        zip(map(name_key, column_names(list(untyped))), (c for _, c in untyped.items()), strict=True)
    )
    return all(
        key in columns
        and any(hashes_of([(key, then)])[key] == hashes[key] for then in _former_values(columns[key]))
        for key in hashes
        if now[key] != hashes[key]
    )


def _former_values(column: pd.Series) -> Iterator[pd.Series]:
    yield (text := without_placeholders(clean_text(column)))
    if not looks_like_dates(text):
        return
    start = r"^(\d{1,2}[-/.]\d{1,2}[-/.])"
    full = text.str.replace(start + r"(69|[7-9]\d)(\D|$)", r"\1 19\2\3", regex=True)
    full = full.str.replace(start + r"(\d\d)(\D|$)", r"\1 20\2\3", regex=True).str.replace(
        start + " ", r"\1", regex=True
    )
    for day_first in (True, False):
        with suppress(InputError):
            yield parse_dates(full, day_first)
    with warnings.catch_warnings(action="ignore"):
        yield (
            pd.to_datetime(text, format="mixed", errors="coerce", utc=True)
            .dt.tz_localize(None)
            .dt.as_unit("us")
        )


def first_sheet(path: Path) -> str | None:
    with naming_the_file(path.name):
        return _first_sheet(Source(contents(path, FILE_LIMIT), FILE_LIMIT, None, []))


def _first_sheet(file: Source) -> str | None:
    return next((name for name in file.book.names if file.book.size(name)), None) if file.book else None


def _cells(file: Source, reading: Reading) -> Cells | pd.DataFrame:
    if file.kind != "text":
        return file.cells(reading.get("sheet") or _first_sheet(file), True)
    text = file.text()
    head = [text.readline().removeprefix("\ufeff"), *text.readlines(HEAD_LETTERS)]
    file.separator = find_separator(head)
    return without_remarks(gather(delimited_rows(chain(head, text), file.separator, None), True, []), [])


def reopen(
    path: Path, reading: Reading, sides: Sides, hashes: dict[str, str], today: pd.DataFrame | None
) -> tuple[pd.DataFrame, Sides] | None:
    """The table and its sides, or None if the split was not made for this file.

    Given `today`, which `read_table` made of the same file, each of its rows gets the side that it had then.
    """
    with naming_the_file(path.name):
        file = Source(contents(path, FILE_LIMIT), FILE_LIMIT, reading.get("encoding"), [])
        cells = _cells(file, reading)
        spelling = Spelling(reading.get("day_first"), None, reading.get("decimal"), file.separator)
        if isinstance(cells, Cells):
            then = typed_frame(cells.columns.items(), pd.RangeIndex(len(cells)), spelling, [])
            for name in then.select_dtypes(exclude=["number", "bool"]):
                text = pd.Series(from_arrow(in_one_piece(cells.columns[name])), dtype=TEXT)
                if looks_like_dates(text):
                    then[name] = text
        else:
            then = cells
        then.attrs = {"reading": reading}
        if not made_for(then, len(sides), hashes):
            return None
        if today is None:
            return then, sides
        now = file.cells(today.attrs["sheet"], today.attrs["reading"].get("header"))
    if not isinstance(now, Cells) or not isinstance(cells, Cells):
        return None if change(typed(today), len(then), column_hashes(typed(then))) else (today, sides)
    df, kept = data_rows(without_other_headings(now, []), spelling, [])
    df.attrs = {"reading": reading}
    same_sheet = today.attrs["sheet"] == (file.book and (reading.get("sheet") or _first_sheet(file)))
    if not same_sheet or change(typed(today), len(df), column_hashes(typed(df))):
        return None
    side_of = dict(zip(cells.lines.tolist(), sides.tolist(), strict=True))
    return today, np.array([side_of.get(line, SET_ASIDE) for line in kept.lines.tolist()], np.int8)
