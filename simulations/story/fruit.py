"""Made-up harvests of apples and pears, each fruit measured in millimetres."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulations.numerics.caching import cached

WIDTHS, HEIGHTS = (55.0, 95.0), (60.0, 90.0)
OWN, NEW = 50, 20  # the rows of the table, and the fruit that arrive later
ODD_ONE_IN = 6  # one fruit in so many is shaped like the other kind
TREES, PER_TREE = 12, 3

_CELLS = (13, 10)
_THIN_BAND = 8.0  # fruit grow rarer within this many millimetres of the shape between the two kinds
_LOW, _HIGH = np.transpose([WIDTHS, HEIGHTS])
_SIBLING_GAP, _TREE_GAP, _EDGE = 2.0, 6.0, 3.0


@dataclass(frozen=True)
class Fruit:
    size: NDArray[np.float64]  # width and height, a row each
    is_pear: NDArray[np.bool_]

    def __getitem__(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> "Fruit":
        return Fruit(self.size[rows], self.is_pear[rows])


def tallness(size: NDArray[np.float64]) -> NDArray[np.float64]:
    """Above zero for the usual shape of a pear, and below for that of an apple."""
    return (size[:, 1] - np.mean(HEIGHTS)) - 0.6 * (size[:, 0] - np.mean(WIDTHS))


@cached
def harvest(seed: int) -> Fruit:
    """`OWN + NEW` fruit in random order. Each has a cell of the map to itself, so none hides another."""
    rng, count = np.random.default_rng(seed), OWN + NEW
    cells = np.indices(_CELLS).reshape(2, -1).T
    sizes = _LOW + (cells + rng.uniform(0.3, 0.7, cells.shape)) / _CELLS * (_HIGH - _LOW)
    weight = np.minimum(1, np.abs(tallness(sizes)) / _THIN_BAND) ** 3
    drawn = np.argsort(np.log(rng.random(len(cells))) / weight)[-count:]  # weighted, without replacement
    drawn = drawn[np.argsort(rng.random(count))]
    # Odd fruit never lie in cells that touch: in so small a harvest, a clump would look like a pattern.
    odd = (cells[drawn] @ (1, 2) + int(rng.random() * ODD_ONE_IN)) % ODD_ONE_IN == 0
    return Fruit(sizes[drawn], (tallness(sizes[drawn]) > 0) != odd)


@dataclass(frozen=True)
class Orchard:
    fruit: Fruit  # tree by tree
    tree: NDArray[np.intp]
    first_picked: NDArray[np.intp]  # for each tree, the row of the harvest that is its first fruit


@cached
def orchard(seed: int) -> Orchard:
    """Some of a harvest's fruit, each with two more from its tree: same kind, nearly the same size."""
    picked = harvest(seed)
    first = _well_apart(picked.size)
    rng = np.random.default_rng([seed, 1])
    angle = rng.uniform(0, 2 * np.pi, (TREES, 1)) + np.array([0, 0, np.pi / 3])
    reach = _SIBLING_GAP * rng.uniform(0.9, 1.1, angle.shape) * np.array([0, 1, 1])
    size = picked.size[first, None] + reach[..., None] * np.stack([np.cos(angle), np.sin(angle)], axis=-1)
    tree = np.repeat(np.arange(TREES), PER_TREE)
    return Orchard(Fruit(size.reshape(-1, 2), picked.is_pear[first][tree]), tree, first)


def _well_apart(size: NDArray[np.float64]) -> NDArray[np.intp]:
    """The first `TREES` rows with room around them on the map, or failing that with the most room."""
    inside = np.minimum(size - _LOW, _HIGH - size).min(axis=1) >= _EDGE
    room, chosen = np.where(inside, _TREE_GAP, -1.0), []
    for _ in range(TREES):
        chosen.append(room.argmax())
        room = np.minimum(room, np.linalg.norm(size - size[chosen[-1]], axis=1))
    return np.array(chosen)
