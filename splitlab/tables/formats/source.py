"""One file, opened: the tables in it, and the rows of each."""

import io
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import chain

import chardet
import pandas as pd
from python_calamine import CalamineError

from splitlab.errors import InputError
from splitlab.phrases import quote, quoted_list
from splitlab.tables.formats import records
from splitlab.tables.formats.cells import Cells, gather, head_of
from splitlab.tables.formats.delimited import delimited_rows, find_separator
from splitlab.tables.formats.file_types import archived_tables, kind_of, unpack
from splitlab.tables.formats.header_row import Row, find_header
from splitlab.tables.formats.non_data_rows import without_remarks
from splitlab.tables.formats.parquet import read_parquet
from splitlab.tables.formats.workbook import Workbook
from splitlab.tables.partitions import TRAIN, sheet_for
from splitlab.tables.roles import name_key

# A table of numbers holds too few letters to tell other code pages apart.
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
WESTERN = (
    "The file was read as Western European text. If letters look wrong, save it as CSV UTF-8, "
    "or name its encoding with --encoding."
)
OTHER_ENCODING = (
    "The file is not UTF-8, and was read as Western European text, which garbles other alphabets. Name its "
    "encoding with --encoding, such as gbk (Chinese), cp932 (Japanese), cp949 (Korean), cp1251 (Cyrillic) or "
    "cp1250 (Central European), or save it as CSV UTF-8."
)
HEAD_LETTERS = 2**20
# A sheet this much smaller than another is a cover or a legend.
MINOR_SHEET = 0.1


@contextmanager
def naming_the_file(name: str) -> Iterator[None]:
    """Whatever goes wrong in reading becomes one line that starts with the file's name."""
    start = f"Cannot read {quote(name) if name else 'the file'}:"
    try:
        yield
    except InputError as error:
        raise InputError(f"{start} {error}") from error
    except (zipfile.BadZipFile, CalamineError, NotImplementedError, RuntimeError) as error:
        raise InputError(
            f"{start} it is damaged, incomplete or locked. Save it as plain xlsx or CSV."
        ) from error
    except UnicodeError as error:
        raise InputError(
            f"{start} not all of it can be read as text. Save it as CSV UTF-8, or name its encoding with "
            "--encoding."
        ) from error


class Source:
    """A workbook's sheets and the tables in a zip file are both called sheets. Other files have none."""

    def __init__(self, data: bytes, max_bytes: int, encoding: str | None, notes: list[str]) -> None:
        self._max_bytes, self._encoding, self._notes = max_bytes, encoding, notes
        self.data = unpack(data, max_bytes)
        self._members = archived_tables(self.data)
        if len(self._members) == 1:
            self.data = unpack(self.data, max_bytes, self._members.popitem()[0])
        self.kind = "archive" if self._members else kind_of(self.data)
        self.book = Workbook(self.data, max_bytes) if self.kind == "workbook" else None
        self.separator = ","

    def sheets(self) -> dict[str, int]:
        """The size of each visible sheet that could hold a table."""
        if self.book is None:
            return self._members
        return {name: size for name in self.book.visible if (size := self.book.size(name))}

    def choose(self, sheet: str | None, columns: Collection[str], side: int = TRAIN) -> str | None:
        """The sheet named, or else the first of fair size among those with the most of `columns`.

        A sheet that is named for the `side`, such as Train, comes before the others.
        """
        if self.book is None and not self._members:
            return None
        names = self.book.names if self.book else list(self._members)
        if sheet is not None:
            if not (same := [name for name in names if name_key(name) == name_key(sheet)]):
                raise InputError(f"it has no sheet {quote(sheet)}, only {quoted_list(self.sheets())}.")
            return sheet if sheet in same else same[0]
        if not (sizes := self.sheets()):
            raise InputError("no visible sheet has a table: column names, and rows of data below them.")
        wanted = set(map(name_key, columns))
        found = {name: len(wanted & self._names(name)) if wanted else 0 for name in sizes}
        best = {name: size for name, size in sizes.items() if found[name] == max(found.values())}
        fair = [name for name, size in best.items() if size >= MINOR_SHEET * max(best.values())]
        chosen = sheet_for(side, best if side == TRAIN else sizes) or fair[0]
        if len(sizes) > 1:
            self._notes.append(f"Read the sheet {quote(chosen)}, of {quoted_list(sizes)}.")
        return chosen

    def _names(self, sheet: str) -> set[str]:
        with suppress(InputError, UnicodeError):
            rows = self.book.rows(sheet) if self.book else self._member(sheet, []).text_rows()
            if top := [cells for _, cells in head_of(rows)]:
                return set(map(name_key, top[find_header(top)]))
        return set()

    def _member(self, name: str, notes: list[str]) -> "Source":
        return Source(unpack(self.data, self._max_bytes, name), self._max_bytes, self._encoding, notes)

    def cells(self, sheet: str | None, header: bool | None) -> Cells | pd.DataFrame:
        """Text still to be typed, or a Parquet file's own columns."""
        if self.kind == "parquet":
            return read_parquet(self.data, self._max_bytes)
        if sheet is None or self.book:
            rows = self.book.rows(sheet) if self.book and sheet else self.text_rows()
            return without_remarks(gather(rows, header, self._notes), self._notes)
        member = self._member(sheet, self._notes)
        cells = member.cells(member.choose(None, ()), header)
        self.separator = member.separator
        return cells

    def text_rows(self) -> Iterator[Row]:
        text = self.text()
        head = text.readlines(HEAD_LETTERS)
        if records.START.match("".join(head[:20])):
            return records.record_rows("".join(head) + text.read())
        self.separator = find_separator(head)
        # Files that were joined end to end each bring their own byte-order mark.
        lines = (line.removeprefix("\ufeff") for line in chain(head, text))
        return delimited_rows(lines, self.separator, self._notes)

    def text(self) -> io.TextIOWrapper:
        encoding = (
            self._encoding
            or chardet.detect(self.data, max_bytes=len(self.data), include_encodings=ENCODINGS)["encoding"]
        )
        if encoding is None:
            raise InputError("it holds binary data, and is not a CSV, TSV, JSON, Excel or Parquet file.")
        if encoding == "Windows-1252":
            self._notes.append(WESTERN)
        try:
            return io.TextIOWrapper(io.BytesIO(self.data), encoding, newline="")
        except LookupError as error:
            raise InputError(
                f"there is no encoding {quote(encoding)}. Name one such as cp1250 with --encoding."
            ) from error
