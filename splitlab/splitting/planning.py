"""Planning a three-way split that honours groups, time, place, copies and class balance together."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splitlab.errors import InputError
from splitlab.phrases import count, listing, quote, quoted_list
from splitlab.splitting import spatial_blocks as place
from splitlab.splitting.constraints import (
    Constraints,
    merged,
    renumbered,
    repeats_of_earlier_sides,
    rows_per_side,
)
from splitlab.splitting.folds import plan_folds
from splitlab.splitting.stratification import Shares, deal
from splitlab.splitting.temporal import cut_by_time
from splitlab.tables.duplicates.detection import copy_clusters
from splitlab.tables.gap import Gap, gap_length
from splitlab.tables.partitions import SET_ASIDE, SIDE_NAMES, TEST, TRAIN, VALIDATION, Sides
from splitlab.tables.roles import Roles
from splitlab.tables.table import Table

Codes = NDArray[np.intp]
ROWS_PER_STRATUM, MOST_STRATA = 25, 5
MOST_FOLDS = 100
SHARE_TOLERANCE = 0.05


@dataclass(frozen=True, eq=False)
class Plan:
    sides: Sides
    """For each row of the table."""
    seed: int
    shares: Shares
    """Of train, validation and test, as asked."""
    buffer_km: float | None
    gap: float
    """In the time column's units."""
    set_aside: dict[str, int]
    """How many rows, for each reason."""
    remarks: tuple[str, ...]
    roles: Roles
    """Those that the split honours."""
    allowed: tuple[str, ...]
    folds: tuple[Sides, ...] = ()
    """For each fold, the side of each row of the table: TRAIN, VALIDATION, or SET_ASIDE for all others."""
    waived: tuple[str, ...] = ()
    """The columns that the user chose not to honour."""

    @property
    def notes(self) -> tuple[str, ...]:
        waiver = f"As you chose, this split does not honour {quoted_list(dict.fromkeys(self.waived))}."
        return (waiver, *self.remarks) if self.waived else self.remarks


