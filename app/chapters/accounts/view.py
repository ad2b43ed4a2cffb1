from splitlab.course.figures import (
    Axis,
    Figure,
    Plot,
    Tiles,
    backdrop,
    by,
    dots,
    segments,
)
from splitlab.course.figures.lanes import lane_axis, lane_marks

HEIGHT = 330
PRICE_RANGE, ERROR_RANGE = (250_000, 550_000), (0, 200_000)
KEY = {"train": "train", "validation": "validation", "test": "test", "leak": "leak"}

GRID = Tiles("grid", "Sales, by account", height=HEIGHT, key=KEY, hint="Each tile is one sale.")

PRICES = Plot(
    "prices",
    "The price of each sale",
    height=HEIGHT,
    phone_height=240,
    x=Axis("Account", (0.3, 10.7), ticks=()),
    y=Axis("Price, in dollars", PRICE_RANGE, grid=True),
    marks=[
        backdrop(segments("guessed", tone="test", width=2)),
        backdrop(segments("looked_up", tone="leak", width=2)),
        dots("sales", tone=by("tone"), size=8, outline=by("outline"), outline_width=2),
    ],
)

BOARD = Figure(
    "board",
    "Each sale's price, in thousands of dollars",
    span=12,
    height=HEIGHT,
    key={"leak": "leak"},
    still=Tiles("board", "Sales, by account", span=12, height=HEIGHT, key=KEY),
)

ERRORS = Plot(
    "errors",
    "Each dot is a split (◆ is the one shown)",
    height=HEIGHT,
    x=Axis("Average error on test, in dollars", ERROR_RANGE, format="0a", grid=True),
    y=lane_axis(2),
    marks=[
        *lane_marks("errors", drops=True),
        dots("this", tone="test", size=16, outline="paper", marker="diamond"),
    ],
)
