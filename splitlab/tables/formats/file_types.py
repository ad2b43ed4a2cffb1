"""Telling a file's kind from its first bytes, and taking off compression."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable
from typing import Any, Literal

from splitlab.errors import InputError
from splitlab.phrases import quoted_list, size

Kind = Literal["parquet", "workbook", "text"]
_COMPRESSED: dict[bytes, Callable[..., Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY": bz2.open,
    rb"\xfd7zXZ": lzma.open,
}
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TABLE_NAME = re.compile(r"(?i)\.(csv|tsv|tab|data?|jsonl?|ndjson|parquet|xlsx?|ods)(\.gz)?$")
_EXPORT = "which is not read. Save the table as CSV."
_NOT_READ = {
    rb"(?is:\W*(<\?xml.{,200}?)?<(!doctype html|html|head|body|table|meta|script|div|!--)[\s>])": (
        "a web page, not a table. Open its link in a browser, and download the file itself."
    ),
    rb"version https://git-lfs": "a Git LFS pointer, not the table itself. Fetch that with git lfs pull.",
    rb'\s*\{\s*"cells"\s*:\s*\[': "a notebook, not a table.",
    rb"%PDF-": f"a PDF document, {_EXPORT}",
    rb"\{\\rtf": f"a rich text document, {_EXPORT}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture, not a table.",
    rb"\W*<\?xml": f"an XML file, {_EXPORT}",
    rb"(?i:(\s|%[^\n]*\n)*@relation\s)": f"an ARFF file, {_EXPORT}",
    rb"SQLite format 3": f"an SQLite database, {_EXPORT}",
    rb"\$FL[23]": f"an SPSS file, {_EXPORT}",
    rb"<stata_dta>|[n-s][\x01\x02]\x01\x00": f"a Stata file, {_EXPORT}",
    rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*": f"a SAS file, {_EXPORT}",
    rb"RD[AX][23]\n|X\n\x00\x00\x00": f"an R data file, {_EXPORT}",
    rb"MATLAB \d\.\d MAT": f"a MATLAB file, {_EXPORT}",
    rb"\x89HDF": f"an HDF5 file, {_EXPORT}",
    rb"\x93NUMPY": f"a NumPy array, {_EXPORT}",
    rb"\x80[\x02-\x05]": f"a Python pickle, {_EXPORT}",
    rb"ARROW1|FEA1": f"a Feather file, {_EXPORT}",
    rb"Rar!|7z\xbc\xaf|\x28\xb5\x2f\xfd|(?s:.{257}ustar[ \x00])": (
        "a RAR, 7z, zstd or tar archive. Unpack it first."
    ),
}


def kind_of(data: bytes) -> Kind:
    if data.startswith(b"PAR1"):
        return "parquet"
    if data.startswith((_ZIP, _OLD_OFFICE)):
        return "workbook"
    for signature, what in _NOT_READ.items():
        if re.match(signature, data[:16_384]):
            raise InputError(f"this is {what}")
    return "text"


def archived_tables(data: bytes) -> dict[str, int]:
    """The size of each table in a zip file. Empty for other files, workbooks included."""
    if not data.startswith(_ZIP):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {
            member.filename: member.file_size
            for member in archive.infolist()
            if member.file_size and not re.search(r"(^|/)(\.[^/]|__MACOSX)", member.filename)
        }
    if any(name.startswith(("word/", "ppt/", "Index/")) for name in files):
        raise InputError(f"this is a Word, PowerPoint or Numbers document, {_EXPORT}")
    if "content.xml" in files or any(name.startswith("xl/") for name in files):
        return {}
    tables = {name: n for name, n in files.items() if _TABLE_NAME.search(name)}
    tables = tables or {name: n for name, n in files.items() if len(files) == 1 or name.endswith(".txt")}
    if not tables:
        raise InputError(f"this zip file holds no table, only {quoted_list(files) or 'empty files'}.")
    return tables


def unpack(data: bytes, max_bytes: int, member: str | None = None) -> bytes:
    """A zip file's `member`, or what a gzip, bzip2 or xz file holds. Other files are returned as they are."""
    opener = next((opener for magic, opener in _COMPRESSED.items() if re.match(magic, data)), None)
    try:
        if member is not None:
            with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(member) as file:
                data = file.read(max_bytes + 1)
        elif opener is not None:
            with opener(io.BytesIO(data)) as file:
                data = file.read(max_bytes + 1)
    except (OSError, EOFError, RuntimeError, zlib.error, lzma.LZMAError, zipfile.BadZipFile) as error:
        raise InputError("it is compressed, and is damaged, incomplete or locked.") from error
    if len(data) > max_bytes:
        raise InputError(f"it unpacks to more than the limit of {size(max_bytes)}.")
    return data if member is None else unpack(data, max_bytes)
