"""Rows that are slightly blurred copies of each other.

Among independent rows, pairs at a distance between r and 2r are at least as common as pairs closer than r.
Copies show as a gap: many very close pairs, then almost none. Only pairs below such a gap are reported.
"""

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics.pairwise import euclidean_distances

from splitlab.tables.arrays import Ints
from splitlab.tables.clusters import Pairs, joined
from splitlab.tables.duplicates.equal_rows import NO_PAIRS

Points = NDArray[np.float32]

# Root-mean-square differences per column, in standard deviations, tried from the widest down.
RADII = (0.16, 0.11, 0.08, 0.04, 0.02, 0.01, 0.005, 0.002, 0.001, 1e-4)
GAP = 8
MOST_COPIES_OF_A_ROW = 30
PASSES = 6
WINDOW = 3
PROBES = 100
CHUNK = 20_000


def lookalike_pairs(points: Points) -> Pairs:
    """Links between near copies among distinct rows whose columns have a spread of about 1."""
    rows, width = points.shape
    if width < 2 or rows < 2 * GAP:
        return NO_PAIRS
    first, second, distance = _close_pairs(points, 2 * RADII[0])
    nearest = np.full(rows, np.inf)
    np.minimum.at(nearest, first, distance)
    np.minimum.at(nearest, second, distance)
    for radius in RADII:
        inside = np.flatnonzero(nearest <= radius)
        just_outside = np.count_nonzero(nearest <= 2 * radius) - len(inside)
        if len(inside) >= GAP * (just_outside + 2) and _isolated(points, inside, radius):
            return first[distance <= radius], second[distance <= radius]
    return NO_PAIRS


def _close_pairs(points: Points, reach: float) -> tuple[Ints, Ints, NDArray[np.float32]]:
    """Most pairs within `reach`, in linear time: random hyperplanes sort close rows next to each other."""
    rng = np.random.default_rng(0)
    rows, width = points.shape
    found, distances = [], []
    for _ in range(PASSES):
        normals = rng.standard_normal((width, 64)).astype(np.float32)
        offsets = np.einsum("ij,ji->i", points[rng.integers(rows, size=(64, 4))].mean(axis=1), normals)
        sides = [
            np.packbits(points[at : at + CHUNK] @ normals > offsets, axis=1) for at in range(0, rows, CHUNK)
        ]
        order = np.argsort(np.concatenate(sides).view(">u8").ravel().astype(np.uint64), kind="stable")
        for at in range(0, rows, CHUNK):
            chunk = order[at : at + CHUNK + WINDOW]
            block = points[chunk]
            for step in range(1, WINDOW + 1):
                difference = block[step:] - block[:-step]
                distance = np.sqrt(np.einsum("ij,ij->i", difference, difference) / width)
                close = np.flatnonzero(distance <= reach)
                found.append((chunk[close], chunk[close + step]))
                distances.append(distance[close])
    return *joined(found), np.concatenate(distances)


def _isolated(points: Points, inside: Ints, radius: float) -> bool:
    """Whether these rows sit in small knots with empty space around, by an exact count for some of them."""
    probes = points[inside[:: 1 + len(inside) // PROBES]]
    within, beyond = np.full(len(probes), -1), np.zeros(len(probes), int)
    for at in range(0, len(points), CHUNK):
        distance = euclidean_distances(probes, points[at : at + CHUNK]) / np.sqrt(points.shape[1])
        within += (distance <= radius).sum(axis=1)
        beyond += ((distance > radius) & (distance <= 2 * radius)).sum(axis=1)
    knots = (within <= min(MOST_COPIES_OF_A_ROW, len(points) // GAP)) & (GAP * beyond <= within)
    return bool(knots.mean() >= 0.8)
