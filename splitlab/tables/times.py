"""The time column, in its true order: dates, months, weeks, quarters, clock times or plain numbers."""

import re
from contextlib import suppress

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from splitlab.errors import InputError
from splitlab.phrases import quote
from splitlab.tables.columns import without_placeholders
from splitlab.tables.dates import full_years, looks_like_dates, parse_dates
from splitlab.tables.periods import loses_order_as_numbers
from splitlab.tables.text import TEXT, to_text
from splitlab.tables.time_parts import CLOCK, MONTHS

_YEAR = r"(?P<year>(?:1[89]|20)\d\d)"
_NUMBER = r"(?P<n>\d\d?)"
_PERIODS = (
    ("quarter", rf"(?i){_YEAR}[-/. ]?Q(?P<n>[1-4])"),
    ("quarter", rf"(?i)Q(?P<n>[1-4])[-/. ]?{_YEAR}"),
    ("week", rf"(?i){_YEAR}[-/. ]?(?:W|wk|KW|week) ?{_NUMBER}"),
    ("week", rf"(?i)(?:W|wk|KW|week) ?{_NUMBER}[-/., ]+{_YEAR}"),
    ("month", rf"(?i){_YEAR}[-/. ]?M{_NUMBER}"),
    ("month or week", rf"{_YEAR}[-/._ ]{_NUMBER}"),
    ("month or week", rf"{_NUMBER}[-/._ ]{_YEAR}"),
    ("month or week", rf"{_YEAR}(?P<n>\d\d)"),
    ("month or week", rf"{_NUMBER}{_YEAR}"),
)
# Rarer spellings, each with the common one that means the same.
_RESPELLINGS = (
    (r"^(\d{4}) ?[年년_ .] ?(\d\d?) ?[月월_ .] ?(\d\d?)[日일.]?( .*)?$", r"\1-\2-\3\4"),
    (r"^(\d{4}) ?[年년] ?(\d\d?)[月월]$", r"\1M\2"),
    (r"^(\d\d?)\. ?(\d\d?)\. ?(\d{4})\.?( .*)?$", r"\1.\2.\3\4"),
    (r"^(\d\d?)[_ ](\d\d?)[_ ](\d{4})( .*)?$", r"\1/\2/\3\4"),
    (r"^(\d\d)(\d\d)((?:19|20)\d\d)( \d\d?:.*)$", r"\1/\2/\3\4"),
    (r"^(\d\d?:[\d:]+(?: ?[AaPp][Mm])?),? (.{6,})$", r"\2 \1"),
    (r"^[A-Z][a-z]{2} ([A-Z][a-z]{2}) +(\d\d?) ([\d:]{8})( \S+)? (\d{4})$", r"\2 \1 \5 \3\4"),  # Twitter, C
    (r"^\[?(\d\d/[A-Z][a-z]{2}/\d{4}):([^\]]*)\]?$", r"\1 \2"),  # web servers' logs
    (r"^(.{8,} \d\d?)\.(\d\d)$", r"\1:\2"),
)


def read_times(column: pd.Series, notes: list[str]) -> pd.Series:
    """Dates where the cells spell them; otherwise the column as it is. Raises `InputError` rather than guess.

    The order of day, month and year, if it was given, is in `column.attrs["reading"]`.
    """
    if is_datetime64_any_dtype(column) or column.dtype == bool or not column.count():
        return column
    codes, distinct = pd.factorize(column if is_numeric_dtype(column) else without_placeholders(column))
    cells = pd.Series(distinct, name=column.name)
    text = _as_written(cells) if is_numeric_dtype(cells) else cells
    if text is None or text.empty:
        return column
    given = column.attrs.get("reading", {})
    order = given.get("day_first"), given.get("year_first")
    text = _respelled(text)
    times = text.str[:4].astype(int) if _are_seasons(text) else _periods(text, notes)
    if times is None and text.str.fullmatch(CLOCK).all():
        times = pd.to_timedelta(text.str.replace(r"^(\d+:\d+)$", r"\1:00", regex=True)).dt.total_seconds()
    if times is None and looks_like_dates(text):
        times = parse_dates(text, *order, notes)
    if times is None and text.str.fullmatch(r"\d{5,14}").all():
        times = _run_together(text, *order, notes)
    if times is None:
        return column
    return pd.Series(times.array.take(codes, allow_fill=True), index=column.index, name=column.name)


def _as_written(numbers: pd.Series) -> pd.Series | None:
    """Numbers with the zeros that they lost, if they could be a calendar's: 1.202 was 01.2020."""
    if (numbers % 1 == 0).all():
        return to_text(numbers.astype("int64")) if numbers.between(100, 10**14).all() else None
    if loses_order_as_numbers(numbers.to_numpy()):
        raise InputError(
            f"The time column {quote(numbers.name)} seems to hold year.month or year.week, but as numbers "
            "2026.1 and 2026.10 are the same. Store it as text, or write 2026-02 or 2026-W02."
        )
    hundredths = (numbers % 1 * 100).round(6)
    if (
        numbers.between(1, 32).all()
        and hundredths.isin(range(1, 13)).all()
        and numbers.max() - numbers.min() > 25
    ):
        raise InputError(
            f"The time column {quote(numbers.name)} seems to hold a day and a month, as in "
            f"{numbers.iloc[0]:.2f}, which do not sort as numbers. Write dates like 2026-04-03."
        )
    if not (numbers.between(1, 54).all() or numbers.between(1800, 2100).all()):
        return None
    ends_in_year = (numbers % 1).between(0.18, 0.21).all() and (numbers.round(2) != numbers).any()
    digits = 4 if ends_in_year and numbers.max() < 54 else 2
    in_tenths_of_years = numbers.min() > 54 and (numbers.round(1) == numbers).all()
    if in_tenths_of_years or (numbers.round(digits) != numbers).any():
        return None
    return numbers.map(f"{{:.{digits}f}}".format).astype(TEXT)


