from splitlab.course.figures import (
    LEFT,
    RIGHT,
    Axis,
    Plot,
    Tiles,
    backdrop,
    boxes,
    by,
    dots,
    dropping,
    labels,
    segments,
    vline,
)
from splitlab.course.figures.lanes import lane_axis, lane_marks

from .pictures import PATIENTS_DRAWN

HEIGHT = 325
FEATURE_RANGE = (-4.0, 4.0)
SETS = {"train": "train", "test": "test"}

CLOUD = Plot(
    "cloud",
    "Similar rows are close together",
    span=12,
    height=345,
    key={**SETS, "faint": "other people"},
    x=Axis("", FEATURE_RANGE, hidden=True),
    y=Axis("", FEATURE_RANGE, hidden=True),
    marks=[
        backdrop(dots("crowd", tone="faint", marker=by("shape"), size=6, alpha=0.7)),
        dots("strangers", tone=by("tone"), marker=by("shape"), size=8),
        dots("picked", tone=by("tone"), marker=by("shape"), size=8),
        backdrop(segments("copies", tone=by("tone"), width=1.8, alpha=by("alpha"))),
        labels("names", dy=-13, bold=True),
    ],
)

CARDS = Tiles(
    "cards",
    f"The first {PATIENTS_DRAWN} patients",
    span=8,
    height=HEIGHT,
    key={**SETS, "leak": "copies from the same patient"},
    hint="Tap, point at or Tab to a test scan to see which scan the model copied.",
)


def _scores(name: str, title: str) -> Plot:
    return Plot(
        name,
        title,
        span=4,
        height=HEIGHT,
        x=Axis("Accuracy", (-0.02, 1.05), format="0%", ticks=[0, 0.25, 0.5, 0.75, 1]),
        y=lane_axis(2),
        marks=[
            backdrop(vline("chance", tone="muted", width=1, name="coin flip")),
            *lane_marks(name, drops=True),
        ],
    )


SCORES, STUDIES = _scores("scores", "One dot for each split"), _scores("studies", "One dot for each study")

COLUMNS = Plot(
    "columns",
    "Where each person's rows went",
    span=8,
    height=HEIGHT,
    key={**SETS, "leak": "in both sets"},
    x=Axis("Person", (0, 51)),
    y=Axis("Rows", (0, 22), ticks=()),
    marks=[
        boxes("columns", y0="cut", tone="train"),
        boxes("columns", y1="cut", tone="test"),
        backdrop(dots("shared", tone="leak", marker="inverted_triangle", size=8)),
    ],
)

TURNS = Plot(
    "turns",
    "One dot for each person",
    span=12,
    height=HEIGHT,
    x=Axis("Person in the test set", (0, 51)),
    y=Axis("Accuracy on their rows", (-0.08, 1.08), format="0%", ticks=[0, 0.25, 0.5, 0.75, 1], grid=True),
    marks=[
        backdrop(boxes("spread", LEFT, x1=RIGHT, tone="honest", alpha=0.1)),
        segments("mean", LEFT, "y", RIGHT, "y", tone="honest", width=2.5, name=by("text")),
        dropping(dots("turns", tone="test", size=9)),
    ],
)

ROTA = Plot(
    "rota",
    "One line for each turn",
    span=8,
    height=HEIGHT,
    key=SETS,
    x=Axis("", (0, 1.1), hidden=True),
    y=Axis("Turn", (10.6, 0.4), ticks=()),
    marks=[
        dots("rota", tone=by("tone"), marker=by("shape"), size=by("size")),
        labels("said", align="left", size=12),
    ],
)
