"""What every step shows: the test score, the score in use, and what the model leans on."""

from collections.abc import Callable, Set
from typing import Any

from simulations.leakage.target_leak import LIVE_ROWS, TABLE_ROWS, TEST_SHARE, Scores, Study, score, without
from simulations.numerics.caching import cached
from splitlab.course.bars import Bar, bar_table, bars_in_words
from splitlab.course.frame import AxisState, Frame, Readout, Table, widened
from splitlab.course.words import points, shown_gap

from .view import IMPORTANCE_RANGE

# Two standard errors of the test score minus the score in use, at their widest.
CHANCE = (1 / (TABLE_ROWS * TEST_SHARE) + 1 / LIVE_ROWS) ** 0.5


@cached
def scored(study: Callable[..., Study], *settings: Any, seed: int, dropped: Set[str] = frozenset()) -> Scores:
    return score(without(study(*settings), dropped), seed)


def scored_frame(
    built: Scores,
    repaired: Scores,
    *,
    faulty: Set[str],
    verdict: str,
    tables: dict[str, Table],
    descriptions: dict[str, str],
    **more: Readout,
) -> Frame:
    leaking = faulty & set(built.importance)
    importance = [
        Bar(name, lost, "leak" if name in leaking else "muted", points(lost).removesuffix(" points"))
        for name, lost in sorted(built.importance.items(), key=lambda each: -each[1])
    ]
    readouts = {
        "reported": Readout(built.reported, "Test score", ".1%", "leak" if leaking else "test"),
        "in_use": Readout(built.in_use, "Score in use", ".1%"),
        "repaired": Readout(repaired.in_use, "Repaired, in use", ".1%", "honest"),
        "baseline": Readout(built.baseline, "Always “no”", ".1%", "muted"),
    }
    accuracy = [Bar(each.label, float(each.value or 0), each.tone, each.text) for each in readouts.values()]
    return Frame(
        tables=tables | {"importance": bar_table(importance, len(accuracy)), "accuracy": bar_table(accuracy)},
        readouts={
            **readouts,
            **more,
            "repaired_reported": Readout(repaired.reported, format=".1%"),
            "leaking_columns": Readout(len(leaking), format=".0f"),
            "drop": Readout(built.reported - built.in_use, format="z.1%"),
            "top_column": Readout(max(built.importance, key=lambda name: built.importance[name])),
            "live_rows": Readout(LIVE_ROWS, format=",.0f"),
        },
        verdict=verdict,
        descriptions={
            **descriptions,
            "importance": f"Points of accuracy lost by shuffling a column. {bars_in_words(importance)}",
            "accuracy": bars_in_words(accuracy),
        },
        axes={"importance.x": AxisState(widened(IMPORTANCE_RANGE, max(built.importance.values()), 0.1))},
    )


def compared(scores: Scores, leaks: bool) -> str:
    gap = shown_gap(scores.reported, scores.in_use)
    size = points(abs(gap), in_full=True)
    if not leaks:
        return f"The test score and the score in use differ by {size}, by chance alone."
    if not gap:
        return "In use, the model happens to match its test score."
    doubt = ", which chance could explain" if abs(gap) < CHANCE else ""
    return f"In use, the model scores {size} {'lower' if gap > 0 else 'higher'}{doubt}."
