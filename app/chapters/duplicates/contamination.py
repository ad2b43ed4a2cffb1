"""A public test set that has found its way into a model's training text."""

from simulations.duplicates.benchmark import QUESTIONS, sit
from splitlab.course.bars import bar_table, bars_in_words
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import new_data, reshuffle, slider, steps
from splitlab.course.scenario import Step
from splitlab.course.words import points, shown_gap
from splitlab.phrases import count

from . import common, pictures, view


class PublicTests(Step):
    scene, title, optional = "benchmark", "Public tests", True
    figures = (view.BENCHMARK, view.MARKS)

    contaminated = slider(
        0.4,
        steps(0.0, 0.8, 0.05),
        label="Questions leaked",
        format=".0%",
        play=True,
        export=steps(0.0, 0.8, 0.2),
    )
    edits = common.edits_choice()
    seed = reshuffle()
    data_seed = new_data()

    def frame(self) -> Frame:
        sitting = sit(self.contaminated, self.edits == "some", self.seed, self.data_seed)
        right, is_leaked = sitting.right, sitting.leaked
        published, clean, leaked = right.mean(), sitting.right_if_clean.mean(), int(is_leaked.sum())
        filters = sitting.exact_match, sitting.near_match
        after_exact, after_near, private = (right[~dropped].mean() for dropped in (*filters, is_leaked))
        by_exact, by_near = ((found & is_leaked).sum() for found in filters)
        scores = {
            "published": Readout(published, "Published score", ".1%", "leak" if leaked else "test"),
            "after_exact": Readout(after_exact, "After the exact filter", ".1%", "test"),
            "after_minhash": Readout(after_near, "After the near filter", ".1%", "test"),
            "clean": Readout(clean, "Clean model", ".1%", "honest"),
        }
        bars = [common.bar(each.label, each) for each in scores.values()]
        verdict = "No question has leaked, so the published score is the clean model’s score."
        if leaked:
            verdict = (
                f"Of {count(leaked, 'leaked question')}, the exact filter finds {by_exact} and the near "
                f"filter finds {by_near}. The published score is {points(abs(shown_gap(published, clean)))} "
                f"{'above' if published >= clean else 'below'} the clean model’s."
            )
        return Frame(
            tables={
                "questions": pictures.marked_squares(is_leaked, right, view.QUESTIONS_ACROSS),
                "marks": bar_table(bars),
            },
            readouts={
                **scores,
                "private": Readout(private, "On questions that never leaked", ".1%", "test"),
                "leaked": Readout(leaked, format=".0f"),
                "left_by_filter": Readout(after_exact - clean, format="z.1%"),
            },
            verdict=verdict,
            descriptions={
                "questions": (
                    f"The model gets {right[is_leaked].sum()} of {count(leaked, 'leaked question')} right, "
                    f"and {right[~is_leaked].sum()} of the other {QUESTIONS - leaked}."
                ),
                "marks": bars_in_words(bars),
            },
        )
