"""Rules that flag rows at random, scored by recall on a small and a large set."""

import numpy as np

from simulations.numerics.extremes import expected_best_share
from simulations.selection.winners_curse import FLAGGED_SHARE, MOST_RULES, random_rules
from splitlab.course.frame import AxisState, Frame, Readout, rows, widened
from splitlab.course.knobs import new_data, slider
from splitlab.course.layout import jitter
from splitlab.course.scenario import Step
from splitlab.course.words import points
from splitlab.phrases import count

from . import view

POSITIVES = {"small": 183, "large": 1983}
RULE_STOPS = [1, 2, 5, 10, 20, 50, 100, 200, MOST_RULES]
LANES = {"small": 1, "large": 0}


class RandomRules(Step):
    scene, title = "recall", "Recall with few positives"
    optional = True
    figures = (view.RULES,)

    rules = slider(100, RULE_STOPS, label="Random rules", export=RULE_STOPS)
    data_seed = new_data(export=range(5))

    def frame(self) -> Frame:
        rules, data_seed = self.rules, self.data_seed
        runs = {size: random_rules(rules, positives, data_seed) for size, positives in POSITIVES.items()}
        recalls = np.concatenate([run.recall for run in runs.values()])
        heights = np.add.outer(list(LANES.values()), 0.35 + jitter(rules, 0.5))
        best = {size: run.recall.max() for size, run in runs.items()}
        expected = {size: expected_best_share(rules, each, FLAGGED_SHARE) for size, each in POSITIVES.items()}
        span = widened(
            view.RECALL_RANGE,
            [*recalls, recalls.max() + 0.04, *(run.winner_fresh for run in runs.values())],
            0.04,
        )
        ranges = {size: f"{run.recall.min():.1%} to {best[size]:.1%}" for size, run in runs.items()}
        marks = []
        for (size, run), height in zip(runs.items(), heights, strict=True):
            marks.append((best[size], height[run.recall.argmax()], "validation", f"best {best[size]:.1%}"))
            marks.append(
                (run.winner_fresh, LANES[size] - 0.04, "test", f"on new rows {run.winner_fresh:.1%}")
            )
        return Frame(
            tables={
                "rules": {"x": recalls, "y": heights.ravel().round(2)},
                "best_rules": rows(("x", "y", "tone", "text"), *marks),
                "chance": {"x": FLAGGED_SHARE},
                "set_names": {
                    "y": [lane + 0.7 for lane in LANES.values()],
                    "text": [f"{size.title()} set: {each:,} positives" for size, each in POSITIVES.items()],
                },
            },
            readouts={
                **{
                    f"{size}_{end}": Readout(value, label, ".1%", "validation")
                    for size, run in runs.items()
                    for end, value, label in (
                        ("lowest", run.recall.min(), ""),
                        ("highest", best[size], f"Best recall, {size} set"),
                    )
                },
                **{f"{size}_expected": Readout(each, format=".1%") for size, each in expected.items()},
                **{f"{size}_positives": Readout(each, format=",.0f") for size, each in POSITIVES.items()},
                "flagged_share": Readout(FLAGGED_SHARE, format=".0%"),
            },
            verdict=(
                f"With one rule there is nothing to choose. Its recall is {FLAGGED_SHARE:.0%} on average, "
                "on either set."
                if rules == 1
                else f"Every rule's true recall is {FLAGGED_SHARE:.0%}. Choosing the best of {rules} is "
                f"expected to add {points(expected['small'] - FLAGGED_SHARE)} on the small set, and "
                f"{points(expected['large'] - FLAGGED_SHARE)} on the large one."
            ),
            descriptions={
                "rules": f"The recall of {count(rules, 'random rule')} ranges from {ranges['small']} on the "
                f"small set, and from {ranges['large']} on the large one."
            },
            axes={"rules.x": AxisState(span)},
        )
