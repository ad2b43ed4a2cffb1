from simulations.dependence.censoring import RECENT
from simulations.dependence.visits import MONTHS, PAIRS, PATIENTS, SPLITS, WINDOW
from splitlab.course.figures import (
    Axis,
    Plot,
    Sheet,
    backdrop,
    boxes,
    by,
    dots,
    labels,
    line,
    segments,
    vline,
)
from splitlab.course.figures.lanes import lane_axis, lane_marks

HEIGHT = 320
PATIENTS_DRAWN, VISITS_DRAWN, DAYS_DRAWN = 15, 22, 50
GRID_ROWS, GRID_WIDTH = 16, 27
AUC_RANGE, RATE_RANGE = (0.5, 0.9), (0.0, 0.6)
MARKS_AT = 1.1  # to the right of the risks, which run from 0 to 1
DAY = "Days from the last visit"

TIMELINE = Plot(
    "timeline",
    f"{PATIENTS_DRAWN} of {PATIENTS} patients",
    span=8,
    height=340,
    key={"train": "train", "test": "test", "faint": "not used"},
    x=Axis("Month", (-0.3, MONTHS + 0.3), ticks=range(0, MONTHS + 1, 6)),
    y=Axis("Patient", (PATIENTS_DRAWN + 0.8, 0.2), ticks=[1, 5, 10, 15]),
    marks=[
        backdrop(segments("patients", y0="y", y1="y", tone="faint", width=1)),
        backdrop(vline("cut", name="cut-off day")),
        dots(
            "visits", tone=by("tone"), marker=by("shape"), size=by("size"), outline="muted", outline_width=0.5
        ),
    ],
)

PAIRED = Plot(
    "paired",
    "Does ◆ get the higher risk?",
    span=4,
    height=340,
    phone_height=240,
    x=Axis("Predicted risk, from low to high", (-0.08, MARKS_AT + 0.25), ticks=()),
    y=Axis("", (PAIRS + 0.7, -0.9), hidden=True),
    marks=[
        backdrop(segments("pairs", y0="y", y1="y", tone="muted", width=1)),
        backdrop(dots("pairs", x="x1", tone="test", size=8)),
        backdrop(dots("pairs", x="x0", tone="test", marker="diamond", size=16)),
        labels("pairs", align="left"),
        labels("tally", size=14, bold=True),
    ],
)

CLAIMS = Plot(
    "claims",
    "Four uses, and the split for each",
    span=7,
    height=HEIGHT,
    x=Axis("", (-0.5, 1.5), ticks={0: "Same months", 1: "Later months"}),
    y=Axis("", (-1.5, 0.5), ticks={0: "Known\npatients", -1: "New\npatients"}),
    marks=[
        backdrop(boxes("claims", tone=by("tone"))),
        labels("claims", text="split", tone=by("text_tone"), dy=-24, size=16, bold=True),
        labels("claims", text="score", tone=by("text_tone"), dy=2, size=15),
        labels("claims", text="truth", tone=by("text_tone"), dy=22, size=15),
    ],
)

SCORES = Plot(
    "scores",
    "One dot for each clinic",
    span=5,
    height=HEIGHT,
    key={"honest": "true AUC in your use"},
    x=Axis("AUC", AUC_RANGE, format="0.0", grid=True),
    y=lane_axis(len(SPLITS)),
    marks=[
        segments("in_use", "x", "y0", "x", "y1", tone="honest", width=2.5),
        *lane_marks("scores", size=6, drops=True),
    ],
)

WINDOWS = Plot(
    "windows",
    "The last visits and their labels",
    span=7,
    height=HEIGHT,
    x=Axis(DAY, (-DAYS_DRAWN - 1, WINDOW + 22), ticks=[-45, -30, -15, 0, 15, 30]),
    y=Axis("", (0.3 - VISITS_DRAWN, 0.8), hidden=True),
    marks=[
        backdrop(segments("windows", "x", "y", "end", "y", tone="muted", width=1, dash="dotted")),
        backdrop(segments("windows", "x", "y", "known", "y", tone=by("tone"), width=4, alpha=0.6)),
        dots("windows", tone=by("tone"), size=7),
        vline("today", dash="solid", name="today"),
        dots("complications", tone=by("tone"), marker="diamond", size=13, outline="ink", outline_width=1),
        labels("windows", x="end", tone=by("text_tone"), align="left", dx=7, size=11),
    ],
)

RATES = Plot(
    "rates",
    "Share of visits with label 1",
    span=5,
    height=HEIGHT,
    key={"test": "in the table", "honest": "true"},
    x=Axis(DAY, (-RECENT, 0), ticks=range(-RECENT, 1, 30)),
    y=Axis("", RATE_RANGE, format="0%", grid=True),
    marks=[
        line("true", tone="honest", width=6, alpha=0.45),
        line("recorded", tone="test", width=2),
        dots("recorded", tone="test"),
    ],
)

ANSWERS = Plot(
    "answers",
    "Test patients: ● right, ✕ wrong",
    span=7,
    height=HEIGHT,
    x=Axis("", (-0.7, GRID_WIDTH), hidden=True),
    y=Axis("", (GRID_ROWS - 0.3, -2), hidden=True),
    marks=[
        dots(
            "answers",
            tone="honest",
            marker=by("shape"),
            size=9,
            alpha=0.45,
            outline=by("outline"),
            outline_width=2,
        ),
        labels("headings", align=by("align"), size=14, bold=True),
    ],
)

CALIBRATION = Plot(
    "calibration",
    "Calibration of the risks",
    span=5,
    height=HEIGHT,
    key={"test": "the model", "ink": "risks halved"},
    x=Axis("Predicted risk", (-0.03, 1.05), format="0%", ticks=[0, 0.5, 1]),
    y=Axis("Share who became ill", (-0.03, 1.03), format="0%", ticks=[0, 0.5, 1], grid=True),
    marks=[
        backdrop(line("diagonal", tone="muted", width=1, dash="dashed")),
        line("stated", tone="test"),
        dots("stated", tone="test", size=9),
        line("halved", width=1.5),
        dots("halved", size=9, marker="square"),
    ],
)

QUESTIONS = Sheet(
    "questions",
    "What one score does not tell you",
    span=5,
    height=HEIGHT,
    columns={"question": "Question", "answer": "How to answer it"},
)
