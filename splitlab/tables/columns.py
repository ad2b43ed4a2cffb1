"""Giving each column its type: numbers, dates, yes/no or text."""

import re
from collections.abc import Collection, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pandas.api.types import infer_dtype, is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from splitlab.errors import InputError
from splitlab.phrases import quote
from splitlab.tables import numerals
from splitlab.tables.dates import are_dates, are_serials, from_serials, parse_dates
from splitlab.tables.periods import loses_order_as_numbers
from splitlab.tables.roles import name_key
from splitlab.tables.text import TEXT, from_arrow, in_one_piece, normalized, to_arrow

MISSING = [
    *("", "?", "NA", "N/A", "n/a", "N/a", "n.a.", "NaN", "nan", "NAN", "-nan", "NaT", "NULL", "null", "Null"),
    *("<NA>", "\\N", "#N/A", "#NA", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
]
# Among words these may be an answer ("None"); among numbers or dates they are a gap.
PLACEHOLDERS = ["-", "--", "–", "—", ".", "..", "None", "none", "na", "Na", "missing", "unknown"]
_MISSING, _PLACEHOLDERS = (pa.array(words, pa.large_string()) for words in (MISSING, PLACEHOLDERS))
_EMPTY = pa.scalar(None, pa.large_string())
_REGIONAL = re.compile(r"(?i)country|continent|region|market|territory|iso")
FEWEST_CODES = 4
# Past this many, pandas is slow unless like columns share one array.
MANY_COLUMNS = 100


@dataclass(frozen=True)
class Spelling:
    """What settles the cells that a file leaves ambiguous."""

    day_first: bool | None = None
    year_first: bool | None = None
    decimal: str | None = None
    separator: str = ","
    labels: Collection[str] = ()
    """Columns that stay text where numbers could merge two labels, such as 1.1 and 1.10."""


def clean_text(column: pd.Series) -> pd.Series:
    return pd.Series(from_arrow(_cleaned(_trimmed(column), column.name)), column.index, name=column.name)


def without_placeholders(text: pd.Series) -> pd.Series:
    gaps = text.isin(PLACEHOLDERS)
    return text.mask(gaps) if gaps.any() else text


def _trimmed(column: pd.Series) -> pa.Array:
    if column.dtype != TEXT and infer_dtype(column.astype(object)) == "bytes":
        column = column.map(lambda cell: cell.decode(errors="backslashreplace"), na_action="ignore")
    return pc.utf8_trim_whitespace(to_arrow(column))


def _emptied(cells: pa.Array, gaps: pa.Array) -> pa.Array:
    return pc.if_else(gaps, _EMPTY, cells) if gaps.true_count else cells


def _cleaned(cells: pa.Array, name: Hashable) -> pa.Array:
    cells = normalized(cells, "NFC")
    text = _emptied(cells, gaps := pc.is_in(cells, _MISSING))
    if gaps.true_count and _are_region_codes(text, name):
        return pc.if_else(pc.equal(cells, "NA"), cells, text)
    return text


def _are_region_codes(text: pa.Array, name: Hashable) -> bool:
    """Among DE, FR and ZA, NA is Namibia; beside EU and APAC, North America."""
    filled = text.drop_null()
    if not len(filled) or not filled[0].as_py().isalpha():
        return False
    codes = pc.unique(filled)
    if _REGIONAL.search(str(name)):
        return bool(
            pc.match_substring_regex(codes, "^[A-Za-z]{2}$|^[A-Z]{3,5}$").true_count >= 0.9 * len(codes)
        )
    return bool(
        pc.match_substring_regex(codes, "^[A-Z]{2}$").true_count >= max(FEWEST_CODES, 0.9 * len(codes))
    )


def type_columns(df: pd.DataFrame, notes: list[str] | None = None, **options: Any) -> pd.DataFrame:
    """A DataFrame's columns, typed as a file's are. `options` add to those it was read with."""
    reading = df.attrs.get("reading", {})
    given = {key: reading[key] for key in ("day_first", "year_first", "decimal") if key in reading}
    return typed_frame(df.items(), df.index, Spelling(**given | options), [] if notes is None else notes)


def typed_frame(
    columns: Iterable[tuple[Any, pd.Series | pa.ChunkedArray]],
    index: pd.Index,
    spelling: Spelling,
    notes: list[str],
) -> pd.DataFrame:
    """Type every column. Ambiguous dates stay text, since their order matters only in the time column."""
    typed: dict[str, Any] = {}
    undecided, marks_seen, labels = {}, set(), set(map(name_key, spelling.labels))
    for name, column in columns:
        if isinstance(column, pd.Series) and (native := _native(column)) is not None:
            typed[name] = native.to_numpy()
            continue
        text = _cleaned(_trimmed(column) if isinstance(column, pd.Series) else in_one_piece(column), name)
        cells = _emptied(text, pc.is_in(text, _PLACEHOLDERS))
        plain = numerals.cast(cells)
        if plain is not None and numerals.shows_decimal_point(cells):
            marks = ["."]
        elif plain is not None and not pc.match_substring(cells, ".").true_count:
            typed[name] = _numbers(cells, ".", plain, text, name_key(name) in labels)
            continue
        else:
            marks = numerals.fitting_marks(numerals.bare(cells)) if _has_digit(cells) else []
        if len(marks) == 2:
            typed[name], undecided[name] = None, (cells, text)
        elif marks:
            marks_seen.add(marks[0])
            typed[name] = _numbers(cells, marks[0], plain, text, name_key(name) in labels)
        else:
            typed[name] = _truths_or_dates(cells, name, spelling, text, notes)
    for name, (cells, text) in undecided.items():
        mark = spelling.decimal or _settle_mark(cells, name, marks_seen, spelling.separator)
        typed[name] = _numbers(cells, mark, numerals.cast(cells), text, name_key(name) in labels)
    for name, values in typed.items():
        if isinstance(values, pa.Array):
            typed[name] = from_arrow(values)
        elif are_serials(name, values):
            typed[name] = from_serials(values)
            notes.append(f"The numbers in {quote(name)} were read as a spreadsheet's dates.")
    return pd.DataFrame(typed, index, copy=len(typed) > MANY_COLUMNS)


def _native(column: pd.Series) -> pd.Series | None:
    """A column that came with a type, in NumPy's plain form. None for text."""
    if column.dtype in (np.float64, np.bool_):
        return column
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    if column.dtype == object:
        kind = infer_dtype(column)
        if kind in ("date", "datetime"):
            column = pd.to_datetime(column, utc=True)
        elif kind in ("floating", "mixed-integer-float", "decimal", "boolean"):
            column = column.astype("Float64")
    if isinstance(column.dtype, pd.PeriodDtype):
        column = column.dt.to_timestamp()
    if is_datetime64_any_dtype(column):
        return pd.to_datetime(column, utc=True).dt.tz_localize(None).astype("datetime64[us]")
    if column.dtype.kind == "m":
        return column.dt.total_seconds()
    if (
        column.dtype.kind in "iu"
        and (np.abs(column.to_numpy(float, na_value=0)) >= numerals.LONGEST_EXACT).any()
    ):
        return None
    if not is_numeric_dtype(column) or column.dtype.kind == "c":
        return None
    if column.dtype.kind == "f" or column.hasnans:
        return column.astype("float64")
    return column.astype(bool if is_bool_dtype(column) else "int64")


def _has_digit(cells: pa.Array) -> bool:
    """A quick way past columns of words."""
    return all(re.search(r"(?i)\d|inf", cell) for cell in cells[:3].to_pylist() if cell)


def _settle_mark(cells: pa.Array, name: str, marks_seen: set[str], separator: str) -> str:
    """For 1,234 or 1.234 throughout: follow the rest of the file."""
    if len(marks_seen) == 1:
        return next(iter(marks_seen))
    commas, points = (cells.filter(pc.match_substring(cells, mark)) for mark in ",.")
    if len(commas) and separator != ",":
        example = commas[0].as_py()
    elif 0 < len(points) < len(cells) - cells.null_count and separator == ";":
        example = points[0].as_py()
    else:
        return "."
    raise InputError(
        f"The numbers in {quote(name)} are ambiguous: {quote(example)} could have a decimal mark or a "
        "thousands mark. Say which with --decimal comma or --decimal point."
    )


def _numbers(
    cells: pa.Array, mark: str, plain: NDArray | None, text: pa.Array, labels: bool
) -> NDArray | pa.Array:
    """`plain` is their value if no rewriting is needed. Gives `text` where numbers would lose something."""
    rewritten = cells if plain is not None and mark == "." else numerals.to_plain(numerals.bare(cells), mark)
    numbers = plain if rewritten is cells else numerals.cast(rewritten)
    if (
        numbers is None
        or numerals.are_codes(cells, numbers)
        or cells.null_count == len(cells) > text.null_count
    ):
        return text
    if labels and ((numbers % 1 > 0).any() or pc.match_substring_regex(cells, "[eE]").true_count):
        return rewritten
    return rewritten if loses_order_as_numbers(numbers) else numbers


def _truths_or_dates(
    cells: pa.Array, name: str, spelling: Spelling, text: pa.Array, notes: list[str]
) -> NDArray | pa.Array:
    first = cells.drop_null()[:50].to_pylist()
    if all(cell.lower() in ("true", "false") for cell in first):
        truths = pc.index_in(pc.utf8_lower(cells), pa.array(["false", "true"], pa.large_string()))
        if truths.null_count == cells.null_count:
            return truths.to_numpy(zero_copy_only=False).astype(float if cells.null_count else bool)
    if are_dates(first):
        with suppress(InputError):
            spelled = pd.Series(from_arrow(cells), name=name)
            return parse_dates(spelled, spelling.day_first, spelling.year_first, notes).to_numpy()
    return text


def numbers_in(text: pd.Series) -> pd.Series:
    """The cells of a text column that are numbers, with NaN for the others."""
    codes, distinct = pd.factorize(text)
    bare = numerals.bare(to_arrow(pd.Series(distinct)))
    fits = {mark: numerals.is_number(bare, mark) for mark in ".,"}
    mark = max(fits, key=lambda mark: fits[mark].true_count)
    plain = numerals.to_plain(pc.if_else(fits[mark], bare, _EMPTY), mark)
    values = pc.cast(plain, pa.float64()).to_numpy(zero_copy_only=False)
    return pd.Series(np.append(values, np.nan)[codes], index=text.index, name=text.name)
