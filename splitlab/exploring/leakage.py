"""Random splits against those that respect groups, copies and time: which rows leak, and at what price."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from splitlab.auditing import model_setup
from splitlab.auditing.cv_designs import FOLDS, Fold
from splitlab.errors import NotMeasurable
from splitlab.exploring.dataset import Dataset, value_of
from splitlab.exploring.structure import RowStructure
from splitlab.phrases import quote
from splitlab.tables.arrays import Floats, Ints
from splitlab.tables.partitions import SET_ASIDE, TEST, TRAIN, Sides

ROUNDS = 4  # of five folds each
FEWEST_ROWS = 10
CLEAR_SHARE = 23 / 25  # of the pairs: where the Mann-Whitney test of five against five passes 5%

Likely = int | None  # a place in `Dataset.likely`, taken as if it had been named


@dataclass(frozen=True)
class OneSplit:
    """Of the whole table, also where only a sample is fitted."""

    structure: RowStructure
    sides: Sides
    leaks: dict[str, NDArray[np.bool_]]
    """For each cause, the test rows that leak through it."""

    @cached_property
    def leaking(self) -> NDArray[np.bool_]:
        return np.any(list(self.leaks.values()), axis=0)


@dataclass(frozen=True)
class Comparison:
    """What has arrived. The baselines are scored on the honest split."""

    scores: dict[str, Floats]
    """By kind of split."""
    honest: str
    dummy: float | None
    rule: tuple[str, Floats] | None
    """Its name, and its scores on the folds of the first round."""
    unfinished: bool

    @property
    def gap_is_clear(self) -> bool:
        """By the means, or else by the ranks, which one very bad fold cannot drown."""
        random, honest = self.scores["random"], self.scores[self.honest]
        # Further rounds deal the same rows again, so only one round's folds count as evidence.
        error = math.sqrt(sum(each.var(ddof=1) / min(len(set(each)), FOLDS) for each in (random, honest)))
        higher = (1 + np.sign(random[:, None] - honest).mean()) / 2
        return bool(abs(random.mean() - honest.mean()) > 2 * error or max(higher, 1 - higher) >= CLEAR_SHARE)


def whole_structure(data: Dataset, likely: Likely) -> RowStructure:
    return data.whole if likely is None else data.whole.given(data.likely[likely])


def kinds_of_split(structure: RowStructure) -> list[str]:
    """Those that differ from each other."""
    grouped = structure.divisible_groups or structure.has_copies
    return ["random", *["grouped"] * bool(grouped), *["forward"] * bool(structure.times)]


def folds_of(
    data: Dataset, likely: Likely, kind: str, round: int, *, whole: bool = False
) -> tuple[Fold, ...]:
    """Dealing a large table takes longer than a frame may, so each table keeps its latest folds."""
    deal = data.results.setdefault(folds_of, lru_cache(2 * ROUNDS)(lambda *key: _deal(data, *key)))
    return deal(likely, kind, round, whole and len(data.whole) > len(data.table))


def _deal(data: Dataset, likely: Likely, kind: str, round: int, whole: bool) -> tuple[Fold, ...]:
    structure = whole_structure(data, likely)
    if folds := (structure if whole else structure.take(data.sampled)).folds(kind, round):
        return folds
    if kind == "forward" and structure.times:
        cause = f"No rows can be tested after others were trained on: {quote(structure.times.column)} has too"
        raise NotMeasurable(f"{cause} few different times, or the gap is too long.")
    raise NotMeasurable("No split can keep these rows apart, because they are all tied to each other.")


def one_split(data: Dataset, likely: Likely, kind: str, seed: int) -> OneSplit:
    data.require_rows(FEWEST_ROWS, "to split in five folds")
    structure = whole_structure(data, likely)
    if kind == "forward" and not structure.times:
        raise NotMeasurable("A split by time needs a time column, and this table has none that is named.")
    if kind == "grouped" and structure.groups and not structure.divisible_groups:
        raise NotMeasurable(
            f"{quote(structure.groups[0].column)} has only one group, so no split can test on a new one."
        )
    folds = folds_of(
        data, likely, kind if kind in kinds_of_split(structure) else "random", seed // FOLDS, whole=True
    )
    # The last forward fold comes first, since it leaves the fewest rows unused.
    train, test = fold = folds[-1 - seed % FOLDS % len(folds)]
    sides = np.full(len(structure), SET_ASIDE, np.int8)
    sides[train], sides[test] = TRAIN, TEST
    leaks = {cause: _among(len(sides), test[rows]) for cause, rows in structure.leaks(fold).items()}
    return OneSplit(structure, sides, leaks)


def _among(length: int, rows: Ints) -> NDArray[np.bool_]:
    return np.bincount(rows, minlength=length) > 0


def compare(data: Dataset, likely: Likely, model: str) -> Comparison:
    structure = whole_structure(data, likely)
    kinds, honest = kinds_of_split(structure), structure.honest_split
    scores: dict[str, list[float | None]] = {kind: [] for kind in kinds}
    dummy = rule = None
    for split in range(ROUNDS * FOLDS):
        for kind in kinds:
            # Time runs one way, so there is only one round of forward folds.
            if kind != "forward" or split < FOLDS:
                role = None if kind == "random" else likely
                scores[kind].append(data.later(_score, role, kind, model, split))
        if split == 1:
            dummy, rule = data.later(dummy_score, likely), data.later(_rule_score, likely)
    arrived = {kind: np.array([each for each in found if each is not None]) for kind, found in scores.items()}
    known = {kind: each[~np.isnan(each)] for kind, each in arrived.items()}
    return Comparison(known, honest, dummy, rule, any(None in found for found in scores.values()))


def honest_folds(data: Dataset, likely: Likely = None) -> list[Fold]:
    """Those that have a score."""
    folds = folds_of(data, likely, whole_structure(data, likely).honest_split, 0)
    return [fold for fold in folds if data.is_scorable(fold[1])]


def _score(data: Dataset, likely: Likely, kind: str, model: str, split: int) -> float:
    folds, place = folds_of(data, likely, kind, split // FOLDS), split % FOLDS
    return value_of(data.score(data.model(model), folds[place])) if place < len(folds) else math.nan


def _mean(scores: list[float]) -> float:
    return float(np.mean(scores)) if scores else math.nan


def dummy_score(data: Dataset, likely: Likely) -> float:
    return _mean([data.model("linear").dummy(data.design(fold)).value for fold in honest_folds(data, likely)])


def _rule_score(data: Dataset, likely: Likely) -> tuple[str, Floats]:
    name, rule = model_setup.simple_rule(data.profile, data.forest, data.model("linear"))
    return name, np.array([value_of(data.score(rule, fold)) for fold in honest_folds(data, likely)])
