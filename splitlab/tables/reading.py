"""Reading a file into a typed DataFrame."""

from collections.abc import Collection, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa

from splitlab.errors import InputError
from splitlab.phrases import count, quote
from splitlab.tables.columns import Spelling, typed_frame
from splitlab.tables.formats.cells import Cells
from splitlab.tables.formats.non_data_rows import without_other_headings
from splitlab.tables.formats.source import WESTERN, Source, naming_the_file
from splitlab.tables.limits import FILE_LIMIT, check_size
from splitlab.tables.roles import PREFIX, Roles, name_key
from splitlab.tables.summary_rows import summary_rows

READING_OPTIONS = ("day_first", "year_first", "decimal", "sheet", "header", "encoding")


def read_table(
    source: Path | str | bytes,
    *,
    name: str = "",
    max_bytes: int = FILE_LIMIT,
    day_first: bool | None = None,
    year_first: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    group: str | Sequence[str] | None = None,
    columns: Collection[str] = (),
    test: bool = False,
    line_numbers: bool = False,
) -> pd.DataFrame:
    """The table in a file, with its rows numbered from 0. The format is told by content, not by name.

    `day_first`, `year_first`, `decimal` ("." or ",") and `header` settle what the file leaves ambiguous.
    Without `sheet`, the one that has the `columns` is read, or with `test` one called Test. `group` columns
    keep their spelling, so that 1.1 and 1.10 stay apart.
    With `line_numbers`, the index is each row's line in the file, or its place from 1 if there are no lines.
    `df.attrs["notes"]` says what was left out or assumed.
    Raises `InputError` for a file that cannot be read.
    """
    groups = [each.removesuffix(PREFIX) for each in Roles(group=group).groups]
    name = name or ("" if isinstance(source, bytes) else Path(source).name)
    notes: list[str] = []
    with naming_the_file(name):
        file = Source(contents(source, max_bytes), max_bytes, encoding, notes)
        chosen, sheets = file.choose(sheet, [*columns, *groups], test), tuple(file.sheets())
        cells = file.cells(chosen, header)
        if isinstance(cells, Cells):
            cells = without_other_headings(cells, notes)
            _check_letters([*columns, *groups], cells, notes)
        if not len(cells):
            raise InputError("it has column names but no rows of data.")
    spelling = Spelling(day_first, year_first, decimal, file.separator, groups)
    del file
    if isinstance(cells, Cells):
        df, cells = data_rows(cells, spelling, notes)
    else:
        df = typed_frame(cells.items(), cells.index, spelling, notes)
    if line_numbers:
        df.index = pd.Index(cells.lines if isinstance(cells, Cells) else range(1, len(df) + 1))
    del cells
    pa.default_memory_pool().release_unused()
    given = (day_first, year_first, decimal, chosen if sheets != (chosen,) else None, header, encoding)
    df.attrs = {
        "name": name,
        "path": None if isinstance(source, bytes) else str(source),
        "sheet": chosen,
        "sheets": sheets,
        "notes": tuple(notes),
        "reading": {
            key: value for key, value in zip(READING_OPTIONS, given, strict=True) if value is not None
        },
    }
    return df


def _check_letters(wanted: list[str], cells: Cells, notes: list[str]) -> None:
    """A column whose name was garbled would otherwise be reported as missing."""
    if WESTERN in notes:
        names = set(map(name_key, cells.columns))
        if lost := [name for name in wanted if not name.isascii() and name_key(name) not in names]:
            raise InputError(f"it has no column {quote(lost[0])}. {WESTERN}")


def sheets_in(data: bytes, name: str, max_bytes: int) -> list[str]:
    with naming_the_file(name):
        return list(Source(data, max_bytes, None, []).sheets())


def data_rows(cells: Cells, spelling: Spelling, notes: list[str]) -> tuple[pd.DataFrame, Cells]:
    """The typed table without its totals and averages, and the cells that it came from."""
    assumed: list[str] = []
    df = typed_frame(cells.columns.items(), pd.RangeIndex(len(cells)), spelling, assumed)
    pa.default_memory_pool().release_unused()  # or NumPy's arrays come on top of what Arrow has freed
    if summaries := summary_rows(df):
        lines = ", ".join(map(str, cells.lines[summaries[:6]])) + (", …" if summaries[6:] else "")
        notes.append(
            f"Left out {count(len(summaries), 'summary row')}, such as a total or an average (line {lines})."
        )
        # A total's label may have been the only text in its column.
        del df
        cells, assumed = cells.without(summaries), []
        df = typed_frame(cells.columns.items(), pd.RangeIndex(len(cells)), spelling, assumed)
    notes += assumed
    return df, cells


def contents(source: Path | str | bytes, max_bytes: int) -> bytes:
    if isinstance(source, bytes):
        data = source
    else:
        check_size(Path(source).stat().st_size, max_bytes)
        with Path(source).open("rb") as file:
            data = file.read(max_bytes + 1)  # a pipe has no size
    check_size(len(data), max_bytes)
    if not data:
        raise InputError("it is empty.")
    return data
