"""Scoring a detector on the few positives that a stratified test set holds."""

import math

import numpy as np

from simulations.uncertainty.rare_class import TRUE_RECALL, catch_chances, caught
from splitlab.course.frame import AxisState, Frame, Readout, widened
from splitlab.course.layout import cells, upright_bars
from splitlab.phrases import count

from . import view
from .table import Payments

NEAR = 0.1


class ShakyRecall(Payments):
    scene, title = "recall", "Recall"
    figures = (view.CATCH, view.RECALLS)

    def frame(self) -> Frame:
        found = self.deal()
        tested = int(found.stratified[0])
        hits, chances = caught(tested, self.seed), catch_chances(tested)
        recalls = np.arange(tested + 1) / max(tested, 1)
        recall, near = hits.sum() / max(tested, 1), np.abs(recalls - TRUE_RECALL) <= NEAR + 1e-9
        drawn = (chances > 1e-4) & (tested > 0)
        width = min(0.8 / max(tested, 1), 0.06)
        top = widened((0, 0.2), 1.2 * chances, 0.2)[1]
        columns = 5 * math.ceil(math.sqrt(found.test_rows) / 5)
        line, column = np.divmod(np.arange(found.test_rows), columns)
        result = f"catches {hits.sum()} of {count(tested, 'fraud')}"
        step = f"{100 / max(tested, 1):.3g} percentage point{'s' * (tested != 100)}"
        return Frame(
            tables={
                "test_places": cells(column + 0.5, line + 0.5),
                "outcomes": {
                    "x": column[:tested] + 0.5,
                    "y": line[:tested] + 0.5,
                    "size": min(28, 220 // columns),
                    "tone": np.where(hits, "honest", "paper"),
                    "note": np.where(hits, "Caught", "Missed"),
                },
                "chances": {
                    **upright_bars(recalls[drawn], chances[drawn], width),
                    "alpha": np.where(np.arange(tested + 1) == hits.sum(), 1, 0.45)[drawn],
                    "note": [
                        f"{chance:.1%} of test sets give {each:.0%}"
                        for each, chance in zip(recalls[drawn], chances[drawn], strict=True)
                    ],
                },
                "near": {"x0": TRUE_RECALL - NEAR, "x1": TRUE_RECALL + NEAR},
                "truth": {"x": TRUE_RECALL},
            },
            readouts={
                **self.table_readouts(found),
                "lazy_accuracy": Readout(
                    1 - tested / found.test_rows,
                    f"Accuracy of the rule: {found.test_rows - tested} of {found.test_rows} right",
                    ".0%",
                ),
                "this_recall": Readout(
                    recall if tested else None,
                    f"Our model’s recall: {hits.sum()} of {tested} caught",
                    ".0%",
                    "test",
                ),
                "near_truth": Readout(
                    chances[near].sum(), "Test sets within 10 points of the true recall", ".0%"
                ),
                "tested_positives": Readout(tested, format=".0f"),
                "true_recall": Readout(TRUE_RECALL, format=".0%"),
            },
            verdict=(
                f"Our model {result}. Each fraud changes the recall by {step}."
                if tested
                else "This test set has no fraud. Recall would be 0 out of 0, so it is undefined."
            ),
            descriptions={
                "catch": f"Among {found.test_rows} test rows, the model {result}.",
                "recalls": f"With {count(tested, 'fraud')}, {chances[near].sum():.0%} of test sets "
                f"give a recall within 10 points of the true {TRUE_RECALL:.0%}.",
            },
            axes={
                "catch.x": AxisState((0, columns)),
                "catch.y": AxisState((max(line[-1] + 1, 4), 0)),
                "recalls.y": AxisState((0, top)),
            },
        )
