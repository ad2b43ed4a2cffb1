"""A time that is spread over columns, such as a date and an hour, or a year, a month and a day."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from splitlab.errors import InputError
from splitlab.phrases import quoted_list
from splitlab.tables.identifiers import name_words
from splitlab.tables.text import first_cells, to_text

CLOCK = r"\d+:[0-5]\d(:[0-5]\d(\.\d+)?)?"
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

# Coarsest first.
UNITS = {
    "year": "year|yr|yyyy",
    "quarter": "quarter|qtr",
    "month": "month|mnth|mo",
    "week": "week|wk",
    "day": "day",
    "hour": "hour|hr",
    "minute": "minute",
    "second": "second",
}
SECONDS_IN = {"hour": 3600, "minute": 60, "second": 1, "clock": 1}
_MONTH_NUMBERS = {name: number for number, name in enumerate(MONTHS, 1)}


def unit_and_stem(name: object) -> tuple[str | None, str]:
    """The unit that a column is named for, and the rest of its name: "sold" for YrSold."""
    words = re.sub(r" of (the )?(year|month|day)| (number|no|num)$", "", name_words(name))
    named = [unit for unit, spellings in UNITS.items() if re.search(rf"\b({spellings})\b", words)]
    if len(named) != 1:
        return None, words
    return named[0], " ".join(re.sub(rf"\b({UNITS[named[0]]})\b", "", words).split())


def is_clock(column: pd.Series) -> bool:
    cells = first_cells(column, 20) if column.dtype.kind == "O" else []
    return bool(cells) and all(re.fullmatch(CLOCK, str(cell)) for cell in cells)


def comes_round(column: pd.Series) -> bool:
    """Whether a part of a time repeats in cycles, as a month or an hour does."""
    return column.dtype.kind != "M" and unit_and_stem(column.name)[0] not in (None, "year")


def month_numbers(column: pd.Series) -> pd.Series:
    """Jan and January as 1. Any other column as it is."""
    if is_numeric_dtype(column) or is_datetime64_any_dtype(column):
        return column
    numbers = (
        to_text(column)
        .str.replace(r"^([A-Za-z]{3})[A-Za-z]*$", r"\1", regex=True)
        .str.lower()
        .map(_MONTH_NUMBERS)
    )
    return numbers.astype(float) if numbers.count() == column.count() else column


def joined_time(parts: pd.DataFrame, units: list[str | None], notes: list[str]) -> tuple[pd.Series, bool]:
    """One time from columns of numbers, and whether it is in days since 1970. A date's unit is "date"."""
    by_unit = dict(zip(units, (column for _, column in parts.items()), strict=True))
    if len(by_unit) == len(units) and (days := _on_the_calendar(by_unit, list(parts))) is not None:
        return days, True
    if None not in units:
        order = ["date", *UNITS, "clock"]
        parts = parts.iloc[:, np.argsort([order.index(str(unit)) for unit in units], kind="stable")]
    notes.append(
        f"{quoted_list(parts)} do not spell a date, so the rows were sorted by these columns in this order. "
        "Each different time counts as one step."
    )
    steps = parts.groupby(list(parts)).ngroup()
    return steps.where(steps >= 0).astype(float), False


def _on_the_calendar(parts: dict[str | None, pd.Series], names: list[str]) -> pd.Series | None:
    seconds = sum(parts[unit] * length for unit, length in SECONDS_IN.items() if unit in parts)
    of_the_date = parts.keys() - SECONDS_IN.keys()
    if np.max(seconds) > 86_400 or None in parts:
        return None
    if "date" in parts:
        # A year or a month beside a date adds nothing to it.
        return (
            np.floor(parts["date"]) if len(of_the_date) < len(parts) else parts["date"]
        ) + seconds / 86_400
    if "year" not in parts or not parts["year"].dropna().between(1700, 2250).all():
        return None
    by_week = "week" in parts and not {"month", "day"} <= of_the_date
    month = parts.get("month", 3 * parts["quarter"] - 2 if "quarter" in parts else 1)
    start = pd.DataFrame({"year": parts["year"], "month": 1 if by_week else month})
    day, days_after = parts.get("day", 1), 0
    if by_week or "month" not in parts:
        day, days_after = 1, day - 1 + (7 * (parts["week"] - 1) if by_week else 0)
    start = start.assign(day=day).dropna()
    dates = pd.to_datetime(start, errors="coerce")
    if dates.hasnans:
        cells = ", ".join(f"{unit} {value:g}" for unit, value in start[dates.isna()].iloc[0].items())
        raise InputError(
            f"The time in {quoted_list(names)} is not a date in data row {dates.isna().idxmax() + 1:,} "
            f"({cells}). Correct or empty those cells."
        )
    days = ((dates - pd.Timestamp(0)) / pd.Timedelta(days=1)).reindex(parts["year"].index)
    return days + days_after + seconds / 86_400
