"""The sheets of a workbook, as rows of text, so that they are typed exactly as a CSV's are."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator

from openpyxl.utils.cell import coordinate_to_tuple
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from splitlab.tables.formats.header_row import HEAD_ROWS, Row
from splitlab.tables.limits import (
    BYTES_PER_CELL,
    MOST_SHEET_CELLS,
    check_unpacked,
    check_width,
    oversized_sheet,
)


class Workbook:
    def __init__(self, data: bytes, max_bytes: int) -> None:
        self._max_bytes, self._unmerged = max_bytes, False
        if zipfile.is_zipfile(io.BytesIO(data)):
            _check_declared_sizes(data, max_bytes)
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self._opened: dict[str, CalamineSheet] = {}
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.names = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    def _sheet(self, name: str) -> CalamineSheet:
        if name not in self._opened:
            try:
                self._opened[name] = self._book.get_sheet_by_name(name, load_merged_cells=True)
            except MergedCellsNotSupported:  # ods and xlsb
                self._opened[name], self._unmerged = self._book.get_sheet_by_name(name), True
            except CalamineError as error:
                if asked := re.search(r"(\d+) cells requested", str(error)):
                    raise oversized_sheet(int(asked[1]), "", MOST_SHEET_CELLS) from error
                raise
        return self._opened[name]

    def size(self, name: str) -> int:
        """In cells, or 0 for a sheet that cannot hold a table."""
        sheet = self._sheet(name)
        return sheet.height * sheet.width if sheet.height > 1 and sheet.width > 1 else 0

    def rows(self, name: str) -> Iterator[Row]:
        """A cell merged down several rows, as a patient's name often is, belongs to each of them."""
        sheet = self._sheet(name)
        if not sheet.start:
            return
        check_width(sheet.width)
        merges = defaultdict(list)
        for (top, left), (bottom, _) in () if self._unmerged else sheet.merged_cell_ranges:
            if bottom > top and 0 <= (column := left - sheet.start[1]) < sheet.width:
                merges[top].append((column, bottom))
        carried: list[tuple[int, int, str]] = []
        letters = 0
        for number, cells in enumerate(sheet.iter_rows()):
            carried = [merge for merge in carried if merge[1] >= number]
            if number > sheet.start[0] + HEAD_ROWS and not carried and cells.count("") == len(cells):
                continue  # a stray cell may lie a million rows further down
            row = [_cell_text(cell) for cell in cells]
            for column, _, text in carried:
                row[column] = text
            carried += [(column, bottom, row[column]) for column, bottom in merges.get(number, ())]
            letters += sum(map(len, row))
            check_unpacked(letters, 0, self._max_bytes)
            yield number + 1, row


def _check_declared_sizes(data: bytes, max_bytes: int) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_unpacked(sum(member.file_size for member in archive.infolist()), 0, max_bytes)
        for name in archive.namelist():
            if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                with archive.open(name) as member:
                    corner = re.search(rb'dimension ref="\w+:([A-Z]{1,3}\d+)"', member.read(4096))
                if corner:
                    height, width = coordinate_to_tuple(corner[1].decode())
                    if height * width > (limit := min(max_bytes // BYTES_PER_CELL, MOST_SHEET_CELLS)):
                        raise oversized_sheet(height * width, f", as far as {corner[1].decode()}", limit)


def _cell_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else str(cell)
