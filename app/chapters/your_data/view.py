from splitlab.course.figures import (
    Axis,
    Plot,
    Sheet,
    Text,
    Tiles,
    bars,
    by,
    dots,
    line,
    piles,
    vline,
)

HEIGHT = 300
SCORES = Axis("", (0, 1), ticks=())
BASELINES = [vline("baselines", tone=by("tone"), name=by("name"))]
K_TICKS = [1, 2, 5, 10, 20, 50, 100, 200]

SPREAD = piles(
    "spread",
    "One brick for each split",
    SCORES,
    ["holdout", "kfold"],
    span=8,
    height=HEIGHT,
    phone_height=210,
)
POSITIVES = piles("positives", "The rare class", SCORES, span=4, height=HEIGHT, phone_height=170)

GRID = Tiles(
    "grid",
    "This split",
    span=7,
    height=HEIGHT,
    key={"train": "train", "test": "test", "faint": "not used", "leak": "leak"},
    hint="Each tile is one row. Point at a test row to see whether it leaks.",
)
SPLITS = piles(
    "splits",
    "One brick for each split",
    SCORES,
    ["random", "grouped", "forward"],
    BASELINES,
    span=5,
    height=HEIGHT,
    phone_height=260,
)

CURVE = Plot(
    "curve",
    "The average score of the chosen model",
    span=12,
    height=HEIGHT,
    x=Axis("K, the number of models tried", (0.9, 220), ticks=K_TICKS, log=True),
    y=Axis("", (0, 1), ticks=(), grid=True),
    marks=[
        line("on_validation", tone="validation", width=4, name="on validation"),
        line("on_other_rows", tone="test", width=4, name="on other rows"),
        dots("winner", tone=by("tone"), size=10, outline="ink"),
    ],
)

IMPORTANCE = bars(
    "importance",
    "How much the forest uses each column",
    Axis("", (0, 1), hidden=True),
    span=5,
    height=HEIGHT - 40,
    phone_height=220,
)
WITHOUT = piles(
    "without",
    "One brick for each fold",
    SCORES,
    ["all_columns", "chosen_columns"],
    BASELINES,
    span=7,
    height=HEIGHT - 40,
    phone_height=220,
)

SETS = Sheet(
    "sets", "Your split", span=4, height=120, columns={"name": "Set", "rows": "Rows", "share": "Share"}
)
PROGRAM = Text("program", "Your program (scroll to see all of it)", span=8, height=HEIGHT - 40, code=True)
