from pathlib import Path

from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from splitlab.course.figures import Axis, Plot, by, dots
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import reshuffle, slider
from splitlab.course.own_data import read_columns
from splitlab.course.scenario import Scenario, Step

ACROSS, UP, TARGET = "alcohol", "malic_acid", "grape"  # two columns of numbers, and the one to predict
DATA = read_columns(Path(__file__).with_name("data.csv"), numbers=[ACROSS, UP], labels=[TARGET])
NEIGHBOURS = [1, 3, 5, 9, 15, 25]


def axis(column: str) -> Axis:
    margin = (DATA[column].max() - DATA[column].min()) / 20
    return Axis(column.replace("_", " "), (DATA[column].min() - margin, DATA[column].max() + margin))


ROWS = Plot(
    "rows",
    "Each dot is a row. A cross is a wrong answer.",
    x=axis(ACROSS),
    y=axis(UP),
    marks=[dots("rows", tone=by("set"), marker=by("marker"), outline=by("set"), size=9)],
    key={"train": "training set", "validation": "validation set"},
    span=12,
)


class OneSplit(Step):
    figures = (ROWS,)

    neighbours = slider(1, NEIGHBOURS, label="Neighbours that vote", export=NEIGHBOURS)
    seed = reshuffle()

    def frame(self) -> Frame:
        train, held_out = train_test_split(DATA, stratify=DATA[TARGET], random_state=self.seed)
        model = make_pipeline(StandardScaler(), KNeighborsClassifier(self.neighbours))
        model.fit(train[[ACROSS, UP]], train[TARGET])

        right = DATA[TARGET] == model.predict(DATA[[ACROSS, UP]])
        train_score, validation_score = right[train.index].mean(), right[held_out.index].mean()
        wrong = int((~right[held_out.index]).sum())
        rows = {
            "x": DATA[ACROSS],
            "y": DATA[UP],
            "set": ["train" if row in train.index else "validation" for row in DATA.index],
            "marker": right.map({True: "circle", False: "x"}),
            "note": DATA[TARGET].astype(str),
        }
        return Frame(
            tables={"rows": rows, "rows_setup": rows | {"marker": "circle"}},  # no crosses before the guess
            readouts={
                "train": Readout(train_score, "Training accuracy", ".0%", "train"),
                "validation": Readout(validation_score, "Validation accuracy", ".0%", "validation"),
                "row_count": Readout(len(DATA), format=","),
            },
            verdict=f"The model is wrong on {wrong} of the {len(held_out)} validation rows.",
            descriptions={
                "rows": f"{len(DATA)} rows, with {wrong} wrong answers in the validation set.",
                "rows_setup": f"{len(train)} training rows and {len(held_out)} validation rows.",
            },
        )


class MyData(Scenario):
    steps = (OneSplit,)
