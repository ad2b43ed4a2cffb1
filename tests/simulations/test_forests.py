from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor

from simulations.real_data.forests import FOLDS, RUNS, scored_fold
from simulations.real_data.public_tables import STUDIES


def compare(name, seed, runs=RUNS):
    return SimpleNamespace(
        **{run: [scored_fold(name, seed, run, place) for place in range(FOLDS)] for run in runs}
    )


def mean(folds):
    return np.mean([fold.score for fold in folds])


@pytest.mark.parametrize(
    ("name", "naive", "honest"),
    [("countries", 2.4, 5.0), ("sea", 0.05, 2.7), ("stations", 1.3, 2.8), ("penguins", 0.967, 0.975)],
)
@pytest.mark.slow
def test_scores_match_the_reference(name, naive, honest):
    comparison, tolerance = compare(name, 0, ["naive", "honest"]), 0.02 if name == "penguins" else 0.1
    assert (mean(comparison.naive), mean(comparison.honest)) == pytest.approx((naive, honest), rel=tolerance)


def test_scores_equal_cross_val_score():
    study = STUDIES["penguins"]()
    forest, folds = RandomForestClassifier(30, random_state=0), KFold(5, shuffle=True, random_state=0)
    expected = cross_val_score(forest, study.rows[study.features], study.rows[study.target], cv=folds)
    assert [fold.score for fold in compare("penguins", 0, ["naive"]).naive] == pytest.approx(expected)


@pytest.mark.parametrize("name", STUDIES)
def test_honest_folds_keep_units_whole_or_go_forward(name):
    study = STUDIES[name]()
    for fold in compare(name, 0, ["dummy"]).dummy:
        train, test = study.rows.iloc[fold.train], study.rows.iloc[fold.test]
        if study.unit:
            assert set(train[study.unit]).isdisjoint(test[study.unit])
        else:
            assert train["time"].max() < test["time"].min()


def test_the_dummy_learns_from_training_rows_only():
    temperature = STUDIES["sea"]().rows["temperature"]
    for fold in compare("sea", 0, ["dummy"]).dummy:
        assert fold.predicted == pytest.approx(temperature[fold.train].median())


def test_the_last_reading_is_a_forward_fill_of_the_training_rows():
    temperature, comparison = STUDIES["sea"]().rows["temperature"], compare("sea", 0, ["rule", "naive_rule"])
    for fold in comparison.rule + comparison.naive_rule:
        filled = temperature[fold.train].reindex(temperature.index).ffill().bfill()
        np.testing.assert_array_equal(fold.predicted, filled[fold.test])


def test_the_line_and_the_nearest_station_equal_scikit_learns():
    countries, stations = STUDIES["countries"]().rows, STUDIES["stations"]().rows
    places = np.radians(stations[["latitude", "longitude"]])
    for name, model, features in [
        ("countries", LinearRegression(), countries[["fertility"]]),
        ("stations", KNeighborsRegressor(1, metric="haversine"), places),
    ]:
        folds = compare(name, 0, ["rule"]).rule
        splits = [(fold.train, fold.test) for fold in folds]
        expected = cross_val_score(
            model, features, STUDIES[name]().answers, cv=splits, scoring="neg_mean_absolute_error"
        )
        # A few stations share a place, and either may be copied.
        assert [fold.score for fold in folds] == pytest.approx(-expected, rel=0.01)
