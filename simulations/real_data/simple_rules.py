"""For each public table, a rule that anyone might try before fitting a forest."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulations.models.neighbours import nearest
from simulations.real_data.public_tables import Study
from simulations.splits import Indices

Predictor = Callable[[Study, Indices, Indices], NDArray[Any]]  # training rows, test rows → predictions


def fitted(model: Any) -> Predictor:
    def predict(study: Study, train: Indices, test: Indices) -> NDArray[Any]:
        from sklearn import config_context

        features = study.rows[study.features].to_numpy(np.float32)
        # On a few hundred rows, a forest spends longer on checking each tree than on growing it.
        with config_context(assume_finite=True, skip_parameter_validation=True):
            return np.asarray(model.fit(features[train], study.answers[train]).predict(features[test]))

    return predict


def two_questions(study: Study, train: Indices, test: Indices) -> NDArray[Any]:
    from sklearn.tree import DecisionTreeClassifier

    return fitted(DecisionTreeClassifier(max_leaf_nodes=3, random_state=0))(study, train, test)


def line_on_fertility(study: Study, train: Indices, test: Indices) -> NDArray[Any]:
    fertility = study.rows["fertility"].to_numpy()
    return np.asarray(np.polyval(np.polyfit(fertility[train], study.answers[train], 1), fertility[test]))


def last_reading(study: Study, train: Indices, test: Indices) -> NDArray[Any]:
    """The latest training row before each test row; the first of all, where none is earlier."""
    return study.answers[train[np.maximum(np.searchsorted(train, test) - 1, 0)]]


def nearest_station(study: Study, train: Indices, test: Indices) -> NDArray[Any]:
    north, east = np.radians(study.rows[["latitude", "longitude"]].to_numpy()).T
    on_globe = np.column_stack([np.cos(north) * np.cos(east), np.cos(north) * np.sin(east), np.sin(north)])
    return study.answers[train[nearest(on_globe[test], on_globe[train])[:, 0]]]


RULES: dict[str, Predictor] = {
    "penguins": two_questions,
    "countries": line_on_fertility,
    "sea": last_reading,
    "stations": nearest_station,
}
