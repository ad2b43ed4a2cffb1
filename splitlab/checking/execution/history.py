"""What each statement of a run changed, as hashes that a rerun's can be compared with."""

import ast
import operator
import pkgutil
import re
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from splitlab.checking.execution import rankings, statements
from splitlab.checking.execution.statements import Instrumenter, Statement
from splitlab.checking.instrumentation import frames
from splitlab.checking.instrumentation.log import Event
from splitlab.checking.instrumentation.patches import StandIn
from splitlab.checking.instrumentation.replay import Finished
from splitlab.checking.lineage.snapshots import snapshot
from splitlab.checking.result import Failure, Place

MOST_TURNS, MOST_CELLS = 12, 2_000_000
ROWS = "<rows>"  # stands among a table's columns for which rows it has
RANKED = "<ranked>"  # stands among the variables for the numbers that a statement ranked
_CHECKING = str(Path(__file__).parents[1])
_COLAB = "This code needs Google Colab. Download its data, and remove the lines that use Colab or /content."


class Digest(NamedTuple):
    in_order: int
    # Scrambling only moves labels between rows. So this stays the same for the labels, however they are
    # recoded, and changes for whatever joins them with another column or another row.
    in_any_order: int


class Step(NamedTuple):
    """One execution of a statement."""

    statement: Statement
    turn: int
    changes: dict[tuple[str, str], Digest]  # by variable and column
    summed_up: Collection[int] = ()  # the lengths of the tables whose mean, median or range it took

    @property
    def key(self) -> Hashable:
        return self.statement, self.turn

    @property
    def rows(self) -> int:
        """Of the longest table that it made."""
        return max((digest.in_order for key, digest in self.changes.items() if key[1] == ROWS), default=0)

    def has(self, column: str) -> bool:
        return any(key[1] == column for key in self.changes)


class History:
    def __init__(
        self,
        goes_on: Callable[[Statement, BaseException], bool],
        moved: Callable[[str], str] = str,
        until: Place | None = None,
    ) -> None:
        """`goes_on` says whether to skip a statement that fails. The run ends once it is past `until`."""
        self.instrumenter = Instrumenter(moved, draws=until is None)
        self.steps: list[Step] = []
        self.skipped: dict[Statement, Failure] = {}
        self.rankings = rankings.Rankings()
        self.on_step: Callable[[Hashable], None] = lambda _: None
        self._goes_on, self._until = goes_on, until
        self._turns: Counter[int] = Counter()
        self._is_due = _Due()
        self._latest: dict[tuple[str, str], Digest] = {}

    def names(self) -> dict[str, Any]:
        """For the code's namespace. In a worker process, each call becomes an idle `callable(3)`."""
        idle = pkgutil.resolve_name, ("builtins:callable",)
        return {
            statements.IS_DUE: self._is_due,
            statements.AFTER: StandIn(callable, lambda _, args, __: self._after(*args), idle),
            statements.GOES_ON: StandIn(callable, lambda _, args, __: self._skips(*args), idle),
            rankings.NOTE: StandIn(
                callable, lambda _, args, __: self.rankings.note(*args), (operator.itemgetter, (2,))
            ),
        }

    def behind(self, places: Iterable[Place]) -> list[Step]:
        """The steps whose variables can reach these lines, in the order that they ran."""
        places, wanted, found = list(places), set[str](), []
        for step in reversed(self.steps):
            statement = step.statement
            writes = statement.writes | {name for name, _ in step.changes}
            if (statement.is_simple and any(map(statement.holds, places))) or writes & wanted:
                found.append(step)
                is_block = statement.kind in (ast.If, ast.With, ast.Try)  # its own statements speak for it
                if statement.kind is ast.Assign and not statement.is_local:
                    wanted -= statement.writes
                for name in () if is_block else statement.reads:
                    wanted |= {name, *self.instrumenter.returned.get(name, ())}
        return found[::-1]

    def needed_for(self, *events: Event) -> set[Statement]:
        return {step.statement for step in self.behind({place for each in events for place in each.stack})}

    def unreadable(self, error: BaseException, place: Place, source: str) -> None:
        """A cell that is not Python is skipped or raised, like a statement that fails."""
        words = frozenset(re.findall(r"\w+", source))
        assigned = frozenset(re.findall(r"^\s*(\w+)[^=\n(]*=", source, re.MULTILINE))
        statement = Statement(place, place.line, words, assigned, words, ast.Expr, True)
        if not self._goes_on(statement, error):
            raise error
        self.skipped[statement] = replace(failure_of(error), place=place)
        self.steps.append(Step(statement, 0, {}))

    def _after(self, at: int) -> None:
        statement, turn = self.instrumenter.statements[at], self._turns[at]
        self._turns[at] += 1
        self._is_due[at] = turn + 1 < MOST_TURNS
        self.on_step((statement, turn))
        frame, changes = next(frames.own_frames(), None), {}
        names, own = (frame.f_globals, frame.f_locals) if frame else ({}, {})
        for name in statement.writes:
            with suppress(Exception), np.errstate(all="ignore"):  # not every value is a table
                value = own.get(name, names.get(name))
                if name in statement.reads and isinstance(value, pd.DataFrame):  # by a loop's name, perhaps
                    name = next((first for first, each in names.items() if each is value), name)
                for column, digest in digests(value, statement.words).items():
                    if self._latest.get((name, column)) != digest:
                        changes[name, column] = self._latest[name, column] = digest
        if statement.is_simple and statement.is_outermost and (ranked := self.rankings.numbers_of(at)):
            changes[RANKED, ""] = digests(ranked)[""]
        # What a function sums up to work with also counts for the line that called it.
        within = () if statement.is_local else self.rankings.take_rows(self._works_in_function)
        self.steps.append(Step(statement, turn, changes, frozenset({*self.rankings.rows[at], *within})))
        if self._until and statement.is_outermost and statement.holds(self._until):
            raise Finished

    def _works_in_function(self, at: int) -> bool:
        statement = self.instrumenter.statements[at]
        return statement.is_local and statement.kind in (ast.Assign, ast.AugAssign, ast.Return)

    def _skips(self, at: int) -> bool:
        statement, error = self.instrumenter.statements[at], sys.exception()
        if goes_on := bool(error and self._goes_on(statement, error)):
            self.skipped.setdefault(statement, failure_of(error))  # type: ignore[arg-type]
        return goes_on


