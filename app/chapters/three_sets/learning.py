"""Underfitting, overfitting and the learning curve of a polynomial."""

import numpy as np

from simulations.models.learning_curve import RAIN, Fields, Floats, errors, split_fields, true_pattern
from splitlab.course.frame import Frame, Readout, Table
from splitlab.course.knobs import new_data, slider
from splitlab.course.scenario import Step

from . import view

DEGREES = list(range(1, 11))
CLEARLY_LOWER = 0.5  # tonnes
_ACROSS = np.linspace(*RAIN, 121)


class LearningCurve(Step):
    scene, title = "learning", "Learning curve"
    figures = (view.FIELDS, view.LEARNING)

    degree = slider(1, DEGREES, label="Flexibility (degree)", export=DEGREES)
    rows = slider(view.ROW_STOPS[0], view.ROW_STOPS, label="Training rows", play=True, export=view.ROW_STOPS)
    data_seed = new_data(export=range(2))

    def frame(self) -> Frame:
        degree, rows = self.degree, self.rows
        train, validation = split_fields(self.data_seed, rows)
        now = errors(self.data_seed, degree, rows)
        by_rows = np.array([errors(self.data_seed, degree, each) for each in view.ROW_STOPS])
        # As printed, so that two degrees that look equally good are equally good.
        by_degree = np.array([round(errors(self.data_seed, each, rows)[1], 1) for each in DEGREES])
        floor, drawn = validation.error(true_pattern(validation.rain)), by_rows.clip(max=view.MOST_ERROR)
        fields = (
            f"The harvest is highest with medium rain. A curve of degree {degree} is fitted to {rows} fields."
        )
        at_present = (
            f"With {rows} rows, the error is {now[0]:.1f} on training and {now[1]:.1f} on validation."
        )
        return Frame(
            tables={
                "train_fields": _dots(train),
                "validation_fields": _dots(validation),
                "model": _curve(train.fit(degree)(_ACROSS)),
                "pattern": _curve(true_pattern(_ACROSS)),
                "learning": {"x": view.ROW_STOPS, "train": drawn[:, 0], "validation": drawn[:, 1]},
                "errors_now": {"x": rows, "y": np.minimum(now, view.MOST_ERROR), "tone": view.SET_NAMES[:2]},
                "floor": {"y": floor},
            },
            readouts={
                "train_error": Readout(now[0], "Training error", ",.1f", "train"),
                "validation_error": Readout(now[1], "Validation error", ",.1f", "validation"),
                "most_rows": Readout(view.ROW_STOPS[-1], format=".0f"),
                "error_with_most_rows": Readout(by_rows[-1, 1], format=".1f"),
                "train_error_rise": Readout(by_rows[-1, 0] - by_rows[0, 0], format="z.1f"),
                "pattern_error": Readout(floor, format=".1f"),
                "above_best": Readout(by_degree[degree - 1] - by_degree.min(), format=".1f"),
            },
            verdict=_verdict(degree, rows, by_degree),
            descriptions={
                "fields": fields,
                "fields_setup": fields,
                "learning": f"{at_present} As rows are added, the training error goes from "
                f"{by_rows[0, 0]:.1f} to {by_rows[-1, 0]:.1f}, and the validation error from "
                f"{by_rows[0, 1]:.1f} to {by_rows[-1, 1]:.1f}.",
                "learning_setup": at_present,
            },
        )


def _dots(fields: Fields) -> Table:
    return {"x": fields.rain.round(1), "y": fields.harvest.clip(*view.HARVESTS).round(1)}


def _curve(harvest: Floats) -> Table:
    return _dots(Fields(_ACROSS, harvest))


def _verdict(degree: int, rows: int, by_degree: Floats) -> str:
    if by_degree[degree - 1] - by_degree.min() < CLEARLY_LOWER:
        return f"With {rows} training rows, no other degree has a much lower validation error."
    fault, better = ("underfits", "more") if degree < DEGREES[by_degree.argmin()] else ("overfits", "less")
    return f"With {rows} training rows, this curve {fault}. A {better} flexible one is better on validation."
