"""Short names for the types of array that tables, splits and audits pass about."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
