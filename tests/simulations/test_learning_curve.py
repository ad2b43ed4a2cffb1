import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import learning_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from simulations.models.learning_curve import NOISE, VALIDATION_ROWS, errors, make_fields, true_pattern


@pytest.mark.parametrize("degree", [1, 4, 10])
def test_the_errors_equal_scikit_learns_learning_curve(degree):
    fields = make_fields(degree)
    validation, train = np.split(np.arange(len(fields.rain)), [VALIDATION_ROWS])
    sizes, *scores = learning_curve(
        make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression()),
        fields.rain[:, None],
        fields.harvest,
        train_sizes=[15, 17, 60, 300],
        cv=[(train, validation)],
        scoring="neg_mean_absolute_error",
    )
    assert [errors(degree, degree, int(rows)) for rows in sizes] == pytest.approx(
        -np.hstack(scores), rel=1e-5
    )


def test_the_true_pattern_misses_by_the_mean_size_of_the_noise():
    misses = [each.error(true_pattern(each.rain)) for each in map(make_fields, range(20))]
    assert np.mean(misses) == pytest.approx(NOISE * np.sqrt(2 / np.pi), abs=4 * np.std(misses) / np.sqrt(20))
