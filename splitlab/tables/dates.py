"""Dates as people spell them."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype

from splitlab.errors import InputError
from splitlab.phrases import quote
from splitlab.tables.text import TEXT, first_cells, to_text

_CLOCK = r"(?:[T ,_]+\d{1,2}(?::?\d\d)?.*)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_YEAR_FIRST = rf"[12]\d\d\d[-/.]\d{{1,2}}[-/.]\d{{1,2}}{_CLOCK}|[12]\d\d\d[-/](?:0[1-9]|1[0-2])|\d{{8}}T\d.*"
_YEAR_LAST = rf"(?:\d{{1,2}}[-/]\d{{1,2}}[-/](?:\d\d)?|\d{{1,2}}\.\d{{1,2}}\.\d\d|\d\d\.\d\d\.)\d\d{_CLOCK}"
_NAMED_MONTH = (
    rf"(?:[a-z]{{3,9}},? )?(?:{_DAY}[- /]?{_MONTH}|{_MONTH}[- /]{_DAY})[-, /]*(?:\d\d)?\d\d{_CLOCK}"
    rf"|{_MONTH}[- /]\d{{4}}|\d{{4}}[- /]{_MONTH}(?:[- /]\d{{1,2}})?"
)
_MONTH_AND_YEAR = r"(?:0?[1-9]|1[0-2])/[12]\d\d\d"
_DATE = f"(?i)(?:{_YEAR_FIRST}|{_YEAR_LAST}|{_NAMED_MONTH}|{_MONTH_AND_YEAR})"
_PARTS = r"^(\d{1,2})[-/.](\d{1,2})[-/.](\d+)(.*)$"
_NAMED_SHORT_YEAR = (
    rf"(?i)^(\D*{_DAY}[- /]?{_MONTH}[-, /]*|\D*{_MONTH}[- /]{_DAY}[-, /]+)"
    r"(\d\d)((?:[T ,_]+\d{1,2}:\d\d.*)?)$"
)
_SHORT_BOTH_ENDS = rf"(?i)^(\d\d)([- /]{_MONTH}[- /])(\d\d)($|[T ,_].*)"
# Where the year, the month and the day stand.
_ORDERS = {"day first": (2, 1, 0), "month first": (2, 0, 1), "year first": (0, 1, 2)}
LAST_SHORT_YEAR = 49
FEWEST_OF_EACH_SPELLING = 5


def are_dates(first: Sequence[object]) -> bool:
    """Whether most of a column's first filled cells are spelled like dates."""
    return (
        sum(n for cell, n in Counter(first).items() if re.fullmatch(_DATE, str(cell).strip()))
        > len(first) / 2
    )


def looks_like_dates(column: pd.Series) -> bool:
    return not is_numeric_dtype(column) and are_dates(first_cells(column, 50))


