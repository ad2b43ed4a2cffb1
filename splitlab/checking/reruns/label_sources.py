"""Where data enters the code, and so where a rerun scrambles labels: in a reader, or in a variable."""

import importlib.util
import sys
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from sklearn import datasets

from splitlab.checking.instrumentation import frames
from splitlab.checking.instrumentation.patches import Patches
from splitlab.checking.instrumentation.recorder import Recorder
from splitlab.checking.instrumentation.watcher import READERS
from splitlab.checking.lineage.tracer import FEWEST_ROWS
from splitlab.checking.lineage.traces import Trace

Origin = Literal["file", "variable", "generator"]
MOST_SOURCES = 60
LOOKS_AT_VARIABLES = 6


@dataclass(eq=False)
class Source:
    table: pd.DataFrame
    trace: Trace | None  # of a table with several columns
    origin: Origin
    name: str = ""  # of a variable


class Scramble(NamedTuple):
    """Every column that equals `labels` is put in this `order`: when it is loaded, or after one step."""

    labels: np.ndarray
    order: np.ndarray
    step: Hashable = None
    name: Hashable = None  # leaves out equal columns that have another name

    def fits(self, column: Any) -> bool:
        if getattr(column, "shape", (len(column),)) != self.labels.shape:
            return False
        if self.name not in (None, getattr(column, "name", self.name)):
            return False
        return all(_equal(np.asarray(column)[:rows], self.labels[:rows]) for rows in (20, None))


class Entrances:
    """Notes what the code loads and, in a rerun, scrambles it."""

    def __init__(self, recorder: Recorder, scrambles: Sequence[Scramble] = ()) -> None:
        self.sources: list[Source] = []
        self.has_scrambled = False
        self._recorder, self._scrambles = recorder, scrambles
        self._is_loading = False
        self._looks = 0 if scrambles else LOOKS_AT_VARIABLES
        self._seen: set[Hashable] = set()

    def install(self, patches: Patches, words: set[str]) -> None:
        """`words` are those of the code, so that no library is imported for nothing."""
        loaders = [name for name in datasets.__all__ if name.startswith(("load_", "fetch_", "make_"))]
        readers = [(pd, READERS), (datasets, loaders), (np, ("loadtxt", "genfromtxt", "load"))]
        if "splitlab" in words:
            readers.append((importlib.import_module("splitlab.tables.reading"), ["read_table"]))
        if "polars" in words and importlib.util.find_spec("polars"):
            polars = importlib.import_module("polars")
            readers.append((polars, [name for name in dir(polars) if name.startswith(("read_", "scan_"))]))
        for module, names in readers:
            for name in names:
                origin: Origin = "generator" if name.startswith("make_") else "file"
                patches.function(module, name, partial(self._load, origin))

    def note_variables(self, variables: dict[str, Any]) -> None:
        """When rows are split or fitted, one of these holds the labels, wherever they came from."""
        self._looks -= 1
        for name, value in variables.items() if self._looks >= 0 else ():
            is_data = isinstance(value, pd.DataFrame) or _is_vector(value)
            if is_data and (key := (id(value), len(value))) not in self._seen:
                self._seen.add(key)
                self._note(value, "variable", self._recorder.tracer.trace, name)

    def after_step(self, key: Hashable) -> None:
        for scramble in [each for each in self._scrambles if each.step == key]:
            for value in frames.variables().values():
                if isinstance(value, np.ndarray) and _is_vector(value) and scramble.fits(value):
                    value.setflags(write=True)
                if _is_vector(value) and scramble.fits(value):
                    value[:] = self._scrambled(value, scramble)
                elif isinstance(value, pd.DataFrame):
                    self._scrambled(value, scramble)

    def _load(self, origin: Origin, read: Any, args: tuple, kwargs: dict) -> Any:
        if self._is_loading or not any(frames.own_frames()):
            return read(*args, **kwargs)
        self._is_loading = True
        try:
            loaded = read(*args, **kwargs)
            is_lazy = type(loaded).__name__ == "LazyFrame"
            loaded = self._entering(loaded.collect() if is_lazy else loaded, origin, *args[:1])
            return loaded.lazy() if is_lazy else loaded
        finally:
            self._is_loading = False

    def _entering(self, data: Any, origin: Origin, path: Any = None) -> Any:
        if type(data) is tuple:
            return tuple(self._entering(each, origin) for each in data)
        if isinstance(data, dict):  # a scikit-learn data set, or the sheets of a workbook
            data.update({name: self._entering(each, origin) for name, each in data.items()})
        elif isinstance(data, pd.DataFrame | pd.Series) or _is_polars(data) or type(data) is np.ndarray:
            for scramble in [each for each in self._scrambles if each.step is None]:
                data = self._scrambled(data, scramble)
            self._note(data, origin, partial(self._recorder.loaded, path=path))
        return data

    def _note(self, data: Any, origin: Origin, trace: Callable[[Any], Any], name: str = "") -> None:
        dimensions = len(getattr(data, "shape", "1"))
        if dimensions in (1, 2) and len(data) >= FEWEST_ROWS and len(self.sources) < MOST_SOURCES:
            known = trace(data) if dimensions == 2 else None
            if not self._scrambles:
                table = data.to_pandas() if _is_polars(data) else pd.DataFrame(data)
                table = table.copy(deep=origin != "variable" or dimensions == 1)
                self.sources.append(Source(table, known and known.trace, origin, name))

    def _scrambled(self, data: Any, scramble: Scramble) -> Any:
        """A table is changed in place, if it can be."""
        if len(getattr(data, "shape", "1")) == 1:
            if not scramble.fits(data):
                return data
            self.has_scrambled = True
            if isinstance(data, list):
                return [data[at] for at in scramble.order]
            is_series = isinstance(data, pd.Series)
            return data.iloc[scramble.order].set_axis(data.index) if is_series else data[scramble.order]
        if len(data.shape) != 2 or len(data) != len(scramble.labels):
            return data
        if _is_polars(data):
            return data.with_columns([self._scrambled(column, scramble) for column in data])
        for at, column in enumerate([each for _, each in data.items()] if hasattr(data, "items") else data.T):
            if (changed := self._scrambled(column, scramble)) is not column:
                data.isetitem(at, changed) if hasattr(data, "items") else np.copyto(column, changed)
        return data


def _is_polars(data: Any) -> bool:
    return "polars" in sys.modules and isinstance(data, sys.modules["polars"].DataFrame)


def _is_vector(value: Any) -> bool:
    if isinstance(value, list):
        return len(value) > 1 and np.isscalar(value[0])
    return isinstance(value, np.ndarray | pd.Series | pd.api.extensions.ExtensionArray) and value.ndim == 1


def _equal(one: np.ndarray, other: np.ndarray) -> bool:
    present = pd.notna(one)
    return np.array_equal(present, pd.notna(other)) and np.array_equal(one[present], other[present])
