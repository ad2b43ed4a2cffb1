"""Planning a three-way split that honours groups, time, place, copies and class balance together."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from splitlab.errors import InputError
from splitlab.phrases import count, quote, quoted_list
from splitlab.splitting import spatial_blocks as place
from splitlab.splitting.stratification import Shares, deal
from splitlab.splitting.temporal import cut_by_time
from splitlab.tables.clusters import components, joined
from splitlab.tables.duplicates.detection import copy_clusters
from splitlab.tables.gap import Gap, gap_length
from splitlab.tables.partitions import SET_ASIDE, SIDE_NAMES, TEST, Sides
from splitlab.tables.roles import Roles
from splitlab.tables.table import Table

Codes = NDArray[np.intp]
ROWS_PER_STRATUM, MOST_STRATA = 25, 5
# Ties that chain this many more rows together are honoured by setting rows aside instead.
LONGEST_CHAIN = 0.2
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
    notes: tuple[str, ...]
    roles: Roles
    """Those that the split honours."""
    allowed: tuple[str, ...]


def plan_split(
    table: Table,
    *,
    validation: float = 0.2,
    test: float = 0.2,
    seed: int = 0,
    buffer_km: float | None = None,
    gap: Gap = None,
    copies: Codes | None = None,
    allow: Collection[str] = (),
) -> Plan:
    """Groups, time, place and copies always hold. Classes, then shares of rows, come as close as they allow.

    `copies` is `copy_clusters(table)`, if already known.
    `allow` waives roles, by column or by kind of finding.
    Raises `InputError` where no such split exists.
    """
    shares = _shares(validation, test, seed, buffer_km, table)
    wanted = [side for side, share in enumerate(shares) if share > 0]
    if gap is not None and table.times is None:
        raise InputError("A gap needs a time column. Name one with --time.")
    named, table = table.roles, table.waiving(allow)
    roles, gap = table.roles, 0 if table.times is None else gap_length(gap, table.time_is_date)
    copies = np.arange(len(table)) if "copies" in allow else copies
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
        ties[quote(name)] = groups = _renumber(codes[rows])
        _need(groups.max() + 1, len(wanted), "group", quote(name))
    if table.coords is not None:
        points = place.positions(table.coords[rows])
        ties["map block"] = blocks = place.blocks(points)
        _need(blocks.max() + 1, len(wanted), "place", "The map")
    copies = _renumber((copy_clusters(table) if copies is None else copies)[rows])
    classes = None if table.task == "numeric" else _renumber(table.y[rows])

    if table.times is None:
        units = _merge([*ties.values(), copies], len(wanted))
        strata = _strata(table.y[rows]) if classes is None else classes
        sides = deal(units, strata, shares, cover=classes is not None, seed=seed)
    else:
        _need(len(np.unique(table.times[rows])), len(wanted), "different time", quoted_list(roles.times))
        units = _merge(list(ties.values()), len(wanted)) if ties else np.arange(len(rows))
        sides, in_gap = cut_by_time(table.times[rows], units if ties else None, classes, shares, seed, gap)
        length = f"{gap:g} day{'s' * (gap != 1)}" if table.time_is_date else f"{gap:g}"
        set_aside[f"they lie in the gap of {length} before the next side"] = int(in_gap.sum())
        set_aside[f"their {' or '.join(ties)} is used in another period"] = int(
            (sides[~in_gap] == SET_ASIDE).sum()
        )

    def give_up(conflicts: NDArray[np.bool_], reason: str) -> None:
        set_aside[reason] = int(conflicts.sum())
        sides[conflicts] = SET_ASIDE

    for name, codes in ties.items():
        give_up(_outvoted(codes, sides), f"their {name} is used on another side")
    if table.coords is not None:
        too_close, buffer_km = place.buffer(points, sides, buffer_km)
        give_up(too_close, f"they lie within {buffer_km:g} km of a held-out row on another side")
    give_up(_repeats_of_earlier_sides(copies, sides), "they are copies of rows on another side")
    set_aside = {reason: n for reason, n in set_aside.items() if n}
    if empty := [SIDE_NAMES[side] for side in wanted if side not in sides]:
        why = "; ".join(f"{count(n, 'row')} had to be set aside: {reason}" for reason, n in set_aside.items())
        raise InputError(
            f"No split honours every rule and has {' and '.join(empty)} rows ({why or 'too few rows'}). "
            f"{'Shorten the gap, name' if gap else 'Name'} fewer roles, or try --validation-share 0."
        )

    notes = [f"Set aside {count(n, 'row')}: {reason}." for reason, n in set_aside.items()]
    if waived := sorted(named.taken - roles.taken):
        notes.append(f"As you chose, this split does not honour {quoted_list(waived)}.")
    if repeats := len(rows) - int(copies.max()) - 1:
        notes.append(f"Found {count(repeats, 'row')} copying another; no copies are on different sides.")
    if table.coords is not None:
        notes.append(f"The map has {blocks.max() + 1} blocks; the sides are at least {buffer_km:g} km apart.")
    if classes is not None:
        notes += _class_notes(table, rows, sides, units, wanted)
    notes += _share_notes(sides, shares)
    all_sides = np.full(len(table), SET_ASIDE, dtype=np.int8)
    all_sides[rows] = sides
    return Plan(all_sides, seed, shares, buffer_km, gap, set_aside, tuple(notes), roles, tuple(allow))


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


def _renumber(codes: NDArray) -> Codes:
    return pd.factorize(codes)[0]


def _merge(ties: list[Codes], sides: int) -> Codes:
    """Units that keep each tie whole, skipping a tie that would chain too much of the table together."""
    units, n = ties[0], len(ties[0])
    if units.max() + 1 < sides:
        raise InputError(f"Counting copies once, the data has too few rows for {sides} sides.")
    for tie in ties[1:]:
        links = [(np.unique(codes, return_index=True)[1][codes], np.arange(n)) for codes in (units, tie)]
        merged = _renumber(components(n, joined(links)))
        already = max(np.bincount(units).max(), np.bincount(tie).max())
        if merged.max() + 1 >= sides and np.bincount(merged).max() <= already + LONGEST_CHAIN * n:
            units = merged
    return units


def _strata(y: NDArray) -> Codes:
    """Bands of a numeric target, so that each side spans its range."""
    bands = min(MOST_STRATA, max(1, len(y) // ROWS_PER_STRATUM))
    return _renumber(np.searchsorted(np.sort(y), y) * bands // len(y))


def _rows_per_side(codes: Codes, sides: Sides) -> NDArray:
    return np.bincount(codes * 4 + sides, minlength=4 * (codes.max() + 1)).reshape(-1, 4)[:, :SET_ASIDE]


def _outvoted(codes: Codes, sides: Sides) -> NDArray[np.bool_]:
    """Rows whose code is mostly on another side, counting each side's rows as shares of that side."""
    counts = _rows_per_side(codes, sides)
    return (sides <= TEST) & (sides != (counts / np.maximum(counts.sum(axis=0), 1)).argmax(axis=1)[codes])


def _repeats_of_earlier_sides(copies: Codes, sides: Sides) -> NDArray[np.bool_]:
    return (sides <= TEST) & (sides != (_rows_per_side(copies, sides) > 0).argmax(axis=1)[copies])


def _class_notes(table: Table, rows: Codes, sides: Sides, units: Codes, wanted: list[int]) -> list[str]:
    y, notes = table.y[rows], []
    counts = _rows_per_side(y, sides)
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
