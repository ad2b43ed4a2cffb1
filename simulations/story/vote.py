"""The story's model: the nearest known fruit vote on the answer."""

import numpy as np
from numpy.typing import NDArray

from simulations.story.fruit import Fruit

VOTERS = (29, 25, 19, 9, 3, 1)  # from the stiffest model to the most flexible
FAR = 1000.0  # stands for the distance to a fruit that does not exist


def lead(known: Fruit, size: NDArray[np.float64], voters: int) -> NDArray[np.float64]:
    """By how many millimetres the pears win the vote at each size; negative where the apples do.

    Of `2m - 1` voters most are pears exactly when the `m`th nearest pear is nearer than the `m`th nearest
    apple. Unlike a count of votes this changes smoothly, so a coarse grid of it gives a sharp boundary.
    """
    place = voters // 2

    def deciding_distance(kind: NDArray[np.float64]) -> NDArray[np.float64]:
        if len(kind) <= place:
            return np.full(len(size), FAR)
        squared = (size[:, 0] - kind[:, :1]) ** 2 + (size[:, 1] - kind[:, 1:]) ** 2
        return np.sqrt(np.sort(squared, axis=0)[place] if place else squared.min(axis=0))

    return deciding_distance(known.size[~known.is_pear]) - deciding_distance(known.size[known.is_pear])


def is_right(known: Fruit, asked: Fruit, voters: int) -> NDArray[np.bool_]:
    return (lead(known, asked.size, voters) > 0) == asked.is_pear


def accuracy(known: Fruit, asked: Fruit, voters: int) -> float:
    return float(is_right(known, asked, voters).mean())
