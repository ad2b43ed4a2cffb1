"""K-fold, and one k-fold inside another."""

import random
from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from typing import Any, NamedTuple

from .core import Attempt, Case, PropertyCheck, Wrong, expect, follows_its_seed, refuses
from .reading import Sets, expect_apart, expect_partition, listed, members, number, rows_text, sets


def folds_of(attempt: Attempt, case: Case) -> list[Sets]:
    pairs = listed(attempt(case), "a list of (train, test) pairs")
    expect(len(pairs) == case["k"], f"There should be {case['k']} folds, but there are {len(pairs)}.")
    return [sets(pair, case["n"]) for pair in pairs]


def _expect_each_once(tests: Iterable[Iterable[int]], rows: Iterable[int], where: str) -> None:
    times = Counter(row for test in tests for row in test)
    for row in sorted(rows):
        expect(times[row] == 1, f"Row {row} is tested {times[row]} times {where}, not once.")


def _tested_once(attempt: Attempt, case: Case) -> None:
    _expect_each_once((fold["test"] for fold in folds_of(attempt, case)), range(case["n"]), "over the folds")


def _trains_on_the_rest(attempt: Attempt, case: Case) -> None:
    for place, fold in enumerate(folds_of(attempt, case), 1):
        try:
            expect_partition(fold, case["n"])
        except Wrong as wrong:
            raise Wrong(f"Fold {place}: {wrong}") from None


def _even(attempt: Attempt, case: Case) -> None:
    sizes = [len(fold["test"]) for fold in folds_of(attempt, case)]
    expect(
        max(sizes) - min(sizes) <= 1, f"One test fold has {rows_text(max(sizes))} and another {min(sizes)}."
    )


def _folded(n: int, k: int, seed: int = 0) -> Case:
    return {"n": n, "k": k, "seed": seed}


_FOLDED = [
    _folded(n, k, seed) for n in (*range(2, 9), 23) for k in range(2, min(n, 5) + 1) for seed in (0, 1)
]
K_FOLD = [
    PropertyCheck("Every row is tested exactly once", _tested_once, _FOLDED),
    PropertyCheck("Each fold trains on all the other rows", _trains_on_the_rest, _FOLDED),
    PropertyCheck("The test folds differ by at most one row", _even, _FOLDED),
    follows_its_seed(
        lambda attempt, case: sorted(map(members, folds_of(attempt, case))), [_folded(6, 3)], "split"
    ),
    refuses(
        "An impossible k raises ValueError",
        [
            ("One fold leaves nothing to train on", _folded(2, 1)),
            ("2 rows cannot fill 3 folds", _folded(2, 3)),
        ],
    ),
]


class _Fit(NamedTuple):
    setting: Any
    train: frozenset[int]
    test: frozenset[int]
    score: float


class _Search:
    """One run of `nested_cv` with a stand-in model. Each fit gets its own score, which tells them apart."""

    def __init__(self, attempt: Attempt, case: Case) -> None:
        self.n, self.k, self.settings = case["n"], case["k"], case["settings"]
        fits: dict[float, _Fit] = {}

        def score(setting: Any, train: Any, test: Any) -> float:
            expect(setting in self.settings, f"score() was given {setting} as its setting.")
            split = sets((train, test), self.n)
            expect_apart(split)
            expect(all(split.values()), "score() was given an empty set of rows.")
            value = random.Random(f"{setting} {members(split)}").random()
            fits[value] = _Fit(setting, frozenset(split["train"]), frozenset(split["test"]), value)
            return value

        scores = [number(each, "A score") for each in listed(attempt(case, score=score), "a list of scores")]
        expect(len(scores) == self.k, f"There should be {self.k} outer scores, but there are {len(scores)}.")
        for each in scores:
            expect(each in fits, f"It returned {each:.3f}, which no single call of score() gave.")
        self.fits, self.outer = list(fits.values()), [fits[each] for each in scores]

    def inner(self, outer: _Fit, setting: Any) -> list[_Fit]:
        found = [fit for fit in self.fits if fit.setting == setting and fit.train | fit.test == outer.train]
        where = f"for setting {setting} inside the outer training rows {sorted(outer.train)}"
        expect(
            len(found) == self.k, f"There should be {self.k} inner folds {where}, but there are {len(found)}."
        )
        _expect_each_once((fit.test for fit in found), outer.train, where)
        return found


def _outer_folds(attempt: Attempt, case: Case) -> None:
    search = _Search(attempt, case)
    _expect_each_once((fit.test for fit in search.outer), range(search.n), "by the scores that you return")
    for fit in search.outer:
        unused = set(range(search.n)) - fit.train - fit.test
        expect(not unused, f"The fit tested on {sorted(fit.test)} did not train on rows {sorted(unused)}.")


def _no_peeking(attempt: Attempt, case: Case) -> None:
    search = _Search(attempt, case)
    for outer in search.outer:
        looks = sum(fit.train == outer.train and fit.test == outer.test for fit in search.fits)
        expect(looks == 1, f"{looks} settings were scored on the outer test rows {sorted(outer.test)}.")


def _inner_folds(attempt: Attempt, case: Case) -> None:
    search = _Search(attempt, case)
    for outer in search.outer:
        for setting in search.settings:
            search.inner(outer, setting)


def _inner_winner(attempt: Attempt, case: Case) -> None:
    search = _Search(attempt, case)
    for outer in search.outer:
        means = {each: fmean(fit.score for fit in search.inner(outer, each)) for each in search.settings}
        best = max(means, key=means.__getitem__)
        expect(
            outer.setting == best,
            f"With rows {sorted(outer.test)} held out, setting {best} has the best mean inner score, "
            f"but setting {outer.setting} was tested.",
        )


_NESTED = [
    {"n": n, "k": k, "settings": settings, "score": None}
    for n, k, settings in ((4, 2, [3, 7]), (8, 2, [3, 7, 9]), (9, 3, [3, 7, 9]), (23, 4, [3, 7, 9, 15, 21]))
]
NESTED_CV = [
    PropertyCheck("The returned scores test every row once, trained on the rest", _outer_folds, _NESTED),
    PropertyCheck("Each outer test fold is scored for one setting only", _no_peeking, _NESTED),
    PropertyCheck("Every setting is cross-validated inside each outer training set", _inner_folds, _NESTED),
    PropertyCheck("The setting with the best inner mean is the one tested", _inner_winner, _NESTED),
]
