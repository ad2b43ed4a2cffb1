"""Adding a call after each statement of the student's, and a way to go on when one fails."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from splitlab.checking.execution.rankings import add_notes
from splitlab.checking.result import Place

# The names that the added code uses. With two underscores at each end, a class leaves them as they are.
IS_DUE, AFTER, GOES_ON, SHOW = (f"__splitlab_{name}__" for name in ("is_due", "after", "goes_on", "show"))
SCORING = r"\w*score_?|cross_val\w+|\w+_error|classification_report|confusion_matrix"
_MUTATORS = {"append", "extend", "insert", "update", "add", "pop", "remove", "fit", "partial_fit"}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)  # nothing can follow these


@dataclass(frozen=True)
class Statement:
    place: Place
    last_line: int
    reads: frozenset[str]  # variables
    writes: frozenset[str]
    words: frozenset[str]  # also its attributes, keywords and strings
    kind: type[ast.stmt]
    is_outermost: bool  # in no loop and no function, and the last on its line
    is_local: bool = False  # in a function
    is_simple: bool = True  # no statement within it is followed

    def holds(self, place: Place) -> bool:
        return (
            place.cell == self.place.cell
            and not place.file
            and self.place.line <= place.line <= self.last_line
        )

    def mentions(self, pattern: str) -> bool:
        return any(re.fullmatch(pattern, word) for word in self.words)


class Instrumenter:
    def __init__(self, moved: Callable[[str], str], draws: bool = True) -> None:
        """`moved` may change a string of the code, such as a path that a rerun must not write to."""
        self.statements: list[Statement] = []
        self.returned: dict[str, frozenset[str]] = {}  # the variables that each function gives back
        self._moved, self._draws = moved, draws

    def instrument(self, tree: ast.Module, source: str, cell: int | None) -> ast.Module:
        self._lines, self._cell = source.split("\n"), cell
        tails = {
            id(each) for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for each in node.values[1:]
        }
        last = tree.body[-1] if tree.body else None
        tree.body = self._block(tree.body, ())
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in tails:
                node.value = self._moved(node.value)
        if cell and isinstance(last, ast.Expr) and not source.rstrip().endswith(";"):
            last.value = ast.copy_location(ast.Call(ast.Name(SHOW, ast.Load()), [last.value], []), last.value)
        return ast.fix_missing_locations(tree)

    def _block(self, body: list[ast.stmt], within: tuple[type, ...]) -> list[ast.stmt]:
        starts = [node.lineno for node in body[1:]] + [0]
        pairs = zip(body, starts, strict=False)
        return [
            new for node, after in pairs for new in self._statement(node, within, after != node.end_lineno)
        ]

    def _statement(self, node: ast.stmt, within: tuple[type, ...], ends_line: bool) -> list[ast.stmt]:
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or getattr(node, "module", "") == "__future__":
            return [node]
        is_outermost = all(kind in (ast.If, ast.With) for kind in within)
        code = self._lines[min(node.lineno, len(self._lines)) - 1].strip()
        lines = Place(node.lineno, self._cell, code=code), node.end_lineno or node.lineno
        names = _reads(node), _writes(node), _words(node)
        is_inner_loop = isinstance(node, ast.For | ast.While) and bool({ast.For, ast.While} & set(within))
        is_simple = "body" not in node._fields or is_inner_loop  # an inner loop must stay fast
        statement = Statement(
            *lines, *names, type(node), is_outermost and ends_line, ast.FunctionDef in within, is_simple
        )
        if isinstance(node, ast.FunctionDef):
            returns = (_reads(each) for each in ast.walk(node) if isinstance(each, ast.Return))
            self.returned[node.name] = frozenset().union(*returns)
        may_be_compiled = isinstance(node, ast.FunctionDef) and node.decorator_list  # by Numba, say
        if not is_simple and not may_be_compiled:
            for owner in (node, *getattr(node, "handlers", ())):
                for field in {"body", "orelse", "finalbody"} & set(owner._fields):
                    setattr(owner, field, self._block(getattr(owner, field), (*within, type(node))))
        if within[-1:] == (ast.ClassDef,):
            return [node]
        at = len(self.statements)
        self.statements.append(statement)
        is_plot = isinstance(node, ast.Expr) and "sns" in statement.reads and not statement.writes
        if is_plot and not self._draws and not statement.mentions(rf"{SCORING}|\w*(fit|predict)\w*"):
            node = ast.copy_location(ast.Pass(), node)  # seaborn's plots often take longer than the model
        add_notes(node, at)
        if isinstance(node, _JUMPS):
            return [node]
        attempt, after = ast.parse(
            f"try: pass\nexcept Exception:\n if not {GOES_ON}({at}): raise\n{IS_DUE}[{at}] and {AFTER}({at})"
        ).body
        for added in (*ast.walk(attempt), *ast.walk(after)):
            ast.copy_location(added, node)
        attempt.body = [node]  # type: ignore[attr-defined]
        is_skippable = isinstance(node, ast.Expr) and not {ast.Try, ast.While} & set(within)
        return [attempt if is_outermost or is_skippable else node, after]


def _words(node: ast.AST) -> frozenset[str]:
    fields = (getattr(each, name, None) for each in ast.walk(node) for name in ("id", "attr", "arg", "value"))
    return frozenset(word for word in fields if isinstance(word, str))


def _reads(statement: ast.stmt) -> frozenset[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    is_update = isinstance(statement, ast.AugAssign)
    return frozenset(node.id for node in names if is_update or not isinstance(node.ctx, ast.Store))


def _writes(statement: ast.stmt) -> frozenset[str]:
    if isinstance(statement, _DEFINITIONS):
        return frozenset([statement.name])
    found = set()
    for node in ast.walk(statement):
        changed: Any = node if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del) else None
        if isinstance(node, ast.alias):
            found.add((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            is_in_place = node.func.attr in _MUTATORS or any(each.arg == "inplace" for each in node.keywords)
            changed = node.func if is_in_place else None
        while isinstance(changed, ast.Attribute | ast.Subscript):
            changed = changed.value
        if isinstance(changed, ast.Name):
            found.add(changed.id)
    return frozenset(found)
