"""A DataFrame and its roles, turned into the arrays that the checks and the planner work on."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from splitlab.errors import InputError
from splitlab.phrases import count, quote
from splitlab.tables import role_arrays, targets
from splitlab.tables.clusters import components, joined
from splitlab.tables.columns import MANY_COLUMNS, clean_text, type_columns
from splitlab.tables.formats.header_row import column_names
from splitlab.tables.formats.source import OTHER_ENCODING, WESTERN
from splitlab.tables.frames import as_frame, index_columns, with_index_as_columns
from splitlab.tables.identifiers import id_prefix, is_free_text
from splitlab.tables.partitions import (
    SET_ASIDE,
    SIDE_NAMES,
    TEST,
    TRAIN,
    VALIDATION,
    Sides,
    sides_from_column,
)
from splitlab.tables.roles import PREFIX, Roles, in_name_order, name_key, one_or_several
from splitlab.tables.targets import Task
from splitlab.tables.time_parts import comes_round
from splitlab.tables.tokens import Words
from splitlab.tables.two_files import stack

__all__ = ["SET_ASIDE", "TEST", "TRAIN", "VALIDATION", "Table", "Task", "prepare"]


@dataclass(frozen=True, eq=False)
class Table:
    """One entry per row that has a target, in the data's order. See `with_unlabelled` for the exception."""

    roles: Roles
    """Spelled as the data spells them."""
    features: pd.DataFrame
    """float64 or category, NaN where empty. Without the target, group, time, split and dropped columns.

    In the order of their names, so that nothing depends on the order of the data's columns.
    """
    date_features: tuple[str, ...]
    """The features that were dates, now days since 1970."""
    y: NDArray
    """Positions in `classes`, or floats for a numeric target. All 0 when no target was named."""
    task: Task
    classes: tuple[str, ...]
    labelled: NDArray[np.bool_]
    """False where `y` is only a placeholder."""
    group_codes: dict[str, NDArray[np.intp]]
    """For each group column, positions in its `group_labels`. An empty cell is a group of its own."""
    group_labels: dict[str, NDArray[np.object_]]
    times: NDArray[np.float64] | None
    """Days since 1970 if `time_is_date`, else the column's own numbers. NaN where empty."""
    time_is_date: bool
    coords: NDArray[np.float64] | None
    """Latitude and longitude in degrees, a row each. NaN where empty."""
    sides: Sides | None
    """TRAIN, VALIDATION, TEST or SET_ASIDE. When given, there are always train and test rows."""
    rows: NDArray[np.intp]
    """Each row's position in `source`."""
    source: pd.DataFrame
    """Every row and column of the data, typed. A validation or test file's rows follow the others."""
    notes: tuple[str, ...]
    """What was left out or assumed, as sentences."""
    first_test_row: int | None = None
    """Where the rows of a validation or test file begin in `source`."""
    validation_rows: int = 0
    """How many of those are from a validation file. They come first."""
    with_unlabelled: "Table | None" = None
    """Where no held-out row has a target: the whole split, while this table is its training rows, unsplit."""

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def groups(self) -> NDArray[np.intp] | None:
        """A number for each row, shared by rows that any chain of group columns connects."""
        if len(self.group_codes) < 2:
            return next(iter(self.group_codes.values()), None)
        each = np.arange(len(self))
        links = [(each, np.unique(codes, return_index=True)[1][codes]) for codes in self.group_codes.values()]
        return components(len(self), joined(links))

    @cached_property
    def words(self) -> dict[str, Words]:
        """The features that are free text."""
        texts = self.features.select_dtypes("category")
        return {str(name): Words.of(column) for name, column in texts.items() if is_free_text(column)}

    def waiving(self, allow: Collection[str]) -> "Table":
        """Without the roles that the model need not honour, given by column or by kind of finding."""
        roles, waived = self.roles, {name_key(name.removesuffix(PREFIX)) for name in allow}

        def holds(kind: str, *columns: str) -> bool:
            keys = {name_key(name.removesuffix(PREFIX)) for name in columns}
            return kind not in waived and not keys & waived

        groups = tuple(name for name in roles.groups if holds("group_overlap", name))
        table = replace(
            self,
            roles=replace(roles, group=one_or_several(groups)),
            group_codes={name: self.group_codes[name] for name in groups},
        )
        if not holds("future", *roles.times[:1]):
            table = replace(table, roles=replace(table.roles, time=None), times=None)
        if not holds("spatial", *filter(None, (roles.lat, roles.lon))):
            table = replace(table, roles=replace(table.roles, lat=None, lon=None), coords=None)
        return table

    def time_label(self, time: float) -> str:
        if not self.time_is_date:
            return f"{time:.15g}"
        return str(pd.Timestamp(round(time * 86_400), unit="s")).removesuffix(" 00:00:00")


