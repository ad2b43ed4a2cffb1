"""Learn data splits and leakage by measuring them, and check your own.

Each name is loaded when first used, so that `import splitlab` is quick and brings in no Panel.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from splitlab.auditing import Audit, Finding, audit
    from splitlab.checking.control import control
    from splitlab.checking.watch import load_ipython_extension, unload_ipython_extension, watch
    from splitlab.course.component import chapter
    from splitlab.course.explorer import explore
    from splitlab.errors import InputError
    from splitlab.gate import GatedTestSet, TestSetTouchedTwice
    from splitlab.notebook import show
    from splitlab.splitting.split_file import load_split
    from splitlab.tables.reading import read_table

__all__ = [
    "Audit",
    "Finding",
    "GatedTestSet",
    "InputError",
    "TestSetTouchedTwice",
    "audit",
    "chapter",
    "control",
    "explore",
    "load_ipython_extension",
    "load_split",
    "read_table",
    "show",
    "unload_ipython_extension",
    "watch",
]

_HOMES = {
    "Audit": "auditing",
    "Finding": "auditing",
    "GatedTestSet": "gate",
    "InputError": "errors",
    "TestSetTouchedTwice": "gate",
    "audit": "auditing",
    "chapter": "course.component",
    "control": "checking.control",
    "explore": "course.explorer",
    "load_ipython_extension": "checking.watch",
    "load_split": "splitting.split_file",
    "read_table": "tables.reading",
    "show": "notebook",
    "unload_ipython_extension": "checking.watch",
    "watch": "checking.watch",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
