"""Why selecting on all rows works on noise: it keeps the columns that were lucky on both sets."""

from simulations.leakage.preprocessing import KEPT, NOISE_COLUMNS, column_luck
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import new_data, reshuffle, slider
from splitlab.course.scenario import Step

from . import orders, view
from .preparations import USUAL_ROWS


class LuckyColumns(Step):
    scene, title, optional = "luck", "Lucky features", True
    figures = (view.LUCK, view.SCORES)

    split = orders.order_choice()
    columns = slider(
        NOISE_COLUMNS,
        [KEPT, 30, 50, 100, 200, 300, 500, NOISE_COLUMNS],
        label="Random features",
        export=[KEPT, 50, 200],
    )
    seed = reshuffle()
    data_seed = new_data()

    def frame(self) -> Frame:
        luck = column_luck(USUAL_ROWS, self.columns, self.seed, self.data_seed)
        both = orders.run_both("select", self.seed, self.data_seed, columns=self.columns)
        step_first, chooses = self.split == "after", self.columns > KEPT
        kept = luck.kept_leaky if step_first else luck.kept_honest
        agree = int((luck.on_train[kept] * luck.on_test[kept] > 0).sum())
        found = (
            f"The step saw {'all the' if step_first else 'only the training'} rows. For {agree} of its "
            f"{KEPT} features, the correlation has the same sign on both sets. "
            f"Chance gives about {KEPT // 2}."
        )
        x, y = luck.on_train.round(2), luck.on_test.round(2)
        return Frame(
            tables={
                "columns": {"x": x, "y": y},
                "kept": {"x": x[kept], "y": y[kept], "tone": "leak" if step_first and chooses else "honest"},
                "agreeing": {"x0": [0, -0.7], "x1": [0.7, 0], "y0": [0, -1], "y1": [1, 0]},
                "corners": {
                    "x": [0.68, -0.68],
                    "y": [0.9, -0.9],
                    "align": ["right", "left"],
                    "text": "same sign",
                },
                **orders.score_tables(both, step_first),
            },
            readouts={
                "agreeing": Readout(agree, "Selected features with the same sign", ".0f", unit=f" of {KEPT}"),
                **orders.score_readouts(both),
                "reported": Readout(both[not step_first].scores.mean(), format=".1%"),
                "kept": Readout(KEPT, format=".0f"),
            },
            verdict=found
            if chooses
            else "Every feature is kept, so the step chooses nothing, and both orders score the same.",
            descriptions={
                "luck": f"{self.columns:,} random features. {found}",
                "scores": orders.scores_in_words(both),
            },
            axes=orders.score_axes(both),
        )
