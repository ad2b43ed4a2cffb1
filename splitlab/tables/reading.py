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
from splitlab.tables.formats.source import OTHER_ENCODING, WESTERN, Source, naming_the_file
from splitlab.tables.limits import FILE_LIMIT, check_size
from splitlab.tables.partitions import TEST, TRAIN, VALIDATION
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
    validation: bool = False,
    line_numbers: bool = False,
) -> pd.DataFrame:
    """The table in a file, with its rows numbered from 0. The format is told by content, not by name.

    Parameters
    ----------
    source : path or bytes
        A CSV, TSV, Excel, ods, JSON or Parquet file, which may be compressed.
    name : str
        What messages call the file. By default, the path's last part.
    max_bytes : int
        A larger file is refused.
    day_first, year_first : bool, optional
        The order of a date such as 03/04/26, where the file leaves it open.
    decimal : "." or ",", optional
        The decimal mark, where the file leaves it open.
    sheet : str, optional
        The sheet of a workbook, or the table in a zip file. By default, the one that has the `columns`.
    header : bool, optional
        Whether the first row holds the columns' names. By default this is told from the row.
    encoding : str, optional
        Such as "cp1251", for a file that is neither Unicode nor Western European text.
    group : str or list of str, optional
        Columns that keep their spelling, so that the labels 1.1 and 1.10 stay apart.
    columns : list of str
        Names by which to find the sheet.
    test, validation : bool
        Prefer a sheet that is named for that side, such as "Test data".
    line_numbers : bool
        Make the index each row's line in the file, or its place from 1 if there are no lines.

    Returns
    -------
    DataFrame
        Its `attrs["notes"]` says what was left out or assumed.

    Raises
    ------
    InputError
        If the file cannot be read. The message names the cause.

    Examples
    --------
    >>> from splitlab import read_table
    >>> df = read_table(b"shop;price\\nNorth;1,50\\nSouth;2,25\\n")
    >>> df["price"].tolist()
    [1.5, 2.25]
    """
    groups = [each.removesuffix(PREFIX) for each in Roles(group=group).groups]
    name = name or ("" if isinstance(source, bytes) else Path(source).name)
    notes: list[str] = []
    with naming_the_file(name):
        file = Source(contents(source, max_bytes), max_bytes, encoding, notes)
        side = TEST if test else VALIDATION if validation else TRAIN
        chosen, sheets = file.choose(sheet, [*columns, *groups], side), tuple(file.sheets())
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
            raise InputError(
                f"{OTHER_ENCODING} As it was read, it has no column {quote(lost[0])}.".replace(
                    "The file", "it", 1
                )
            )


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
