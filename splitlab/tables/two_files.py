"""A training file, and the validation or test file after it, as one table."""

from contextlib import suppress

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from splitlab.errors import InputError
from splitlab.phrases import quote, quoted_list
from splitlab.tables import targets
from splitlab.tables.columns import numbers_in, type_columns
from splitlab.tables.role_arrays import as_text
from splitlab.tables.roles import Roles, name_key


def stack(train: pd.DataFrame, test: pd.DataFrame, roles: Roles, side: str, notes: list[str]) -> pd.DataFrame:
    """`test` holds the rows of the `side` that is named."""
    spelling = {name_key(name): name for name in train.columns}
    test = test.rename(columns=lambda name: name if name in train else spelling.get(name_key(name), name))
    test = test.loc[:, ~test.columns.duplicated()]
    if roles.target in test and not targets.has_target(test[roles.target]).any():
        test = test.drop(columns=roles.target)
    if missing := [name for name in train if name not in test and name not in (roles.target, *roles.drop)]:
        raise InputError(
            f"The {side} file lacks {quoted_list(missing)}. Add what is missing, or leave it out with --drop."
        )
    if extra := [name for name in test.columns if name not in train]:
        notes.append(f"Left out {quoted_list(extra)}, which only the {side} file has.")
    if roles.target in test:
        _check_same_coding(train[roles.target], test[roles.target], side)
    stacked = {}
    for name in train.columns:
        if name in test:
            stacked[name] = _join(train[name], test[name])
        else:
            column = (
                as_text(train[name]) if train[name].dtype == bool else train[name]
            )  # a bool cannot be empty
            stacked[name] = column.reindex(range(len(train) + len(test)))
    both = pd.DataFrame(stacked, copy=False)
    both.attrs = train.attrs
    return both


def _check_same_coding(train: pd.Series, test: pd.Series, side: str) -> None:
    if is_numeric_dtype(train) and is_numeric_dtype(test):
        return
    first, second = (as_text(pd.Series(side.dropna().unique())) for side in (train, test))
    numbered = [numbers_in(values).notna().any() for values in (first, second)]
    if len(first) and len(second) and numbered[0] != numbered[1] and not first.isin(second).any():
        raise InputError(
            f"The target {quote(train.name)} holds {quoted_list(first[:3])} in the training file, but "
            f"{quoted_list(second[:3])} in the {side} file. Write it the same way in both."
        )


def _join(first: pd.Series, second: pd.Series) -> pd.Series:
    """One column from two files, each of which was typed without seeing the other."""
    parts = [first, second]
    kinds = {"M" if is_datetime64_any_dtype(p) else "f" if is_numeric_dtype(p) else "O" for p in parts}
    if len(kinds) == 1:
        same = first.dtype == second.dtype
        joined = pd.concat(parts if same else [p.astype(float) for p in parts], ignore_index=True)
    else:
        joined = pd.concat([as_text(part) for part in parts], ignore_index=True)
    with suppress(InputError):
        return type_columns(joined.to_frame()).iloc[:, 0]
    return joined
