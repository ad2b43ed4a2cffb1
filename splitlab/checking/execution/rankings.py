"""What the code ranks, compares or sums up: the scores in `max(scores)`, or the column in `df.age.mean()`.

That often happens within one line, so that no variable ever holds it.
"""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from splitlab.checking.instrumentation.log import Ranking

NOTE = "__splitlab_note__"
MOST_NUMBERS = 200  # of one statement
_TABLES = pd.DataFrame | pd.Series | np.ndarray
_GROUPS = pd.api.typing.DataFrameGroupBy | pd.api.typing.SeriesGroupBy
_CALLS = {
    **dict.fromkeys(("max", "amax", "nanmax", "argmax", "nanargmax", "idxmax", "nlargest"), "max"),
    **dict.fromkeys(("min", "amin", "nanmin", "argmin", "nanargmin", "idxmin", "nsmallest"), "min"),
    **dict.fromkeys(("sorted", "sort", "sort_values", "argsort", "argpartition", "rank"), "sort"),
    **dict.fromkeys(("mean", "nanmean", "median", "nanmedian", "mode", "std", "zscore"), "average"),
    **dict.fromkeys(("quantile", "percentile", "qcut", "boxcox", "yeojohnson", "winsorize"), "average"),
}


def add_notes(statement: ast.stmt, at: int) -> None:
    """Pass each value that it ranks through `NOTE`. The statements within it are left alone."""

    def noted(value: Any, how: str) -> ast.expr:
        if isinstance(value, ast.GeneratorExp):
            value.elt = noted(value.elt, how)
        elif isinstance(value, ast.Lambda):  # a key
            value.body = noted(value.body, how)
        elif not isinstance(value, ast.Starred | ast.Constant):
            triple = ast.Tuple([ast.Constant(at), ast.Constant(how), value], ast.Load())
            return ast.copy_location(ast.Call(ast.Name(NOTE, ast.Load()), [triple], []), value)
        return value

    for node in [] if isinstance(statement, ast.Assert) else list(_expressions(statement)):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            sides = node.left, *node.comparators
            kind = "sort" if any(isinstance(each, ast.Constant) for each in sides) else "compare"  # no rivals
            node.left, *node.comparators = (noted(each, kind) for each in sides)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and _sums_up_columns(node):
            node.func.value = noted(node.func.value, "by group")
        elif isinstance(node, ast.Call) and (
            how := _CALLS.get(getattr(node.func, "attr", getattr(node.func, "id", "")))
        ):
            if how == "average" and re.search(r"axis=1|\(1\)$", ast.unparse(node)):
                continue  # of each row
            for owner in (node.func, *node.keywords):
                if isinstance(owner, ast.Attribute | ast.keyword):
                    owner.value = noted(owner.value, how)
            node.args = [noted(each, how) for each in node.args]


def _sums_up_columns(call: ast.Call) -> bool:
    """As `transform("mean")` and `apply(zscore)` do."""
    if (method := getattr(call.func, "attr", "")) not in ("transform", "apply"):
        return False
    given = " ".join(
        ast.unparse(each) for each in call.args if method == "transform" or not isinstance(each, ast.Lambda)
    )
    is_average = any(_CALLS.get(word) == "average" for word in re.findall(r"\w+", given))
    return is_average and not re.search("rolling|axis=1", ast.unparse(call))


def _expressions(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            yield child
            yield from _expressions(child)


class Rankings:
    def __init__(self) -> None:
        self._numbers: dict[int, list[tuple[str, float]]] = defaultdict(list)  # by statement
        self._recent: set[tuple[int, int]] = set()
        self._calls: Counter[int] = Counter()
        self.rows: dict[int, set[int]] = defaultdict(set)  # the lengths of the tables that it summed up

    def note(self, triple: tuple[int, str, Any]) -> Any:
        at, how, value = triple
        if self._calls[at] < MOST_NUMBERS:
            self._calls[at] += 1
            with suppress(Exception):  # not every value is a list of numbers
                table = value.obj if isinstance(value, _GROUPS) and how == "by group" else value
                if how not in ("compare", "sort") and isinstance(table, _TABLES):
                    self.rows[at].add(len(table))
                    self._recent.add((at, len(table)))
                is_mask = how == "compare" and getattr(value, "ndim", 0) > 0
                numbers = [] if how in ("average", "by group") else _floats(value)
                self._numbers[at] += [("sort" if is_mask else how, each) for each in numbers]
        return value

    def take_rows(self, counts: Callable[[int], bool]) -> set[int]:
        """The lengths that such statements have summed up since the last call."""
        recent, self._recent = self._recent, set()
        return {rows for at, rows in recent if counts(at)}

    def numbers_of(self, at: int) -> list[float]:
        """Nothing for a long column, which is no summary of the table."""
        return [each for _, each in self._numbers[at]] if len(self._numbers[at]) < MOST_NUMBERS else []

    def all(self, statements: Sequence[Any]) -> Iterator[Ranking]:
        for at, pairs in self._numbers.items():
            statement = statements[at]
            is_summary = statement.is_simple and statement.mentions("mean|median|std|percentile|quantile")
            for how in {how for how, _ in pairs} - {"sort"}:
                numbers = np.unique([each for own, each in pairs if own == how])
                yield Ranking({"max": 1, "min": -1}.get(how, 0), numbers, is_summary)


def _floats(value: Any) -> list[float]:
    if isinstance(value, pd.DataFrame) and len(value) < MOST_NUMBERS:
        value = value.select_dtypes("float").to_numpy().ravel()
    elif isinstance(value, dict | type({}.values())):
        value = list(value.values() if isinstance(value, dict) else value)
    values = value[:MOST_NUMBERS] if isinstance(value, list | tuple | np.ndarray) else [value]
    values = value.iloc[:MOST_NUMBERS] if isinstance(value, pd.Series) else values
    return [float(each) for each in values if isinstance(each, float | np.floating)]
