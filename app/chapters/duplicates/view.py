from simulations.duplicates.benchmark import QUESTIONS
from simulations.duplicates.items import SIDE
from simulations.duplicates.scoring import SPLITS, TESTED
from splitlab.course.figures import Axis, Plot, Text, backdrop, bars, boxes, by, dots, labels, ramp, segments
from splitlab.course.figures.marks import Mark

from .pictures import LISTING_COLUMNS, LOOKUPS_DRAWN, PAIR_PITCH, PHOTO_PITCH

TALL = 315
ACCURACY = Axis("Accuracy", (0, 1), format="0%", ticks=(0, 0.5, 1))
TESTED_ACROSS, QUESTIONS_ACROSS = 10, 25
NEAR_THE_LIMIT = "The pairs nearest to the limit"


def unseen(low: float, high: float) -> Axis:
    return Axis("", (low, high), hidden=True)


def headings(table: str) -> Mark:
    return labels(
        table, "x0", "y1", tone=by("tone"), align="left", baseline="bottom", dy=-3, bold=True, size=14
    )


def squares(name: str, title: str, count: int, across: int, red: str, *, span: int, size: int) -> Plot:
    return Plot(
        name,
        title,
        span=span,
        height=TALL,
        phone_height=min(TALL, 2 * size * count // across),
        key={"leak": red, "test": "new"},
        x=unseen(-0.6, across - 0.4),
        y=unseen(count // across - 0.4, -0.6),
        marks=[dots(name, tone=by("fill"), outline=by("tone"), marker="square", size=size)],
    )


LOOKUPS = Plot(
    "lookups",
    "The training row that gives each answer",
    height=TALL,
    x=unseen(0, 1),
    y=unseen(-0.5, LOOKUPS_DRAWN + 0.1),
    marks=[
        backdrop(segments("links", y0="y", y1="y", tone=by("tone"), width=2.5)),
        labels("links", tone="leak", baseline="bottom", dy=-1, bold=True),
        boxes("cards", tone=by("tone")),
        labels("cards", "x0", tone=by("ink"), align="left", dx=7),
        labels("answers", tone=by("ink"), align="right", dx=-7, bold=True),
        labels("hashes", tone=by("ink"), align="right", dx=-7, bold=True),
        labels("sides", bold=True),
    ],
)

TEST_ROWS = squares("tested", "Test rows (□ is wrong)", TESTED, TESTED_ACROSS, "has a copy", span=3, size=11)
SCORES = bars("scores", f"Mean of {SPLITS} splits", ACCURACY, span=3, height=TALL)

LISTINGS = Plot(
    "listings",
    NEAR_THE_LIMIT,
    height=TALL,
    x=unseen(-0.05, len(LISTING_COLUMNS) + 1.05),
    y=unseen(0, 8.8),
    marks=[
        boxes("slips", tone="faint", alpha=0.3, outline=by("tone"), outline_width=1.5),
        labels("cells", tone=by("tone"), size=15),
        headings("slips"),
    ],
)

REVIEWS = Text("reviews", NEAR_THE_LIMIT, height=TALL)

PHOTOS = Plot(
    "photos",
    NEAR_THE_LIMIT,
    height=TALL,
    key={"ink": "hash bits that differ"},
    x=unseen(0, 2 * PHOTO_PITCH + SIDE),
    y=unseen(0, PAIR_PITCH + SIDE + 3),
    marks=[
        boxes("pixels", tone=ramp("shade", 0, 255), outline=ramp("shade", 0, 255)),
        boxes("bits", tone=by("tone"), outline="paper"),
        headings("captions"),
    ],
)

DISTANCES = Plot(
    "distances",
    "Distances",
    height=TALL,
    key={"honest": "found", "leak": "missed", "ink": "false match"},
    x=Axis("", (0, 1)),
    y=unseen(-0.1, 2.55),
    marks=[
        backdrop(boxes("threshold", tone="faint", alpha=0.6)),
        dots("pairs", tone=by("tone"), size=6, alpha=0.75),
        segments("threshold", x0="x1", dash="dashed", alpha=0.6),
        labels("lanes", align="left", bold=True),
    ],
)

BENCHMARK = squares(
    "questions",
    f"{QUESTIONS} questions. An empty square is a wrong answer",
    QUESTIONS,
    QUESTIONS_ACROSS,
    "leaked",
    span=7,
    size=10,
)
MARKS = bars("marks", "The benchmark score", ACCURACY, span=5, height=TALL)
