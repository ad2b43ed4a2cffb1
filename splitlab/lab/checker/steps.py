"""Keeping the test rows out of reach: in time, in a fitted step, and behind a gate."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .core import Attempt, Case, PropertyCheck, Wrong, expect, refuses
from .reading import Sets, expect_apart, number, parts, sets
from .rows import is_halfway


def by_time(attempt: Attempt, case: Case) -> Sets:
    return sets(attempt(case), len(case["times"]))


def first_test_day(case: Case) -> int:
    latest_first = np.sort(case["times"])[::-1]
    return int(latest_first[max(1, round(len(latest_first) * case["test_frac"])) - 1])


def _latest(attempt: Attempt, case: Case) -> None:
    split, start = by_time(attempt, case), first_test_day(case)
    expect_apart(split)
    for row, day in enumerate(case["times"]):
        state = "is" if row in split["test"] else "is not"
        problem = f"Test should start on day {start}, but row {row} (day {day}) {state} in it."
        expect((row in split["test"]) == (day >= start), problem)


def _gap(attempt: Attempt, case: Case) -> None:
    start, gap = first_test_day(case), case["gap"]
    for row in by_time(attempt, case)["train"]:
        day = case["times"][row]
        expect(
            day < start - gap,
            f"Row {row} (day {day}) is in train. Test starts on day {start} and the gap is {gap}, "
            f"so train must end before day {start - gap}.",
        )


def _keeps_the_past(attempt: Attempt, case: Case) -> None:
    train, end = by_time(attempt, case)["train"], first_test_day(case) - case["gap"]
    for row, day in enumerate(case["times"]):
        expect(day >= end or row in train, f"Row {row} (day {day}) is before day {end}, but not in train.")


def _timed(times: list[int], test_frac: float, gap: int) -> Case:
    return {"times": np.array(times), "test_frac": test_frac, "gap": gap}


_DAYS = [
    [1, 2],
    [2, 1],
    [1, 2, 3],
    [1, 2, 2],
    [9, 1, 5, 3],
    [4, 8, 8, 1, 7, 8],
    [3, 20, 9, 14, 1, 15, 15, 12, 4],
]
_TIMED = [
    case
    for case in (_timed(days, share, gap) for days in _DAYS for share in (0.3, 0.1, 0.6) for gap in (0, 1, 3))
    if case["times"].min() < first_test_day(case) - case["gap"]
    and not is_halfway(len(case["times"]) * case["test_frac"])
]
CHRONOLOGICAL_SPLIT = [
    PropertyCheck("Test holds the latest rows, and never part of a day", _latest, _TIMED),
    PropertyCheck("Train ends before the gap", _gap, _TIMED),
    PropertyCheck("Every earlier row is in train", _keeps_the_past, _TIMED),
    refuses(
        "An empty training set raises ValueError",
        [
            ("The gap swallows the only earlier row", _timed([1, 2], 0.5, 1)),
            ("Every row is from the same day", _timed([5, 5, 5], 0.3, 0)),
        ],
    ),
]


def _scaled(attempt: Attempt, case: Case) -> list[NDArray[np.float64]]:
    arrays = [np.asarray(part, dtype=float) for part in parts(attempt(case), "train_scaled", "test_scaled")]
    for name, array in zip(case, arrays, strict=True):
        expect(
            array.shape == case[name].shape, f"Scaled {name} has shape {array.shape}, not {case[name].shape}."
        )
        expect(np.isfinite(array).all(), f"Scaled {name} holds nan or inf. Was something divided by zero?")
    return arrays


def _standard(attempt: Attempt, case: Case) -> None:
    for place, column in enumerate(_scaled(attempt, case)[0].T):
        mean, sd = column.mean(), column.std()
        expect(abs(mean) < 1e-6, f"Column {place} of scaled train has mean {mean:.3g}, not 0.")
        # Dividing by n or by n - 1 are both standard deviations.
        is_one = np.isclose([sd, column.std(ddof=1)], 1).any()
        expect(is_one, f"Column {place} of scaled train has standard deviation {sd:.3g}, not 1.")


def _blind(attempt: Attempt, case: Case) -> None:
    moved = _scaled(attempt, case | {"test": case["test"] * 3 + 100})[0]
    same = np.allclose(moved, _scaled(attempt, case)[0])
    expect(same, "Changing the test rows changed the scaled training rows, so test leaks into train.")


def _same_map(attempt: Attempt, case: Case) -> None:
    train, test = _scaled(attempt, case)
    spread = case["train"].std(axis=0)
    slope = np.divide(train.std(axis=0), spread, out=np.ones_like(spread), where=spread > 0)
    wanted = train[0] + (case["test"] - case["train"][0]) * slope
    for row, column in np.argwhere(~np.isclose(test, wanted, atol=1e-6)):
        raise Wrong(
            f"Test value {case['test'][row, column]:g} in column {column} became {test[row, column]:.3g}. "
            f"Scaled as train was, it would be {wanted[row, column]:.3g}."
        )


def _constant(attempt: Attempt, case: Case) -> None:
    centred = _scaled(attempt, case)[0][:, 0]
    expect(np.allclose(centred, 0), f"The constant column of train became {centred[0]:.3g}, not 0.")
    _same_map(attempt, case)


def _untouched(attempt: Attempt, case: Case) -> None:
    _scaled(attempt, case)
    for name, before in case.items():
        expect(np.array_equal(attempt.handed[name], before), f"The caller's {name} array was changed.")


def _tables(train: list[list[float]], test: list[list[float]]) -> Case:
    return {"train": np.array(train, dtype=float), "test": np.array(test, dtype=float)}


_TABLES = [
    _tables([[0], [4]], [[10], [12]]),
    _tables([[1, 100], [2, 300], [6, 200]], [[4, 0], [9, 700]]),
    _tables([[1, -5], [2, 0], [9, 30], [3, 4]], [[2, 1]]),
]
SCALE = [
    PropertyCheck("Each training column gets mean 0 and standard deviation 1", _standard, _TABLES),
    PropertyCheck("The test rows have no effect on the training rows", _blind, _TABLES),
    PropertyCheck("Test is scaled with train's numbers", _same_map, _TABLES),
    PropertyCheck(
        "A constant column is only centred", _constant, [_tables([[5, 1], [5, 3]], [[7, 2], [5, 0]])]
    ),
    PropertyCheck("The inputs are left as they were", _untouched, _TABLES),
]


def _look(gate: Any, guesses: NDArray[np.int64], labels: NDArray[np.int64]) -> None:
    got, wanted = number(gate.score(guesses.copy()), "The score"), float((guesses == labels).mean())
    expect(
        math.isclose(got, wanted), f"score({guesses.tolist()}) gave {got:g}, but the accuracy is {wanted:g}."
    )


def _raises(error: type[Exception], gate: Any, guesses: NDArray[np.int64], problem: str) -> None:
    try:
        gate.score(guesses.copy())
    except error:
        return
    raise Wrong(f"{problem} should raise {error.__name__}, but it did not.")


def _gate(attempt: Attempt, case: Case) -> Any:
    return attempt({"y_test": case["labels"]})


def _first_look(attempt: Attempt, case: Case) -> None:
    _look(_gate(attempt, case), **case)


def _second_look(attempt: Attempt, case: Case) -> None:
    gate = _gate(attempt, case)
    _look(gate, **case)
    for again in (1 - case["guesses"], case["guesses"]):
        problem = f"After score({case['guesses'].tolist()}), score({again.tolist()})"
        _raises(RuntimeError, gate, again, problem)


def _wrong_length(attempt: Attempt, case: Case) -> None:
    gate, labels = _gate(attempt, case), case["labels"]
    for length in {1, len(labels) + 1} - {len(labels)}:
        guesses = np.resize(labels, length)
        try:
            _raises(ValueError, gate, guesses, f"score({guesses.tolist()}) has the wrong length, so it")
        except RuntimeError:
            break
    try:
        _look(gate, **case)
    except RuntimeError:
        raise Wrong("A call with the wrong length showed no score, yet it used up the one look.") from None


def _own_look(attempt: Attempt, case: Case) -> None:
    first, second = _gate(attempt, case), _gate(attempt, case)
    try:
        _look(first, **case)
        _look(second, **case)
    except RuntimeError:
        raise Wrong("Looking through one gate closed another, new gate.") from None


_LOOKS = [
    {"labels": np.array(labels), "guesses": np.array(guesses)}
    for labels, guesses in (([1], [1]), ([1], [0]), ([0, 1], [1, 1]), ([0, 1, 1, 0], [0, 1, 0, 0]))
]
ONE_LOOK = [
    PropertyCheck("The first look gives the accuracy", _first_look, _LOOKS),
    PropertyCheck("Every later look raises RuntimeError", _second_look, _LOOKS),
    PropertyCheck("The wrong length raises ValueError, and costs no look", _wrong_length, _LOOKS),
    PropertyCheck("Each gate has its own look", _own_look, _LOOKS),
]