class Saved(Protocol):
    """The split file that `roles.split` names, once loaded."""

    @property
    def data(self) -> pd.DataFrame: ...
    @property
    def sides(self) -> Sides: ...
    def complete(self, roles: Roles) -> Roles: ...


def typed(data: Any, notes: list[str] | None = None) -> pd.DataFrame:
    """Any table, as `read_table` would have given it. A named index becomes a column."""
    df = with_index_as_columns(as_frame(data))
    tidy = df.set_axis(column_names(list(df.columns)), axis=1).reset_index(drop=True)
    source = type_columns(tidy, notes)
    source.attrs = {"reading": dict(df.attrs.get("reading", {}))}
    return source


def prepare(
    data: Any,
    roles: Roles,
    test: Any = None,
    saved: Saved | None = None,
    task: str | None = None,
    *,
    validation: Any = None,
) -> Table:
    """With `validation` or `test` rows, `data` is the training set. None of them is changed.

    Raises `InputError` where the roles do not fit the data.
    """
    given = {side: each for side, each in ((VALIDATION, validation), (TEST, test)) if each is not None}
    if given and roles.split is not None:
        raise InputError(f"Give either a split or a {SIDE_NAMES[max(given)]} file, not both.")
    frames = [as_frame(each) for each in (data, *given.values())]
    files = [with_index_as_columns(each) for each in frames]
    notes = list(files[0].attrs.get("notes", ()))
    source = typed(files[0], notes)
    if source.empty:
        raise InputError("The data has no rows.")
    roles = _resolved(roles, source, notes)
    sides = None
    if saved is not None:
        source, sides, roles = saved.data, saved.sides, saved.complete(roles).resolve(source.columns)
    elif roles.split is not None:
        sides = sides_from_column(source[roles.split], notes)
    # A model is not shown the index, so an index without a role is left out.
    taken = {*roles.taken, *roles.drop}
    roles = replace(roles, drop=(*roles.drop, *(n for n in index_columns(frames[0]) if n not in taken)))
    if given:
        sides = np.repeat(np.array([TRAIN, *given], dtype=np.int8), [len(each) for each in files])
    for side, file in zip(given, files[1:], strict=True):
        notes += [f"{SIDE_NAMES[side].capitalize()} file: {note}" for note in file.attrs.get("notes", ())]
        source = stack(source, typed(file, notes), roles, SIDE_NAMES[side], notes)

    labelled = (
        np.ones(len(source), bool) if roles.target is None else targets.has_target(source[roles.target])
    )
    held_out = np.zeros(len(source), bool) if sides is None else np.isin(sides, (VALIDATION, TEST))
    blind = held_out.any() and not labelled[held_out].any()
    if empty := int(np.sum(~labelled & ~(blind & held_out))):
        notes.append(f"Left out {count(empty, 'row')} where the target {quote(roles.target)} is empty.")
    if not blind:
        table = _table(source, files, roles, task, labelled, labelled, sides, notes)
        if given and table.classes:
            train, tested = (table.y[table.sides == side] for side in (TRAIN, TEST))
            targets.check_same_classes(str(roles.target), table.classes, train, tested)
        return table
    labelled = labelled & (sides == TRAIN)
    whole = _table(source, files, roles, task, labelled | held_out, labelled, sides, list(notes))
    return replace(_table(source, files, roles, task, labelled, labelled, None, notes), with_unlabelled=whole)


def _resolved(roles: Roles, source: pd.DataFrame, notes: list[str]) -> Roles:
    try:
        return roles.resolve(source.columns)
    except InputError as error:
        garbled = WESTERN in notes and not "".join(source.columns).isascii()
        if garbled and str(error).startswith("There is no column"):
            raise InputError(f"{OTHER_ENCODING} {error}") from error
        raise


