"""Playing a student's moves: real frames from Python, judged by the page's own rule engine."""

from functools import cache
from pathlib import Path

import yaml

from splitlab.course.loading import scenario_of
from splitlab.web.export.table import exported_stops
from splitlab.web.outline import outline_of
from tests.node import run_js

MOVES = Path(__file__).with_name("moves")

# What tasks.js does, less the page.
PLAY = """
const [{ Referee }, { advanced, whole }] = await Promise.all(["task-rules", "progress-records"].map(load));
return given.plays.map((sights) => {
  let [record, referee] = [{}];
  return sights.map(({ knobs, results, hidden, opening }) => {
    if (opening) referee = new Referee(given.tasks);
    referee.turned(knobs, { hidden });
    for (const [id, further] of hidden ? [] : referee.saw(knobs, results, whole(record))) {
      record = JSON.parse(JSON.stringify(advanced(record, id, further)));
    }
    return whole(record).tasks;
  });
});
"""


def moves_of(slug):
    return yaml.safe_load((MOVES / f"{slug}.yaml").read_text(encoding="utf-8"))


@cache
def _results(slug, in_play):
    readouts = scenario_of(slug).frame_at(dict(in_play)).to_plain()["readouts"]
    return {name: readout["value"] for name, readout in readouts.items()}


def _moved(scenario, knobs, name, text):
    """The value after one move, which must be one that a student can make in the open step."""
    control = scenario.controls()[name]
    assert name in scenario.in_play(knobs), f"{name} has no control in the step {knobs.get('scene')}"
    assert bool(text) != (control.kind == "button"), f"press a button with `{name}`, and set others with `=`"
    value = control.checked(name, text) if text else (knobs[name] + 1) % (control.bounds[1] + 1)
    assert control.kind != "slider" or value in control.stops, f"{name} stops only at {control.stops}"
    assert value != knobs[name], f"{name} is at {value} already"
    return value


def sights(slug, scene, moves):
    """What is on the page when it opens on `scene`, and after each move."""
    scenario = scenario_of(slug)
    start = {"scene": scene} if scene and "scene" in scenario.controls() else {}
    first, *rest = parts = [move.strip() for move in moves.split(";")]
    knobs, hidden, kept = scenario.settle(start), first == "hidden", {}
    for move in ["reload", *(rest if hidden else parts)]:
        word, *settings = move.split()
        if word == "link":
            knobs = scenario.settle(start | dict(each.split("=") for each in settings))
        elif word == "skip":
            hidden = False
        elif word != "reload":
            pairs = (each.partition("=") for each in move.split())
            changes = {name: _moved(scenario, knobs, name, text) for name, _, text in pairs}
            if "scene" in changes:
                kept[knobs["scene"]] = knobs
                carried = {name: knobs[name] for name in scenario.carried}
                knobs = kept.get(changes["scene"], scenario.settle({})) | carried
            knobs = knobs | changes
        results = _results(slug, tuple(scenario.in_play(knobs).items()))
        yield {"knobs": knobs, "results": results, "hidden": hidden, "opening": word in ("link", "reload")}


def ticked_along(slug, plays):
    """For each play, a list of sights: the tasks that are ticked after each."""
    return run_js(PLAY, {"tasks": outline_of(slug)["tasks"], "plays": plays})


def is_exported(slug, sight):
    scenario = scenario_of(slug)
    stops = exported_stops(scenario)[sight["knobs"].get("scene", "main")]
    return all(value in stops[name] for name, value in scenario.in_play(sight["knobs"]).items())
