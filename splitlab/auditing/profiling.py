"""What can be known of a table and its split without fitting a model. No check changes any of it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splitlab.auditing import cv_designs, role_candidates, thresholds
from splitlab.auditing.cv_designs import Design, SplitConstraints
from splitlab.auditing.models.baselines import previous_rows
from splitlab.auditing.models.sampling import along_the_map, patches
from splitlab.auditing.windows import Series, Window, find_windows
from splitlab.errors import InputError
from splitlab.splitting import spatial_blocks
from splitlab.tables import role_arrays
from splitlab.tables.arrays import Floats, Ints
from splitlab.tables.duplicates.detection import disagreement, find_copies
from splitlab.tables.identifiers import is_identifier
from splitlab.tables.roles import (
    PREFIX,
    in_name_order,
    likely_groups,
    likely_time,
    likely_times,
    suggest_roles,
)
from splitlab.tables.table import SET_ASIDE, TEST, TRAIN, VALIDATION, Table

ROWS_DRAWN = 500
FEWEST_SPANS = 12
MOST_SERIES_KEYS = 8


def as_feature(column: str) -> str:
    """What the forest calls a column that has a role. A user's own pipeline may ask for the plain name."""
    return f"{column.removesuffix(PREFIX)} (as a feature)"


def _usable(previous: Ints, apart: list[Ints]) -> Ints:
    """Each row's previous row, or -1 where the two share any of the codes that are kept `apart`."""
    for codes in apart:
        previous = np.where(codes[previous] == codes, -1, previous)
    return previous


@dataclass(frozen=True, eq=False)
class TimeAxis:
    columns: tuple[str, ...]
    times: Floats
    is_date: bool

    @property
    def column(self) -> str:
        """One name for the time, for a label."""
        return ", ".join(self.columns)


@dataclass(frozen=True, eq=False)
class Coordinates:
    columns: tuple[str, str]
    coords: Floats
    points: Floats
    """In km. NaN where empty."""


