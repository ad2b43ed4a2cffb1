"""Exercises whose answer is a number: the best of K, and the rows that an interval needs."""

import math
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from .core import Attempt, Case, PropertyCheck, expect, follows_its_seed, refuses
from .reading import number, parts, rows_text

SEARCHES = 300
STANDARD_ERRORS = 5  # so wide that a right solution almost never strays outside
Z = 1.96


def _scores(attempt: Attempt, case: Case) -> tuple[float, float]:
    best, test = parts(attempt(case), "best_validation", "winner_test")
    return number(best, "best_validation"), number(test, "winner_test")


def _many(attempt: Attempt, case: Case) -> NDArray[np.float64]:
    return np.array([_scores(attempt, case | {"seed": seed}) for seed in range(SEARCHES)]).T


def _are_accuracies(attempt: Attempt, case: Case) -> None:
    for seed in range(10):
        scores = _scores(attempt, case | {"seed": seed})
        for name, score, rows in zip(
            ("validation", "test"), scores, (case["n_val"], case["n_test"]), strict=True
        ):
            possible = 0 <= score <= 1 and math.isclose(score * rows, round(score * rows), abs_tol=1e-4)
            expect(possible, f"The {name} score is {score:g}, which no accuracy on {rows_text(rows)} can be.")


def _best_is_exact(attempt: Attempt, case: Case) -> None:
    k, rows = case["k"], case["n_val"]
    at_most = np.array(list(accumulate(math.comb(rows, hits) / 2**rows for hits in range(rows + 1))))
    chance, score = np.diff(at_most**k, prepend=0), np.arange(rows + 1) / rows
    exact = chance @ score
    error = math.sqrt(chance @ (score - exact) ** 2 / SEARCHES)
    mean = _many(attempt, case)[0].mean()
    expect(
        abs(mean - exact) <= STANDARD_ERRORS * error,
        f"Over {SEARCHES} seeds your best validation score averages {mean:.3f}. "
        f"The best of {k} on {rows_text(rows)} averages {exact:.3f}.",
    )


def _test_is_chance(attempt: Attempt, case: Case) -> None:
    tests, sd = _many(attempt, case)[1], 0.5 / math.sqrt(case["n_test"])
    expect(
        abs(tests.mean() - 0.5) <= STANDARD_ERRORS * sd / math.sqrt(SEARCHES),
        f"Over {SEARCHES} seeds the winner's test score averages {tests.mean():.3f}. "
        "On rows that played no part in choosing it, a coin flip averages 0.500.",
    )
    expect(
        abs(tests.std() - sd) <= STANDARD_ERRORS * sd / math.sqrt(2 * SEARCHES),
        f"The winner's test score has a spread of {tests.std():.3f} over {SEARCHES} seeds. "
        f"One coin-flip model on {rows_text(case['n_test'])} has a spread of {sd:.3f}.",
    )


def _search(k: int, n_val: int, n_test: int) -> Case:
    return {"k": k, "n_val": n_val, "n_test": n_test, "seed": 0}


_SEARCHES = [_search(1, 3, 4), _search(2, 5, 4), _search(10, 12, 25)]
BEST_OF_K = [
    PropertyCheck("Both scores are accuracies on the right number of rows", _are_accuracies, _SEARCHES),
    PropertyCheck("The best validation score rises with k, by the exact amount", _best_is_exact, _SEARCHES),
    PropertyCheck("The winner's test score is still a coin flip", _test_is_chance, _SEARCHES),
    follows_its_seed(_scores, [_search(2, 12, 25)], "result"),
]


def _rows(attempt: Attempt, case: Case) -> int:
    rows = number(attempt(case), "The answer")
    expect(
        rows >= 1 and rows.is_integer(), f"Rows come in whole numbers from 1 up, but it returned {rows:g}."
    )
    return int(rows)


def _half_width(case: Case, rows: int) -> float:
    return Z * math.sqrt(case["accuracy"] * (1 - case["accuracy"]) / rows)


def _enough(attempt: Attempt, case: Case) -> None:
    rows = _rows(attempt, case)
    width = _half_width(case, rows)
    expect(
        width <= case["half_width"],
        f"With {rows_text(rows)} the interval is ±{width:.5g}, wider than ±{case['half_width']}.",
    )


def _no_more(attempt: Attempt, case: Case) -> None:
    rows = _rows(attempt, case)
    expect(
        rows == 1 or _half_width(case, rows - 1) > case["half_width"],
        f"It returned {rows:,}, but {rows_text(rows - 1)} would do.",
    )


def _interval(accuracy: float, half_width: float) -> Case:
    return {"accuracy": accuracy, "half_width": half_width}


# Each has the same answer whether 1.96 is rounded or exact.
_INTERVALS = [
    _interval(*pair)
    for pair in ((0.5, 0.3), (0.5, 0.1), (0.9, 0.05), (0.3, 0.04), (0.85, 0.02), (0.8, 0.015))
]
ROWS_NEEDED = [
    PropertyCheck("That many rows are enough", _enough, _INTERVALS),
    PropertyCheck("One row fewer is not", _no_more, _INTERVALS),
    refuses(
        "Impossible requests raise ValueError",
        [
            ("No number of rows gives a half-width of 0", _interval(0.8, 0)),
            ("The half-width is negative", _interval(0.8, -0.1)),
            ("The formula needs an accuracy below 1", _interval(1, 0.1)),
            ("The formula needs an accuracy above 0", _interval(0, 0.1)),
            ("An accuracy of 85 is a percentage, not a share", _interval(85, 0.1)),
        ],
    ),
]
