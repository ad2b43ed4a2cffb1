"""One fold of each table, as tables to draw and in words."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from simulations.real_data.forests import Fold, splits
from simulations.real_data.public_tables import Study
from splitlab.course.frame import Table
from splitlab.phrases import count, listing

Picture = tuple[Mapping[str, Table], str]
EVERY_READING, EVERY_STATION = 48, 2  # how thinly the two large tables are drawn
LIFE_RANGE = (35, 90)
SHAPES = {"Adelie": "circle", "Chinstrap": "square", "Gentoo": "triangle"}


class Drawn(NamedTuple):
    study: Study
    fold: Fold
    by_rule: Fold  # the same rows, predicted by the simple rule


def _spread(study: Study, fold: Fold) -> tuple[np.ndarray, np.ndarray]:
    """Each row's tone, and its prediction. Rows outside the test set stand at their true value."""
    tone = np.full(len(study.rows), "faint")
    tone[fold.train], tone[fold.test] = "train", "test"
    predicted = study.rows[study.target].to_numpy(copy=True)
    predicted[fold.test] = fold.predicted
    return tone, predicted


def penguins(shown: Drawn) -> Picture:
    study, fold = shown.study, shown.fold
    tone, predicted = _spread(study, fold)
    x, y, species = (
        study.rows[name].to_numpy() for name in ("bill_length_mm", "flipper_length_mm", "species")
    )
    wrong = predicted != species
    tables = {
        "birds": {"x": x, "y": y, "tone": tone, "shape": [SHAPES[name] for name in species]},
        "mistakes": {
            "x": x[wrong],
            "y": y[wrong],
            "note": [
                f"{real}, but the forest said {said}"
                for real, said in zip(species[wrong], predicted[wrong], strict=True)
            ],
        },
        "species": {
            "x": [np.median(x[species == name]) for name in SHAPES],
            "y": [y[species == name].min() - 3 if name != "Gentoo" else y.max() + 3 for name in SHAPES],
            "text": list(SHAPES),
        },
    }
    return tables, (
        f"{len(x)} penguins by bill and flipper length, with a cluster for each species. "
        f"This fold tests {len(fold.test)}, and the forest makes {count(int(wrong.sum()), 'mistake')}."
    )


def countries(shown: Drawn) -> Picture:
    """Five countries: the most populous in each of the folds by country."""
    study, fold, rows = shown.study, shown.fold, shown.study.rows
    names = [
        rows["country"][rows["population"][test].idxmax()] for _, test in splits("countries", 0, "honest")
    ]
    tone, predicted = _spread(study, fold)
    drawn = rows["country"].isin(names).to_numpy()
    tested = drawn & (tone == "test")
    year, life = rows["year"].to_numpy(), rows[study.target].to_numpy().round(1)
    last = rows[drawn].groupby("country").last().sort_values(study.target)
    tables = {
        "years": {"x": year[drawn], "y": life[drawn], "tone": tone[drawn]},
        "guesses": {"x": year[tested], "y": life[tested], "predicted": predicted[tested].round(1)},
        "by_rule": {"x": year[tested], "y": _spread(study, shown.by_rule)[1][tested].round(1)},
        "names": {
            "x": last["year"].to_numpy(),
            "y": last[study.target].to_numpy(),
            "text": last.index.tolist(),
        },
    }
    return tables, (
        f"Life expectancy by year in {listing(names)}. This fold tests {tested.sum()} of their rows, from "
        f"{count(rows['country'][tested].nunique(), 'country', 'countries')}. The mean error on those "
        f"is {abs(predicted - life)[tested].mean():.1f} years."
    )


def sea(shown: Drawn) -> Picture:
    study, fold = shown.study, shown.fold
    tone, predicted = _spread(study, fold)
    time, temperature = study.rows["time"], study.rows[study.target].to_numpy().round(2)
    day = ((time - time[0]).dt.total_seconds() / 86_400).to_numpy().round(1)
    drawn = np.arange(len(day)) % EVERY_READING == 0
    tested = drawn & (tone == "test")
    tables = {
        "readings": {"x": day[drawn], "y": temperature[drawn], "tone": tone[drawn]},
        "guesses": {"x": day[tested], "y": temperature[tested], "predicted": predicted[tested].round(2)},
        "by_rule": {"x": day[tested], "y": _spread(study, shown.by_rule)[1][tested].round(2)},
    }
    return tables, (
        f"Sea temperature through 13 months, warmest in summer. This fold tests {len(fold.test):,} "
        f"readings between {time[fold.test[0]]:%B %Y} and {time[fold.test[-1]]:%B %Y}. The mean error is "
        f"{fold.score:.2f} °C."
    )


def stations(shown: Drawn) -> Picture:
    study, fold = shown.study, shown.fold
    tone, predicted = _spread(study, fold)
    x, y = (study.rows[name].to_numpy().round(1) for name in ("longitude", "latitude"))
    miss = abs(predicted - study.rows[study.target].to_numpy())
    drawn = np.arange(len(x)) % EVERY_STATION == 0
    trained, tested = drawn & (tone == "train"), drawn & (tone == "test")
    tables = {
        "trained": {"x": x[trained], "y": y[trained]},
        "tested": {"x": x[tested], "y": y[tested], "size": (2 + 2.5 * np.sqrt(miss[tested])).round(1)},
    }
    return tables, (
        f"A world map of weather stations. This fold tests {len(fold.test):,} of them, in "
        f"{study.rows['block'][fold.test].nunique()} blocks. The mean error is {fold.score:.1f} °C."
    )
