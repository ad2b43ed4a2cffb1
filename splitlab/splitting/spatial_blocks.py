"""Cutting a map into blocks, and keeping the sides a distance apart."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from splitlab.tables.partitions import TEST, TRAIN, VALIDATION, Sides

EARTH_RADIUS_KM = 6371.0
FEWEST_BLOCKS, MOST_BLOCKS = 5, 20
# As shares of the map's extent.
SMALLEST_BLOCK, WIDEST_BUFFER = 0.12, 0.04
MOST_ROWS_IN_BUFFER = 0.15

Points = NDArray[np.float64]


def positions(coords: Points) -> Points:
    """Points in space, in km, so that the date line and the poles are places like any other."""
    lat, lon = np.radians(coords).T
    unit = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
    return np.round(EARTH_RADIUS_KM * unit, 4)  # maths libraries differ in the last digits


def _extent(points: Points) -> float:
    low, high = np.quantile(points, [0.05, 0.95], axis=0)
    return math.hypot(*(high - low))


def blocks(points: Points) -> NDArray[np.intp]:
    """Each row's block. The fullest block is halved again and again, at the widest gap near its middle."""
    smallest = SMALLEST_BLOCK * _extent(points)
    parts = [(np.arange(len(points)), float(np.ptp(points, axis=0).max()))]
    while len(parts) < MOST_BLOCKS:
        wide = [at for at, (_, width) in enumerate(parts) if width > smallest]
        if not wide and len(parts) < FEWEST_BLOCKS:
            wide = [at for at, (_, width) in enumerate(parts) if width > 0]
        if not wide:
            break
        rows, _ = parts.pop(max(wide, key=lambda at: len(parts[at][0])))
        along = points[rows, np.ptp(points[rows], axis=0).argmax()]
        ordered = np.sort(along)
        below = np.arange(1, len(rows))
        cut = ordered[np.argmax(np.diff(ordered) * np.square(below * (len(rows) - below), dtype=float))]
        halves = rows[along <= cut], rows[along > cut]
        parts += [(half, float(np.ptp(points[half], axis=0).max())) for half in halves]
    block = np.empty(len(points), np.intp)
    for number, (rows, _) in enumerate(parts):
        block[rows] = number
    return block


def buffer(points: Points, sides: Sides, km: float | None) -> tuple[NDArray[np.bool_], float]:
    """The rows that lie within `km` of a later side, and that distance. Test rows are never given up."""
    reach = WIDEST_BUFFER * _extent(points) if km is None else km
    distance = np.full(len(points), np.inf)
    for side in (TRAIN, VALIDATION):
        later = np.unique(points[(sides > side) & (sides <= TEST)], axis=0)
        distance[sides == side] = KDTree(later).query(points[sides == side], distance_upper_bound=reach)[0]
    if km is None:
        for side in (TRAIN, VALIDATION):
            if side in sides:
                reach = min(reach, np.quantile(distance[sides == side], MOST_ROWS_IN_BUFFER, method="lower"))
        digits = 1 - math.floor(math.log10(reach)) if reach > 0 else 0
        km = round(math.floor(reach * 10**digits) / 10**digits, digits)
    return distance < km, km
