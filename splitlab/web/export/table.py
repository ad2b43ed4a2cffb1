"""The table of precomputed frames inside an exported chapter. `static/js/supply/table.js` reads it."""

import base64
import gzip
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

import numpy as np
import orjson

from splitlab.course import disk_cache
from splitlab.course.export_grid import exported_stops, positions
from splitlab.course.frame import Frame, Readout, plain_table
from splitlab.course.knobs import Knobs, Value
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import findings
from splitlab.course.loading import scenario_of

Stops = dict[str, list[Value]]  # by knob
Object = tuple[tuple[str, "Part"], ...]  # whose values are parts of their own
Part = bytes | Object  # the bytes are JSON
Encoded = tuple[tuple[Part, ...], dict[str, Readout]]  # a frame, and its readouts for a lesson to judge
Frames = dict[tuple[Value, ...], Encoded]  # by the values of a scene's knobs
P = TypeVar("P", bound=Part)


_json = partial(
    orjson.dumps,
    default=lambda other: np.asarray(other).tolist(),
    option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS,
)


def _fingerprint(column: Any) -> Any:
    """An array's bytes are far quicker to get than its JSON, and 64 bits tell a step's columns apart."""
    if isinstance(column, np.ndarray) and not column.dtype.hasobject:
        return column.dtype, column.shape, hash(column.tobytes())
    return _json(column)


class _Encoder:
    """Most tables and columns recur in many frames, so each is converted once, and then shared."""

    def __init__(self) -> None:
        self._parts: dict[Any, Any] = {}
        self._tables: dict[Any, Part] = {}
        self._readouts: dict[Part, Readout] = {}

    def frame(self, frame: Frame) -> Encoded:
        tables = tuple([(name, self._table(table)) for name, table in frame.tables.items()])
        plain = replace(frame, tables={}).to_plain()
        rest = {key: plain[key] for key in ("controls", "hidden", "note") if key in plain}
        whole = (
            self._shared(_json(each))
            for each in (plain["verdict"], plain["descriptions"], plain["axes"], rest)
        )
        readouts = self._object(plain["readouts"])
        parts: tuple[Part, ...] = (
            self._shared(tables),
            readouts,
            *whole,
            self._object(plain.get("files", {})),
        )
        return parts, {name: self._readouts.setdefault(text, frame.readouts[name]) for name, text in readouts}

    def _table(self, table: Mapping[str, Any]) -> Part:
        key = tuple([(name, _fingerprint(column)) for name, column in table.items()])
        if (part := self._tables.get(key)) is None:
            part = self._tables[key] = self._object(plain_table(table))
        return part

    def _object(self, named: Mapping[str, Any]) -> Object:
        return self._shared(tuple([(name, self._shared(_json(each))) for name, each in named.items()]))

    def _shared(self, part: P) -> P:
        return cast(P, self._parts.setdefault(part, part))


class _Pool:
    """Each part is stored once, and named by its place."""

    def __init__(self) -> None:
        self.texts: list[bytes] = []
        self._places: dict[Part, int] = {}

    def place(self, part: Part) -> int:
        if (place := self._places.get(part)) is None:
            text = part if isinstance(part, bytes) else _json({name: self.place(each) for name, each in part})
            place = self._places[part] = len(self.texts)
            self.texts.append(text)
        return place


def frame_table(slug: str, step: PlannedChapter | None = None) -> dict[str, Any]:
    # A page with a lesson built in takes none from its link, and so needs no findings.
    return disk_cache.remembered(slug, _table, slug, exported_stops(scenario_of(slug), step), step is None)


def _table(slug: str, stops: dict[str, Stops], with_findings: bool) -> dict[str, Any]:
    pool, places = _Pool(), defaultdict(list)
    for scene, scene_stops in stops.items():
        frames = _frames(slug, scene, scene_stops)
        for knobs in positions(scene_stops):
            parts, readouts = frames[tuple(knobs.values())]
            found = findings(slug, scene_stops, knobs, Frame({}, readouts)) if with_findings else None
            places[scene].append([*map(pool.place, parts), pool.place(_json(found))])
    text = b'{"pool":[%b],"frames":%b}' % (b",".join(pool.texts), _json(places))
    return {
        "stops": stops,
        "packed": base64.b64encode(gzip.compress(text, compresslevel=6, mtime=0)).decode(),
    }


def _frames(slug: str, scene: str, stops: Stops) -> Frames:
    """At least those at these stops. Only the frames that no earlier export has needed are computed."""
    scenario, encoder = scenario_of(slug), _Encoder()
    usual = exported_stops(scenario)[scene]
    # Frames are kept by data set and by a lesson's unusual values, so that no entry grows without end.
    # Taking one data set at a time also keeps its simulations in memory.
    batches: dict[tuple[Any, ...], list[Knobs]] = defaultdict(list)
    for knobs in positions(stops):
        own = [(name, at) for name, at in knobs.items() if name == "data_seed" or at not in usual[name]]
        batches[scene, *own].append(knobs)
    frames: Frames = {}
    for key, batch in batches.items():
        kept = disk_cache.load(slug, key) or {}
        if missing := [knobs for knobs in batch if tuple(knobs.values()) not in kept]:
            kept |= {tuple(knobs.values()): encoder.frame(scenario.frame_at(knobs)) for knobs in missing}
            disk_cache.save(slug, key, kept)
        frames |= kept
    return frames
