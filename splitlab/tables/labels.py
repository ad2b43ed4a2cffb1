"""Labels as people type them."""

from collections.abc import Callable

import pandas as pd
import pyarrow.compute as pc
from pandas.api.types import is_string_dtype

from splitlab.phrases import quote
from splitlab.tables.text import to_arrow

# Such as a video's or a CRM record's key, in which a and A are different digits.
_MIXED_CASE_KEY = r"(?=.*\d)(?=.*[a-z].*[A-Z])[\w-]{10,}$"
_UNSEEN = "\x00\xad\u200b\u2060\ufeff"
_LOOKALIKES = str.maketrans("‘’“”‐‑–—", "''\"\"----", _UNSEEN)
_RETYPED = f"[{''.join(map(chr, _LOOKALIKES))}\xa0\u202f\t\r\n]|  "


def as_typed(text: str) -> str:
    """Without what word processors and web pages slip in: curly quotes, long dashes, odd or unseen spaces."""
    return " ".join(text.translate(_LOOKALIKES).split())


def categories_of(column: pd.Series) -> pd.Series:
    """Text as categories. Spellings that look the same are one."""
    if pc.match_substring_regex(to_arrow(column), _RETYPED).true_count:
        column = column.map(_commonest(column, as_typed)).astype(column.dtype)
    return column.astype("category")


def _commonest(column: pd.Series, key: Callable[[str], str]) -> dict[str, str]:
    """For each spelling, the commonest of those with its key."""
    first: dict[str, str] = {}
    return {text: first.setdefault(key(text), text) for text in column.value_counts().index}


def group_labels(column: pd.Series, notes: list[str]) -> pd.Series:
    """One spelling for each group, whatever the letter case and spacing: p1 is P1. The commonest is kept."""
    if not is_string_dtype(column.dtype):
        return column
    is_key = (
        column.drop_duplicates().dropna().head(200).astype(object).str.match(_MIXED_CASE_KEY).mean() > 0.5
    )
    commonest = _commonest(column, as_typed if is_key else lambda text: as_typed(text).casefold())
    if not (again := [text for text, kept in commonest.items() if text != kept]):
        return column
    notes.append(
        f"Letter case, spacing and stray marks in the group column {quote(column.name)} were ignored, "
        f"taking {quote(again[0])} as {quote(commonest[again[0]])}."
    )
    return column.map(commonest).astype(column.dtype)
