"""One typed column to the array that its role needs, noting how empty and odd cells were treated."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype, is_string_dtype

from splitlab.errors import InputError
from splitlab.phrases import count, quote, quoted_list
from splitlab.tables.columns import numbers_in, without_placeholders
from splitlab.tables.dates import looks_like_dates, parse_dates
from splitlab.tables.labels import categories_of, group_labels
from splitlab.tables.numerals import LONGEST_EXACT
from splitlab.tables.text import TEXT, to_text
from splitlab.tables.time_parts import is_clock, joined_time, month_numbers, unit_and_stem
from splitlab.tables.times import read_times


def as_text(column: pd.Series) -> pd.Series:
    """Cells as a person would write them: 7, not 7.0."""
    text = to_text(column)
    return text.str.removesuffix(".0") if is_numeric_dtype(column) else text


def floats(column: pd.Series) -> pd.Series:
    if is_datetime64_any_dtype(column):
        return (column - pd.Timestamp(0)) / pd.Timedelta(days=1)
    numbers = column if column.dtype == "float64" else column.astype("float64")
    endless = np.isinf(numbers.to_numpy())
    return numbers.mask(endless) if endless.any() else numbers


def strictly_numbers(column: pd.Series, role: str, wanted: str) -> pd.Series:
    if not is_string_dtype(column.dtype):
        return floats(column)
    cells = without_placeholders(column)
    numbers = numbers_in(cells)
    if len(odd := cells[numbers.isna()].dropna()):
        raise InputError(
            f"The {role} column {quote(column.name)} holds {quote(odd.iloc[0])}, which is not {wanted}. "
            "Correct or empty that cell, or name another column."
        )
    return floats(numbers)


def groups(column: pd.Series, notes: list[str]) -> tuple[NDArray[np.intp], NDArray[np.object_]]:
    codes, distinct = pd.factorize(group_labels(column, notes))
    names = as_text(pd.Series(distinct)).to_numpy(dtype=object)
    empty = np.flatnonzero(codes < 0)
    if len(empty) == len(column):
        raise InputError(f"The group column {quote(column.name)} is empty.")
    if column.dtype.kind == "f" and (column % 1 > 0).any():
        notes.append(
            f"The group column {quote(column.name)} is stored as decimal numbers, in which labels such as "
            "1.1 and 1.10 are the same. If they differ, store it as text."
        )
    if len(empty):
        notes.append(
            f"The group column {quote(column.name)} has {count(len(empty), 'empty cell')}; "
            "each such row was treated as a group of its own."
        )
        codes[empty] = len(names) + np.arange(len(empty))
    return codes, np.append(names, np.full(len(empty), "(empty)", dtype=object))


def times(columns: pd.DataFrame | pd.Series, notes: list[str]) -> tuple[NDArray[np.float64], bool]:
    """The time in one column or several, and whether it is in days since 1970."""
    frame, parts, units = pd.DataFrame(columns), {}, []
    frame.attrs = columns.attrs
    for name in frame:
        unit = "clock" if is_clock(frame[name]) else unit_and_stem(name)[0]
        part = read_times(month_numbers(frame[name]) if frame.shape[1] > 1 else frame[name], notes)
        parts[name] = strictly_numbers(part, "time", "a date or a number")
        units.append("date" if is_datetime64_any_dtype(part) else unit)
        if not parts[name].count():
            raise InputError(f"The time column {quote(name)} is empty.")
    values, is_date = parts[name], units == ["date"]
    if len(parts) > 1:
        values, is_date = joined_time(pd.DataFrame(parts), units, notes)
    if empty := int(values.isna().sum()):
        notes.append(
            f"The time in {quoted_list(frame)} is empty in {count(empty, 'row')}; "
            "those rows cannot be put in order, so a split by time sets them aside."
        )
    return values.to_numpy(), is_date


def coords(lat: pd.Series, lon: pd.Series, notes: list[str]) -> NDArray[np.float64]:
    degrees = []
    for column, role, limit in ((lat, "latitude", 90), (lon, "longitude", 360)):
        values = strictly_numbers(column, role, "a number of degrees")
        if len(outside := values[values.abs() > limit]):
            raise InputError(
                f"The {role} column {quote(column.name)} holds {outside.iloc[0]:g}, outside ±{limit}°. "
                "Are the columns swapped, or in metres?"
            )
        degrees.append(values.to_numpy())
    places = np.column_stack(degrees)
    unknown = np.isnan(places).any(axis=1)
    if unknown.all():
        raise InputError(f"No row has both {quote(lat.name)} and {quote(lon.name)}.")
    if unknown.any():
        places[unknown] = np.nan
        notes.append(
            f"{quote(lat.name)} or {quote(lon.name)} is empty in {count(int(unknown.sum()), 'row')}; "
            "a split by place sets those aside."
        )
    return places


def feature(column: pd.Series, notes: list[str]) -> pd.Series:
    if not is_string_dtype(column.dtype):
        return floats(column)
    categories = categories_of(column)
    distinct = pd.Series(categories.cat.categories, name=column.name, dtype=TEXT)
    if not any(letter.isdigit() for text in distinct[:: 1 + len(distinct) // 100] for letter in text):
        return categories
    if looks_like_dates(column):
        try:
            parse_dates(without_placeholders(distinct), None)
        except InputError as problem:
            notes.append(f"{problem} Until then it is treated as text.")
        return categories
    numbers = numbers_in(distinct)
    odd = distinct[numbers.isna()]
    # 007 beside 7 are two codes, but 100 beside 100.00 is one number.
    padded = distinct.str.match(r"0\d") & numbers.notna() & numbers.duplicated(keep=False)
    if len(odd) * 2 >= len(distinct) or padded.any() or numbers.max() >= LONGEST_EXACT:
        return categories
    if len(odd):
        strays = len(odd) <= len(distinct) / 10
        outcome = "such cells were taken as empty" if strays else "the whole column was taken as text"
        notes.append(f"{quote(column.name)} holds {quote(odd.iloc[0])} among its numbers; {outcome}.")
        if not strays:
            return categories
    values = np.append(numbers.to_numpy(), np.nan)[categories.cat.codes]
    return floats(pd.Series(values, index=column.index, name=column.name))
