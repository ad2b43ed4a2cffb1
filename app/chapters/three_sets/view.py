from simulations.models.learning_curve import MOST_TRAINING_ROWS, RAIN
from simulations.tickets.history import MONTHS
from simulations.tickets.tree import DEEPEST, QUEUE_PARTS, SLOTS
from splitlab.course.figures import (
    BOTTOM,
    RIGHT,
    TOP,
    Axis,
    Plot,
    Sheet,
    backdrop,
    boxes,
    by,
    dots,
    hline,
    labels,
    line,
    ramp,
    segments,
)

HEIGHT = 350
SET_NAMES = ("train", "validation", "test")
WORDS = {"train": "training", "validation": "validation"}
ROW_STOPS = [15, 20, 25, 30, 40, 60, 100, 150, 200, MOST_TRAINING_ROWS]
HARVESTS, MOST_ERROR = (0, 115), 25  # anything beyond is drawn at the edge
DEPTH_STOPS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, DEEPEST]
LEVELS = [0, *DEPTH_STOPS]
OUTCOME_RANGE, RATE_RANGE = (0, 220), (0.06, 0.22)
MOST_TICKETS = 1400  # in a month
MONTH_AXIS = Axis("Month", (0.3, MONTHS + 0.7), ticks=[1, 6, 12, 18, 24])

FIELDS = Plot(
    "fields",
    "Fields",
    height=330,
    phone_height=185,
    key=WORDS | {"ink": "model"},
    x=Axis("Rain (mm)", RAIN),
    y=Axis("Harvest (tonnes)", HARVESTS),
    marks=[
        backdrop(dots("validation_fields", tone="validation", size=4, alpha=0.6)),
        dots("train_fields", tone="train", size=8, outline="ink", outline_width=0.6),
        backdrop(line("pattern", tone="honest", width=2.5, dash="dashed")),
        backdrop(line("model", width=3)),
    ],
)

LEARNING = Plot(
    "learning",
    "Errors",
    height=330,
    phone_height=185,
    key=WORDS,
    x=Axis("Training rows", (13, 340), ticks=[15, 30, 60, 150, 300], log=True),
    y=Axis(
        "Error (tonnes)",
        (0, MOST_ERROR + 1),
        ticks={0: "0", 10: "10", 20: "20", MOST_ERROR: "more"},
        grid=True,
    ),
    marks=[
        hline("floor", tone="honest", width=2),
        *(line("learning", y=name, tone=name, width=3) for name in SET_NAMES[:2]),
        dots("errors_now", tone=by("tone"), size=13, outline="ink"),
    ],
)

CARDS = Sheet(
    "cards",
    "Twelve tickets",
    span=12,
    columns={
        "subject": "Ticket",
        "set": "Set",
        "priority": "Priority",
        "outcome": "Label",
        "guess": "Prediction",
    },
)

BRANCHES = Plot(
    "branches",
    "In darker groups, more tickets escalate",
    phone_height=230,
    height=HEIGHT,
    x=Axis("", (0, SLOTS), hidden=True),
    y=Axis("Depth", (len(LEVELS) - 0.5, -0.5), ticks=dict(enumerate(map(str, LEVELS)))),
    marks=[
        boxes("branches", tone=ramp("rate", -0.12, 0.8), outline="paper", outline_width=0.7),
        backdrop(boxes("not_grown", tone="paper", alpha=0.92)),
        backdrop(boxes("last_level", alpha=0, outline="ink", outline_width=1.5)),
        labels("questions", align="left", size=11),
    ],
)

QUEUE = Plot(
    "queue",
    "The sorted tickets, in ten parts",
    phone_height=230,
    height=HEIGHT,
    key=WORDS,
    x=Axis("Predicted risk", (0, QUEUE_PARTS), ticks={0.9: "highest", QUEUE_PARTS - 0.9: "lowest"}),
    y=Axis("Tickets that escalated", (0, 1.04), format="0%", grid=True),
    marks=[boxes("queue", tone=by("tone"))],
)

