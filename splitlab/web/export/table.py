"""The table of precomputed frames inside an exported chapter. `static/js/supply/table.js` reads it."""

import base64
import gzip
import json
from typing import Any

from splitlab.course.export_grid import exported_stops, positions
from splitlab.course.knobs import Knobs
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import findings
from splitlab.course.loading import scenario_of

_COMPACT = json.JSONEncoder(separators=(",", ":"), allow_nan=False, ensure_ascii=False)


class _Pool:
    """Most columns and readouts recur in many frames, so each is stored once and named by its place."""

    def __init__(self) -> None:
        self.places: dict[str, int] = {}

    def place(self, item: Any) -> int:
        return self.places.setdefault(_COMPACT.encode(item), len(self.places))

    def pack(self, frame: dict[str, Any]) -> list[int]:
        tables = {
            name: self.place({column: self.place(values) for column, values in table.items()})
            for name, table in frame["tables"].items()
        }
        readouts = {name: self.place(readout) for name, readout in frame["readouts"].items()}
        parts = (tables, readouts, frame["verdict"], frame["descriptions"], frame["axes"])
        rest = {key: frame[key] for key in ("controls", "hidden", "note") if key in frame}
        files = {name: self.place(text) for name, text in frame.get("files", {}).items()}
        return [self.place(part) for part in (*parts, rest, files)]


def frame_table(slug: str, step: PlannedChapter | None = None) -> dict[str, Any]:
    scenario, pool = scenario_of(slug), _Pool()
    stops = exported_stops(scenario, step)

    def packed_at(scene: str, knobs: Knobs) -> list[int]:
        frame = scenario.frame_at(knobs)
        # A page with a lesson built in takes none from its link.
        found = None if step else findings(slug, stops[scene], knobs, frame)
        return [*pool.pack(frame.to_plain()), pool.place(found)]

    frames = {scene: [packed_at(scene, knobs) for knobs in positions(stops[scene])] for scene in stops}
    text = f'{{"pool":[{",".join(pool.places)}],"frames":{_COMPACT.encode(frames)}}}'
    packed = gzip.compress(text.encode(), compresslevel=6, mtime=0)
    return {"stops": stops, "packed": base64.b64encode(packed).decode()}