def _table(
    source: pd.DataFrame,
    files: list[pd.DataFrame],
    roles: Roles,
    task: str | None,
    wanted: NDArray[np.bool_],
    labelled: NDArray[np.bool_],
    sides: Sides | None,
    notes: list[str],
) -> Table:
    rows, labelled = np.flatnonzero(wanted), labelled[wanted]
    kept = source if len(rows) == len(source) else source.iloc[rows].reset_index(drop=True)
    known, kind, classes = targets.target(
        kept if labelled.all() else kept[labelled], roles.target, task, notes
    )
    y = np.zeros(len(rows), known.dtype)
    y[labelled] = known
    groups = {
        name: role_arrays.groups(_group_column(source, name, files).iloc[rows], notes)
        for name in roles.groups
    }
    times, time_is_date = role_arrays.times(kept[list(roles.times)], notes) if roles.time else (None, False)
    coords = role_arrays.coords(kept[roles.lat], kept[roles.lon], notes) if roles.lat else None
    grouped_by = (name if name in source else name.removesuffix(PREFIX) for name in roles.groups)
    # An hour or a month comes round again, so a model can use it on later rows. A date or a year does not.
    timed_by = (name for name in roles.times if len(roles.times) == 1 or not comes_round(kept[name]))
    not_features = {roles.target, *grouped_by, *timed_by, roles.split, *roles.drop}
    columns = {name: kept[name] for name in in_name_order(kept.columns) if name not in not_features}
    features = {name: role_arrays.feature(column, notes) for name, column in columns.items()}
    return Table(
        roles=roles,
        features=pd.DataFrame(features, kept.index, copy=len(features) > MANY_COLUMNS),
        date_features=tuple(name for name, column in columns.items() if is_datetime64_any_dtype(column)),
        y=y,
        task=kind,
        classes=classes,
        labelled=labelled,
        group_codes={name: codes for name, (codes, _) in groups.items()},
        group_labels={name: labels for name, (_, labels) in groups.items()},
        times=times,
        time_is_date=time_is_date,
        coords=coords,
        sides=None if sides is None else _with_train_and_test(sides[rows], notes),
        rows=rows,
        source=source,
        notes=tuple(dict.fromkeys(notes)),
        first_test_row=len(files[0]) if files[1:] else None,
        validation_rows=int(np.sum(sides == VALIDATION)) if files[1:] else 0,
    )


def _group_column(source: pd.DataFrame, name: str, files: list[pd.DataFrame]) -> pd.Series:
    if name in source:
        return _as_spelled(source[name], files)
    whole = name.removesuffix(PREFIX)
    prefixes = id_prefix(_as_spelled(source[whole], files))
    if prefixes is None:
        raise InputError(f"The cells of {quote(whole)} share no prefix, such as 304 in 304_7, to group by.")
    return prefixes.rename(name)


def _as_spelled(column: pd.Series, files: list[pd.DataFrame]) -> pd.Series:
    """A typed column's labels from before it was typed, which made one number of 1.1 and 1.10."""
    name, parts = str(column.name), []
    for file in files:
        names = column_names(list(file.columns))
        keys = [name_key(each) for each in names]
        if name_key(name) not in keys:
            return column
        parts.append(file.iloc[:, names.index(name) if name in names else keys.index(name_key(name))])
    if is_datetime64_any_dtype(column) or all(map(is_numeric_dtype, parts)):
        return column
    spelled = [role_arrays.as_text(part) if is_numeric_dtype(part) else clean_text(part) for part in parts]
    labels = pd.concat(spelled, ignore_index=True).rename(name).where(column.notna())
    return labels.str.replace(r"^(\d+)\.0$", r"\1", regex=True)


def _with_train_and_test(sides: Sides, notes: list[str]) -> Sides:
    if TEST not in sides and VALIDATION in sides:
        notes.append("The split has no test rows, so its validation rows were audited as the test set.")
        sides = np.where(sides == VALIDATION, TEST, sides).astype(np.int8)
    for side, name in ((TRAIN, "training"), (TEST, "test")):
        if side not in sides:
            raise InputError(f"The split has no {name} rows with a target, so there is nothing to score.")
    return sides
