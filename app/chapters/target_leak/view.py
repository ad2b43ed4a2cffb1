from simulations.leakage.target_leak import KNOWN_ON_DAY
from splitlab.course.figures import Axis, Plot, Tiles, backdrop, bars, boxes, by, dots, labels, segments

from .pictures import CUSTOMERS_DRAWN, LAST_DAY, MOST_MINUTES, SHEET_HEADINGS, SHEET_ROWS, TOP_LANE

TALL = 330
IMPORTANCE_RANGE = (0.0, 0.5)
STATUS_ROOM = 6.5  # each lane's status stands past the last day, where the moving line never goes


def _sheet(name: str, title: str, key: dict[str, str]) -> Plot:
    return Plot(
        name,
        title,
        height=TALL,
        phone_height=290,
        key=key,
        x=Axis("", (-0.5, len(SHEET_HEADINGS) - 0.3), hidden=True),
        y=Axis("", (SHEET_ROWS - 0.5, -2), hidden=True),
        marks=[
            labels(f"{name}_headings", baseline="bottom", size=12, bold=True),
            backdrop(boxes(f"{name}_late", tone=by("tone"), alpha=0.08, outline=by("tone"))),
            labels(f"{name}_cells", tone=by("tone"), size=14),
            backdrop(boxes(f"{name}_answers", tone=by("fill"))),
            labels(f"{name}_answers", tone=by("tone"), bold=True),
        ],
    )


SAVED = _sheet("saved", "Test orders, in last year’s table", {})
LIVE = _sheet("live", "The same orders, in real use", {"leak": "not known yet"})

TIMELINE = Plot(
    "timeline",
    "When each column becomes known",
    height=TALL,
    phone_height=230,
    x=Axis("Days after the order", (-0.6, LAST_DAY + STATUS_ROOM), ticks=(0, 5, 10, 15, 20)),
    y=Axis("", (-1, TOP_LANE + 1), ticks={TOP_LANE - place: name for place, name in enumerate(KNOWN_ON_DAY)}),
    marks=[
        backdrop(boxes("future", tone="faint", alpha=0.55)),
        backdrop(segments("outcome", "x", "y0", "x", "y1", tone="muted", dash="dashed")),
        labels("outcome", y="y0", tone="muted", align="right", baseline="bottom", dx=-4),
        segments("known", y0="y", y1="y", tone=by("tone"), width=5),
        backdrop(segments("moment", "x", "y0", "x", "y1", width=2.5)),
        dots("known", x="x0", tone=by("tone"), size=13, outline="paper"),
        labels("known", x="x1", tone=by("tone"), align="left", dx=6, bold=True),
        labels("moment", y="y1", baseline="bottom", bold=True),
    ],
)

AGGREGATE = Plot(
    "aggregate",
    "Five customers: ● returned, ○ kept",
    height=TALL,
    x=Axis("Orders by date. The rate uses the shaded ones.", (0, 1.18), ticks=()),
    y=Axis("", (-0.5, CUSTOMERS_DRAWN - 0.2), hidden=True),
    marks=[
        boxes("window", tone=by("tone"), alpha=0.25),
        dots("orders", tone=by("tone"), outline="ink", size=12),
        dots("focus", alpha=0, outline="ink", marker="square", size=23),
        labels("rates", align="left", bold=True),
        labels("headings", bold=True),
    ],
)

SOURCE = Tiles(
    "source",
    "Is the weight filled in?",
    height=TALL,
    key={"leak": "weighed by the returns desk"},
)

SKEW = Plot(
    "skew",
    "One column, measured in two ways",
    height=TALL,
    x=Axis("Minutes spent reading the size guide", (0, MOST_MINUTES), grid=True),
    y=Axis("", (0, 2.45), hidden=True),
    marks=[boxes("minutes", tone=by("tone")), labels("timers", align="right", bold=True)],
)

IMPORTANCE = bars(
    "importance",
    "Importance",
    Axis("Accuracy lost (points)", IMPORTANCE_RANGE, ticks={0: "0", 0.25: "25", 0.5: "50"}),
    span=3,
    height=TALL,
)

ACCURACY = bars(
    "accuracy", "Scores", Axis("Accuracy", (0, 1), format="0%", ticks=(0, 0.5, 1)), span=3, height=TALL
)
