"""Tiles as an ordinary plot, for where there is no page to lay them out."""

import math
from itertools import groupby

from splitlab.course.figures.html_figures import Tiles
from splitlab.course.figures.layers import Plain
from splitlab.course.figures.marks import backdrop, boxes, by, labels
from splitlab.course.figures.plot import Axis, Plot
from splitlab.theme import PAPER, TONES

WIDTH_TO_HEIGHT = 1.6
CARD_GAP, CARD_HEIGHT, TILE = 0.4, 1.5, 0.84


def tiles_plot(figure: Tiles) -> Plot:
    marks = [
        backdrop(boxes("cards", tone="faint", alpha=0.45)),
        labels("cards", tone="muted", size=11),
        boxes("tiles", tone=by("tone"), outline=by("outline"), outline_width=3),
        labels("tiles", tone=by("ink"), size=11, bold=True),
    ]
    unseen = Axis("", (0, 1), hidden=True)
    layout = {"span": figure.span, "height": figure.height, "key": figure.key}
    return Plot(figure.name, figure.title, x=unseen, y=unseen, marks=marks, **layout)  # type: ignore[arg-type]


def tiles_frame(figure: Tiles, frame: Plain) -> Plain:
    """The tables and axes for `tiles_plot`: a card a group, in lines like words."""
    table = frame["tables"].get(figure.name, {"group": []})
    runs = [(name, len(list(run))) for name, run in groupby(table["group"])]
    widths = [size + 1 + CARD_GAP for _, size in runs]
    room = max([math.sqrt(sum(widths) * CARD_HEIGHT * WIDTH_TO_HEIGHT), *widths, 1])
    cards, places, left, y = [], [], 0.0, 0.0
    for (name, size), width in zip(runs, widths, strict=True):
        if left + width > room + 1e-9:
            left, y = 0, y - CARD_HEIGHT
        cards.append((left, left + size + 1.1, y - 0.62, y + 0.62, left + 0.5, y, str(name)))
        places += [(left + 1.5 + place, y) for place in range(size)]
        left += width
    tables = {}
    if cards:
        xs, ys = zip(*places, strict=True)
        names = ("x0", "x1", "y0", "y1", "x", "y", "text")
        tables["cards"] = dict(zip(names, map(list, zip(*cards, strict=True)), strict=True))
        tables["tiles"] = table | {
            "x": list(xs),
            "y": list(ys),
            **{f"x{end}": [x + (end - 0.5) * TILE for x in xs] for end in (0, 1)},
            **{f"y{end}": [y + (end - 0.5) * TILE for y in ys] for end in (0, 1)},
            "outline": ["leak" if leak else "none" for leak in table.get("leak", [False] * len(xs))],
            "ink": ["paper" if TONES[tone].on_fill == PAPER else "ink" for tone in table["tone"]],
        }
    right = max((card[1] for card in cards), default=1)
    ranges = {"x": [-0.2, right + 0.2], "y": [y - 0.9, 0.9]}
    return {"tables": tables, "axes": {f"{figure.name}.{side}": {"range": ranges[side]} for side in ranges}}
