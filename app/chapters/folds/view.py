from simulations.uncertainty.fold_scores import MOST_REPEATS, SEALED_ROWS
from simulations.uncertainty.folds import ROWS
from splitlab.course.figures import (
    LEFT,
    RIGHT,
    Axis,
    Plot,
    Text,
    backdrop,
    boxes,
    by,
    dots,
    dropping,
    labels,
    line,
    segments,
)
from splitlab.course.figures.marks import Mark

HEIGHT = 330
RECALL_RANGE, ACCURACY_RANGE = (0.2, 0.5), (0.3, 1.08)
NAME_ROOM = -3.9  # the lanes' names stand left of the first row, also on a phone
LANES = Axis("", (-8, 1), hidden=True)
KEY = {"train": "train", "validation": "validation"}


def _lane(table: str, size: int = 12) -> Mark:
    return labels(table, tone=by("tone"), align=by("align"), size=size)


CLASSES = [backdrop(boxes("positives", tone="muted", alpha=0.5)), _lane("classes")]
CELLS = [
    backdrop(boxes("cells", tone=by("tone"), outline="faint")),
    labels("turn_names", tone="muted", align="right", size=12),
    labels("letters", bold=True, size=14),
]


def _strips(name: str, title: str, key: dict[str, str], *marks: Mark) -> Plot:
    leaks = backdrop(boxes("leaks", alpha=0, outline="leak", outline_width=2.5))
    return Plot(
        name,
        title,
        span=12,
        height=270,
        key=KEY | key,
        x=Axis("", (NAME_ROOM, ROWS - 0.45), hidden=True),
        y=LANES,
        marks=[*marks, _lane("patients"), _lane("days", 11), *CELLS, leaks],
    )


STRIPS = _strips("strips", "One column for each visit", {}, *CLASSES)
WINDOWS = _strips("windows", "The visits, sorted by day", {"faint": "not used"})
CALL = Text("call", "In scikit-learn", span=12, height=0, code=True)

RECALLS = Plot(
    "recalls",
    "One dot for each fold",
    span=7,
    height=HEIGHT,
    x=Axis("Recall", RECALL_RANGE, format="0%"),
    y=Axis("", (-0.4, 1.55), hidden=True),
    marks=[
        backdrop(boxes("sds", tone="faint", alpha=0.8)),
        dots("other_recalls", tone="validation", size=5, alpha=0.45),
        segments("means", "x", "y0", "x", "y1", width=2.5),
        dots("recalls", tone="validation", size=11, outline="ink"),
        labels("lanes", LEFT, align="left", bold=True, size=14),
    ],
)

GROWTH = Plot(
    "growth",
    "Spread and standard error",
    span=5,
    height=HEIGHT,
    x=Axis("Folds", (1, 21), ticks=[2, 5, 10, 15, 20]),
    y=Axis(
        "Percentage points",
        (0, 0.06),
        ticks={0: "0", 0.02: "2", 0.04: "4", 0.06: "6"},
        format="0.0%",
        grid=True,
    ),
    marks=[
        line("spread_curve", tone="validation", name="spread of\nsingle folds"),
        line("error_line", tone="honest", name="standard error\nof the average"),
        dots("here", tone="validation", size=12, outline="paper"),
    ],
)

ROUNDS = Plot(
    "rounds",
    "Predictions for the validation rows",
    span=12,
    height=HEIGHT,
    key=KEY | {"ink": "wrong prediction"},
    x=Axis("", (NAME_ROOM - 0.3, ROWS + SEALED_ROWS), hidden=True),
    y=LANES,
    marks=[
        *CLASSES,
        *CELLS,
        backdrop(boxes("wrong", alpha=0, outline="ink", outline_width=2)),
        labels("summary", tone="validation", align=by("align"), bold=True),
        labels("round_scores", tone="validation", bold=True, size=12),
        backdrop(boxes("sealed", tone="test")),
        labels("sealed_name", tone="test", bold=True, size=12),
    ],
)


def _series(unit: str) -> list[Mark]:
    return [
        dropping(dots(f"{unit}_dots", tone=by("tone"), alpha=0.5, size=9)),
        segments(f"{unit}_running", tone=by("tone"), width=3, name=f"by {unit}"),
    ]


REPEATS = Plot(
    "repeats",
    "A dot for each repeat, and a line for the average so far",
    span=12,
    height=HEIGHT,
    x=Axis("Repeat", (0.5, MOST_REPEATS + 0.5), ticks=[1, 5, 10, 15, 20]),
    y=Axis("Accuracy", ACCURACY_RANGE, format="0%", grid=True),
    marks=[
        backdrop(segments("chance", LEFT, "y", RIGHT, "y", dash="dashed", name="true accuracy")),
        *_series("row"),
        *_series("person"),
    ],
)
