from simulations.selection.peeking import MOST_TRIES, PROJECTS
from simulations.selection.reuse import MOST_EDITS
from simulations.selection.tuning import COLUMN_STOPS, NEIGHBOUR_STOPS
from splitlab.course.figures import (
    BOTTOM,
    Axis,
    Figure,
    Plot,
    Text,
    area,
    by,
    dots,
    hline,
    labels,
    line,
    vline,
)

TRY_STOPS = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, MOST_TRIES]
ONE_RANGE, MEAN_RANGE = (0.6, 0.85), (0.66, 0.8)
PUBLIC_RANGE, PRIVATE_RANGE = (0.35, 0.9), (0.4, 0.6)
PROMPT_RANGE = (0.4, 1.04)

# Without the chapter's script, the grid shows every setting, and the envelope stays shut.
_EVERY_SETTING = Plot(
    "settings",
    "Validation accuracy, in %",
    span=7,
    height=320,
    x=Axis(
        "Neighbours", (-0.5, len(NEIGHBOUR_STOPS) - 0.5), ticks=dict(enumerate(map(str, NEIGHBOUR_STOPS)))
    ),
    y=Axis("Features used", (-0.5, len(COLUMN_STOPS) - 0.5), ticks=dict(enumerate(map(str, COLUMN_STOPS)))),
    marks=[
        dots("settings", tone="validation", alpha=by("shade"), size=38, marker="square"),
        labels("settings"),
    ],
)
TUNE = [
    Figure("settings", "Validation accuracy, in %", span=7, height=320, still=_EVERY_SETTING),
    Figure("envelope", "The test set", span=5, height=320, still=Text("envelope", "The test set", span=5)),
]
PEEK = [
    Plot(
        "one",
        "One search",
        height=300,
        key={"honest": "true accuracy"},
        x=Axis("Try (log scale)", (0.85, MOST_TRIES * 1.15), ticks=[1, 10, 100, MOST_TRIES], log=True),
        y=Axis("Accuracy", ONE_RANGE, format="0%", grid=True),
        marks=[
            dots("tries", tone=by("tone"), size=4, alpha=0.3),
            line("one_fresh", tone="honest"),
            dots("kept", tone=by("tone"), size=10, outline="paper"),
        ],
    ),
    Plot(
        "many",
        f"The mean of {PROJECTS} searches",
        height=300,
        x=Axis("Tries, K", (0.85, MOST_TRIES * 1.15), ticks=[1, 10, 100, MOST_TRIES], log=True),
        y=Axis("Accuracy", MEAN_RANGE, format="0%", grid=True),
        marks=[
            area("leak", tone="leak", alpha=0.13),
            line("validation", tone="validation", width=3, name="validation"),
            line("means", y="fresh", tone="honest", width=3, name="true accuracy"),
            line("means", y="test", tone="test", width=3, name="test"),
            dots("now", tone=by("tone"), size=13, outline="paper"),
        ],
    ),
]
LEADERBOARD = [
    Plot(
        "board",
        "The score of each submission",
        span=12,
        height=320,
        x=Axis("Score on the public rows", PUBLIC_RANGE, format="0%", grid=True),
        y=Axis("Score on the private rows", PRIVATE_RANGE, format="0%", grid=True),
        marks=[
            dots("submissions", tone="validation", alpha=0.6),
            vline("formula", tone="muted", name="expected best"),
            line("vote_path", width=1.2, alpha=0.6),
            dots("vote", size=15, marker="diamond", outline="paper"),
            labels("vote", dy=-42, align="right", dx=18, bold=True),
            labels("cloud_name", y=BOTTOM, tone="validation", dy=-22, bold=True),
        ],
    ),
]
PROMPT = [
    Plot(
        "answers",
        "Answers with the latest prompt: × is wrong",
        height=320,
        x=Axis("", (0, 1), hidden=True),
        y=Axis("", (0, 2.5), hidden=True),
        marks=[
            dots("answers", tone=by("tone"), size=by("size"), marker=by("marker"), outline=by("outline")),
            labels("block_names", tone=by("tone"), align="left", bold=True),
        ],
    ),
    Plot(
        "history",
        "The scores after each edit",
        height=320,
        key={"validation": "your questions", "test": "new questions", "muted": "true accuracy"},
        x=Axis("Edits tried", (-5, MOST_EDITS + 5)),
        y=Axis("Accuracy", PROMPT_RANGE, format="0%", grid=True),
        marks=[
            hline("truth", tone="muted"),
            line("history", y="own", tone="validation", width=3),
            line("history", y="fresh", tone="test"),
            dots("now", tone=by("tone"), size=13, outline="paper"),
        ],
    ),
]
