"""Embeds, lesson codes and teachers' copies of a lesson name parts of a step, so those names must stay.

`released_names.json` holds each step's figures, and the knobs, readouts and tables that its lesson named.
"""

import json
from pathlib import Path

import pytest

from splitlab.course.disk_cache import remembered_frame
from splitlab.course.loading import scenario_of

RELEASED = json.loads(Path(__file__).with_name("released_names.json").read_bytes())
SLOW = {"chooser", "real-data", "your-data"}


@pytest.mark.parametrize(
    "slug", [pytest.param(slug, marks=[pytest.mark.slow] * (slug in SLOW)) for slug in RELEASED]
)
def test_every_step_keeps_its_released_names(slug):
    scenario, lost = scenario_of(slug), []
    for scene, released in RELEASED[slug].items():
        step = scenario.step_named(scene)
        assert step.scene == scene
        frame = remembered_frame(slug, {"scene": scene} if len(scenario.steps) > 1 else {})
        marks = [mark for figure in step.figures for mark in getattr(figure, "marks", ())]
        now = {
            "figures": [figure.name for figure in step.figures],
            "knobs": step.controls(),
            "readouts": frame.readouts,
            "tables": [*frame.tables, *(mark.table for mark in marks)],
        }
        lost += [(scene, kind, name) for kind in released for name in released[kind] if name not in now[kind]]
    assert not lost
