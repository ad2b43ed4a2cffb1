"""The side that each row is on, and reading it from a column."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype

from splitlab.errors import InputError
from splitlab.phrases import count, quote, quoted_list

TRAIN, VALIDATION, TEST, SET_ASIDE = 0, 1, 2, 3
SIDE_NAMES = ("train", "validation", "test", "set_aside")
Sides = NDArray[np.int8]

MOST_FOLDS = 20
_SPELLINGS = {
    TRAIN: "train|training|tr|trn|fit",
    VALIDATION: "validation|validate|valid|val|va|dev|tune",
    TEST: "test|testing|te|tst|holdout|heldout|eval|evaluation",
    SET_ASIDE: "setaside|aside|unused|excluded|gap",
}
_FILLERS = "set|data|dataset|df|rows|samples?|sheet|split|table"


def side_named(value: object) -> int | None:
    """The side that a cell, a sheet or a file is named for, such as "train" or "Testing data"."""
    word = re.sub(r"[\W_]", "", str(value).casefold())
    patterns = {side: f"({_FILLERS})?({words})({_FILLERS})*" for side, words in _SPELLINGS.items()}
    return next((side for side, pattern in patterns.items() if re.fullmatch(pattern, word)), None)


def sheet_for(side: int, sheets: Iterable[str]) -> str | None:
    """The first sheet, or table in a zip file, that is named for `side`."""
    return next((name for name in sheets if side_named(PurePosixPath(name).stem) == side), None)


def sides_from_column(column: pd.Series, notes: list[str]) -> Sides:
    name = quote(column.name)
    codes, values = pd.factorize(column, sort=True)
    if is_numeric_dtype(column) and 2 <= len(values) <= MOST_FOLDS:
        held_out = _held_out_code(str(column.name), np.bincount(codes[codes >= 0]))
        by_code = [TEST if code == held_out else TRAIN for code in range(len(values))]
        value = values[held_out] if column.dtype == bool else f"{float(values[held_out]):g}"
        notes.append(f"Rows where {name} is {value} were taken as the test set.")
    else:
        named = [side_named(value) for value in values[:1000]]
        if None in named:
            unknown = [value for value, side in zip(values, named, strict=False) if side is None]
            raise InputError(
                f"The split column {name} holds {quoted_list(unknown, most=3)}. "
                "Use train, validation and test, or 0 and 1, or fold numbers."
            )
        by_code = [side for side in map(side_named, values) if side is not None]
    if empty := int((codes < 0).sum()):
        notes.append(f"{name} has {count(empty, 'empty cell')}; those rows are on neither side.")
    return np.array([*by_code, SET_ASIDE], dtype=np.int8)[codes]


def _held_out_code(name: str, sizes: NDArray[np.intp]) -> int:
    """Of fold numbers, the last. Of two values, the one that the name implies, or else the rarer."""
    if len(sizes) > 2:
        return len(sizes) - 1
    says_train, says_test = (bool(re.search(words, name.casefold())) for words in ("train", "test|hold|val"))
    if says_train != says_test:
        return int(says_test)
    return int(sizes[1] <= sizes[0])
