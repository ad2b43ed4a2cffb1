"""Links between pairs of rows, and the clusters that they make."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

Pairs = tuple[NDArray[np.intp], NDArray[np.intp]]


def joined(pairs: list[Pairs]) -> Pairs:
    return np.concatenate([first for first, _ in pairs]), np.concatenate([second for _, second in pairs])


def components(rows: int, pairs: Pairs) -> NDArray[np.intp]:
    """A number for each row, shared by rows that a chain of links connects."""
    links = coo_array((np.ones(len(pairs[0]), bool), pairs), shape=(rows, rows))
    return connected_components(links, directed=False)[1].astype(np.intp)
