"""What one honest score cannot show: a failing subgroup, risks that are off, and whether acting helps."""

import numpy as np

from simulations.dependence.subgroups import TESTED, calibration, tested_risks
from simulations.dependence.visits import auc
from splitlab.course.frame import Frame, Readout, Table, rows
from splitlab.course.knobs import choice, new_data, slider, steps
from splitlab.course.scenario import Step

from . import view

BINS = 5
SHARES = steps(0.05, 0.5, 0.05)


class Limits(Step):
    scene, title = "limits", "What a score hides"
    optional = True
    figures = (view.ANSWERS, view.CALIBRATION, view.QUESTIONS)

    scored = choice({"together": "Together", "apart": "By age"}, label="Score patients")
    children = slider(0.1, SHARES, label="Children", format=".0%", export=SHARES)
    data_seed = new_data(export=range(10))

    def frame(self) -> Frame:
        tested, risk = tested_risks(self.children, self.data_seed)
        right, child = (risk > 0.5) == tested.positive, tested.child
        overall, adults, children = right.mean(), right[~child].mean(), right[child].mean()
        stated, happened = calibration(risk, tested.positive, BINS)
        whole, halved = auc(np.stack([risk, risk / 2]), np.stack([tested.positive] * 2))
        apart = (
            f"The model is right for {right[~child].sum()} of {(~child).sum()} adults, and for "
            f"{right[child].sum()} of {child.sum()} children."
        )
        return Frame(
            tables={
                **self._answers(right, child),
                "diagonal": {"x": [0, 1], "y": [0, 1]},
                "stated": {"x": stated, "y": happened},
                "halved": {"x": stated / 2, "y": happened},
                "questions": rows(
                    ("question", "answer"),
                    ("Is the model good for every kind of patient?", "Score each subgroup of the test set."),
                    ("Are its predicted risks right?", "Check their calibration on the test set."),
                    ("Does using it help patients?", "Run a randomised trial."),
                ),
            },
            readouts={
                "overall": Readout(overall, "Accuracy for all patients", ".0%", "test"),
                "on_adults": Readout(adults, "Accuracy for adults", ".0%"),
                "on_children": Readout(children, "Accuracy for children", ".0%"),
                "auc_stated": Readout(whole, "AUC of the model", ".2f", "test"),
                "auc_halved": Readout(halved, "AUC with every risk halved", ".2f"),
                "children_tested": Readout(child.sum(), format=".0f"),
                "patients_tested": Readout(TESTED, format=".0f"),
            },
            verdict=f"The model is right for {right.sum()} of {TESTED} patients."
            if self.scored == "together"
            else apart,
            descriptions={
                "answers": f"A mark for each test patient, {overall:.0%} of them right. {apart}",
                "calibration": f"The patients in {BINS} equal groups, from low risk to high. "
                + " ".join(
                    f"At a risk of {said:.0%}, {was:.0%} became ill."
                    for said, was in zip(stated, happened, strict=True)
                ),
            },
        )

    def _answers(self, right: np.ndarray, child: np.ndarray) -> dict[str, Table]:
        """A patient is the same row in both layouts, so the marks travel."""
        place = np.arange(TESTED)
        headings = [(-0.4, f"Everyone: {right.mean():.0%}", "left")]
        if self.scored == "apart":
            place = np.lexsort([~right, child]).argsort()
            adults = int((~child).sum())
            first_free = -(-adults // view.GRID_ROWS) + 1  # a column, after an empty one
            place = np.where(child, place - adults + first_free * view.GRID_ROWS, place)
            headings = [
                (-0.4, f"Adults: {right[~child].mean():.0%}", "left"),
                (view.GRID_WIDTH - 0.6, f"Children: {right[child].mean():.0%}", "right"),
            ]
        x, y = np.divmod(place, view.GRID_ROWS)
        return {
            "answers": {
                "x": x,
                "y": y,
                "shape": np.where(right, "circle", "x"),
                "outline": np.where(right, "none", "ink"),
                "note": np.char.add(
                    np.where(child, "A child: ", "An adult: "), np.where(right, "right", "wrong")
                ),
            },
            "headings": {**rows(("x", "text", "align"), *headings), "y": -1.3},
        }
