"""Telling apart columns that name the rows, that count something, and that hold free text."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from splitlab.tables.text import to_text
from splitlab.tables.tokens import WORD

FEWEST_ROWS = 10
FEWEST_PREFIXES = 5
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|uuid|guid|idx|index|row|key|serial)$|^unnamed|^id[\W_])|[a-z]I[Dd]$")
_KEY_ENDING = re.compile(r"(?i)(id|no|nr|num|number|code|key|#)$")
_AMOUNT_WORD = re.compile(
    r"(?i)\b(n|num|number|count|total|per|at|with|since|in|to|from|age|size|years?|months?|weeks?|days?|hours?)\b"
)
_ADDRESS = re.compile(r"(?i)https?://|www\.")
_PART = re.compile(r"[\W_]*(?:\d+|[^\W\d_]+)")


def name_words(name: object) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def named_like_identifier(name: str) -> bool:
    return bool(_ID_NAME.search(name))


def is_identifier(column: pd.Series) -> bool:
    """Codes that hardly ever repeat, or whole numbers that count the rows or are named like a key."""
    if len(column) < FEWEST_ROWS:
        return False
    if not is_numeric_dtype(column):
        rare = column.isna().mean() <= 0.05 and column.nunique() >= 0.9 * len(column)
        return rare and not is_free_text(column)
    values = column.to_numpy(float, na_value=np.nan)
    values = values[~np.isnan(values)]
    if len(values) < 0.95 * len(column) or (values[:1000] % 1 != 0).any():
        return False
    distinct = len(pd.unique(values))
    # A counter may start again in each of a few joined files. A panel's years start again for each country.
    if np.mean(np.diff(values) == 1) > 0.95 and distinct >= 0.1 * len(values):
        return True
    if named_like_identifier(str(column.name)):
        return distinct >= 0.9 * len(values)
    return distinct == len(values) and np.ptp(values) < 1.5 * len(values)


def is_free_text(column: pd.Series) -> bool:
    """Many different texts of several words, made from words that recur."""
    if is_numeric_dtype(column) or column.dtype.kind == "M":
        return False
    distinct = column.dropna().unique()
    if len(distinct) < max(2 * FEWEST_ROWS, min(500, column.count() / 4)):
        return False
    texts = [str(text)[:1000] for text in distinct[:: 1 + len(distinct) // 500]]
    # Paths and codes have parts but no spaces. Chinese, Japanese and web addresses have words but none.
    if np.mean([" " in text or not text.isascii() or bool(_ADDRESS.match(text)) for text in texts]) < 0.5:
        return False
    words = [{word for word in WORD.findall(text.casefold()) if word.isalpha()} for text in texts]
    uses = pd.Series([word for text in words for word in text], dtype=object).value_counts()
    return bool(
        np.mean([len(text) for text in words]) >= 2.5 and uses.between(2, 0.9 * len(texts)).sum() >= 5
    )


def is_amount(column: pd.Series) -> bool:
    """Whole numbers that count or measure, as years at a company do, though the name suggests a group."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", str(column.name))
    if not is_numeric_dtype(column) or _KEY_ENDING.search(name):
        return False
    if _AMOUNT_WORD.search(name):
        return True
    # Counts pile up on a few neighbouring values and tail off. The sizes of numbered groups do not.
    sizes = column.value_counts().sort_index()
    if len(sizes) < 4 or sizes.max() < 8 * sizes.min():
        return False
    levels = np.log(sizes.to_numpy(float))
    return bool(np.square(np.diff(levels)).mean() < 0.8 * levels.var())


def counts_within(column: pd.Series, prefixes: pd.Series) -> bool:
    """Whether the same endings follow different prefixes, as the numbers of visits do."""
    pairs = pd.concat([to_text(column), prefixes], axis=1).dropna().head(5000).to_numpy()
    return 2 * len({text[len(prefix) :] for text, prefix in pairs}) <= len(pairs)


def id_prefix(column: pd.Series) -> pd.Series | None:
    """The longest start of each code that rows share in groups, such as 304 in 304_7, if there is one."""
    codes, distinct = pd.factorize(to_text(column))
    parts = [_PART.findall(text) for text in distinct]
    most = min(8, max(map(len, parts), default=0))
    starts = [slice(-dropped) for dropped in range(1, most)] + [
        slice(kept) for kept in range(most - 1, 0, -1)
    ]
    for start in starts:
        prefixes = ["".join(each[start]) or text for each, text in zip(parts, distinct, strict=True)]
        if FEWEST_PREFIXES <= len(set(prefixes)) <= len(distinct) / 1.5:
            values = np.array([*prefixes, None], dtype=object)[codes]
            return to_text(pd.Series(values, index=column.index, name=column.name))
    return None