def parse_dates(
    text: pd.Series, day_first: bool | None, year_first: bool | None = None, notes: list[str] | None = None
) -> pd.Series:
    """Timestamps without a zone (UTC where one was given). Raises `InputError` rather than guess."""
    codes, distinct = pd.factorize(text)
    spelled = pd.Series(distinct, dtype=TEXT, name=text.name)
    _refuse(spelled[~spelled.str.fullmatch(_DATE)])
    standard = spelled.copy()
    assumed: list[str] = []
    if (numbered := spelled.str.fullmatch(_YEAR_LAST)).any():
        given = (
            "year first" if year_first else {True: "day first", False: "month first", None: None}[day_first]
        )
        standard[numbered] = _as_iso(spelled[numbered], given, assumed)
    if spelled.str.match(_SHORT_BOTH_ENDS).all():
        standard = _day_before_year(spelled, day_first, year_first)
    if (named := standard.str.match(_NAMED_SHORT_YEAR)).any():
        before, year, clock = _groups(standard[named], _NAMED_SHORT_YEAR, 3)
        standard[named] = before + full_years(year, assumed) + clock
    with warnings.catch_warnings(action="ignore"):
        parsed = pd.to_datetime(standard, format="ISO8601", errors="coerce", utc=True).dt.as_unit("us")
        if (rest := parsed.isna()).any():
            others = pd.to_datetime(standard[rest], format="mixed", errors="coerce", utc=True)
            parsed[rest] = others.dt.as_unit("us")
    # The lenient parser would read 2026-13-04 as 13 April.
    _refuse(spelled[parsed.isna() | standard.str.match(r"\d{4}[-/.](?:1[3-9]|[2-9]\d)")])
    parsed = parsed.dt.tz_localize(None)
    if min(numbered.sum(), (~numbered).sum()) >= FEWEST_OF_EACH_SPELLING:
        parsed = _unswapped(parsed, numbered, text.name, [] if notes is None else notes)
    if assumed and notes is not None:
        notes.append(
            f"The dates in {quote(text.name)} were read with {' and '.join(dict.fromkeys(assumed))}: "
            f"{quote(spelled[0])} is {parsed[0].day} {parsed[0].month_name()} {parsed[0].year}."
        )
    stamps = parsed.array.take(codes, allow_fill=True)
    return pd.Series(stamps, index=text.index, name=text.name)


def _day_before_year(spelled: pd.Series, day_first: bool | None, year_first: bool | None) -> pd.Series:
    """19-Nov-03 has its day first nearly everywhere, but not if the last numbers roam as days do."""
    first, _, last = _groups(spelled, _SHORT_BOTH_ENDS, 3)
    days, years = first.astype(int), last.astype(int)
    roam = (
        years.between(1, 31).all()
        and np.ptp(years) >= max(20, 2 * np.ptp(days))
        and days.between(2, 27).any()
    )
    if year_first or days.max() > 31:
        return spelled.str.replace(_SHORT_BOTH_ENDS, r"\3\2\1\4", regex=True)
    if roam and day_first is None:
        raise InputError(
            f"The dates in {quote(spelled.name)} are ambiguous: {quote(spelled.iloc[0])} could have the day "
            "or the year first. Say which with --day-first or --year-first."
        )
    return spelled


def _unswapped(dates: pd.Series, typed: pd.Series, name: object, notes: list[str]) -> pd.Series:
    """Another country's spreadsheet swaps day and month where it can, and leaves the rest as `typed`."""
    converted, left = dates[~typed], dates[typed]
    if converted.dt.day.max() > 12 or left.dt.day.min() <= 12:
        return dates
    parts = {"year": converted.dt.year, "month": converted.dt.day, "day": converted.dt.month}
    swapped = pd.to_datetime(pd.DataFrame(parts)) + (converted - converted.dt.normalize())
    # Both kinds of cell come from the same months.
    fits = [(each.dt.to_period("M").isin(left.dt.to_period("M")).mean()) for each in (converted, swapped)]
    if fits[1] < fits[0] or (swapped == converted).all():
        return dates
    at = (swapped != converted).idxmax()
    notes.append(
        f"A spreadsheet seems to have swapped day and month in {quote(name)} wherever the day is 12 or less. "
        f"That was undone: {converted[at]:%Y-%m-%d} is {swapped[at].day} {swapped[at]:%B %Y}."
    )
    return dates.mask(~typed, swapped.dt.as_unit("us"))


def are_serials(name: object, values: NDArray) -> bool:
    """Whether these are a spreadsheet's day counts (1954 to 2064), in a column called a date."""
    if values.dtype.kind not in "if" or not re.search(r"(?i)(?<![a-z])date(?![a-z])", str(name)):
        return False
    filled = values[~np.isnan(values)]
    return bool(len(filled) and filled.min() >= 20_000 and filled.max() <= 60_000)


def from_serials(values: NDArray) -> NDArray:
    return pd.to_datetime(values, unit="D", origin="1899-12-30").round("ms").as_unit("us").to_numpy()