def _respelled(text: pd.Series) -> pd.Series:
    for pattern, common in _RESPELLINGS:
        if re.match(pattern, text.iloc[0]):
            text = text.astype(object).str.replace(re.compile(pattern), common, regex=True).astype(TEXT)
    if text.str.fullmatch(r"(0?[1-9]|1[0-2])(1[3-9]|[2-9]\d)").all():  # 1119 may be November 2019
        pointed = text.str[:-2] + "." + text.str[-2:]
        return text if (full := _with_full_years(pointed)) is pointed else full
    return text


def _are_seasons(text: pd.Series) -> bool:
    """Such as 2019/20 and 2019-2020, which count as their first year."""
    if len(text) < 2 or not text.str.fullmatch(r"\d{4}[-/–](\d\d)?\d\d").all():
        return False
    return bool(((text.str[:4].astype(int) + 1) % 100 == text.str[-2:].astype(int)).all())


def _periods(text: pd.Series, notes: list[str]) -> pd.Series | None:
    """The first day of each month, week or quarter."""
    text = _with_full_years(text)
    for unit, pattern in _PERIODS:
        if not re.fullmatch(pattern, text.iloc[0]) or not text.str.fullmatch(pattern).all():
            continue
        parts = (
            text.astype(object)
            .str.extract(re.compile(pattern.replace("(?i)", "") + "$", re.IGNORECASE))
            .astype(int)
        )
        if unit == "month or week":
            unit = "month" if parts.n.max() <= 12 else "week"
            if unit == "week" and text.str.fullmatch(r"\d\d(0[1-9]|1[0-2])([0-2]\d|3[01])").all():
                return None  # 200131 is a day
        if not parts.n.between(unit != "week", {"quarter": 4, "month": 12, "week": 53}[unit]).all():
            continue
        if unit == "week":
            fourth = pd.to_datetime(parts[["year"]].assign(month=1, day=4))  # always in week 1
            starts = fourth + pd.to_timedelta(7 * (parts.n - 1) - fourth.dt.day_of_week, "D")
        else:
            starts = pd.to_datetime(
                parts[["year"]].assign(month=3 * parts.n - 2 if unit == "quarter" else parts.n, day=1)
            )
        notes.append(
            f"The time column {quote(text.name)} was read as {unit}s, "
            f"from {starts.min():%Y-%m-%d} to {starts.max():%Y-%m-%d}."
        )
        return starts.dt.as_unit("us")
    return None


def _with_full_years(text: pd.Series) -> pd.Series:
    """Jan-24, 01/24 and 01.24 as 1/2024. Other cells as they are."""
    if not text.str.fullmatch(
        rf"(?i)(?:(?:{'|'.join(MONTHS)})[a-z]*[-/ ']+|(?:0?[1-9]|1[0-2])[-/.])\d\d"
    ).all():
        return text
    months = text.str.replace(r"\W+\d\d$", "", regex=True).str.lower().str[:3]
    years = text.str[-2:]
    seen = years.astype(int)
    could_be_days = seen.between(1, 31).all() and seen.min() < 5 and seen.max() > 27
    # Plain decimals, such as 1.25 seconds, end in all sorts of digits, or in a few that are far apart.
    in_a_run = seen[~((seen + 1) % 100).isin(seen)].nunique() == 1 and seen.nunique() <= 40
    if could_be_days or (
        text.str.contains(".", regex=False).any() and not (in_a_run and months.nunique() >= 4)
    ):
        return text
    numbers = {name: str(number) for number, name in enumerate(MONTHS, 1)}
    return months.replace(numbers) + "/" + full_years(years, [])


def _run_together(
    text: pd.Series, day_first: bool | None, year_first: bool | None, notes: list[str]
) -> pd.Series | None:
    """20230401, 01042023 and 010423, perhaps with a clock time. None for numbers that are no dates at all."""
    width = max(6, (int(text.str.len().max()) + 1) // 2 * 2)
    digits = text.str.zfill(width)
    clock = digits.str[:0]
    if width > 8:
        seconds = digits.str[8:] + "0" * (14 - width)
        digits, clock = digits.str[:8], " " + seconds.str[:2] + ":" + seconds.str[2:4] + ":" + seconds.str[4:]
    if width > 6 and digits.str.match(r"1[89]|20").all():
        middle, last = digits.str[4:6], digits.str[6:]
        # The day comes before the month only where the month cannot.
        for month, day in [(middle, last), (last, middle)][: 1 + (min(last.nunique(), middle.nunique()) > 2)]:
            with suppress(InputError):
                return parse_dates(digits.str[:4] + "-" + month + "-" + day + clock, None)
    if width > 6 and not digits.str.fullmatch(r"\d{4}(1[89]|20)\d\d").all():
        return None
    # A short run of plain counters, such as 100101 to 100120, fits a calendar by chance.
    values = digits.astype(int)
    if width == 6 and values.max() - values.min() < 31:
        return None
    try:
        return parse_dates(
            digits.str[:2] + "/" + digits.str[2:4] + "/" + digits.str[4:] + clock,
            day_first,
            year_first,
            notes,
        )
    except InputError as error:
        if "ambiguous" in str(error):
            raise
        return None
