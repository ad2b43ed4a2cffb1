from simulations.leakage.preprocessing import DATASETS
from splitlab.course.figures import Axis, Plot, backdrop, bars, boxes, by, dots, dropping, labels, segments

from .orders import ORDERS, SCORE_RANGE
from .pipeline import HEIGHT, WIDTH

TALL = 330
COST_RANGE = (0.0, 0.3)
POINTS = {points / 100: str(points) for points in range(0, 70, 10)}

PIPELINE = Plot(
    "pipeline",
    "Where the rows go",
    height=TALL,
    phone_height=270,
    x=Axis("", (-0.1, WIDTH + 0.1), hidden=True),
    y=Axis("", (0, HEIGHT + 0.1), hidden=True),
    marks=[
        segments("arrows", tone=by("tone"), width=2),
        dots("arrows", "x1", "y1", tone=by("tone"), marker="inverted_triangle", size=9),
        boxes("stages", tone=by("fill"), outline=by("outline"), outline_width=2),
        labels("stages", tone=by("ink"), bold=True),
        labels("handovers", size=20, tone="muted"),
        segments("split", y0="y", y1="y", dash="dashed", width=2),
        labels("split", baseline="bottom", bold=True, dy=-2),
        labels("seeps", tone="leak", align="right", dx=-9, bold=True),
    ],
)

SCORES = Plot(
    "scores",
    f"One dot for each of {DATASETS} such tables",
    height=TALL,
    phone_height=250,
    x=Axis("", (-0.65, 1.65), ticks=dict(enumerate(ORDERS.values()))),
    y=Axis("Test score", SCORE_RANGE, format="0%", grid=True),
    marks=[
        backdrop(segments("guessing", y0="y", y1="y", tone="muted", dash="dashed")),
        labels("guessing", tone="muted", baseline="top", dy=3),
        labels("unknown", tone="muted", size=44, bold=True),
        backdrop(segments("pairs", tone="muted", width=1, alpha=0.3)),
        dots("datasets", tone=by("tone"), alpha=by("alpha"), size=8),
        segments("means", y0="y", y1="y", width=3),
        labels("means", align=by("align"), baseline="bottom", bold=True),
    ],
)

LANES = tuple(
    Plot(
        side,
        title,
        height=280,
        x=Axis("", (-4, 4)),
        y=Axis("", (-0.5, 3.85), ticks={3: "train, yes", 2: "train, no", 1: "test, yes", 0: "test, no"}),
        marks=[
            backdrop(segments(f"{side}_twins", "x", "y0", "x", "y1", tone="leak", width=1, alpha=0.6)),
            segments(f"{side}_learned", "x", "y0", "x", "y1", dash="dashed"),
            labels(f"{side}_learned_name", baseline="bottom", bold=True),
            dots(f"{side}_train", tone="train", size=7, alpha=0.7),
            dropping(dots(f"{side}_test", tone=by("tone"), size=7, alpha=0.7)),
            segments(f"{side}_means", "x", "y0", "x", "y1", width=3),
        ],
    )
    for side, title in ORDERS.items()
)

LUCK = Plot(
    "luck",
    "One dot for each feature",
    height=TALL,
    x=Axis("Correlation on the training rows", (-0.7, 0.7)),
    y=Axis("Correlation on the test rows", (-1, 1)),
    marks=[
        backdrop(boxes("agreeing", tone="faint", alpha=0.5)),
        labels("corners", tone="muted", align=by("align")),
        dots("columns", tone="muted", size=4, alpha=0.4),
        dots("kept", tone=by("tone"), size=9, outline="paper", outline_width=1),
    ],
)

RANKING = bars(
    "ranking",
    "How much each leak adds to the score",
    Axis("Rise in the test score, in percentage points", COST_RANGE, ticks=POINTS, grid=True),
    span=12,
    height=360,
)
