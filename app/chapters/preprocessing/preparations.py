"""What the page says about each step that prepares the rows."""

from typing import NamedTuple

from simulations.leakage.preprocessing import (
    KEPT,
    MISSING_SHARE,
    NOISE_COLUMNS,
    RARE_ONE_IN,
    ROWS_PER_CATEGORY,
)

USUAL_ROWS = 100
_VOTE = "Model: 5 nearest rows vote"


class Preparation(NamedTuple):
    caption: str
    name: str
    action: str  # in the pipeline's box
    on_test: str  # what the honest pipeline does to the test rows
    model: str
    takes: str  # what it takes from the rows that it sees
    story: str
    how: str  # what happens if it sees the test rows
    look: str  # what to look for among the rows that it hands on
    axis: str
    range: tuple[float, float]
    learned: str = ""


_SAME_PATTERN = (
    "The step gives higher values to the “yes” training rows than to the “no” ones. If it saw the test "
    "labels, it does the same for the test rows. If it did not, either label can be higher there, by chance."
)

PREPARATIONS = {
    "select": Preparation(
        "Select features",
        "Selecting features",
        f"Step: keep {KEPT} best features",
        f"Same {KEPT}",
        _VOTE,
        "reads labels",
        f"Our table has {USUAL_ROWS} rows and {NOISE_COLUMNS:,} features, which are random numbers. Each "
        f"label is a coin flip. The step selects the {KEPT} features that match the labels best.",
        "Some random features match the labels by luck. If the step sees the test labels, it selects "
        "features that are lucky on the test rows too.",
        _SAME_PATTERN,
        "How strongly the selected features suggest “yes”",
        (-5, 5),
    ),
    "encode": Preparation(
        "Turn names into numbers",
        "Turning names into numbers",
        "Step: share of “yes” by town",
        "Same shares",
        "Model: logistic regression",
        "reads labels",
        "In this step’s table, each label is a coin flip. The only feature is the name of a town, and each "
        f"town has about {ROWS_PER_CATEGORY} rows. The step replaces each name by that town’s share of “yes” "
        "labels. This is called target encoding.",
        "If the step sees the test rows, each test row’s own label becomes a part of its feature.",
        _SAME_PATTERN,
        "The town’s share of “yes”",
        (-0.1, 1.1),
    ),
    "oversample": Preparation(
        "Copy rare rows",
        "Copying rare rows",
        "Step: copy the “yes” rows",
        "No copies",
        _VOTE,
        "copies rows",
        f"In this step’s table, the features are random, and one row in {RARE_ONE_IN} has the label “yes”. "
        "The step copies those rows until they are as common as “no”. This is called oversampling. Both "
        "labels count equally in the score.",
        "If the step comes first, copies of the same row can be in both the training set and the test set. "
        "Never copy test rows.",
        "A red test row has a copy among the training rows, so the model has already seen its label.",
        "First feature",
        (-4, 4),
    ),
    "threshold": Preparation(
        "Choose a threshold",
        "Choosing a threshold",
        "Step: choose a threshold",
        "Same one",
        "Model: say “yes” above it",
        "reads labels",
        "In this step’s table, each row has a risk score that really helps to predict the label. The model "
        "says “yes” if it is above some value, the threshold. The step chooses the threshold that gets the "
        "most rows right.",
        "If the step sees the test labels, it chooses a threshold that suits the test rows too.",
        "Each dashed line is a threshold that the step chose. The step does not change the rows.",
        "Risk score",
        (-4, 4),
        "threshold",
    ),
    "impute": Preparation(
        "Fill missing values",
        "Filling missing values",
        "Step: fill gaps with the mean",
        "Same mean",
        _VOTE,
        "reads no labels",
        "In this step’s table, the features really help to predict the label, but three of them have "
        f"{MISSING_SHARE:.0%} missing values. The step fills each gap with the mean of its feature. This is "
        "called imputation.",
        "This step reads no labels, so the test rows change it very little.",
        "Each dashed line is a mean that the step used to fill the gaps.",
        "First feature, with its gaps filled",
        (-4, 4),
        "mean",
    ),
    "scale": Preparation(
        "Scale features",
        "Scaling features",
        "Step: scale the features",
        "Same scale",
        _VOTE,
        "reads no labels",
        "In this step’s table, the features really help to predict the label, but they have very different "
        "units. The step scales each one to a mean of 0 and a standard deviation of 1.",
        "This step reads no labels, so the test rows change it very little.",
        "This feature really is higher for “yes”. Scaling reads no labels, so the two pictures are alike.",
        "First feature, scaled",
        (-4, 4),
    ),
}
