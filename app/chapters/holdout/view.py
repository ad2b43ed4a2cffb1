from splitlab.course.figures import (
    Axis,
    Plot,
    area,
    backdrop,
    boxes,
    by,
    dots,
    labels,
    piles,
)

HEIGHT = 340
SCORE_RANGE, MAP_RANGE = (0.55, 0.9), (-3, 3)
TURN_ROWS, TURN_FOLDS, FOLD_GAP = 40, 5, 0.6

SPLIT = Plot(
    "split",
    "This split",
    span=5,
    height=HEIGHT,
    phone_height=170,
    key={"train": "train", "test": "holdout (× is a mistake)"},
    x=Axis("", (0, 1), hidden=True),
    y=Axis("", (1, 0), hidden=True),
    marks=[
        backdrop(boxes("everyone", tone=by("tone"), outline="paper")),
        backdrop(dots("missed", marker="x", size=6, outline="paper")),
    ],
)

TURNS = Plot(
    "turns",
    "The turns of cross-validation",
    span=5,
    height=HEIGHT,
    phone_height=220,
    key={"train": "train", "validation": "scored"},
    x=Axis("", (0, 1.5), hidden=True),
    y=Axis("", (-1, 0), hidden=True),
    marks=[
        backdrop(boxes("fold_parts", tone=by("tone"), outline="paper")),
        labels("fold_scores", tone="validation", align="left", dx=6, size=12, bold=True),
    ],
)


ACCURACY = Axis("Accuracy", SCORE_RANGE, format="0%")
SPREAD = piles(
    "spread", "The pile of holdout scores", ACCURACY, ["holdout"], span=7, height=HEIGHT, phone_height=170
)
STEADY = piles("steady", "The pile of cross-validation scores", ACCURACY, ["kfold"], span=7, height=HEIGHT)

CUSTOMERS = Plot(
    "customers",
    "Customers: ● came back, ▲ left",
    height=HEIGHT + 10,
    key={"train": "train", "validation": "scored (× is a mistake)"},
    x=Axis("Visits: few to many", MAP_RANGE, ticks=()),
    y=Axis("Spending: little to much", MAP_RANGE, ticks=()),
    marks=[
        backdrop(area("came_back", tone="muted", alpha=0.2)),
        dots(
            "customers",
            tone=by("tone"),
            size=by("size"),
            marker=by("marker"),
            outline="ink",
            outline_width=0.6,
        ),
        backdrop(dots("mistakes", marker="x", size=20, outline="ink", outline_width=2)),
    ],
)

RECORD = Plot(
    "record",
    "The same rows, sorted by fold",
    height=HEIGHT + 10,
    x=Axis("", (0, TURN_ROWS + FOLD_GAP * (TURN_FOLDS - 1)), hidden=True),
    y=Axis("", (-TURN_FOLDS, 0), hidden=True),
    marks=[
        backdrop(boxes("turn_cells", tone=by("tone"), outline="paper")),
        backdrop(dots("turn_mistakes", marker="x", size=8, outline="ink")),
        labels("turn_names", tone="validation", align="left", bold=True),
    ],
)