def full_years(years: pd.Series, assumed: list[str]) -> pd.Series:
    """Two-digit years in the centuries that keep them together: 60 to 19 is 1960 to 2019."""
    short = years.str.len() == 2
    if not short.any():
        return years
    seen = np.unique(years[short].astype(int))
    gaps = np.diff(seen, prepend=seen[-1] - 100)
    if len(seen) > 1 and gaps.max() < max(10, 2 * np.sort(gaps)[-2]):
        raise InputError(
            f"The two-digit years in {quote(years.name)} are ambiguous: they do not show where one century "
            "ends. Write the years in full, like 2026-04-03."
        )
    first, last = seen[gaps.argmax()], seen[gaps.argmax() - 1]
    start = int(first + (2000 if first <= last <= LAST_SHORT_YEAR else 1900))
    assumed.append(f"two-digit years from {start} on")
    return years.mask(short, to_text((years.astype(int) - start) % 100 + start))


def _refuse(bad: pd.Series) -> None:
    if len(bad):
        raise InputError(
            f"{quote(bad.name)} holds {quote(bad.iloc[0])}, which is not a date. Write dates like 2026-04-03."
        )


def _groups(spelled: pd.Series, pattern: str, n: int) -> list[pd.Series]:
    return [spelled.str.replace(pattern, rf"\{group + 1}", regex=True) for group in range(n)]


def _as_iso(spelled: pd.Series, given: str | None, assumed: list[str]) -> pd.Series:
    *parts, clock = _groups(spelled, _PARTS, 4)
    numbers = np.array([part.astype(int) for part in parts])
    order = _order(spelled, numbers, bool(spelled.str.match(r"\d\d.\d\d.\d\d(\D|$)").all()), given, assumed)
    year, month, day = (parts[at] for at in _ORDERS[order])
    return full_years(year, assumed) + "-" + month.str.zfill(2) + "-" + day.str.zfill(2) + clock


def _order(
    spelled: pd.Series, numbers: NDArray, all_short: bool, given: str | None, assumed: list[str]
) -> str:
    """The one order of year, month and day that the cells allow, or else the one `given`."""
    fits = {
        order: (numbers[[month, day]] > 0).all(axis=0) & (numbers[month] <= 12) & (numbers[day] <= 31)
        for order, (_, month, day) in _ORDERS.items()
        if all_short or order != "year first"
    }
    possible = [order for order in fits if fits[order].all()]
    if not possible:
        _refuse(spelled[~np.any(list(fits.values()), axis=0)])
        day_only, month_only = (spelled[~fits[other]].iloc[0] for other in ("month first", "day first"))
        raise InputError(
            f"{quote(spelled.name)} mixes day-first dates ({quote(day_only)}) with month-first ones "
            f"({quote(month_only)}). Write them all like 2026-04-03."
        )
    if len(possible) == 1 or given in possible:
        return str(given) if given in possible else possible[0]
    likely = possible
    if "year first" in likely and _years_come_last(numbers):
        likely = [order for order in likely if order != "year first"]
    if (
        "day first" in likely and spelled.str.match(r"\d+\.").all()
    ):  # no country writes the month first with points
        likely = [order for order in likely if order != "month first"]
    if len(likely) > 1:
        raise InputError(
            f"The dates in {quote(spelled.name)} are ambiguous: {quote(spelled.iloc[0])} could have the "
            f"{' or the '.join(order.split()[0] for order in likely)} first. "
            f"Say which with {' or '.join('--' + order.replace(' ', '-') for order in likely)}."
        )
    assumed.append(f"the {likely[0]}")
    return likely[0]


def _years_come_last(numbers: NDArray) -> bool:
    """Days roam over the month while years stay close, unless every date opens or closes a month."""
    first, _, last = numbers
    return bool(np.ptp(first) >= max(20, 2 * np.ptp(last)) and 1 < last.min() < 28)
