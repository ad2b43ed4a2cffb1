"""A teacher's spreadsheet, for a chapter of their own."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from splitlab.errors import InputError
from splitlab.phrases import quote
from splitlab.tables.reading import read_table
from splitlab.tables.roles import find_column


def read_columns(path: Path, *, numbers: Sequence[str] = (), labels: Sequence[str] = ()) -> pd.DataFrame:
    """These columns of any table that the audit reads, in the rows where none of them is empty."""
    names = [*numbers, *labels]
    whole = read_table(path, columns=names)
    table = pd.DataFrame({name: whole[find_column(name, list(whole), path.name)] for name in names}).dropna()
    if table.empty:
        raise InputError(f"no row of {path.name} has a value in all of {', '.join(map(quote, names))}.")
    for name in numbers:
        if not pd.api.types.is_numeric_dtype(table[name]):
            words = table[name].astype(str)
            odd = next((word for word in words if not any(map(str.isdigit, word))), words.iloc[0])
            raise InputError(f"{quote(name)} in {path.name} should hold numbers, but holds {quote(odd)}.")
    return table
