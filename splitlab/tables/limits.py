"""The largest tables accepted. Apart from the readers, so that the server need not import them."""

from splitlab.errors import InputError
from splitlab.phrases import size

FILE_LIMIT = 2**30
UPLOAD_LIMIT = 50 * 2**20
MOST_COLUMNS = 25_000
# Workbooks and Parquet may unpack to this many times the size limit, and hold as many cells as a CSV could.
UNPACKED_TIMES = 8
BYTES_PER_CELL = 2
# python-calamine opens no larger sheet.
MOST_SHEET_CELLS = 100_000_000


def check_size(n_bytes: int, max_bytes: int) -> None:
    if n_bytes > max_bytes:
        raise InputError(f"it is {size(n_bytes)}, over the limit of {size(max_bytes)}.")


def check_width(columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"it has {columns:,} columns; the limit is {MOST_COLUMNS:,}.")


def check_unpacked(unpacked: int, cells: int, max_bytes: int) -> None:
    if unpacked > (limit := UNPACKED_TIMES * max_bytes):
        raise InputError(f"it unpacks to {size(unpacked)} or more; the limit is {size(limit)} unpacked.")
    if cells > (limit := max_bytes // BYTES_PER_CELL):
        raise InputError(f"it spans {cells:,} cells; the limit is {limit:,}. Delete unused rows and columns.")


def oversized_sheet(cells: int, corner: str, limit: int) -> InputError:
    return InputError(
        f"a sheet spans {cells:,} cells{corner}, counting the empty ones; the limit is {limit:,}. One "
        "stray cell far from the data is enough for that. Delete it, or copy the table to a new workbook."
    )
