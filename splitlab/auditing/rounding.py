"""How finely a column was written down."""

import numpy as np
from numpy.typing import NDArray

from splitlab.tables.arrays import Floats


def step_of(values: Floats) -> float:
    """The power of ten that the values are rounded to, or else the precision of their floats."""
    values = values[np.isfinite(values) & (values != 0)]
    values = values[:: 1 + len(values) // 1000]
    if not len(values):
        return 1
    size = float(np.abs(values).max())
    noise = size * (2e-7 if np.array_equal(values, values.astype(np.float32)) else 1e-14)
    for power in range(int(np.log10(size)), int(np.log10(size)) - 12, -1):
        step = 10.0**power
        if np.mean(np.abs(values - step * np.round(values / step)) <= min(noise, step / 100)) >= 0.99:
            return step
    return noise


def written_in(values: Floats, digits: int) -> NDArray[np.bool_]:
    """Whether each value has at most this many significant digits."""
    scaled = values / 10.0 ** (np.floor(np.log10(np.abs(np.where(values == 0, 1, values)))) - digits + 1)
    return np.abs(scaled - np.round(scaled)) <= min(0.01, 2e-7 * 10**digits)


def significant_digits(values: Floats) -> int | None:
    """As many as nearly all the values need, unless they were never rounded."""
    return next((digits for digits in range(1, 8) if written_in(values, digits).mean() >= 0.99), None)
