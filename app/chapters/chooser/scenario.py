from simulations.chooser import example, plan
from simulations.chooser.design import Answers, Design
from simulations.chooser.example import DAYS, PEOPLE, ROWS
from simulations.chooser.program import program_for
from simulations.numerics.caching import cached
from splitlab.course.frame import Frame, Readout, Table, rows
from splitlab.course.knobs import choice
from splitlab.course.scenario import Scenario, Step

from . import pictures, view

NO_OR_YES = {"no": "No", "yes": "Yes"}


class Questions(Step):
    needs_scikit_learn = True
    figures = (view.SHUFFLED, view.PLANNED, view.LIMITS, view.CODE, view.PLAN)

    groups = choice(
        {"new": "New people", "same": "Same people", "none": "No groups"}, label="Who is the model for?"
    )
    time = choice(
        {"none": "No", "future": "Yes", "delayed": "Yes, with late labels"},
        label="Will it predict the future?",
    )
    place = choice(
        {"none": "No map", "same": "Same area", "new": "New regions"}, label="Where will it be used?"
    )
    rare = choice(NO_OR_YES, label="Is one class rare?")
    copies = choice(NO_OR_YES, label="Are some rows copies?")
    late_columns = choice(NO_OR_YES, label="Is a feature filled in too late?")
    learning_steps = choice(NO_OR_YES, label="Do you use preprocessing?")
    size = choice(
        {"small": "Under 50,000", "large": "50,000 or more"}, label="How many independent rows or people?"
    )
    holder = choice(
        {"me": "I do", "colleague": "A colleague", "everyone": "Everyone"}, label="Who keeps the test set?"
    )

    def answers(self) -> Answers:
        return Answers(
            groups=self.groups,
            time=self.time,
            place=self.place,
            rare=self.rare == "yes",
            copies=self.copies == "yes",
            late_columns=self.late_columns == "yes",
            learning_steps=self.learning_steps == "yes",
            large=self.size == "large",
            holder=self.holder,
        )

    def frame(self) -> Frame:
        answers = self.answers()
        design, claim, limits = answers.design, plan.claim(answers), plan.limits(answers)
        tables, readouts, descriptions = _example(design)
        program = program_for(design, answers.late_columns)
        return Frame(
            tables={
                **tables,
                "limits": {"text": limits},
                "code": {"text": [program.text]},
                "plan": rows(
                    ("heading", "text"),
                    *(
                        (f"{place}. {name}", text)
                        for place, (name, text) in enumerate(plan.steps(answers), 1)
                    ),
                    ("What the score tells you", f"It shows {claim}."),
                    ("What the score does not tell you", " ".join(limits)),
                ),
            },
            readouts={"splitter": Readout(" + ".join(design.splitters), "Splitter"), **readouts},
            verdict=(
                f"Until someone uses it to choose a model, the test set shows {claim}."
                if self.holder == "everyone"
                else f"If you score it only once, the test set shows {claim}."
            ),
            descriptions=descriptions,
        )


class Chooser(Scenario):
    steps = (Questions,)


@cached
def _example(design: Design) -> tuple[dict[str, Table], dict[str, Readout], dict[str, str]]:
    shuffled, planned = example.shuffled(design), example.planned(design)
    shuffled_leak, planned_leak = (len(cut.leaking) / len(cut.test) for cut in (shuffled, planned))
    unused = 1 - (len(planned.train) + len(planned.validation) + len(planned.test)) / ROWS
    tables = pictures.GRID | {
        "shuffled": pictures.runs(shuffled),
        "shuffled_setup": pictures.runs(shuffled, with_leaks=False),
        "planned": pictures.runs(planned),
    }
    readouts = {
        "shuffled_leak": Readout(
            shuffled_leak, "Shuffle: test rows that leak", ".0%", "leak" if shuffled_leak else "ink"
        ),
        "planned_leak": Readout(planned_leak, "Plan: test rows that leak", ".0%", "honest"),
        "unused": Readout(unused, "Rows not used", ".0%", "muted"),
    }
    setup = (
        f"Each of {PEOPLE} people has a row on each of {DAYS} days. A plain shuffle picks "
        f"{len(shuffled.test)} test rows at random."
    )
    descriptions = {
        "example_setup": setup,
        "example": f"{setup} Of those, {len(shuffled.leaking)} leak.",
        "planned": (
            f"One fold of your plan has {len(planned.train)} rows for training and {len(planned.validation)} "
            f"for validation, and {len(planned.leaking)} of its {len(planned.test)} test rows leak."
        ),
    }
    return tables, readouts, descriptions
