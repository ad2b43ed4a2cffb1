from simulations.selection.real_sweep import SETTINGS
from splitlab.course.figures import (
    BOTTOM,
    LEFT,
    TOP,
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
    vline,
)

HEIGHT = 360
COIN_RANGE, FORMULA_RANGE = (0.395, 0.605), (0.49, 0.61)
ACCURACY_RANGE, OPTIMISM_RANGE = (0.65, 0.85), (-0.005, 0.07)
SCORE_RANGES, GAP_RANGE = {"recorded": (0.86, 1.0), "blurred": (0.5, 0.86)}, (0, 0.05)
RECALL_RANGE, RATE_RANGE = (0.08, 0.36), (0, 0.6)
PHONES, PHONE_PRICE = 1000, 50
ALL_WORKING = PHONES * PHONE_PRICE


CURVE = Plot(
    "curve",
    "Each dot is one model",
    span=7,
    height=HEIGHT,
    phone_height=250,
    x=Axis("Models tried", (-2, 102), ticks=()),
    y=Axis("Accuracy", COIN_RANGE, format="0%"),
    marks=[
        backdrop(boxes("to_come", y0=BOTTOM, y1=TOP, tone="faint", alpha=0.4)),
        labels("to_come", y=BOTTOM, tone="muted", size=16, dy=-22),
        area("most_winners", tone="muted", alpha=0.18),
        backdrop(line("truth", tone="muted", width=1.5, dash="dashed", name="true accuracy")),
        dropping(dots("tried", tone="validation", size=8, alpha=0.65)),
        line("claim", tone="honest", width=2, name="your claim"),
        line("average", width=2, name="average winner"),
        line("average_test", tone="test", name="average on test"),
        backdrop(line("best_so_far", tone="validation", width=4, name="winner")),
        backdrop(line("retest", tone="test", width=1.5, dash="dotted", name="winner on test")),
        dots("winner", tone="validation", size=15, outline="ink"),
        dots("on_test", tone="test", size=15, outline="ink"),
    ],
)

FORMULA = Plot(
    "formula",
    "The expected winning score",
    span=5,
    height=HEIGHT,
    key={"validation": "exact", "ink": "formula", "muted": "shortcut"},
    x=Axis("K (each mark is 10 times more)", (0.8, 20_000), ticks=[1, 10, 100, 1000, 10_000], log=True),
    y=Axis("Validation score", FORMULA_RANGE, format="0%", grid=True),
    marks=[
        line("formulas", y="loose", tone="muted", width=1.5, dash="dashed"),
        line("formulas", y="exact", tone="validation", width=5),
        line("formulas", y="normal", width=2, dash="dotted"),
        dots("now", tone="validation", size=13, outline="ink"),
    ],
)

MODELS = Plot(
    "models",
    "One search",
    key={"muted": "no luck"},
    height=HEIGHT,
    x=Axis("True accuracy", ACCURACY_RANGE, format="0%", grid=True),
    y=Axis("Validation score", ACCURACY_RANGE, format="0%", grid=True),
    marks=[
        line("diagonal", tone="muted", width=1, dash="dashed"),
        line("shared_luck", tone="validation", width=1.5),
        dots("models", tone="validation", size=6, alpha=0.55),
        line("model_luck", width=2),
        dots("model_winner", tone="validation", size=13, outline="ink"),
        labels("model_winner", tone="validation", dy=-16, bold=True),
    ],
)

OPTIMISM = Plot(
    "optimism",
    "Optimism, as K grows",
    height=HEIGHT,
    key={"validation": "these models"},
    x=Axis("Models tried, K (each mark is 10 times more)", (0.85, 1200), ticks=[1, 10, 100, 1000], log=True),
    y=Axis("Optimism of the winner", OPTIMISM_RANGE, format="0%", grid=True),
    marks=[
        line("optimism", y="exact", tone="validation", width=4),
        line("optimism", y="formula", tone="muted", width=1.5, dash="dashed", name="formula"),
        line("effective", width=1.5, dash="dotted"),
        dots("measured", tone="validation", size=13, outline="ink"),
        labels("effective_name", y=BOTTOM, align="left", dx=5, dy=-9, bold=True),
    ],
)

SETTINGS_TRIED = Plot(
    "settings",
    "Each dot is one setting",
    span=7,
    height=HEIGHT,
    x=Axis("Three kinds of model, each with several settings", (-1, len(SETTINGS)), ticks=()),
    y=Axis("Cross-validated accuracy", SCORE_RANGES["recorded"], format="0%", grid=True),
    marks=[
        boxes("families", y0=BOTTOM, y1=TOP, tone="faint", alpha=0.35),
        labels("families", y=BOTTOM, tone="muted", dy=-11, bold=True),
        dots("settings", tone="validation"),
        line("real_winner", width=1.5, dash="dotted"),
        dots("real_winner", tone=by("tone"), size=12, outline="ink"),
        labels("real_winner", tone=by("tone"), dy=by("dy"), bold=True),
    ],
)

GAPS = bars("gaps", "Optimism", Axis("", GAP_RANGE, hidden=True), span=5, height=HEIGHT)

RULES = Plot(
    "rules",
    "Each dot is one random rule",
    span=12,
    height=HEIGHT,
    x=Axis("Recall", RECALL_RANGE, format="0%", grid=True),
    y=Axis("", (-0.2, 1.9), hidden=True),
    marks=[
        vline("chance", tone="muted", width=1, name="true recall"),
        dots("rules", tone="validation", size=7, alpha=0.55),
        dots("best_rules", tone=by("tone"), size=13, outline="ink"),
        labels("best_rules", tone=by("tone"), align="left", dx=10, bold=True),
        labels("set_names", LEFT, align="left", bold=True),
    ],
)


def _rivals(name: str, title: str, rival: str, y: Axis, truth: str) -> Plot:
    return Plot(
        name,
        title,
        height=HEIGHT,
        key={"test": truth},
        x=Axis(f"Each bar is one {rival}", (0.4, 10.6), ticks=()),
        y=y,
        marks=[
            boxes(name, tone=by("tone"), outline="muted", outline_width=0.5),
            hline(f"{name}_truth", tone="test", width=2.5, dash="solid"),
            labels(f"{name}_winner", tone="validation", dy=-10, bold=True),
        ],
    )


ARMS = _rivals(
    "arms", "Game machines", "machine", Axis("Games with a prize", RATE_RANGE, format="0%"), "true rate"
)

BIDS = _rivals(
    "bids",
    "An auction",
    "buyer",
    Axis("Bid, in dollars", (0, RATE_RANGE[1] * ALL_WORKING), format="0a"),
    "true value",
)
