from splitlab.course.figures import (
    BOTTOM,
    RIGHT,
    TOP,
    Axis,
    Plot,
    backdrop,
    boxes,
    by,
    dots,
    hline,
    labels,
    line,
    vline,
)

HEIGHT = 335
COUNT_RANGE = (-0.7, 10.7)
QUEUE_ROWS, QUEUE_LINE = 20, -0.08
STACKS = (-7, 5)
MATRIX_ROWS = (0, 1.25)
MATRIX_HEADINGS = {
    "x": [0.5, 0.5, 0, 1],
    "y": [1.87, 0.62, -0.64, -0.64],
    "text": ["Fraud ◆", "Not fraud ●", "not flagged", "flagged"],
}
ACROSS, DOWN = Axis("", (0, 1), hidden=True), Axis("", (1, 0), hidden=True)


def _split(name: str, method: str) -> Plot:
    return Plot(
        name,
        f"One {method} split of the payments (◆ fraud)",
        span=4,
        height=HEIGHT,
        phone_height=220,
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
    "Frauds in many test sets",
    span=4,
    height=HEIGHT,
    phone_height=210,
    x=Axis("Frauds in the test set", COUNT_RANGE, format="0"),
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
    "One test set (◆ fraud)",
    span=5,
    height=HEIGHT - 10,
    phone_height=130,
    key={"honest": "caught (white: missed)"},
    x=ACROSS,
    y=DOWN,
    marks=[
        backdrop(boxes("test_places", tone="test", alpha=0.25, outline="paper")),
        dots("outcomes", marker="diamond", size=by("size"), tone=by("tone"), outline="ink", outline_width=1),
    ],
)

RECALLS = Plot(
    "recalls",
    "The recall on other test sets",
    span=7,
    height=HEIGHT - 10,
    phone_height=220,
    key={"test": "this test set", "faint": "within 10 points"},
    x=Axis("Measured recall", (-0.05, 1.05), format="0%"),
    y=Axis("Share of test sets", (0, 1), format="0%"),
    marks=[
        backdrop(boxes("near", y0=BOTTOM, y1=TOP, tone="faint", alpha=0.6)),
        boxes("chances", tone="test", alpha=by("alpha")),
        backdrop(vline("truth", name="true recall")),
    ],
)

SCORED_ROWS = Plot(
    "scored_rows",
    "Payments (◆ fraud, ● not fraud)",
    span=5,
    height=HEIGHT - 55,
    phone_height=210,
    x=Axis("Risk score (the shaded part is flagged)", (0, 1), ticks=(0, 0.25, 0.5, 0.75, 1)),
    y=Axis("", STACKS, hidden=True),
    marks=[
        backdrop(boxes("flagged", "x", BOTTOM, RIGHT, TOP, tone=by("tone"), alpha=0.15)),
        backdrop(line("classes", tone="muted", width=1)),
        backdrop(vline("flagged", dash="solid", width=3, name="threshold")),
        dots(
            "scored_rows",
            marker=by("marker"),
            size=by("size"),
            tone=by("tone"),
            outline="ink",
            outline_width=1,
        ),
    ],
)

MATRIX = Plot(
    "matrix",
    "Confusion matrix",
    span=3,
    height=HEIGHT - 55,
    phone_height=210,
    x=Axis("", (-0.5, 1.5), hidden=True),
    y=Axis("", (-0.8, 2.05), hidden=True),
    marks=[
        backdrop(boxes("matrix", tone=by("tone"), alpha=0.25, outline="muted")),
        labels("matrix", text="count", size=22, bold=True, dy=-17),
        labels("matrix", size=12, dy=14),
        labels("matrix_headings", bold=True),
    ],
)

ROC = Plot(
    "roc",
    "ROC curve",
    span=4,
    height=HEIGHT - 55,
    phone_height=210,
    x=Axis("False positive rate", (-0.05, 1.05), format="0%", ticks=(0, 0.5, 1)),
    y=Axis("Recall", (-0.05, 1.05), format="0%", ticks=(0, 0.5, 1)),
    marks=[
        backdrop(line("roc_guessing", tone="muted", width=1, dash="dashed")),
        line("roc"),
        dots("roc_point", tone=by("tone"), size=13, outline="ink"),
    ],
)

QUEUE = Plot(
    "queue",
    "Payments, sorted by risk score (◆ fraud)",
    span=12,
    height=HEIGHT + 10,
    x=Axis(
        "Place in the list, with the highest risk first", (0.4, QUEUE_ROWS + 0.6), ticks=[1, 5, 10, 15, 20]
    ),
    y=Axis("Precision so far", (-0.16, 1.1), format="0%", ticks=[0, 0.5, 1], grid=True),
    marks=[
        boxes("precisions", tone=by("tone")),
        hline("average", tone="test"),
        dots("payments", tone=by("tone"), marker=by("marker"), size=13, outline="muted", outline_width=0.7),
    ],
)
