from simulations.chooser.example import DAYS, PEOPLE
from splitlab.course.figures import Axis, Plot, Text, backdrop, boxes, by, segments

HEIGHT = 235


def _grid(name: str, title: str, table: str, key: dict[str, str]) -> Plot:
    return Plot(
        name,
        title,
        span=4,
        height=HEIGHT,
        key=key,
        x=Axis(f"{DAYS} days →", (0, DAYS), ticks=()),
        y=Axis(f"{PEOPLE} people", (0, PEOPLE), ticks=()),
        marks=[
            backdrop(boxes("all_rows", tone="train")),
            boxes(table, tone=by("tone")),
            backdrop(segments("rules", tone="paper", width=by("width"))),
        ],
    )


SHUFFLED = _grid(
    "example",
    "A plain shuffle",
    "shuffled",
    {"train": "train", "validation": "validation", "test": "test", "leak": "leak"},
)
PLANNED = _grid("planned", "Your plan", "planned", {"test": "test", "faint": "not used"})
LIMITS = Text("limits", "What the score does not tell you", span=4, height=HEIGHT)
CODE = Text(
    "code",
    "Scroll to read the whole program, or download it with the plan",
    span=12,
    height=HEIGHT,
    code=True,
)
PLAN = Text("plan", "Split plan", span=12, height=HEIGHT)
