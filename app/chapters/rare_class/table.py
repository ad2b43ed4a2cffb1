"""The knobs that make the table of payments, which two steps share."""

import math

from simulations.uncertainty.rare_class import RareSplits, split_rare_class
from splitlab.course.frame import Readout
from splitlab.course.knobs import reshuffle, slider, steps
from splitlab.course.scenario import Step


class Payments(Step):
    positive_rate = slider(
        0.05,
        [0.005, 0.01, 0.015, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5],
        label="Positive rate",
        format=".1%",
        export=[0.01, 0.02, 0.1, 0.2],
    )
    rows = slider(200, [40, 60, 80, 100, 140, 200, 300, 400, 600, 1000], label="Rows", export=[40, 100, 1000])
    test_share = slider(0.25, steps(0.1, 0.5, 0.05), label="Test share", format=".0%", export=[0.1, 0.5])
    # Only the count of positives matters here, and the knobs fix it: new data would be another reshuffle.
    seed = reshuffle()

    def deal(self) -> RareSplits:
        return split_rare_class(self.rows, self.positive_rate, self.test_share, seed=self.seed)

    def table_readouts(self, found: RareSplits) -> dict[str, Readout]:
        """Rows are whole, so a small table cannot always have the rate that is wanted."""
        exact = math.isclose(self.rows * self.positive_rate, found.positives)
        rounded = "" if exact else " (rounded to whole rows)"
        return {
            "actual_rate": Readout(
                found.positives / self.rows,
                f"Fraud in the table: {found.positives} of {self.rows:,}{rounded}",
                ".1%",
            ),
            "positives": Readout(found.positives, format=",.0f"),
            "test_rows": Readout(found.test_rows, format=",.0f"),
        }
