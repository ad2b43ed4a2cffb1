from datetime import date

from simulations.real_data.public_tables import BLOCK_DEGREES
from splitlab.course.figures import Axis, Plot, backdrop, by, dots, labels, segments
from splitlab.course.figures.lanes import lane_axis, lane_marks
from splitlab.course.figures.marks import Mark

from .pictures import EVERY_READING, LIFE_RANGE

HEIGHT = 335
SETS = {"train": "train", "test": "test"}
LANES = ("naive", "honest", "dummy", "rule")
FIRST_READING = date(2016, 2, 15)
SEASONS = [date(2016, 4, 1), date(2016, 7, 1), date(2016, 10, 1), date(2017, 1, 1)]
GUESSES = [
    backdrop(segments("guesses", "x", "y", "x", "predicted", tone="muted", width=1, alpha=0.6)),
    dots("guesses", y="predicted", tone="paper", size=5, outline="ink", outline_width=1),
    dots("by_rule", marker="dash", size=9, outline="ink", outline_width=2.5),
]


def _picture(name: str, title: str, key: dict[str, str], x: Axis, y: Axis, marks: list[Mark]) -> Plot:
    return Plot(name, title, span=8, height=HEIGHT, key=key, x=x, y=y, marks=marks)


def _folds(name: str, x: Axis) -> Plot:
    marks = [mark for lane in LANES for mark in lane_marks(lane, size=8, alpha=0.7)]
    marks += [backdrop(dots(f"{split}_ring", alpha=0, size=15, outline="ink")) for split in LANES[:2]]
    y = lane_axis(len(LANES))
    return Plot(name, "One dot for each fold", span=4, height=HEIGHT, phone_height=260, x=x, y=y, marks=marks)


def _degrees(low: int, high: int) -> Axis:
    lines = range(-180, 181, BLOCK_DEGREES)
    ticks: dict[float, str] = {at: f"{at}°".replace("-", "−") if at % 60 == 0 else "" for at in lines}
    return Axis("", (low, high), ticks=ticks, grid=True)


PENGUINS = _picture(
    "penguins",
    "A ring marks a wrong answer",
    SETS,
    Axis("Bill length (mm)", (30, 62)),
    Axis("Flipper length (mm)", (165, 238)),
    [
        dots("birds", tone=by("tone"), marker=by("shape"), size=7, alpha=0.8),
        dots("mistakes", alpha=0, size=17, outline="ink"),
        labels("species", bold=True),
    ],
)

COUNTRIES = _picture(
    "countries",
    "Five countries. ○ is the forest’s answer",
    SETS,
    Axis("", (1963, 2030), format="0", ticks=range(1970, 2011, 10)),
    Axis("Life expectancy (years)", LIFE_RANGE, grid=True),
    [dots("years", tone=by("tone"), size=6), *GUESSES, labels("names", align="left", dx=7, size=12)],
)

SEA = _picture(
    "sea",
    f"Every {EVERY_READING}th reading. ○ is the forest’s answer",
    {**SETS, "faint": "not yet used"},
    Axis("", (-3, 405), ticks={(day - FIRST_READING).days: f"{day:%b %Y}" for day in SEASONS}),
    Axis("Sea temperature (°C)", (2, 23), grid=True),
    [dots("readings", tone=by("tone"), size=8), *GUESSES],
)

STATIONS = _picture(
    "stations",
    "Half of the stations. A larger dot is a larger error",
    SETS,
    _degrees(-180, 180),
    _degrees(-80, 85),
    [
        dots("trained", tone="train", size=3, alpha=0.8),
        dots("tested", tone="test", size=by("size"), alpha=0.55),
    ],
)

ACCURACY = _folds("accuracy", Axis("Accuracy", (0, 1.05), format="0%", ticks=[0, 0.5, 1], grid=True))
ERRORS = _folds("errors", Axis("Mean error", (0, 12), grid=True))
