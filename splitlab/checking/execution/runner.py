"""Running a program in this process, as Python or Jupyter would."""

import ast
import builtins
import contextlib
import importlib
import linecache
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

from splitlab.checking.execution.history import History, failure_of
from splitlab.checking.execution.program import Program
from splitlab.checking.instrumentation.frames import is_own_file
from splitlab.checking.instrumentation.patches import Patches
from splitlab.checking.instrumentation.replay import Finished
from splitlab.checking.result import Failure, Place


class Runner:
    def __init__(self, program: Program, history: History, scratch: Path) -> None:
        self.main = ModuleType("__main__")
        self.shell_lines: list[Place] = []  # of a notebook, which were skipped
        self._program, self._history, self._scratch = program, history, scratch

    def run(self, moved: Callable[[str], str] = str) -> Failure | None:
        """`moved` gives the path that stands for one of the program's own."""
        program = self._program
        vars(self.main).update(self._history.names())
        try:
            with self._as_main(moved):
                if program.is_notebook:
                    from splitlab.checking.execution.ipython_shell import run_cells

                    run_cells(program.cells, self.main, self._history, self._scratch, self.shell_lines)
                else:
                    self._run_script(program.cells[0], str(program.path))
        except Finished:
            pass
        except SystemExit as stop:
            said = f"The code stopped itself with sys.exit({stop.code!r})."
            return None if stop.code in (None, 0) else Failure(failure_of(stop).place, said, said)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return failure_of(error)
        return None

    def _run_script(self, source: str, name: str) -> None:
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        tree = self._history.instrumenter.instrument(ast.parse(source, name), source, None)
        exec(compile(tree, name, "exec"), vars(self.main))

    @contextlib.contextmanager
    def _as_main(self, moved: Callable[[str], str]) -> Iterator[None]:
        program, before, main = self._program, set(sys.modules), sys.modules["__main__"]
        path = moved(str(program.path))
        if not program.is_notebook:
            self.main.__file__ = path
        with Patches() as patches, contextlib.chdir(program.folder), warnings.catch_warnings():
            patches.set(sys, "argv", [path, *map(moved, program.arguments)])
            patches.set(sys, "path", [str(Path(path).parent), str(program.path.parent), *sys.path])
            patches.set(sys, "dont_write_bytecode", True)
            for name in ("stdout", "stderr"):  # the code may point them at a file
                patches.set(sys, name, getattr(sys, name))
            for name in ("exit", "quit"):  # the usual ones close standard input
                patches.set(builtins, name, sys.exit)
            _keep_windows_shut(patches, program.words)
            importlib.invalidate_caches()
            sys.modules["__main__"] = self.main
            try:
                yield
            finally:
                sys.modules["__main__"] = main
                _forget_own_modules(set(sys.modules) - before)
                if pyplot := sys.modules.get("matplotlib.pyplot"):
                    pyplot.close("all")


_forgotten: list[Any] = []  # kept, so that their open files are closed at exit and not during a rerun


def _forget_own_modules(names: set[str]) -> None:
    """So that the next run imports them afresh, and scrambles any data that they load."""
    for name in names:
        file = vars(sys.modules[name]).get("__file__") if type(sys.modules[name]) is ModuleType else None
        if file and file.endswith(".py") and is_own_file(file):
            _forgotten.append(sys.modules.pop(name))


def _keep_windows_shut(patches: Patches, words: set[str]) -> None:
    os.environ["MPLBACKEND"] = "agg"
    warnings.filterwarnings("ignore", ".*non-interactive.*")
    for word, module, name in (
        ("matplotlib", "matplotlib", "use"),
        ("switch_backend", "matplotlib.pyplot", "switch_backend"),
        ("plotly", "plotly.io", "show"),
        ("PIL", "PIL.ImageShow", "show"),
        ("bokeh", "webbrowser", "get"),
        ("webbrowser", "webbrowser", "open"),
    ):
        with contextlib.suppress(ImportError):
            if word in words:
                owner = importlib.import_module(module)
                if name == "switch_backend":
                    owner.switch_backend("agg")
                patches.set(owner, name, MagicMock())
