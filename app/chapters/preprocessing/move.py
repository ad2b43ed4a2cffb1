"""One switch puts a step above the split or below it."""

from simulations.leakage.preprocessing import DATASETS
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import new_data, reshuffle
from splitlab.course.scenario import Step

from . import orders, view
from .pipeline import pipeline
from .preparations import PREPARATIONS


class MoveTheSplit(Step):
    scene, title = "move", "Split first"
    figures = (view.PIPELINE, view.SCORES)

    step = orders.step_choice()
    split = orders.order_choice()
    seed = reshuffle()
    data_seed = new_data()

    def frame(self) -> Frame:
        step, step_first = PREPARATIONS[self.step], self.split == "after"
        both = orders.run_both(self.step, self.seed, self.data_seed)
        reported = both[not step_first].scores.mean()
        if step_first:
            verdict = f"The step saw the test rows, which is a leak. {orders.gap_sentence(both)}"
            order = f"The step ({step.name.lower()}) learns from all the rows. Then they are split."
        else:
            verdict = f"The step saw only the training rows, so {reported:.1%} is a fair score."
            order = f"The rows are split first. The step ({step.name.lower()}) learns from the training rows."
        return Frame(
            tables={
                **pipeline(step, step_first),
                **orders.score_tables(both, step_first),
                "unknown_setup": {"x": float(not step_first), "y": 0.65, "text": "?"},
            },
            readouts={
                **orders.score_readouts(both),
                "reported": Readout(reported, format=".1%"),
                "story": Readout(step.story),
                "how": Readout(step.how),
            },
            verdict=verdict,
            descriptions={
                "pipeline": order,
                "pipeline_setup": order,
                "scores": orders.scores_in_words(both),
                "scores_setup": f"The scores of {DATASETS} tables will appear here. Guessing scores 50%.",
            },
            axes=orders.score_axes(both),
        )
