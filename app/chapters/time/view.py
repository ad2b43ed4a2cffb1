from simulations.dependence.deployment import FIRST_FIT, NEXT_ROWS
from simulations.dependence.forecasting import WIDEST_GAP
from simulations.dependence.regimes import ROWS, SERIES
from splitlab.course.figures import (
    Axis,
    Plot,
    Sheet,
    area,
    backdrop,
    bars,
    boxes,
    by,
    dots,
    dropping,
    hline,
    labels,
    line,
    segments,
    vline,
)

from .pictures import STRIDE

HEIGHT = 335
METHODS = ("Shuffled", "By time", "Baseline")
SCORE_RANGE, RUNNING_RANGE, MISS_RANGE = (0.3, 1.0), (0.4, 1.0), (0, 40)
SETS = {"train": "train", "test": "test"}
ORDER = f"The same emails, in time order (1 in {STRIDE} is drawn)"

_REGIMES = [
    backdrop(area("spam_side", tone="muted", alpha=0.2)),
    backdrop(boxes("panels", alpha=0, outline="muted")),
    backdrop(segments("rules", width=2)),
    labels("letters", bold=True),
    dots("emails", tone=by("tone"), marker=by("shape"), size=9),
    backdrop(boxes("strip", tone=by("tone"))),
]

INBOX = Plot(
    "inbox",
    "▲ spam, ● not spam",
    span=7,
    height=HEIGHT,
    phone_height=270,
    key=SETS | {"faint": "spam side"},
    x=Axis(ORDER, (-15, ROWS + 25), ticks=range(0, ROWS + 1, 300)),
    y=Axis("", (0, 10), hidden=True),
    marks=[
        *_REGIMES,
        labels("tested", bold=True),
        backdrop(segments("cut", "x", "y0", "x", "y1", width=3)),
        backdrop(segments("arcs", tone=by("tone"))),
        dots("voters", tone=by("tone"), marker=by("shape"), size=12, outline=by("outline")),
    ],
)

SCORES = Plot(
    "scores",
    "Each dot is one inbox",
    span=5,
    height=HEIGHT,
    x=Axis("", (-0.35, 2.85), ticks=dict(enumerate(METHODS))),
    y=Axis("Accuracy", SCORE_RANGE, format="0%", grid=True),
    marks=[
        backdrop(segments("pairs", tone="muted", width=1, alpha=0.45)),
        dropping(dots("inboxes", tone=by("tone"), alpha=0.6)),
        segments("means", y0="y", y1="y", width=3),
        labels("means", x="x1", align="left", dx=4, bold=True),
    ],
)

ONWARD = Plot(
    "onward",
    "▲ spam, ● not spam, ✕ a mistake",
    span=8,
    height=HEIGHT,
    key={"train": "train", "muted": "in use"},
    x=Axis(ORDER, (-15, ROWS + NEXT_ROWS + 45), ticks=range(0, ROWS + NEXT_ROWS + 1, 300)),
    y=Axis("", (1.8, 10), hidden=True),
    marks=[
        *_REGIMES,
        dots("arrivals", tone="muted", marker=by("shape"), size=9),
        backdrop(dots("wrong", marker="x", size=12, outline="ink")),
    ],
)

CLAIMS = bars(
    "claims", f"Average of {SERIES} inboxes", Axis("Accuracy", (0, 1), format="0%"), span=4, height=HEIGHT
)

FITS = Plot(
    "fits",
    "Each bar is one filter",
    height=HEIGHT,
    key={"train": "trains on", "test": "is scored on"},
    x=Axis("Emails in time order", (0, ROWS + 40), ticks=range(0, ROWS + 1, 300)),
    y=Axis("", (0, 1.12), hidden=True),
    marks=[
        backdrop(boxes("regimes", tone="faint", outline="paper", outline_width=2)),
        labels("regimes", bold=True),
        boxes("fits", "oldest", "y0", "made", "y1", tone="train"),
        boxes("fits", "made", "y0", "replaced", "y1", tone="test"),
        backdrop(segments("borders", "x", "y0", "x", "y1", tone="muted", width=1)),
    ],
)

RUNNING = Plot(
    "running",
    f"Average of {SERIES} inboxes",
    height=HEIGHT,
    key={"test": "with retraining", "muted": "without"},
    x=Axis(
        "Emails (each vertical line is a new rule)",
        (FIRST_FIT - 10, ROWS + 25),
        ticks=range(FIRST_FIT, ROWS + 1, 200),
    ),
    y=Axis("Accuracy", RUNNING_RANGE, format="0%", grid=True),
    marks=[
        backdrop(vline("changes", tone="muted", width=1, dash="solid")),
        line("never", tone="muted", width=2),
        line("retrained", tone="test"),
        dots("retrained", tone="test", size=6),
    ],
)

LAKE = Plot(
    "lake",
    "One lake",
    height=HEIGHT,
    key={"test": "today's row"},
    x=Axis("Day", (100, 130)),
    y=Axis("Level, in cm", (200, 400), grid=True),
    marks=[
        backdrop(vline("today", tone="muted", width=1, dash="solid", name="today")),
        backdrop(line("to_come", tone="muted", width=1.5, dash="dotted")),
        backdrop(line("past", tone="train")),
        dots("past", tone="train"),
        dots("lags", tone="test", size=10),
        dots("leaked", tone="leak", size=9),
        dots("answer", tone="paper", size=11, outline="test", outline_width=3),
        labels("answer", tone="test", align="left", dx=11, bold=True),
    ],
)

COLUMNS = Sheet(
    "columns",
    "Its latest rows, in cm",
    height=HEIGHT,
    columns={
        "day": "Day",
        "lag_2": "2 days before",
        "lag_1": "1 day before",
        "lag_0": "That day",
        "answer": "Label",
    },
)

ROWS_BY_SET = Sheet(
    "rows",
    "When each label is known",
    height=HEIGHT,
    columns={"day": "Day", "answer": "Label, in cm", "read": "Known on", "set": "Set"},
)

GAPS = Plot(
    "gaps",
    "The error at each gap",
    height=HEIGHT,
    key={"leak": "leaks", "honest": "does not leak"},
    x=Axis("Gap, in days", (-0.4, WIDEST_GAP + 0.4), ticks=range(WIDEST_GAP + 1)),
    y=Axis("Average error, in cm", MISS_RANGE, grid=True),
    marks=[
        hline("no_change", tone="muted", name="“same as today”"),
        backdrop(line("by_gap", tone="muted", width=1.5)),
        dots("by_gap", tone=by("tone"), size=10),
        backdrop(dots("this_gap", size=19, alpha=0, outline="ink", outline_width=2)),
    ],
)