def plan_split(
    table: Table,
    *,
    validation: float | None = None,
    test: float = 0.2,
    folds: int | None = None,
    seed: int = 0,
    buffer_km: float | None = None,
    gap: Gap = None,
    copies: Codes | None = None,
    allow: Collection[str] = (),
) -> Plan:
    """Groups, time, place and copies always hold. Classes, then shares of rows, come as close as they allow.

    `folds` are made of the rows beside the test set, in place of the `validation` share of 0.2.
    `copies` is `copy_clusters(table)`, if already known.
    `allow` waives roles, by column or by kind of finding.
    Raises `InputError` where no such split exists.
    """
    if folds is not None and (validation or not 2 <= folds <= MOST_FOLDS):
        raise InputError(
            f"Ask for 2 to {MOST_FOLDS} folds, and no validation share: the folds take its place."
        )
    validation = (0 if folds else 0.2) if validation is None else validation
    shares = _shares(validation, test, seed, buffer_km, table)
    wanted = [side for side, share in enumerate(shares) if share > 0]
    if gap is not None and table.times is None:
        raise InputError("A gap needs a time column. Name one with --time.")
    named, table = table.roles, table.waiving(allow)
    roles, gap = table.roles, 0 if table.times is None else gap_length(gap, table.time_is_date)
    set_aside = {"the target is empty": len(table.source) - len(table)}
    usable = np.ones(len(table), bool)
    for values, what in ((table.times, "time"), (table.coords, "place")):
        if values is not None:
            unknown = usable & np.isnan(values).reshape(len(table), -1).any(axis=1)
            set_aside[f"the {what} is empty"] = int(unknown.sum())
            usable &= ~unknown
    rows = np.flatnonzero(usable)
    _need(len(rows), len(wanted), "usable row", "The data")

    ties: dict[str, Codes] = {}
    # The coarsest groups are dealt; finer ones then fit inside them, or give up the rows that do not.
    for name, codes in sorted(table.group_codes.items(), key=lambda group: group[1].max()):
        ties[quote(name)] = groups = renumbered(codes[rows])
        _need(groups.max() + 1, len(wanted), "group", quote(name))
    points = None if table.coords is None else place.positions(table.coords[rows])
    if points is not None:
        ties["map block"] = blocks = place.blocks(points)
        _need(blocks.max() + 1, len(wanted), "place", "The map")
    equal = _equal_rows(table, rows)
    copies = np.arange(len(rows)) if "copies" in allow else _copies(table, copies, rows, equal)
    rules = Constraints(ties, copies, None if table.times is None else table.times[rows], gap, points)
    classes = None if table.task == "numeric" else renumbered(table.y[rows])
    strata = target_bands(table.y[rows]) if classes is None else classes

    units = rules.units(len(wanted))
    if rules.times is None:
        sides = deal(units, strata, shares, cover=classes is not None, seed=seed)
    else:
        _need(len(np.unique(rules.times)), len(wanted), "different time", quoted_list(roles.times))
        sides, in_gap = cut_by_time(rules.times, units if ties else None, classes, shares, seed, gap)
        length = f"{gap:g} day{'s' * (gap != 1)}" if table.time_is_date else f"{gap:g}"
        set_aside[f"they lie in the gap of {length} before the next side"] = int(in_gap.sum())
        set_aside[f"their {' or '.join(ties)} is used in another period"] = int(
            (sides[~in_gap] == SET_ASIDE).sum()
        )
    given_up, buffer_km = rules.enforce(sides, buffer_km)
    set_aside |= given_up
    set_aside = {reason: n for reason, n in set_aside.items() if n}
    if empty := [SIDE_NAMES[side] for side in wanted if side not in sides]:
        why = "; ".join(f"{count(n, 'row')} had to be set aside: {reason}" for reason, n in set_aside.items())
        raise InputError(
            f"No split honours every rule and has {' and '.join(empty)} rows ({why or 'too few rows'}). "
            f"{'Shorten the gap, name' if gap else 'Name'} fewer roles, or try --validation-share 0."
        )

    notes = [f"Set aside {count(n, 'row')}: {reason}." for reason, n in set_aside.items()]
    notes += _copy_notes(copies, equal, sides, "copies" in allow)
    if table.coords is not None:
        notes.append(f"The map has {blocks.max() + 1} blocks; the sides are at least {buffer_km:g} km apart.")
    if classes is not None:
        notes += _class_notes(table, rows, sides, units, wanted)
    notes += _share_notes(sides, shares)
    all_sides = np.full(len(table), SET_ASIDE, dtype=np.int8)
    all_sides[rows] = sides
    planned, development = [], np.flatnonzero(sides == TRAIN)
    if folds:
        within, cover = rules.of(development), classes is not None
        for fold in plan_folds(
            within, strata[development], folds, cover=cover, buffer_km=buffer_km, seed=seed
        ):
            planned.append(np.full(len(table), SET_ASIDE, np.int8))
            planned[-1][rows[development]] = np.where(fold == TEST, VALIDATION, fold)
        notes += _fold_notes(table, planned)
    plan = Plan(all_sides, seed, shares, buffer_km, gap, set_aside, tuple(notes), roles, tuple(allow))
    return replace(plan, folds=tuple(planned), waived=tuple(sorted(named.taken - roles.taken)))


def _shares(validation: float, test: float, seed: int, buffer_km: float | None, table: Table) -> Shares:
    if not (validation >= 0 and test > 0 and validation + test < 1):
        raise InputError(
            f"A validation share of {validation:g} and a test share of {test:g} do not work: "
            "give shares such as 0.2, with test above 0 and their sum below 1."
        )
    if seed < 0:
        raise InputError(f"The seed must be 0 or more, not {seed}.")
    if buffer_km is not None and (table.coords is None or not 0 <= buffer_km < math.inf):
        raise InputError("A buffer needs a latitude, a longitude and a distance of 0 km or more.")
    return round(1 - validation - test, 12), validation, test


