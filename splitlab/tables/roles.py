"""What each column is for: naming the roles, finding their columns, and suggesting them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_list_like, is_numeric_dtype

from splitlab.errors import InputError
from splitlab.phrases import quote, quoted_list
from splitlab.tables.dates import looks_like_dates
from splitlab.tables.identifiers import is_amount, name_words
from splitlab.tables.partitions import side_named
from splitlab.tables.text import first_cells
from splitlab.tables.time_parts import UNITS, is_clock, month_numbers, unit_and_stem

COLUMN_ROLES = ("target", "group", "time", "lat", "lon", "split")
# The group "sample:prefix" is the start of each cell of "sample", such as 304 in 304_7.
PREFIX = ":prefix"


@dataclass(frozen=True)
class Roles:
    """Column names. `split` may instead be the path of a split file. Only an audit needs a `target`.

    `group` may be several columns, each of which is kept whole: no patient and no hospital on two sides.
    `time` may be several columns that together give the time, such as a date and an hour.
    """

    target: str | None = None
    group: str | Sequence[str] | None = None
    time: str | Sequence[str] | None = None
    lat: str | None = None
    lon: str | None = None
    split: str | Path | None = None
    drop: tuple[str, ...] = ()

    @property
    def groups(self) -> tuple[str, ...]:
        return _names(self.group)

    @property
    def times(self) -> tuple[str, ...]:
        return _names(self.time)

    @property
    def taken(self) -> set[str]:
        """The columns that have a role."""
        groups = (*self.groups, *(name.removesuffix(PREFIX) for name in self.groups))
        return {
            *groups,
            *self.times,
            *_names(self.target),
            *_names(self.lat),
            *_names(self.lon),
            *_names(self.split),
        }

    def resolve(self, columns: Iterable[str]) -> "Roles":
        """The same roles, spelled as the table spells its columns. Several names become a tuple."""
        names = list(columns)
        if (self.lat is None) != (self.lon is None):
            raise InputError("A place needs both a latitude and a longitude column; only one was named.")
        found: dict = {}
        for role in COLUMN_ROLES:
            wanted = getattr(self, role)
            if role == "split" and names_a_file(wanted, names):
                found[role] = Path(wanted)
            elif role not in ("group", "time") and wanted is not None:
                found[role] = find_column(str(wanted), names, role)
        several = {
            role: tuple(dict.fromkeys(find_column(name, names, role) for name in _names(getattr(self, role))))
            for role in ("group", "time", "drop")
        }
        target = found.get("target")
        for role, name in [*found.items(), *((key, each) for key in several for each in several[key])]:
            if role != "target" and name == target:
                raise InputError(f"{quote(name)} is the target, so it cannot also be the {role} column.")
        if "lat" in found and found["lat"] == found["lon"]:
            raise InputError(f"{quote(found['lat'])} cannot be both the latitude and the longitude.")
        group, time = one_or_several(several["group"]), one_or_several(several["time"])
        return replace(self, **found, group=group, time=time, drop=several["drop"])


def one_or_several(names: tuple[str, ...]) -> str | tuple[str, ...] | None:
    return names[0] if len(names) == 1 else names or None


def _names(named: object) -> tuple[str, ...]:
    if named is None:
        return ()
    return tuple(map(str, named)) if is_list_like(named) else (str(named),)  # type: ignore[call-overload]


def name_key(name: object) -> str:
    """A column name without what people do not notice: letter case and stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", str(name)).casefold().split())


def in_name_order(names: Iterable[str]) -> list[str]:
    """An order that does not depend on the file's: x2 comes before x10, and letter case does not count."""
    return sorted(names, key=lambda name: (re.sub(r"\d+", lambda n: n[0].zfill(20), name_key(name)), name))


def names_a_file(split: str | Path | None, columns: Iterable[object]) -> bool:
    if isinstance(split, str):
        return split.lower().endswith(".json") and name_key(split) not in map(name_key, columns)
    return isinstance(split, Path)


def find_column(wanted: str, columns: list[str], role: str) -> str:
    """The column that `wanted` means, or an error that lists the near matches."""
    if wanted in columns:
        return wanted
    if role == "group" and wanted.endswith(PREFIX):
        return find_column(wanted.removesuffix(PREFIX), columns, role) + PREFIX
    key = name_key(wanted)
    matches = [name for name in columns if name_key(name) == key]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(
            f"{quote(wanted)} ({role}) could mean {quoted_list(matches, 'or')}. Spell it exactly."
        )
    by_key = {name_key(name): name for name in columns}
    close = difflib.get_close_matches(key, by_key, n=4) + [k for k in by_key if len(key) > 2 and key in k]
    near = [by_key[k] for k in dict.fromkeys(close)]
    hint = (
        f"Did you mean {quoted_list(near, 'or')}?"
        if near
        else f"The columns are {quoted_list(columns, most=20)}."
    )
    if role in ("drop", "group", "time") and all(name_key(part) in by_key for part in wanted.split(",")):
        hint = "Put spaces between the names, not commas."
    raise InputError(f"There is no column {quote(wanted)} ({role}). {hint}")


