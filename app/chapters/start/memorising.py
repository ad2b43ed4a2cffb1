"""A model that only remembers, and the three sets."""

from dataclasses import replace

import numpy as np

from simulations.story.choosing import LATER, OWNED
from simulations.story.fruit import HEIGHTS, OWN, WIDTHS, Fruit, harvest
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import choice, slider, steps

from . import view
from .followed_rows import SETS, Screen
from .pictures import Box, in_boxes, on_map, percent, shading

_OURS = harvest(Screen.harvest)[OWNED]
_CENTRE = np.mean([WIDTHS, HEIGHTS], axis=1)
MOVER = int(np.where(_OURS.is_pear, np.linalg.norm(_OURS.size - _CENTRE, axis=1), np.inf).argmin())
_DRAG_STEP = 2


def _measure(side: int, ends: tuple[float, float], label: str) -> float:
    """A slider across the map that has the movable pear's own size among its stops."""
    own = round(float(_OURS.size[MOVER, side]), 1)
    first = ends[0] + 1 + (own - ends[0] - 1) % _DRAG_STEP
    stops = np.arange(first, ends[1] - 1, _DRAG_STEP).round(1).tolist()
    return slider(own, stops, label=label, unit=" mm", export=stops)


class TheRows(Screen):
    scene, title, figures = "rows", "Apple or pear?", (view.HARVEST,)

    row = slider(1, steps(1, OWN, 1), label="Pick a fruit", export=steps(1, OWN, 1))

    def frame(self) -> Frame:
        rows, place = self.rows(OWNED), self.row - 1
        width, height = rows.fruit.size[place]
        pears = rows.fruit.is_pear.sum()
        kind = "pear" if rows.fruit.is_pear[place] else "apple"
        tables = in_boxes(Box("all", "Our harvest", "", "muted", rows))
        tables["boxed"] = {
            **tables["boxed"],
            "ring": np.where(place == OWNED, "ink", "none"),
            "skin": np.where(rows.fruit.is_pear, "faint", "honest"),
        }
        return Frame(
            tables=tables | {"held": {"id": place}},
            readouts={
                "fruit_width": Readout(width, "Width", ".0f", unit=" mm"),
                "fruit_height": Readout(height, "Height", ".0f", unit=" mm"),
                "kind": Readout(kind, "Label"),
                "row_text": Readout(f"row {self.row}"),
            },
            verdict=f"This {kind} is {width:.0f} mm wide and {height:.0f} mm tall.",
            descriptions={"harvest": f"A box of {OWN - pears} apples and {pears} pears."},
        )


class PerfectScore(Screen):
    scene, title, figures = "fit", "A perfect score", (view.MAP,)

    width = _measure(0, WIDTHS, "Its width")
    height = _measure(1, HEIGHTS, "Its height")

    def frame(self) -> Frame:
        rows = self.rows(OWNED)
        size = rows.fruit.size.copy()
        size[MOVER] = self.width, self.height
        rows = replace(rows, fruit=Fruit(size, rows.fruit.is_pear))
        rows = rows.scored_by(rows, 1)
        moved = (self.width, self.height) != (self.param.width.default, self.param.height.default)
        nearest = np.linalg.norm(size - size[MOVER], axis=1).argsort()[1]
        return Frame(
            tables=on_map(rows) | shading(rows, 1) | {"held": {"id": MOVER}},
            readouts={"seen_accuracy": percent(rows.accuracy, "Accuracy on fruit it has seen")},
            verdict="The score is still perfect, because the nearest fruit to each fruit is itself."
            if moved
            else "Every answer is right.",
            descriptions={
                "map": "A map of width and height. Most pears are tall and narrow, and most apples short and "
                "wide. The model's answer changes around each unusual fruit. The circled pear is "
                f"beside {'another pear' if rows.fruit.is_pear[nearest] else 'an apple'}."
            },
        )


class NewFruit(Screen):
    scene, title, figures = "new", "Then new fruit arrive", (view.MAP,)

    score_on = choice({"new": "New fruit", "seen": "Fruit it has seen"}, label="Score the model on")

    def frame(self) -> Frame:
        known = self.rows(OWNED)
        seen, new = known.scored_by(known, 1), self.rows(LATER, "honest").scored_by(known, 1)
        if self.score_on == "new":
            tables = on_map(replace(known, small=True), new)
            verdict = f"The model gets {new.wrong or 'none'} of the new fruit wrong."
        else:
            tables = on_map(seen) | in_boxes(
                Box("new", "New fruit", "", "honest", replace(new, mark="")), across=12
            )
            verdict = "The model remembers every one of these fruit."
        return Frame(
            tables=tables | shading(known, 1),
            readouts={
                "seen_accuracy": percent(seen.accuracy, "Accuracy on fruit it has seen"),
                "new_accuracy": percent(new.accuracy, "Accuracy on new fruit", "honest"),
            },
            verdict=verdict,
            descriptions={
                "map": f"On the same map, the model gets {new.wrong} of {len(LATER)} new fruit wrong."
            },
        )


class HoldOut(Screen):
    scene, title, figures = "hold-out", "Split the rows into three sets", (view.BOXES,)

    def frame(self) -> Frame:
        return Frame(
            tables=in_boxes(*map(self.box, SETS)),
            readouts={
                f"{name}_rows": Readout(len(rows), title, ".0f", name, " rows")
                for name, (title, _, rows) in SETS.items()
            },
            verdict="No fruit is in more than one set.",
            descriptions={"boxes": "The fruit are split into three boxes. A lid closes on the test set."},
        )