def _need(have: int, sides: int, noun: str, owner: str) -> None:
    if have < sides:
        fix = " Try --validation-share 0 for two sides." if have == 2 else ""
        raise InputError(f"{owner} has {count(int(have), noun)}, too few for {sides} sides.{fix}")


def _equal_rows(table: Table, rows: Codes) -> Codes:
    """A number shared by the rows that are equal in every feature."""
    if table.features.columns.empty:
        return np.arange(len(rows))
    return renumbered(pd.util.hash_pandas_object(table.features, index=False).to_numpy()[rows])


def _copies(table: Table, known: Codes | None, rows: Codes, equal: Codes) -> Codes:
    """Coarse rows that also match in a fine target may be copies, and cost nothing to keep together."""
    copies, y = (
        renumbered((copy_clusters(table) if known is None else known)[rows]),
        renumbered(table.y[rows]),
    )
    if table.classes or y.max() < len(rows) / 10:
        return copies
    return merged(copies, renumbered(equal * len(rows) + y))


def _copy_notes(copies: Codes, equal: Codes, sides: Sides, waived: bool) -> list[str]:
    """What is said of copies is counted on the sides as they are."""
    notes = []
    if repeats := len(copies) - int(copies.max()) - 1:
        notes.append(
            f"Found {count(repeats, 'row')} copying another. No row is on a different side from its copy."
        )
    if crossing := int(repeats_of_earlier_sides(equal, sides).sum()):
        why = (
            "You allowed copies"
            if waived
            else "Chance or their different targets explain that, so they were not taken as copies"
        )
        rows = f"{count(crossing, 'held-out row')} {'equals' if crossing == 1 else 'equal'}"
        notes.append(f"In every feature, {rows} a row on an earlier side. {why}.")
    return notes


def _fold_notes(table: Table, folds: list[Sides]) -> list[str]:
    lacking = [
        number
        for number, fold in enumerate(folds, 1)
        if table.classes and not rows_per_side(table.y, fold)[:, :TEST].all()
    ]
    which = f"fold{'s' * (len(lacking) > 1)} {listing(lacking)}"
    return [f"A class is missing from the training or validation rows of {which}."] if lacking else []


def target_bands(y: NDArray) -> Codes:
    """Bands of a numeric target, so that each side spans its range."""
    bands = min(MOST_STRATA, max(1, len(y) // ROWS_PER_STRATUM))
    return renumbered(np.searchsorted(np.sort(y), y) * bands // len(y))


def _class_notes(table: Table, rows: Codes, sides: Sides, units: Codes, wanted: list[int]) -> list[str]:
    y, notes = table.y[rows], []
    counts = rows_per_side(y, sides)
    lacking = [code for code in np.unique(y) if not counts[code, wanted].all()]
    for code in lacking[:5]:
        name, members = quote(table.classes[code]), y == code
        present = " and ".join(SIDE_NAMES[side] for side in wanted if counts[code, side]) or "no side"
        spread = len(np.unique(units[members]))
        if members.sum() < len(wanted) and spread == members.sum():
            why = f"has {count(int(members.sum()), 'row')}, too few for {len(wanted)} sides"
        elif spread < len(wanted):
            noun = "group" if table.group_codes else "map block" if table.coords is not None else "row"
            kind = "grouped split" if table.group_codes else "such split"
            copied = " and its copies" if noun == "row" else ""
            why = f"is in only {count(spread, noun)}{copied}, so no {kind} can cover it on every side"
        else:
            why = "could not be put on every side without breaking another rule"
        notes.append(f"Class {name} {why}; it went to {present}.")
    if lacking[5:]:
        notes.append(f"Also missing from a side: {quoted_list(table.classes[code] for code in lacking[5:])}.")
    return notes


def _share_notes(sides: Sides, shares: Shares) -> list[str]:
    sizes = np.bincount(sides, minlength=4)[:SET_ASIDE]
    reached = sizes / sizes.sum()
    if np.abs(reached - shares).max() <= SHARE_TOLERANCE:
        return []
    asked, got = (" / ".join(f"{share:.0%}" for share in three) for three in (shares, reached))
    return [f"The shares asked for were {asked}; keeping to the rules gave {got}."]