_ENTITIES = re.compile(
    r"\b(subject|patient|person|participant|user|customer|client|account|student|speaker|author|household"
    r"|family|device|machine|sensor|station|site|store|shop|school|hospital|company|session|player|animal"
    r"|individual|group|cluster|batch|country)( (id|no|nr|num|number|code|key|name))?$"
)
_IDENTIFIER = re.compile(r"\b(id|uuid|guid|(user|patient|subject|customer|[ups])id)$")
_TIME = re.compile(r"\b(date|datetime|timestamp|created|recorded)\b|^(time|ts|year|period)$")
_NOT_WHEN_OBSERVED = re.compile(r"\b(birth|dob|born|birthday|birthdate|expiry|expires)\b")
_TARGET = re.compile(r"^(target|label|class|y|outcome|response)$")


def likely_groups(df: pd.DataFrame) -> list[str]:
    """Columns named like a person or thing, whose values repeat; the likeliest first."""
    ranked = []
    for name, column in df.items():
        entity = _ENTITIES.search(words := name_words(name))
        if not (entity or _IDENTIFIER.search(words)) or is_datetime64_any_dtype(column) or is_amount(column):
            continue
        filled = column.dropna()
        if is_numeric_dtype(filled) and (filled.astype(float) % 1 != 0).any():
            continue
        distinct = filled.nunique()
        if min(5, max(3, len(filled) // 10)) <= distinct <= 0.9 * len(filled):
            ranked.append((entity is None, -distinct, str(name)))
    return [name for *_, name in sorted(ranked)]


def likely_times(df: pd.DataFrame) -> list[str]:
    """Columns of dates, then numeric columns named like a time; the likeliest first."""
    ranked = []
    for position, (name, column) in enumerate(df.items()):
        named = bool(_TIME.search(name_words(name)))
        dated = column.dtype.kind == "M" or looks_like_dates(column)
        if _NOT_WHEN_OBSERVED.search(name_words(name)) or not (dated or (named and is_numeric_dtype(column))):
            continue
        if column.nunique() >= (3 if dated else 5):
            gappy, in_order = column.isna().mean() > 0.05, column.dropna().is_monotonic_increasing
            ranked.append((not dated, gappy, not named, not in_order, position, str(name)))
    return [name for *_, name in sorted(ranked)]


def likely_time(df: pd.DataFrame) -> tuple[str, ...]:
    """The column, or the columns together, that most likely say when a row was observed."""
    best = likely_times(df)[:1]
    families: dict[str, dict[str, str]] = {}
    for name, column in df.items():
        unit, stem = unit_and_stem(name)
        if unit and not _NOT_WHEN_OBSERVED.search(stem) and is_numeric_dtype(month_numbers(column)):
            families.setdefault(stem, {}).setdefault(unit, str(name))
    if best and not is_numeric_dtype(dates := df[best[0]]):
        if dates.dtype.kind == "M" and (dates.dt.normalize() < dates).any():
            return (best[0],)
        stem = " ".join(word for word in name_words(best[0]).split() if word != "date")
        parts = families.get(stem) or families.get("", {})
        hours = [parts[unit] for unit in ("hour", "minute", "second") if unit in parts and "hour" in parts]
        clocks = [
            str(name) for name in df if name_words(name) in ("time", f"{stem} time") and is_clock(df[name])
        ]
        return (best[0], *(clocks[:1] or hours))
    for parts in sorted(families.values(), key=len, reverse=True):
        if "year" in parts and parts.keys() & {"quarter", "month", "week"}:
            if "month" in parts and "day" in parts:
                parts = {unit: name for unit, name in parts.items() if unit not in ("quarter", "week")}
            return tuple(parts[unit] for unit in UNITS if unit in parts)
    return tuple(best)


def _coordinate(df: pd.DataFrame, pattern: str, limit: float) -> str | None:
    for name, column in df.items():
        if re.search(pattern, name_words(name)) and is_numeric_dtype(column) and column.abs().max() <= limit:
            return str(name)
    return None


def _split_column(df: pd.DataFrame) -> str | None:
    for name, column in df.items():
        if re.fullmatch(r"(is|in) (test|train|training|holdout)", name_words(name)) and column.nunique() == 2:
            return str(name)
        if not is_numeric_dtype(column) and None not in map(side_named, first_cells(column, 3)):
            sides = {side_named(value) for value in column.dropna().unique()}
            if None not in sides and len(sides) > 1:
                return str(name)
    return None


def suggest_roles(df: pd.DataFrame) -> Roles:
    """A guess from names and shapes, to be confirmed. By default the target is the last column."""
    lat = _coordinate(df, r"\b(lat|latitude)\b", 90)
    lon = _coordinate(df, r"\b(lon|lng|longitude)\b|^long$", 360)
    if lat is None or lon is None or lat == lon:
        lat = lon = None
    split = _split_column(df)
    group = next((name for name in likely_groups(df) if name != split), None)
    time = likely_time(df if group is None else df.drop(columns=group))
    free = [str(name) for name in df.columns if str(name) not in (group, *time, lat, lon, split)]
    named = [name for name in free if _TARGET.search(name_words(name))]
    likely = [
        name for name in free if not (_TIME.search(name_words(name)) or _IDENTIFIER.search(name_words(name)))
    ]
    target = next(iter(named or likely[::-1] or free[::-1]), None)
    return Roles(target=target, group=group, time=one_or_several(time), lat=lat, lon=lon, split=split)
