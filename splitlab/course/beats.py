"""A step's prose in short beats, each of which brings in a part of the stage."""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from splitlab.errors import InputError

KINDS = ("controls", "readouts", "figures", "tables")
_MARKER = re.compile(r"^<!-- (beat:.*?)-->[ \t]*$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Beat:
    button: str  # the words on the button that leads here
    markdown: str
    away: dict[str, list[str]]  # kind → the names that are off the screen during this beat
    verdict: bool
    optional: bool = False  # like every beat after it


def markers_of(markdown: str) -> list[str]:
    return _MARKER.findall(markdown)


def beats_of(markdown: str) -> list[Beat]:
    """What no beat names is there from the start. What one names comes with it, and stays until dropped."""
    opening, *marked = _MARKER.split(markdown)
    written = [{"beat": ""}, *map(read_marker, marked[::2])]
    away = {kind: _held_back(kind, written) for kind in KINDS}
    verdict = not any(each.get("verdict") for each in written)
    beats, optional = [], False
    for each, text in zip(written, [opening, *marked[1::2]], strict=True):
        for kind in KINDS:
            away[kind] = (away[kind] | set(each.get("drops", {}).get(kind, []))) - set(each.get(kind, []))
        verdict = each.get("verdict", verdict)
        optional = optional or bool(each.get("optional"))
        held = {kind: sorted(away[kind]) for kind in KINDS}
        beats.append(Beat(each["beat"] or "", text, held, verdict, optional))
    return beats


def _held_back(kind: str, written: list[dict[str, Any]]) -> set[str]:
    """A name that is dropped before any beat brings it in must have been there from the start."""
    held: set[str] = set()
    for each in reversed(written):
        held = (held - set(each.get("drops", {}).get(kind, []))) | set(each.get(kind, []))
    return held


def read_marker(marker: str) -> dict[str, Any]:
    where = f"The marker <!-- {marker.splitlines()[0].strip()}"
    try:
        written = yaml.safe_load(marker)
    except yaml.YAMLError as error:
        raise InputError(f"{where} is not YAML: {error}") from None
    drops = written.get("drops", {})
    if unknown := set(written) - {"beat", "verdict", "optional", "drops", *KINDS}:
        raise InputError(
            f"{where} has {min(unknown)}; it takes {', '.join(KINDS)}, verdict, optional and drops."
        )
    if not isinstance(drops, dict) or not set(drops) <= set(KINDS):
        raise InputError(f"{where} can drop {', '.join(KINDS)}, as in drops: {{tables: [name]}}.")
    if not all(isinstance(names.get(kind, []), list) for names in (written, drops) for kind in KINDS):
        raise InputError(f"{where} needs its names in brackets, as in controls: [seed].")
    return written
