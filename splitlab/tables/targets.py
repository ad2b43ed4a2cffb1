"""The target column as classes or as a quantity."""

import re
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype, is_string_dtype

from splitlab.errors import InputError
from splitlab.phrases import quote, quoted_list
from splitlab.tables.columns import numbers_in
from splitlab.tables.labels import as_typed
from splitlab.tables.role_arrays import as_text, floats, strictly_numbers

Task = Literal["binary", "multiclass", "numeric"]
# Whether each name for a task means a quantity.
TASK_NAMES = {
    "classification": False,
    "regression": True,
    "binary": False,
    "multiclass": False,
    "numeric": True,
}
# Up to the first, whole numbers are classes. Beyond the second, a quantity. Between, the data decides.
SURELY_CLASSES, MOST_NUMBERED_CLASSES = 10, 20
MOST_CLASSES = 200
_LABEL_NAME = re.compile(r"(?i)(^|[\W_])(class|label|category|type|code|id)$")


def has_target(column: pd.Series) -> NDArray[np.bool_]:
    return (floats(column) if is_numeric_dtype(column) else column).notna().to_numpy()


def target(
    df: pd.DataFrame, name: str | None, task: str | None, notes: list[str]
) -> tuple[NDArray, Task, tuple[str, ...]]:
    """Each row's class number or quantity, the task, and the classes. `task` overrides the guess."""
    if task is not None and task not in TASK_NAMES:
        raise InputError(f"The task must be 'classification' or 'regression', not {quote(task)}.")
    if name is None:
        return np.zeros(len(df)), "numeric", ()
    column = _in_one_spelling(df[name], notes)
    distinct = pd.Series(column.unique(), name=name)
    if len(distinct) < 2:
        problem = f"is {quote(distinct[0])} in every row" if len(distinct) else "is empty"
        raise InputError(f"The target {quote(name)} {problem}, so there is nothing to predict.")
    if TASK_NAMES[task] if task else _is_quantity(df, column, distinct, notes):
        if is_string_dtype(column.dtype) and not numbers_in(distinct).count():
            raise InputError(
                f"The target {quote(name)} holds classes, such as {quote(distinct[0])}, but the task, the "
                "metric or the model is for regression."
            )
        values = strictly_numbers(column, "target", "a number")
        if values.hasnans:
            odd = column[values.isna()].iloc[0]
            raise InputError(
                f"The target {quote(name)} holds {quote(odd)} among its numbers. Empty that cell."
            )
        return values.to_numpy(), "numeric", ()
    if len(distinct) > MOST_CLASSES:
        cells, guess = ("numbers", "a quantity") if is_numeric_dtype(column) else ("texts", "an identifier")
        raise InputError(
            f"The target {quote(name)} holds {len(distinct):,} different {cells}; "
            f"the limit is {MOST_CLASSES} classes. Is it {guess}?"
            + (" The task, the metric or the model is for classification." if task else "")
        )
    codes, classes = pd.factorize(column, sort=True)
    return codes, "binary" if len(classes) == 2 else "multiclass", tuple(as_text(pd.Series(classes)))


def check_same_classes(name: str, classes: tuple[str, ...], train: NDArray, test: NDArray) -> None:
    """Refuse a test file that spells every class its own way: any model would score 0 on it."""
    first, second = np.unique(train), np.unique(test)
    if not np.isin(second, first).any():
        one, other = (quoted_list(classes[code] for code in codes[:3]) for codes in (first, second))
        raise InputError(
            f"The target {quote(name)} holds {one} in the training file, but {other} in the test file. "
            "Write it the same way in both."
        )


def _is_quantity(df: pd.DataFrame, column: pd.Series, distinct: pd.Series, notes: list[str]) -> bool:
    few = len(distinct) <= min(MOST_NUMBERED_CLASSES, max(3, len(column) / 2))
    if is_string_dtype(column.dtype):
        numbers = numbers_in(distinct)
        if numbers.hasnans:
            return numbers.notna().mean() > 0.5 and not few
        return len(distinct) > MOST_CLASSES
    if len(distinct) == 2 or not few or (floats(distinct) % 1 != 0).any():
        return len(distinct) > 2
    quantity = len(distinct) > SURELY_CLASSES and not _LABEL_NAME.search(str(column.name))
    quantity = quantity and not _is_unordered(df.drop(columns=column.name), column)
    notes.append(
        f"The target {quote(column.name)} has {len(distinct)} whole values, which were taken as "
        f"{'a quantity' if quantity else 'classes'}. If that is wrong, say so (--task)."
    )
    return quantity


def _is_unordered(others: pd.DataFrame, column: pd.Series) -> bool:
    """Whether the values' rows clearly differ, yet those of 7 are no more like 8's than like any other's."""
    numbers = others.select_dtypes("number").iloc[:, :200]
    by_value = numbers.rank(pct=True).groupby(column.to_numpy())
    sizes = by_value.size().to_numpy()
    means = by_value.mean().dropna(axis=1).to_numpy()[sizes >= 5]
    if len(means) < 5:
        return False
    between, by_luck = means.var(axis=0, ddof=1), np.mean(1 / (12 * sizes[sizes >= 5]))
    telling = between > 4 * by_luck
    steps = np.square(np.diff(means[:, telling], axis=0)).mean(axis=0) / 2
    return bool(telling.any() and steps.sum() > 0.6 * between[telling].sum())


def _in_one_spelling(column: pd.Series, notes: list[str]) -> pd.Series:
    """Yes, yes and "yes." are one class. Single letters keep their case, as in reading handwriting."""
    if not is_string_dtype(column.dtype) or len(spellings := column.value_counts().index) > MOST_CLASSES:
        return column
    bare = {text: as_typed(text).rstrip(".;,").strip("'\" ") or text for text in spellings}
    keys = {text: word.casefold() if len(word) > 1 else word for text, word in bare.items()}
    commonest = {key: text for text, key in reversed(keys.items())}
    respelled = {text: commonest[key] for text, key in keys.items() if commonest[key] != text}
    if not respelled:
        return column
    examples = ", ".join(f"{quote(old)} as {quote(new)}" for old, new in list(respelled.items())[:3])
    notes.append(
        f"Letter case and stray marks in the target {quote(column.name)} were ignored, taking {examples}."
    )
    return column.replace(respelled)
