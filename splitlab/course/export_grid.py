"""The positions that an export precomputes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from splitlab.course.knobs import Control, Knobs, Value
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.scenario import Scenario


def exported_stops(
    scenario: type[Scenario], step: PlannedChapter | None = None
) -> dict[str, dict[str, list[Value]]]:
    """Scene → knob → the values that are precomputed there, with a lesson's starting values among them."""
    starts, hidden = (scenario.settle(step.knobs), step.hide) if step else (scenario.settle({}), [])

    def stops(name: str, control: Control, scene: str) -> list[Value]:
        usual = control.exported(scene)
        if name in hidden or len(usual) == 1:
            return [starts[name]]
        return usual if starts[name] in usual else sorted([*usual, starts[name]])

    return {
        scene: {
            name: [scene] if name == "scene" else stops(name, control, scene)
            for name, control in scenario.controls().items()
            if control.shown_in(scene)
        }
        for scene in (
            [starts["scene"]] if "scene" in hidden and "scene" in starts else scenario.scene_names()
        )
    }


def positions(stops: Mapping[str, Sequence[Value]]) -> Iterator[Knobs]:
    """Every combination, with the last knob turning fastest: the order in which the page looks frames up."""
    return (dict(zip(stops, values, strict=True)) for values in product(*stops.values()))