class _Due(dict):
    def __missing__(self, _: int) -> bool:
        return True

    def __reduce__(self) -> tuple:
        return Counter, ()


def digests(value: Any, words: Iterable[str] = ()) -> dict[str, Digest]:
    """By column for a DataFrame. Of a large one, only the columns among `words`."""
    found = {}
    if isinstance(value, pd.DataFrame):
        rows = len(value) + int(pd.util.hash_pandas_object(value.index[:MOST_CELLS]).sum())
        found[ROWS] = Digest(len(value), rows)
        value = value if value.size <= MOST_CELLS else value.loc[:, value.columns.isin(list(words))]
    elif isinstance(value, dict | set):
        value = list(value.values() if isinstance(value, dict) else value)
    elif isinstance(value, float):
        value = [value]
    if isinstance(value, list | tuple) and not all(map(np.isscalar, value[:3])):
        return found
    if np.prod(getattr(value, "shape", 1)) > MOST_CELLS or not (values := snapshot(value)):
        return found
    columns = list(map(Digest, values.column_keys.tolist(), values.sums.tolist()))
    if values.names is not None:
        return found | dict(zip(map(str, values.names), columns, strict=True))
    whole = Digest(*map(hash, zip(*columns, strict=True)))
    return {ROWS: Digest(len(values), len(values)), "": columns[0] if len(columns) == 1 else whole}


def failure_of(error: BaseException) -> Failure:
    calls = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in calls if frames.is_own_file(frame.f_code.co_filename)]
    place = frames.place_of(*own[-1]) if own else None
    if isinstance(error, SyntaxError) and not own:
        code = (error.text or "").strip()
        place = Place(error.lineno or 1, frames.cell_of(error.filename or ""), code=code)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [
        each
        for each in report.stack
        if not each.filename.startswith(_CHECKING) and "IPython" not in each.filename
    ]
    said = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())[:300]
    text = "".join(report.format()).rstrip()[-20_000:]
    needs_colab = "google.colab" in text or "'/content/" in said
    return Failure(place, f"{type(error).__name__}: {said}" + f". {_COLAB}" * needs_colab, text)
