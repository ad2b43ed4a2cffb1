"""Polynomials fitted to made-up fields, to show how flexibility and the number of rows change the error."""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import Chebyshev
from numpy.typing import NDArray

from simulations.numerics.caching import cached

Floats = NDArray[np.float64]

RAIN = (200.0, 1000.0)  # millimetres
MOST_TRAINING_ROWS, VALIDATION_ROWS = 300, 200
NOISE = 8.0  # tonnes
_GOLDEN_RATIO = (1 + 5**0.5) / 2


@dataclass(frozen=True)
class Fields:
    rain: Floats
    harvest: Floats

    def __getitem__(self, rows: slice) -> "Fields":
        return Fields(self.rain[rows], self.harvest[rows])

    def fit(self, degree: int) -> Chebyshev:
        """The least-squares polynomial. In this basis, high degrees lose no precision."""
        return Chebyshev.fit(self.rain, self.harvest, degree, domain=RAIN)

    def error(self, predicted: Floats) -> float:
        return float(np.abs(self.harvest - predicted).mean())


def true_pattern(rain: Floats) -> Floats:
    return 30 + 55 * np.exp(-(((rain - 520) / 220) ** 2))


@cached
def make_fields(data_seed: int) -> Fields:
    """The validation rows, and then the training rows."""
    rng, rows = np.random.default_rng([data_seed, 2]), VALIDATION_ROWS + MOST_TRAINING_ROWS
    # Any run of these is spread evenly. In a chance gap, a flexible curve would go far outside the picture.
    rain = RAIN[0] + (rng.random() + _GOLDEN_RATIO * np.arange(rows)) % 1 * (RAIN[1] - RAIN[0])
    return Fields(rain, true_pattern(rain) + rng.normal(0, NOISE, rows))


def split_fields(data_seed: int, rows: int) -> tuple[Fields, Fields]:
    """The training and the validation set. A larger training set contains every smaller one."""
    fields = make_fields(data_seed)
    return fields[VALIDATION_ROWS : VALIDATION_ROWS + rows], fields[:VALIDATION_ROWS]


@cached
def errors(data_seed: int, degree: int, rows: int) -> tuple[float, float]:
    """The mean absolute error on the training set, and on the validation set."""
    train, validation = split_fields(data_seed, rows)
    model = train.fit(degree)
    return train.error(model(train.rain)), validation.error(model(validation.rain))
