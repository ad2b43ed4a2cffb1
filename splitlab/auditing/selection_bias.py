"""What picking the best of several tries is worth."""

import numpy as np
from scipy import stats

_LEVELS = np.linspace(-9, 9, 3601)


def expected_best(tries: int) -> float:
    """The mean of the highest of `tries` standard normals, as the integral of its survival function."""
    return float(_LEVELS[0] + np.trapezoid(-np.expm1(tries * stats.norm.logcdf(_LEVELS)), _LEVELS))
