"""Loading the course folder's Python by its path, so that no name of the user's can get in the way."""

import builtins
import importlib
import importlib.util
import sys
from collections.abc import Sequence
from functools import cache, partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from splitlab.course.figures import Figure
from splitlab.course.folders import (
    APP,
    SIMULATIONS,
    blaming_own_code,
    course_folders,
    folder_of,
    mistake,
    own_folder,
    package_name,
)
from splitlab.course.scenario import Scenario, Step

COURSE_MODULE, _SIMULATIONS_MODULE = "splitlab_course", "splitlab_simulations"
_GIVEN_TABLES: dict[str, Any] = {}


@cache
def scenario_of(slug: str) -> type[Scenario]:
    """The Scenario that the chapter's file defines. A file with a single Step needs none."""
    if slug in _GIVEN_TABLES:
        return _defined_by(slug).on(partial(_GIVEN_TABLES.get, slug))
    if own_folder():
        from splitlab.course.contents import entries  # needs YAML, which Python in a browser lacks

        if (entry := entries().get(slug)) and entry.table:
            return _defined_by(entry.code_slug).on(cache(partial(_teachers_table, entry.table)))
    return _defined_by(slug)


def use_table(slug: str, dataset: Any) -> None:
    """Run the chapter on this table in this process. Call it before anything reads the chapter."""
    _GIVEN_TABLES[slug] = dataset


def _teachers_table(written: dict[str, Any]) -> Any:
    from splitlab.course.own_data import (
        open_table,  # loads scikit-learn, which a server's own process must not
    )

    return open_table(written)


@cache
def _defined_by(slug: str) -> type[Scenario]:
    module = chapter_module(slug, "scenario")
    defined, steps = _subclasses_in(module, Scenario), _subclasses_in(module, Step)
    if not defined and len(steps) == 1:
        return type(steps[0].__name__, (Scenario,), {"steps": steps, "__module__": module.__name__})
    if len(defined) != 1 or not defined[0].steps:
        problem = (
            "this file must define one Step, or one Scenario as in `class Mine(Scenario): steps = (A, B)`."
        )
        raise mistake(folder_of(slug) / "scenario.py", 1, problem)
    return defined[0]


def _subclasses_in(module: ModuleType, base: type) -> list[Any]:
    classes = (found for found in vars(module).values() if isinstance(found, type))
    return [found for found in classes if issubclass(found, base) and found.__module__ == module.__name__]


def needs_scikit_learn(slug: str, step: type[Step]) -> bool:
    """A teacher's step need not say so."""
    return step.needs_scikit_learn or not folder_of(slug).is_relative_to(APP)


def figures_of(slug: str) -> list[Figure]:
    return scenario_of(slug).figures()


def chapter_module(slug: str, name: str) -> ModuleType:
    mount_course()
    with blaming_own_code():
        return importlib.import_module(f"{COURSE_MODULE}.chapters.{package_name(slug)}.{name}")


@cache
def caching() -> ModuleType:
    """The module that holds the simulations' caches."""
    mount_course()
    package = _SIMULATIONS_MODULE if _SIMULATIONS_MODULE in sys.modules else "simulations"
    return importlib.import_module(f"{package}.numerics.caching")


@cache
def mount_course() -> None:
    """Make the course folders importable as `splitlab_course`."""
    _mount(COURSE_MODULE, *course_folders())
    found = importlib.util.find_spec("simulations")
    if not (found and found.origin and Path(found.origin).parent.samefile(SIMULATIONS)):
        _mount(_SIMULATIONS_MODULE, SIMULATIONS)
        sys.meta_path.insert(0, _OurSimulations)


def _mount(name: str, *folders: Path) -> None:
    spec = ModuleSpec(name, None, is_package=True)
    spec.submodule_search_locations = list(map(str, folders))
    sys.modules[name] = importlib.util.module_from_spec(spec)


class _OurSimulations(SourceFileLoader):
    """For a project with a `simulations` of its own: in the course's code, that name still means ours."""

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, _target: Any = None, /) -> ModuleSpec | None:
        if name.partition(".")[0] not in (COURSE_MODULE, _SIMULATIONS_MODULE):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = cls(name, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import_ours}
        super().exec_module(module)


def _import_ours(name: str, scope: Any = None, local: Any = None, names: Any = (), level: int = 0) -> Any:
    top, dot, rest = name.partition(".")
    if top == "simulations" and level == 0:
        name = _SIMULATIONS_MODULE + dot + rest
    return builtins.__import__(name, scope, local, names, level)