class TableProfile:
    def __init__(self, table: Table, gap: float, seed: int) -> None:
        self.table, self.gap, self.seed = table, gap, seed
        self.strata = np.zeros(len(table), np.intp) if table.task == "numeric" else table.y
        self.copies = find_copies(table)
        self.identifiers = [
            str(name)
            for name, column in table.features.items()
            if name not in table.date_features and is_identifier(column)
        ]
        self.ties = max(table.group_codes.values(), key=lambda codes: -codes.max(), default=self.copies.near)
        """Rows that are one observation: the coarsest named group, or else a set of copies."""
        if table.sides is None:
            folds = cv_designs.dealt_folds(np.arange(len(table)), self.strata, seed)
            shown = max(folds, key=self._rules_broken)
            self._folds = (shown, *(fold for fold in folds if fold is not shown))
            self.sides = np.full(len(table), TRAIN, np.int8)
            self.sides[shown[1]] = TEST
        else:
            self.sides = table.sides
        self.train = self.sides == TRAIN
        self.held_out = (self.sides == VALIDATION) | (self.sides == TEST)
        if table.sides is not None:
            self._folds = ((np.flatnonzero(self.train), np.flatnonzero(self.held_out)),)

    def _rules_broken(self, fold: cv_designs.Fold) -> int:
        """Overlaps are counted on one fold, and in a small table some folds avoid them by luck."""
        (train, test), times = fold, self.table.times
        shared = sum(np.isin(codes[test], codes[train]).any() for codes in self.table.group_codes.values())
        return int(shared) + int(times is not None and (times[train] > np.fmin.reduce(times[test])).any())

    @cached_property
    def given(self) -> Design:
        table, units = self.table, self.ties
        along = along_the_map(table.coords) if table.coords is not None else None
        if not table.group_codes and table.times is not None:
            units = self.spans(table.times)
        elif not table.group_codes and table.sides is not None:
            # A split that keeps an unnamed group whole has as many observations as it has groups.
            units = next((each.codes for each in self.likely_groups if self.apart(each.codes)), units)
        return Design(self._folds, units, self.patches(along if table.times is None else table.times))

    def patches(self, along: Floats | None) -> Ints:
        return patches(self.ties, along, grouped=bool(self.table.group_codes))

    @cached_property
    def rules_kept(self) -> SplitConstraints:
        """Repairing one leak must not open another that the given split avoids."""
        apart = [codes for codes in (*self.table.group_codes.values(), self.copies.near) if self.apart(codes)]
        rules, times = SplitConstraints() | SplitConstraints(tuple(apart)), self.table.times
        if times is not None and self.forward(times):
            rules = replace(rules, times=times, gap=self.gap if self.forward(times, self.gap) else 0)
        return rules

    @cached_property
    def role_features(self) -> dict[str, pd.Series]:
        """The group and time columns, as the features that they would be with no role named."""
        table, roles = self.table, self.table.roles
        names = [name.removesuffix(PREFIX) for name in roles.groups]
        if not table.features.columns.empty:  # a bare series is forecast from its time in any case
            names += roles.times
        kept = (table.source[name] for name in names if name not in (*table.features, *roles.drop))
        return {
            str(each.name): role_arrays.feature(each.iloc[table.rows].reset_index(drop=True), [])
            for each in kept
        }

    @property
    def has_roles(self) -> bool:
        return bool(self.table.group_codes) or self.table.times is not None or self.table.coords is not None

    @property
    def roles_broken(self) -> list[str]:
        """The named group and time columns that the given split does not keep to."""
        table = self.table
        groups = [name for name, codes in table.group_codes.items() if not self.apart(codes)]
        return groups + [*table.roles.times] * (
            table.times is not None and not self.forward(table.times, self.gap)
        )

    def apart(self, codes: Ints) -> bool:
        return not self.seen_on_earlier_side(codes).any()

    def forward(self, times: Floats, gap: float = 0) -> bool:
        train, held_out = (times[side & ~np.isnan(times)] for side in (self.train, self.held_out))
        return bool(len(train) and len(held_out) and train.max() + gap <= held_out.min())

    def seen_on_earlier_side(self, codes: Ints) -> NDArray[np.bool_]:
        """Held-out rows whose code is also in training, and test rows whose code is also in validation."""
        earliest = np.full(codes.max() + 1, SET_ASIDE, np.int8)
        np.minimum.at(earliest, codes, self.sides)
        return self.held_out & (earliest[codes] < self.sides)

    @cached_property
    def separated_by(self) -> list[str]:
        """Columns on which the given split is rightly grouped, blocked or forward."""
        groups = {**self.table.group_codes, **{each.column: each.codes for each in self.likely_groups}}
        columns = [name for name, codes in groups.items() if self.apart(codes)]
        if self.clock and self.forward(self.clock.times):
            columns += self.clock.columns
        if self.map and self.mixing and self.mixing[0] < thresholds.PARTLY_MIXED * self.training_share:
            columns += self.map.columns
        return columns

    @property
    def earlier_row(self) -> str:
        """What `seen_on_earlier_side` compares with, in words."""
        return "a row on an earlier side" if VALIDATION in self.sides else "a training row"

    @property
    def training_share(self) -> float:
        return float(self.train[self.train | self.held_out].mean())

    @cached_property
    def mixing(self) -> tuple[float, Floats] | None:
        return role_candidates.mixing(self.map.points, self.train, self.held_out) if self.map else None

    @cached_property
    def spare(self) -> pd.DataFrame:
        """The columns with no role that could still have one: dropped ones too, but not measurements."""
        roles, source = self.table.roles, self.table.source
        names = [name for name in in_name_order(source.columns) if name not in roles.taken]
        if len(names) > role_candidates.MOST_COLUMNS:
            sample = source[names].head(100).select_dtypes("float")
            measured = set(sample.columns[(sample.to_numpy() % 1 > 0).any(axis=0)])
            names = [name for name in names if name not in measured]
        spare, rows = source[names], self.table.rows
        return spare if len(rows) == len(spare) else spare.iloc[rows].reset_index(drop=True)

    @cached_property
    def likely_groups(self) -> list[role_candidates.LikelyGroup]:
        return [each for each in self.repeats if not each.measured]

    @cached_property
    def repeats(self) -> list[role_candidates.LikelyGroup]:
        return role_candidates.repeating_columns(self.table, self.spare)

    @cached_property
    def time_columns(self) -> tuple[str, ...]:
        return likely_time(self.spare)

    @cached_property
    def clock(self) -> TimeAxis | None:
        """The named time, or else the likeliest one that can be read."""
        table = self.table
        if table.times is not None:
            return TimeAxis(table.roles.times, table.times, table.time_is_date)
        for columns in filter(None, (self.time_columns, *zip(likely_times(self.spare)))):
            with suppress(InputError):
                return TimeAxis(columns, *role_arrays.times(self.spare[list(columns)], []))
        return None

    @cached_property
    def map(self) -> Coordinates | None:
        """The named coordinates, or else likely ones."""
        roles, coords = self.table.roles, self.table.coords
        if coords is None and (roles := suggest_roles(self.spare.head(5000))).lat:
            with suppress(InputError):
                coords = role_arrays.coords(self.spare[roles.lat], self.spare[roles.lon], [])
        if coords is None:
            return None
        return Coordinates((str(roles.lat), str(roles.lon)), coords, spatial_blocks.positions(coords))

    @cached_property
    def groupings(self) -> dict[str, Ints]:
        """Every column that could sort rows into groups, as codes from 1, with 0 for an empty cell."""
        table, spare = self.table, self.spare
        texts = table.features.select_dtypes("category")
        names = [*likely_groups(spare), *(n for n in texts if n not in (*self.identifiers, *table.words))]
        # A column that the model does not get may still have been grouped by.
        left_out = (spare[name] for name in table.roles.drop if name in spare)
        names += [each.name for each in left_out if each.dtype.kind == "O" and not is_identifier(each)]
        return {
            **{name: codes + 1 for name, codes in table.group_codes.items()},
            **{each.name: each.codes + 1 for each in self.likely_groups if each.by_prefix},
            **{name: pd.factorize(spare[name])[0] + 1 for name in names},
        }

    @cached_property
    def series(self) -> list[Series]:
        """Ways to read the rows as series: all in one, or one for each group; in time, or as they stand."""
        keys: dict[str | None, Ints] = {
            None: np.zeros(len(self.table), np.intp),
            **dict(list(self.groupings.items())[:MOST_SERIES_KEYS]),
        }
        named = list(self.table.group_codes.values())
        if len(named) > 1:
            keys[" and ".join(self.table.group_codes)] = pd.MultiIndex.from_arrays(named).factorize()[0]
        clocks: list[Floats | None] = [self.clock.times] if self.clock else []
        if self.table.times is None and not (self.clock and (np.diff(self.clock.times) >= 0).all()):
            clocks.append(None)
        return [Series(key, codes, times) for times in clocks for key, codes in keys.items()]

    @cached_property
    def quantity(self) -> Floats | None:
        """The target as a number, even if it has so few values that it is scored as classes."""
        table, column = self.table, self.table.source[self.table.roles.target]
        if table.task != "multiclass":
            return table.y.astype(float)
        return column.to_numpy(float)[table.rows] if column.dtype.kind in "iuf" else None

    @cached_property
    def numbers(self) -> pd.DataFrame:
        """The features that measure something."""
        return self.table.features.drop(columns=[*self.identifiers, *self.table.date_features]).select_dtypes(
            "number"
        )

    @cached_property
    def windows(self) -> dict[str, Window]:
        """The features that are lags of the target, or windows over it."""
        return {} if self.quantity is None else find_windows(self.numbers, self.quantity, self.series)

    @cached_property
    def previous(self) -> tuple[str | None, Ints] | None:
        """For a series in the named time: what tells its strands apart, and the row before each row."""
        table = self.table
        # A model for new patients or new places has no earlier target of theirs to go by.
        new = [
            *table.group_codes.values(),
            *([] if table.coords is None else [pd.factorize(table.coords @ [1, 1j])[0]]),
        ]
        for series in self.series if table.times is not None else ():
            assert series.times is not None
            if pd.MultiIndex.from_arrays([series.codes, series.times]).duplicated().mean() < 0.1:
                adjacent = _usable(previous_rows(series.times, series.codes, 0), new)
                rows = np.flatnonzero(adjacent >= 0)
                likeness = 1 - disagreement(table, (rows, adjacent[rows])).mean() if len(rows) else 0
                if 2 * len(rows) > len(adjacent) and likeness >= thresholds.NEIGHBOUR_LIKENESS:
                    return series.key, _usable(previous_rows(series.times, series.codes, self.gap), new)
        return None

    def spans(self, times: Floats) -> Ints:
        """Stretches of time that count as one observation each, with enough among the held-out rows."""
        spans = cv_designs.time_spans(times, int(np.clip(len(times) // 5, 6, cv_designs.TIME_SPANS)))
        held_out = times[self.held_out & ~np.isnan(times)]
        if len(np.unique(spans[self.held_out])) < FEWEST_SPANS and len(held_out):
            cuts = np.quantile(held_out, np.arange(1, FEWEST_SPANS) / FEWEST_SPANS)
            spans = spans + np.searchsorted(cuts, times)
        return spans

    def rows_to_draw(self, usable: NDArray[np.bool_]) -> Ints:
        rows = np.flatnonzero(usable & (self.train | self.held_out))
        return np.sort(np.random.default_rng(self.seed).permutation(rows)[:ROWS_DRAWN])
