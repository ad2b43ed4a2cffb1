"""What picking the best of several tries is worth. It needs NumPy alone, so the simulations use it too."""

import math
from functools import lru_cache

import numpy as np

_Z = np.linspace(-9, 9, 1801)
_NORMAL_CDF = np.array([math.erfc(-z / math.sqrt(2)) / 2 for z in _Z])


@lru_cache(4096)
def expected_normal_max(tries: float) -> float:
    """E[highest of `tries` standard normals], as the integral of its survival function."""
    return float(_Z[0] + np.trapezoid(1 - _NORMAL_CDF**tries, _Z))
