"""IPython runs a notebook's cells, as it does in Jupyter, but starts no other program."""

import ast
import atexit
import contextlib
import linecache
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

from splitlab.checking.execution.history import History
from splitlab.checking.execution.statements import SHOW
from splitlab.checking.instrumentation import frames
from splitlab.checking.instrumentation.patches import Patches
from splitlab.checking.result import Place

# These only time or hide a cell, and would run it where its lines cannot be followed.
_AROUND_CODE = re.compile(r"\A(\s*)%%(?:(?:time|timeit|prun)\b.*|capture[ \t]*$)", re.MULTILINE)


class _Compiler(CachingCompiler):
    name = ""

    def cache(self, *args: Any, **kwargs: Any) -> str:
        name, self.name = self.name, ""  # a magic may run more code from within the cell
        return name or super().cache(*args, **kwargs)


class _Shell(InteractiveShell):
    shell_lines: list[Place]
    compile: Any
    extension_manager: Any
    instrument: Any = None

    def system(self, *_: Any, **__: Any) -> SList:
        self.shell_lines += [each for each in frames.stack()[:1] if each not in self.shell_lines]
        return SList()

    getoutput = system

    def transform_ast(self, node: Any) -> Any:
        instrument, self.instrument = self.instrument, None
        return instrument(node) if instrument else node

    def _ignore(self, *_: Any, **__: Any) -> None:
        pass

    showtraceback = showsyntaxerror = show_usage_error = enable_gui = init_virtualenv = _ignore

    def enable_matplotlib(self, *_: Any) -> tuple[None, str]:
        return None, "agg"

    def ask_exit(self) -> None:
        sys.exit()

    def _tee(self, *_: Any, **__: Any) -> Any:
        return contextlib.nullcontext()  # IPython would keep all output in memory


def run_cells(
    cells: list[str], main: ModuleType, history: History, scratch: Path, skipped: list[Place]
) -> None:
    """Raises the first error that `history` does not skip."""
    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"cache_size": 0})
    shell = _Shell(config=config, user_module=main, ipython_dir=str(scratch), compiler_class=_Compiler)
    atexit.unregister(shell.atexit_operations)
    shell.shell_lines = skipped
    shell.extension_manager.loaded.add("splitlab")  # the whole notebook is watched already
    magics = shell.magics_manager
    shell.register_magic_function(shell._ignore, "line", "splitlab")
    for name in ("pip", "conda", "mamba", "micromamba", "uv"):
        shell.register_magic_function(lambda *_: shell.system() and None, "line", name)
    shell.find_cell_magic("script")
    for name in [*magics.registry["ScriptMagics"].script_magics, "script"]:
        shell.register_magic_function(lambda *_: shell.system() and None, "cell", name)
    vars(main)[SHOW] = lambda value: None if value is None else shell.displayhook(value)
    with Patches() as patches:
        patches.set(InteractiveShell, "_instance", shell)
        patches.set(sys, "excepthook", sys.excepthook)
        patches.callback(_let_pyplot_go)
        for number, source in enumerate(cells, 1):
            _run_cell(shell, history, source.replace("\r\n", "\n"), number)


def _let_pyplot_go() -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        with contextlib.suppress(ValueError):
            pyplot.uninstall_repl_displayhook()  # it would go on asking for this shell


def _run_cell(shell: _Shell, history: History, source: str, number: int) -> None:
    name = shell.compile.name = f"<cell {number}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    code = _AROUND_CODE.sub(r"\1", source)
    blank_lines = code[: len(code) - len(code.lstrip())].count("\n")  # which IPython drops
    shell.instrument = lambda tree: history.instrumenter.instrument(
        ast.increment_lineno(tree, blank_lines), source, number
    )
    outcome = shell.run_cell(code, silent=True)
    if error := outcome.error_before_exec:
        history.unreadable(error, Place((getattr(error, "lineno", 0) or 1) + blank_lines, number), source)
    elif outcome.error_in_exec:
        raise outcome.error_in_exec
