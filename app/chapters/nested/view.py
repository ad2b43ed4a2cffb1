from simulations.selection.nested import DATASETS, FOLDS
from splitlab.course.figures import (
    LEFT,
    RIGHT,
    Axis,
    Plot,
    backdrop,
    boxes,
    by,
    dots,
    dropping,
    labels,
    line,
    segments,
)

from .datasets import ROWS

HEIGHT = 335
CONTEST_RANGE, CURVE_RANGE, SEARCH_RANGE = (0.5, 0.9), (0.45, 0.8), (0.3, 1.06)
ERROR_RANGE, TYPICAL_RANGE = (-0.25, 0.25), (0, 0.12)
ROWS_DEEP = 2  # a round's rows are drawn as a block this many rows deep
SETTING_TICKS = [1, 2, 5, 10, 20, 50]
OUTER_LANES, INNER_LANES = [12, 11, 10, 9, 8, 7], [5, 4, 3, 2, 1, 0]
LANE_NAMES: dict[float, str] = {
    **dict(zip(OUTER_LANES, [*(f"Round {fold + 1}" for fold in range(FOLDS)), "Final"], strict=True)),
    **dict(zip(INNER_LANES, [*(f"Inner {fold + 1}" for fold in range(FOLDS)), "Refit"], strict=True)),
}


CONTEST = Plot(
    "contest",
    "One dot for each setting",
    span=5,
    height=HEIGHT,
    x=Axis("Setting", (0, 21), ticks=()),
    y=Axis("Accuracy", CONTEST_RANGE, format="0%"),
    marks=[
        backdrop(segments("luck", "x", "y0", "x", "y", tone="muted", width=1)),
        dots("luck", tone="muted", marker="diamond", size=8),
        dropping(dots("entries", tone="validation", size=11, alpha=0.85)),
        backdrop(segments("winner_luck", "x", "y0", "x", "y1", width=2)),
        backdrop(dots("winner", tone="validation", size=17, outline="ink")),
        backdrop(dots("winner_truth", marker="diamond", size=15)),
        labels("winner", tone="validation", dy=by("dy"), size=14, bold=True),
        labels("winner_truth", dy=by("dy"), size=14, bold=True),
    ],
)

ROUNDS = Plot(
    "rounds",
    f"The same {ROWS} rows in five rounds",
    span=5,
    height=HEIGHT,
    key={"train": "used by the search", "test": "hidden (× is a mistake)"},
    x=Axis("", (0, ROWS / ROWS_DEEP), hidden=True),
    y=Axis("", (0.4 - FOLDS, 0.4), hidden=True),
    marks=[
        backdrop(boxes("searched", tone="train", outline="paper")),
        backdrop(boxes("hidden_right", tone="test", outline="paper")),
        backdrop(boxes("hidden_wrong", tone="test", alpha=0.2, outline="paper")),
        backdrop(dots("hidden_wrong", marker="x", size=7, outline="ink")),
        labels("round_names", align="left"),
    ],
)

CURVE = Plot(
    "curve",
    f"Average of {DATASETS} datasets",
    span=4,
    height=HEIGHT,
    x=Axis("Settings tried", (0.9, 54), log=True, ticks=SETTING_TICKS),
    y=Axis("Accuracy", CURVE_RANGE, format="0%", grid=True),
    marks=[
        line("curves", y="best", tone="validation", width=3, name="validation"),
        line("curves", y="nested", tone="test", width=3, name="nested"),
        line("curves", y="truth", dash="dashed", width=2, name="true"),
        dots("here", tone=by("tone"), size=11, outline="paper"),
    ],
)

COST = Plot(
    "cost",
    "Models trained",
    span=3,
    height=HEIGHT,
    x=Axis("", (-0.5, 1.5), ticks={0.0: "One search", 1.0: "Nested"}),
    y=Axis("", (0, 1350), hidden=True),
    marks=[boxes("fits", tone=by("tone")), labels("fits", y="y1", dy=-11, bold=True, size=15)],
)

LOOPS = Plot(
    "loops",
    f"Each strip is the same {ROWS} rows",
    span=7,
    height=HEIGHT,
    key={"train": "train", "validation": "validation", "test": "test"},
    x=Axis("", (0, 1.18), hidden=True),
    y=Axis("", (-0.5, 12.5), ticks=LANE_NAMES),
    marks=[
        backdrop(boxes("strips", tone=by("tone"), alpha=by("alpha"))),
        backdrop(segments("row_edges", "x", "y0", "x", "y1", tone="paper", width=0.6)),
        labels("results", tone="test", align="left", bold=True),
        labels("inside", align="left", bold=True),
    ],
)

SEARCH = Plot(
    "search",
    "Each setting's validation score so far",
    span=5,
    height=HEIGHT,
    x=Axis("Setting", (0, 21), ticks=()),
    y=Axis("", SEARCH_RANGE, format="0%", grid=True),
    marks=[
        backdrop(segments("candidates", "x", "y0", "x", "y", tone="validation", alpha=0.5)),
        dots("candidates", tone="validation", size=8),
        dots("leader", tone="validation", size=13, outline="ink", outline_width=2),
        labels("leader", dy=-15, bold=True),
    ],
)

ERRORS = Plot(
    "errors",
    "One dot for each dataset",
    span=7,
    height=HEIGHT,
    x=Axis("Error: the score minus the true score", ERROR_RANGE, format="+0%", grid=True),
    y=Axis("", (-0.4, 1.6), hidden=True),
    marks=[
        backdrop(boxes("spread", tone="muted", alpha=0.25)),
        backdrop(segments("zero", "x", "y0", "x", "y1", tone="muted", dash="dashed")),
        backdrop(segments("first", "x0", "y", "x", "y", tone=by("tone"), width=3)),
        dots("first", tone=by("tone"), size=15, outline="ink"),
        labels("first", tone=by("tone"), dy=-22, size=14, bold=True),
        dropping(dots("misses", tone=by("tone"), alpha=0.6)),
        segments("bias", "x", "y0", "x", "y1", width=3),
        labels("lane_names", LEFT, tone=by("tone"), align="left", bold=True, size=14),
        labels("lanes", RIGHT, tone=by("tone"), align="right", size=14),
    ],
)

CLOSER = Plot(
    "closer",
    "Typical error (lower is better)",
    span=5,
    height=HEIGHT,
    key={"validation": "validation", "test": "nested"},
    x=Axis("Settings tried", (0.9, 56), log=True, ticks=SETTING_TICKS),
    y=Axis("", TYPICAL_RANGE, format="0%", grid=True),
    marks=[
        line("typical", y="own", tone="validation", width=3),
        line("typical", y="nested", tone="test", width=3),
        dots("typical_here", tone=by("tone"), size=11, outline="paper"),
    ],
)