CURVES = Plot(
    "curves",
    "The score at every depth",
    phone_height=230,
    height=HEIGHT,
    x=Axis("Depth limit", (0.9, DEEPEST * 1.1), ticks=[1, 2, 4, 8, 15, 30, DEEPEST], log=True),
    y=Axis("", (0, 1.04), format="0%", grid=True),
    marks=[
        *(line("curves", y=name, tone=name, width=2, alpha=0.6, name=words) for name, words in WORDS.items()),
        *(backdrop(line("so_far", y=name, tone=name, width=4)) for name in SET_NAMES[:2]),
        dots("now", tone=by("tone"), size=14, outline="ink"),
    ],
)


def _job(name: str, title: str) -> Plot:
    depths = {
        float(place): str(depth) for place, depth in enumerate(DEPTH_STOPS) if depth in (1, 4, 8, 15, 30)
    }
    return Plot(
        name,
        title,
        span=4,
        height=310,
        phone_height=170,
        x=Axis("Depth limit", (-1.2, len(DEPTH_STOPS) + 0.2), ticks=depths),
        y=Axis("Ranking score", (0, 1.12), format="0%", ticks=[0, 0.5, 1], grid=True),
        marks=[
            boxes(f"{name}_bars", tone=name, alpha=0.6),
            boxes(f"{name}_pick", tone=name, outline="ink"),
            labels(f"{name}_pick", y="y1", tone=name, dx=-8 * (name == "train"), dy=-10, bold=True),
            *([labels("unseen", tone="muted")] if name == "test" else []),
        ],
    )


JOBS = tuple(
    map(_job, SET_NAMES, ("1. Training: to learn", "2. Validation: to choose", "3. Test: to report"))
)

ROUTINE = Plot(
    "routine",
    "The tickets that each stage uses",
    span=12,
    height=HEIGHT,
    key={"faint": "not used"},
    x=MONTH_AXIS,
    y=Axis("", (-4, 0), hidden=True),
    marks=[
        boxes("stage_months", tone=by("tone")),
        labels("stage_names", tone=by("tone"), align="left", size=14, bold=True),
    ],
)

OUTCOMES = Plot(
    "outcomes",
    "For every 100 tickets that escalate",
    height=340,
    x=Axis("", OUTCOME_RANGE, hidden=True),
    y=Axis("", (-0.2, 5.5), hidden=True),
    marks=[
        boxes("bars", tone=by("tone"), outline="muted"),
        labels("bars", size=12, align="left", dx=3),
        labels("bar_names", tone=by("tone"), align="left", bold=True),
    ],
)

SCORES = Sheet(
    "scores",
    "The counts, and three ways to score them",
    columns={
        "measure": "Measure",
        "tree_train": "Tree, training",
        "rule_train": "Rule, training",
        "tree_validation": "Tree, validation",
        "rule_validation": "Rule, validation",
    },
)

STACKS = Plot(
    "stacks",
    "The tickets of each month",
    span=5,
    height=330,
    key=WORDS | {"test": "test"},
    x=MONTH_AXIS,
    y=Axis("Tickets", (0, MOST_TICKETS), grid=True),
    marks=[boxes("stacks", tone=by("tone"))],
)

RATES = Plot(
    "rates",
    "A dot for each month, a line for each set",
    span=7,
    height=330,
    x=MONTH_AXIS,
    y=Axis("Tickets that escalate", RATE_RANGE, format="0%", grid=True),
    marks=[
        backdrop(boxes("policy", "x", BOTTOM, RIGHT, TOP, tone="faint", alpha=0.6)),
        labels("policy", y=TOP, align="right", dx=-4, dy=10, bold=True),
        segments("set_rates", y0="y", y1="y", tone=by("tone"), width=by("width")),
        line("monthly", tone="muted", width=1),
        dots("monthly", size=6),
    ],
)
