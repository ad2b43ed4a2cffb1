"""Links made with version 0.1 open on the same knobs and numbers. `released/` holds a sample of them."""

import json
from pathlib import Path

import pytest
import sklearn

from splitlab.course.loading import scenario_of

RELEASED = {
    path.stem: json.loads(path.read_bytes()) for path in sorted(Path(__file__).parent.glob("released/*.json"))
}
SEEDS = {"seed": 0, "data_seed": 0}  # the page wrote them into every link; the sample leaves out defaults
every_chapter = pytest.mark.parametrize("slug", RELEASED)


@every_chapter
def test_every_knob_keeps_its_default_and_its_values(slug):
    scenario = scenario_of(slug)
    for name, knob in RELEASED[slug]["knobs"].items():
        assert name in SEEDS or scenario.settle({})[name] == knob["default"], name
        assert [scenario.settle({name: value})[name] for value in knob["values"]] == knob["values"]


@every_chapter
def test_links_give_the_same_numbers(slug):
    # The sample was taken with scikit-learn 1.9 or later, and an older one grows slightly other forests.
    older = tuple(map(int, sklearn.__version__.split(".")[:2])) < (1, 9)
    closeness = 1e-2 if older and slug == "real-data" else 1e-4
    for link in RELEASED[slug]["links"]:
        now = scenario_of(slug).frame_at(SEEDS | link["knobs"]).values()
        then = link["readouts"]
        assert {name: now.get(name) for name in then} == pytest.approx(then, rel=closeness, abs=1e-9), link[
            "knobs"
        ]
