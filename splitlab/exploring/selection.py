"""What choosing the best of K real models costs. Each is fitted once, and a search only reads its scores."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn import config_context
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from splitlab.auditing.cv_designs import Fold, time_spans
from splitlab.auditing.metrics import Predictions, ScoredRows
from splitlab.auditing.models.forest import Forest
from splitlab.auditing.models.model import NOTHING, class_predictions
from splitlab.errors import NotMeasurable
from splitlab.exploring.dataset import Dataset
from splitlab.exploring.structure import dealt_holdout
from splitlab.exploring.subset_scores import subset_scores
from splitlab.tables.arrays import Floats, Ints

SEARCHES = 100
FEWEST_ROWS, FEWEST_SEARCHES = 40, 10
MOST_COLUMNS_TRIED = 30


@dataclass(frozen=True)
class Pool:
    """The candidates learn from half of the rows. Every search draws from the other half."""

    draw: int
    train: Ints
    rows: Ints
    known: NDArray
    unknown: NDArray
    halves: list[tuple[Ints, Ints]]
    """For each search, as places in `rows`: those that may validate, in random order, and the others."""

    @property
    def most_validation_rows(self) -> int:
        return min(len(first) for first, _ in self.halves)


@dataclass(frozen=True)
class Curve:
    """Means over the searches, for K = 1, 2, and so on, up to the number of models that have arrived."""

    validation: Floats
    other: Floats
    gain_error: Floats
    """The uncertainty of how much the winner beats a model picked at random on the other rows."""
    validation_rows: int
    searches: int
    reach: tuple[float, float]
    """The lowest and highest point of the curves at any of the usual sizes."""


def pool_of(data: Dataset, draw: int) -> Pool | None:
    data.require_rows(FEWEST_ROWS, "for training, validation and test sets")
    return data.later(_pool, draw)


def curve(data: Dataset, pool: Pool, models: int, size: int, usual_sizes: tuple[int, ...]) -> Curve | None:
    """The usual sizes are all scored together, so that a move between them computes nothing."""
    size, *sizes = (min(each, pool.most_validation_rows) for each in (size, *usual_sizes))
    together = tuple(dict.fromkeys(sizes)) if size in sizes else (size,)
    found = [data.later(_scores, pool.draw, together, number) for number in range(models)]
    arrived = tuple(number for number, each in enumerate(found) if each is not None)
    if len(arrived) < 2:
        return None
    curves = data.now(_curves, pool.draw, together, arrived)
    if (result := curves[size]) is None:
        raise NotMeasurable(
            f"With {size:,} validation rows there is hardly ever a {data.metric.label}, because a class is "
            "missing from them. Use more validation rows, or another metric."
        )
    return result


def _curves(
    data: Dataset, draw: int, sizes: tuple[int, ...], numbers: tuple[int, ...]
) -> dict[int, Curve | None]:
    scores, models = np.array([data.now(_scores, draw, sizes, number) for number in numbers]), len(numbers)
    order = np.random.default_rng(0).permuted(np.tile(np.arange(models), (SEARCHES, 1)), axis=1)
    tried = np.take_along_axis(scores.transpose(1, 2, 0), order[None], axis=2)
    lines: dict[int, tuple[Floats, Floats, Floats, int]] = {}
    for size, validation in zip(sizes, tried, strict=False):
        scored = np.isfinite(validation + tried[-1]).all(axis=1)
        if scored.sum() >= FEWEST_SEARCHES:
            validation, other = validation[scored], tried[-1][scored]
            winners = _best_so_far(-validation if data.metric.lower_is_better else validation)
            best, retest = (np.take_along_axis(each, winners, axis=1) for each in (validation, other))
            # The first model of a search is one at random, and their mean says the same with less noise.
            best[:, 0], retest[:, 0] = validation.mean(axis=1), other.mean(axis=1)
            # The searches share their rows, so more of them would not make this any surer.
            error = (retest - retest[:, :1]).std(axis=0) / 2
            lines[size] = best.mean(axis=0), retest.mean(axis=0), error, int(scored.sum())
    points = np.concatenate([[], *(line for each in lines.values() for line in each[:2])])
    reach = float(points.min(initial=np.inf)), float(points.max(initial=-np.inf))
    return {
        size: Curve(*lines[size][:3], size, lines[size][3], reach) if size in lines else None
        for size in sizes
    }


def _best_so_far(scores: Floats) -> Ints:
    """For each search and K, the place of the best of the first K. The earlier model wins a tie."""
    record = np.maximum.accumulate(scores, axis=1)
    new = np.diff(record, axis=1, prepend=-np.inf) > 0
    return np.maximum.accumulate(new * np.arange(scores.shape[1]), axis=1)


def _pool(data: Dataset, draw: int) -> Pool:
    train, rows = _halved(data, draw)
    structure = data.structure
    units = structure.units
    if structure.times and not structure.divisible_groups:
        units = time_spans(structure.times.values)  # neighbours in time are much alike
    if len(train) < 5 or len(rows) < FEWEST_ROWS / 2 or not np.ptp(units[rows]):
        raise NotMeasurable(
            "There are too few groups or different times to keep training, validation and test rows apart."
        )
    assert isinstance(data.forest.learner, Forest)
    known, unknown, owners = data.forest.learner.encoder.encode(train, rows, NOTHING)
    if not owners:
        raise NotMeasurable("This table has no feature columns, so there are no models to choose between.")
    # Units of like size are dealt together, so that the halves are even.
    rng, sizes, halves = np.random.default_rng(draw), np.bincount(units[rows])[units[rows]], []
    for seed in range(SEARCHES // 2):
        one, other = dealt_holdout(units[rows], np.log2(sizes).astype(int), 0.5, seed)
        # Each half takes a turn as validation, so that the luck of an easier half cancels.
        halves += [(rng.permutation(one), other), (rng.permutation(other), one)]
    return Pool(draw, train, rows, known, unknown, halves)


def _halved(data: Dataset, draw: int) -> Fold:
    structure = data.structure
    train, rows = dealt_holdout(structure.units, structure.strata, 0.5, draw)
    if structure.times is None:
        return train, rows
    if not structure.divisible_groups:
        train = rows = np.arange(len(structure))
    times = structure.times.values
    cut = np.nanmedian(times)
    train, rows = train[times[train] + structure.gap < cut], rows[times[rows] >= cut]
    return train[~np.isin(structure.copies[train], structure.copies[rows])], rows


def candidate(number: int, classes: int, columns: int) -> DecisionTreeClassifier | DecisionTreeRegressor:
    """A tree with settings drawn at random, as a random search draws them."""
    rng = np.random.default_rng([number, 2])
    return (DecisionTreeClassifier if classes else DecisionTreeRegressor)(
        max_depth=int(rng.integers(3, 13)),
        min_samples_leaf=int(2 ** rng.uniform(0, 4.5)),
        max_features=int(np.clip(round(rng.uniform(0.2, 0.8) * columns), 1, MOST_COLUMNS_TRIED)),
        splitter=str(rng.choice(["best", "random"])),
        random_state=number,
    )


def _fitted(data: Dataset, draw: int, number: int) -> DecisionTreeClassifier | DecisionTreeRegressor:
    pool = data.now(_pool, draw)
    with config_context(skip_parameter_validation=True):
        tree = candidate(number, len(data.table.classes), pool.known.shape[1])
        return tree.fit(pool.known, data.table.y[pool.train])


def _predictions(data: Dataset, draw: int, number: int) -> Predictions:
    """A tree takes far less memory than its predictions do, so it is the tree that is kept."""
    tree, unknown, classes = (
        data.now(_fitted, draw, number),
        data.now(_pool, draw).unknown,
        len(data.table.classes),
    )
    if not classes:
        return Predictions(tree.predict(unknown))
    return class_predictions(tree.predict_proba(unknown), tree.classes_, classes)


def _subsets(data: Dataset, draw: int, sizes: tuple[int, ...]) -> csr_array:
    pool = data.now(_pool, draw)
    chosen = [first[:size] for size in sizes for first, _ in pool.halves] + [rest for _, rest in pool.halves]
    ends = np.cumsum([0, *map(len, chosen)])
    return csr_array((np.ones(ends[-1]), np.concatenate(chosen), ends), (len(chosen), len(pool.rows)))


def _scores(data: Dataset, draw: int, sizes: tuple[int, ...], number: int) -> Floats:
    """One model's score by size and search. The last size is the other rows."""
    predicted, y = _predictions(data, draw, number), data.table.y[data.now(_pool, draw).rows]
    y_score = np.empty((len(y), 0)) if predicted.y_score is None else predicted.y_score
    rows = ScoredRows(y, predicted.y_pred, y_score, np.zeros(len(y), np.intp), data.metric.positive)
    return subset_scores(data.metric, rows, data.now(_subsets, draw, sizes)).reshape(-1, SEARCHES)
