from pathlib import Path

import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from splitlab.course.figures import Axis, Plot, by, dots
from splitlab.course.frame import Frame, Readout
from splitlab.course.knobs import reshuffle, slider
from splitlab.course.own_data import read_columns
from splitlab.course.scenario import Step

ACROSS, UP, TARGET = "alcohol", "malic_acid", "grape"  # two columns of numbers, and the one to predict
FILE = Path(__file__).with_name("data.csv")
DATA = read_columns(FILE, numbers=[ACROSS, UP], labels=[TARGET])
QUESTION = f"The model predicts {TARGET}."

# The model predicts a class. A quantity, such as a price, becomes two classes: above its median, or not.
if pd.to_numeric(DATA[TARGET], errors="coerce").nunique() > 10:
    DATA = read_columns(FILE, numbers=[ACROSS, UP, TARGET])
    MEDIAN = DATA[TARGET].median()
    QUESTION = f"The model predicts whether {TARGET} is above {MEDIAN:g}."
    CLASSES = (DATA[TARGET] > MEDIAN).map({True: f"above {MEDIAN:g}", False: f"{MEDIAN:g} or less"})
else:
    CLASSES = DATA[TARGET].astype(str)

# Each class can keep its share in both sets only if it has enough rows.
STRATA = CLASSES if CLASSES.value_counts().min() >= 4 else None
NEIGHBOURS = [votes for votes in (1, 3, 5, 9, 15, 25) if votes <= len(DATA) * 3 // 4]


def axis(column: str) -> Axis:
    margin = (DATA[column].max() - DATA[column].min()) / 20
    return Axis(column.replace("_", " "), (DATA[column].min() - margin, DATA[column].max() + margin))


ROWS = Plot(
    "rows",
    f"{QUESTION} Each dot is a row. A cross is a wrong answer.",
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
        train, held_out = train_test_split(DATA, stratify=STRATA, random_state=self.seed)
        model = make_pipeline(StandardScaler(), KNeighborsClassifier(self.neighbours))
        model.fit(train[[ACROSS, UP]], CLASSES[train.index])

        right = CLASSES.eq(model.predict(DATA[[ACROSS, UP]]))
        train_score, validation_score = right[train.index].mean(), right[held_out.index].mean()
        wrong = int((~right[held_out.index]).sum())
        rows = {
            "x": DATA[ACROSS],
            "y": DATA[UP],
            "set": ["train" if row in train.index else "validation" for row in DATA.index],
            "marker": right.map({True: "circle", False: "x"}),
            "note": CLASSES,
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
