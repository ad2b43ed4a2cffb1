"""Splitting by row: at random, and class by class."""

import math

import numpy as np

from .core import Attempt, Case, PropertyCheck, expect, follows_its_seed, refuses
from .reading import Sets, expect_partition, members, rows_text, sets

SEEDS = range(4)


def is_halfway(amount: float) -> bool:
    """Right solutions may round a half either way, so no case has one."""
    return math.isclose(amount % 1, 0.5)


def three_way(attempt: Attempt, case: Case) -> Sets:
    return sets(attempt(case), case["n"], "train", "validation", "test")


def _sizes(attempt: Attempt, case: Case) -> None:
    split, n = three_way(attempt, case), case["n"]
    for name, share in (("validation", case["val_frac"]), ("test", case["test_frac"])):
        got, wanted = len(split[name]), round(n * share)
        expect(
            got == wanted, f"{name.capitalize()} has {rows_text(got)}, but round({n} * {share}) is {wanted}."
        )


def _shuffled(attempt: Attempt, case: Case) -> None:
    splits = [three_way(attempt, case | {"seed": seed}) for seed in range(100)]
    for name in splits[0]:
        never = set(range(case["n"])).difference(*(split[name] for split in splits))
        expect(not never, f"Row {min(never, default=0)} is never in {name}, over 100 seeds.")


def _three(n: int, val_frac: float, test_frac: float, seed: int = 0) -> Case:
    return {"n": n, "seed": seed, "val_frac": val_frac, "test_frac": test_frac}


_THREE_WAY = [
    _three(n, val_frac, test_frac, seed)
    for n in (3, 4, 5, 6, 7, 8, 9, 10, 13, 30, 101)
    for val_frac, test_frac in ((0.2, 0.2), (0.1, 0.3), (0.0, 0.4), (0.4, 0.0))
    for seed in SEEDS
    if not is_halfway(n * val_frac) and not is_halfway(n * test_frac)
]
SPLIT_INDICES = [
    PropertyCheck(
        "Every row is in exactly one set",
        lambda attempt, case: expect_partition(three_way(attempt, case), case["n"]),
        _THREE_WAY,
    ),
    PropertyCheck("Validation and test have the sizes asked for", _sizes, _THREE_WAY),
    follows_its_seed(lambda attempt, case: members(three_way(attempt, case)), [_three(5, 0.2, 0.2)], "split"),
    PropertyCheck("Any row can land in any set", _shuffled, [_three(4, 0.25, 0.25)]),
    refuses(
        "Impossible fractions raise ValueError",
        [
            ("The fractions add up to 1, which leaves nothing to train on", _three(4, 0.5, 0.5)),
            ("The fractions add up to more than 1", _three(5, 0.6, 0.6)),
            ("val_frac is negative", _three(5, -0.2, 0.2)),
            ("test_frac is negative", _three(5, 0.2, -0.2)),
        ],
    ),
]


def by_class(attempt: Attempt, case: Case) -> Sets:
    return sets(attempt(case), len(case["y"]))


def _class_shares(attempt: Attempt, case: Case) -> None:
    tested, share = case["y"][by_class(attempt, case)["test"]], case["test_frac"]
    for label, count in zip(*np.unique(case["y"], return_counts=True), strict=True):
        got, exact = int((tested == label).sum()), count * share
        fair = sorted({min(max(way(exact), 1), count - 1) for way in (math.floor, math.ceil)})
        expect(
            got in fair,
            f"Class {label} has {rows_text(count)}, so test should get {' or '.join(map(str, fair))}"
            f" of them, not {got}.",
        )


def _classes(labels: str | list[int], test_frac: float, seed: int = 0) -> Case:
    return {"y": np.array(list(labels)), "seed": seed, "test_frac": test_frac}


_LABELS: list[str | list[int]] = [
    [0, 0, 1, 1],
    [1, 0, 0, 1, 0, 0],
    "abcabcaa",
    [7, 2, 2, 2, 2, 7, 2, 2, 2, 2],
    [0, 0, 0, 0, 1] * 8,
]
_BY_CLASS = [_classes(y, share, seed) for y in _LABELS for share in (0.5, 0.25, 0.1, 0.8) for seed in SEEDS]
STRATIFIED_SPLIT = [
    PropertyCheck(
        "Every row is in exactly one set",
        lambda attempt, case: expect_partition(by_class(attempt, case), len(case["y"])),
        _BY_CLASS,
    ),
    PropertyCheck("Each class sends its share to test, and is on both sides", _class_shares, _BY_CLASS),
    follows_its_seed(
        lambda attempt, case: members(by_class(attempt, case)), [_classes("aaabbb", 0.3)], "split"
    ),
    refuses(
        "A class with one row raises ValueError",
        [("Class 1 has one row, which cannot be on both sides", _classes([0, 0, 1], 0.5))],
    ),
]
