"""What each metric and each model is, for a reader who has not met it."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from splitlab.auditing.metrics import Metric

MODEL_MEANINGS = {
    "forest": "a forest (the average of many decision trees)",
    "linear": "a linear model (a weighted sum of the columns)",
    "memoriser": "a memoriser (it copies the label of the most similar training row)",
    "yours": "your own model",
}
_METRICS = {
    "accuracy": "the share of right answers",
    "balanced_accuracy": "the share of right answers in each class, averaged over the classes",
    "auc": "the chance that a positive row is ranked above a negative row",
    "roc_auc_ovr": "the chance that a row of a class is ranked above a row of another class",
    "average_precision": "how well the positive rows are ranked above the others",
    "matthews_corrcoef": "how closely the answers follow the labels",
    "precision": "the share of the answers for a class that are right",
    "recall": "the share of the rows of a class that are found",
    "f1": "one number for both finding the rows of a class and avoiding false alarms",
    "jaccard": "the overlap between the rows of a class and the rows that are given that class",
    "log_loss": "a penalty for giving the true label a low probability",
    "brier_score": "the average squared error of the predicted probabilities",
    "mae": "the average size of the errors",
    "rmse": "the square root of the average squared error",
    "mse": "the average squared error",
    "rmsle": "the square root of the average squared error, on a logarithmic scale",
    "msle": "the average squared error, on a logarithmic scale",
    "mape": "the average size of the errors, as a share of the true value",
    "median_absolute_error": "the size that half of the errors stay below",
    "r2": "the share of the label's variation that the model explains",
    "explained_variance": "the share of the label's variation that the model explains",
}


def metric_meaning(metric: "Metric") -> str:
    name, _, average = metric.key.rpartition("_")
    if average in ("macro", "micro", "weighted"):
        return f"{_METRICS[name]}, combined over all the classes"
    return _METRICS[metric.key]
