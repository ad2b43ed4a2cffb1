from splitlab.course.figures import BOTTOM, TOP, Axis, Plot, backdrop, boxes, by, dots, hline, labels, vline

HEIGHT = 335
COUNT_RANGE = (-0.7, 10.7)
QUEUE_ROWS, QUEUE_LINE = 20, -0.08
ACROSS, DOWN = Axis("", (0, 1), hidden=True), Axis("", (1, 0), hidden=True)


def _split(name: str, method: str) -> Plot:
    return Plot(
        name,
        f"One {method} split (◆ fraud)",
        span=4,
        height=HEIGHT,
        x=ACROSS,
        y=DOWN,
        marks=[
            backdrop(boxes("places", tone=by("tone"), alpha=0.45, outline="paper")),
            labels("set_names", tone=by("tone"), align="left", dy=-10, bold=True),
            backdrop(dots(f"{method}_positives", marker="diamond", size=by("size"))),
        ],
    )


RANDOM_SPLIT, STRATIFIED_SPLIT = _split("split", "random"), _split("fair_split", "stratified")

COUNTS = Plot(
    "counts",
    "Many splits",
    span=4,
    height=HEIGHT,
    phone_height=245,
    x=Axis("Positives in the test set", COUNT_RANGE, format="0"),
    y=Axis("Share of splits", (0, 1.02), format="0%", grid=True),
    marks=[
        boxes("stratified", tone="honest", outline="honest", alpha=0.55),
        boxes("random", tone="test", outline="test"),
        dots("exact", size=7, outline="paper", outline_width=1),
        labels("so_far", tone="muted", align=by("align"), bold=True),
        labels("bar_names", tone=by("tone"), align=by("align"), bold=True),
    ],
)

CATCH = Plot(
    "catch",
    "One test set",
    span=5,
    height=HEIGHT - 10,
    key={"honest": "fraud caught (white: missed)"},
    x=ACROSS,
    y=DOWN,
    marks=[
        backdrop(boxes("test_places", tone="test", alpha=0.25, outline="paper")),
        dots("outcomes", marker="diamond", size=by("size"), tone=by("tone"), outline="ink", outline_width=1),
    ],
)

RECALLS = Plot(
    "recalls",
    "What other test sets would say",
    span=7,
    height=HEIGHT - 10,
    key={"test": "this one", "faint": "near the truth"},
    x=Axis("Measured recall", (-0.05, 1.05), format="0%"),
    y=Axis("Share of test sets", (0, 1), format="0%"),
    marks=[
        backdrop(boxes("near", y0=BOTTOM, y1=TOP, tone="faint", alpha=0.6)),
        boxes("chances", tone="test", alpha=by("alpha")),
        backdrop(vline("truth", name="true recall")),
    ],
)

QUEUE = Plot(
    "queue",
    "The queue (◆ fraud)",
    span=12,
    height=HEIGHT + 10,
    x=Axis("Place in the queue, most suspicious first", (0.4, QUEUE_ROWS + 0.6), ticks=[1, 5, 10, 15, 20]),
    y=Axis("Precision so far", (-0.16, 1.1), format="0%", ticks=[0, 0.5, 1], grid=True),
    marks=[
        boxes("precisions", tone=by("tone")),
        hline("average", tone="test"),
        dots("payments", tone=by("tone"), marker=by("marker"), size=13, outline="muted", outline_width=0.7),
    ],
)
