"""Splitting one harvest, choosing a model on it, and doing both again."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulations.numerics.caching import cached
from simulations.story.fruit import NEW, OWN, harvest
from simulations.story.vote import VOTERS, accuracy, is_right

FOLDS, HELD = 4, 10
HARVESTS, SHUFFLES = 200, 30

OWNED, LATER = np.arange(OWN), np.arange(OWN, OWN + NEW)
# A harvest is in random order, so one fixed deal is a random split of each.
VALIDATION, TEST, TRAIN = map(
    np.sort, np.split(np.argsort(np.random.default_rng(0).random(OWN)), [HELD, 2 * HELD])
)


@dataclass(frozen=True)
class ModelComparison:
    """The accuracy of each model in `VOTERS` (the last axis), fitted on the training rows."""

    train: NDArray[np.float64]
    validation: NDArray[np.float64]
    test: NDArray[np.float64]
    later: NDArray[np.float64]

    @property
    def winner(self) -> NDArray[np.intp]:
        """The best on validation; of equals, the stiffest."""
        return np.asarray(self.validation.argmax(axis=-1))

    def of_winner(self, scores: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.take_along_axis(scores, self.winner[..., None], axis=-1)[..., 0]


def _scores(seed: int) -> NDArray[np.float64]:
    fruit = harvest(seed)
    right = np.array([is_right(fruit[TRAIN], fruit, voters) for voters in VOTERS])
    return np.array([right[:, rows].mean(axis=1) for rows in (TRAIN, VALIDATION, TEST, LATER)])


@cached
def contest(seed: int) -> ModelComparison:
    return ModelComparison(*_scores(seed))


def untuned_accuracy(seed: int) -> float:
    """On the later fruit, of the story's first model: it copies the nearest of all the owned fruit."""
    return accuracy(harvest(seed)[OWNED], harvest(seed)[LATER], 1)


@cached
def contests(seed: int) -> ModelComparison:
    """The same contest on `HARVESTS` harvests, a row each. The first is `contest(seed)`."""
    return ModelComparison(*np.stack([_scores(seed + later) for later in range(HARVESTS)], axis=1))


@dataclass(frozen=True)
class Reshuffles:
    folds: NDArray[np.intp]  # shuffle, fold → its rows
    scores: NDArray[np.float64]  # shuffle, fold → the accuracy on it of a model fitted on the other folds


@cached
def reshuffles(seed: int, voters: int) -> Reshuffles:
    """The rows outside the test set, dealt into folds many times. The very first fold is `VALIDATION`."""
    fruit, rows = harvest(seed), np.concatenate([VALIDATION, TRAIN])
    orders = np.argsort(np.random.default_rng([seed, 2]).random((SHUFFLES, len(rows))), axis=1)
    orders[0] = np.arange(len(rows))
    folds = rows[orders].reshape(SHUFFLES, FOLDS, HELD)
    scores = [
        [accuracy(fruit[np.setdiff1d(rows, fold)], fruit[fold], voters) for fold in shuffle]
        for shuffle in folds
    ]
    return Reshuffles(folds, np.array(scores))
