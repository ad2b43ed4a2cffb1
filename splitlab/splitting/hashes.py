"""Recognising the table that a split was made for."""

import hashlib
import json
from collections.abc import Iterable

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from splitlab.phrases import count, quoted_list
from splitlab.tables import numerals
from splitlab.tables.columns import without_placeholders
from splitlab.tables.periods import loses_order_as_numbers
from splitlab.tables.roles import name_key
from splitlab.tables.text import to_arrow


def column_hashes(df: pd.DataFrame) -> dict[str, str]:
    """Of typed values, so that saving the same table in another format changes nothing."""
    return hashes_of(df.items())


def hashes_of(columns: Iterable[tuple[object, pd.Series]]) -> dict[str, str]:
    hashes: dict[str, str] = {}
    for name, column in columns:
        key = name_key(name)
        hashes[key] = hashlib.sha256(hashes.get(key, "").encode() + _content(column)).hexdigest()
    return hashes


def _content(column: pd.Series) -> bytes:
    if is_datetime64_any_dtype(column):
        return column.to_numpy().view("i8").astype("<i8").tobytes()
    if is_numeric_dtype(column):
        values = column.to_numpy(dtype=float)
        return np.where(np.isnan(values), np.nan, values + 0.0).astype("<f8").tobytes()
    # The code NA and the week 2026.10 are hashed as pandas reads them.
    text = without_placeholders(column.mask(column == "NA"))
    if (numbers := numerals.cast(to_arrow(text))) is not None and loses_order_as_numbers(numbers):
        return _content(pd.Series(numbers))
    codes, distinct = pd.factorize(text)
    return codes.astype("<i8").tobytes() + json.dumps(distinct.tolist()).encode()


def change(source: pd.DataFrame, length: int, then: dict[str, str]) -> str | None:
    """How `source` differs from the table that had these hashes, if it does."""
    if len(source) != length:
        return f"it had {count(length, 'row')} and now has {len(source):,}"
    now = column_hashes(source)
    if gone := [name for name in then if name not in now]:
        return f"it no longer has {quoted_list(gone)}"
    if added := [name for name in now if name not in then]:
        return f"it now also has {quoted_list(added)}"
    if edited := [name for name in now if now[name] != then[name]]:
        return f"the values or their order differ in {quoted_list(edited)}"
    return None
