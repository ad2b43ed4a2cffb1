import numpy as np

from simulations.uncertainty.sizing import TEST_SETS
from splitlab.course.figures import (
    LEFT,
    RIGHT,
    Axis,
    Plot,
    area,
    backdrop,
    bars,
    boxes,
    by,
    dots,
    dropping,
    hline,
    labels,
    line,
    segments,
)
from splitlab.course.figures.marks import Mark

HEIGHT = 335
SCORE_RANGE, GAIN_RANGE = (0.7, 1.0), (-0.04, 0.08)
ROW_RANGE, COMPARED_ROWS = (3, 50_000), (200, 20_000)
LANES, TIMES = np.array([2, 1, 0]), (1, 4, 16)
INTERVALS_SHOWN = 20
SCORE = Axis("Test score", SCORE_RANGE, format="0.[0]%")
THREE_LANES = Axis("", (-0.4, 2.6), hidden=True)
UNIT = Axis("", (0, 1), hidden=True)


def _name(table: str, tone: str = "ink") -> Mark:
    return labels(table, LEFT, tone=tone, align="left", bold=True)


def _dashed(table: str, x: str = "x") -> Mark:
    return backdrop(segments(table, x, "y0", x, "y1", dash="dashed"))


ANSWERS = Plot(
    "answers",
    "The newest test set (× is wrong)",
    span=4,
    height=HEIGHT,
    phone_height=235,
    x=UNIT,
    y=UNIT,
    marks=[
        backdrop(dots("right", tone="test", marker="square", size=by("size"), alpha=0.85)),
        backdrop(dots("wrong", marker="x", size=by("size"), outline="ink", outline_width=2)),
        labels("tally", tone="test", size=15, bold=True),
    ],
)

DRAWS = Plot(
    "draws",
    "One dot for each test set (○ is the newest)",
    span=8,
    height=HEIGHT,
    x=SCORE,
    y=Axis("", (-0.6, 2.6), hidden=True),
    marks=[
        backdrop(boxes("target", tone="honest", alpha=0.2)),
        _dashed("truth"),
        labels("truth_name"),
        dropping(dots("draws", tone="test", size=9, alpha=0.7)),
        dropping(dots("enough", tone="test", size=9, alpha=0.7)),
        backdrop(dots("newest", alpha=0, size=17, outline="ink")),
        _name("tallies"),
        _name("enough_tally"),
    ],
)

FUNNEL = Plot(
    "funnel",
    "One line for each test set, as it grows",
    span=8,
    height=HEIGHT,
    x=Axis("Test rows", ROW_RANGE, log=True, ticks=[10, 100, 1000, 10_000]),
    y=SCORE,
    marks=[
        backdrop(area("funnel", tone="faint", alpha=0.8)),
        backdrop(boxes("wanted", LEFT, x1=RIGHT, tone="honest", alpha=0.2)),
        backdrop(segments("paths", tone="test", width=1.2, alpha=0.4)),
        segments("needed", "x", "y0", "x", "y1", width=4),
        labels("needed", y="y0", dy=20, bold=True, size=15),
    ],
)

SCORES = Plot(
    "scores",
    f"{TEST_SETS:,} test sets, enough rows",
    span=4,
    height=HEIGHT,
    x=SCORE,
    y=Axis("", (0, 1.3), hidden=True),
    marks=[
        backdrop(boxes("limits", tone="honest", alpha=0.2)),
        boxes("bars", tone="test", alpha=0.7, outline="paper", outline_width=0.5),
        backdrop(line("normal", width=2)),
    ],
)

LADDER = Plot(
    "ladder",
    "One dot for each test set",
    span=12,
    height=HEIGHT,
    key={"faint": "margin of error"},
    x=SCORE,
    y=THREE_LANES,
    marks=[
        mark
        for times in TIMES
        for mark in (
            backdrop(boxes(f"reach_{times}", tone="faint")),
            dots(f"draws_{times}", tone="test", alpha=0.55),
            _name(f"name_{times}"),
        )
    ],
)

RANGE = Plot(
    "range",
    "One score and its confidence interval",
    span=8,
    height=HEIGHT,
    x=Axis("Accuracy", SCORE_RANGE, format="0%"),
    y=UNIT,
    marks=[
        _dashed("range_truth"),
        labels("range_truth", y="y1", dy=-10),
        segments("range", y0="y", y1="y", tone="test", width=6, alpha=0.6),
        dots("range", tone="test", size=14, outline="ink"),
        labels("range_name", tone="test", size=15, bold=True),
    ],
)

INTERVALS = Plot(
    "intervals",
    "One interval for each test set (× misses)",
    height=HEIGHT,
    x=RANGE.x,
    y=Axis("", (-1, 2 * INTERVALS_SHOWN + 8), hidden=True),
    marks=[
        mark
        for method, tone in (("wald", "test"), ("wilson", "honest"))
        for mark in (
            segments(f"{method}_intervals", y0="y", y1="y", tone=by("tone"), width=2, alpha=0.7),
            dots(f"{method}_intervals", marker=by("marker"), size=by("size"), outline="ink"),
            _dashed(f"{method}_held", "truth"),
            _name(f"{method}_held", tone),
        )
    ],
)

COVERAGE = Plot(
    "coverage",
    "How often it contains the true accuracy",
    height=HEIGHT,
    key={"test": "Wald", "honest": "Wilson"},
    x=Axis("True accuracy", (0.49, 1.005), format="0%"),
    y=Axis("", (0, 1.03), format="0%", ticks=[0, 0.25, 0.5, 0.75, 0.95], grid=True),
    marks=[
        backdrop(hline("promise", tone="muted")),
        line("wald_curve", tone="test", width=1.8),
        line("wilson_curve", tone="honest", width=1.8),
        dots("here", tone=by("tone"), size=11, outline="paper"),
    ],
)

GAINS = Plot(
    "gains",
    "One dot for each comparison",
    height=HEIGHT,
    x=Axis("Measured gain: new score minus old score", GAIN_RANGE, format="+0%"),
    y=Axis("", (-0.4, 1.58), hidden=True),
    marks=[
        *(
            mark
            for design, tone in (("unpaired", "test"), ("paired", "honest"))
            for mark in (
                _dashed(f"{design}_name", "zero"),
                dots(f"{design}_gains", tone=tone, size=8, alpha=by("alpha"), outline=tone, outline_width=1),
                _name(f"{design}_name", tone),
            )
        ),
        backdrop(segments("first", "x0", "y", "x", "y", tone="test", width=3)),
        dots("first", tone="test", size=15, outline="ink"),
        labels("first", tone="test", dy=-22, size=14, bold=True),
    ],
)

OVERLAP = bars(
    "overlap", "Which model gets a row right", Axis("Share of all rows", (0, 1), format="0%"), height=HEIGHT
)

POWER = Plot(
    "power",
    "Power: how often the gain is significant",
    height=HEIGHT,
    key={"test": "separate test sets", "honest": "shared test set"},
    x=Axis("Test rows", (180, 23_000), log=True, ticks=[200, 1000, 5000, 20_000]),
    y=Axis("", (-0.02, 1.03), format="0%", grid=True),
    marks=[
        backdrop(hline("aim", tone="muted", name="the usual aim")),
        line("paired_curve", tone="honest"),
        line("unpaired_curve", tone="test"),
        dots("simulated", tone=by("tone"), size=12, outline="paper"),
    ],
)
