"""Finding the groups that two sets share, and splitting so that there are none."""

from itertools import pairwise, product
from typing import Any

import numpy as np

from .core import Attempt, Case, PropertyCheck, expect, follows_its_seed, refuses
from .reading import Sets, expect_partition, listed, members, sets
from .rows import SEEDS, is_halfway


def named_groups(attempt: Attempt, case: Case) -> list[Any]:
    names = listed(attempt(case), "a list of accounts")
    for name in names:
        expect(np.isscalar(name), f"The list should hold accounts, but it holds {name}.")
    return names


def truly_shared(groups: Any, rows_a: Any, rows_b: Any) -> list[Any]:
    return sorted({groups[row] for row in rows_a} & {groups[row] for row in rows_b})


def _finds_all(attempt: Attempt, case: Case) -> None:
    named = named_groups(attempt, case)
    for account in truly_shared(*case.values()):
        expect(account in named, f"Account {account} has rows in both sets, but your list leaves it out.")


def _finds_no_other(attempt: Attempt, case: Case) -> None:
    shared = truly_shared(*case.values())
    for account in named_groups(attempt, case):
        expect(account in shared, f"Your list has {account}, which is not an account with rows in both sets.")


def _sorted_once(attempt: Attempt, case: Case) -> None:
    expect(not isinstance(attempt(case), set | frozenset), "It returned a set, which has no order.")
    for before, after in pairwise(named_groups(attempt, case)):
        expect(before != after, f"Account {before} is listed twice.")
        expect(before < after, f"Account {before} comes before account {after}.")


def _two_sets(groups: str | list[int], sides: str) -> Case:
    """`sides` has a letter for each row: in set a, in set b, or in neither."""
    a, b = (np.flatnonzero([side == letter for side in sides]) for letter in "ab")
    return {"groups": np.array(list(groups)), "idx_a": a, "idx_b": b}


_TWO_SETS = [
    *(
        _two_sets(groups, "".join(sides))
        for groups in ("aa", "ab", "bab", "bbb", "baba")
        for sides in product("ab-", repeat=len(groups))
    ),
    _two_sets([16, 9, 2, 9, 16, 2], "aaabbb"),
    _two_sets("hgfedcbaabcdefgh", "aaaaaaaabbb-bbbb"),
]
SHARED_GROUPS = [
    PropertyCheck("Every account with rows in both sets is listed", _finds_all, _TWO_SETS),
    PropertyCheck("No other account is listed", _finds_no_other, _TWO_SETS),
    PropertyCheck("The list is sorted, with no repeats", _sorted_once, _TWO_SETS),
]


def by_group(attempt: Attempt, case: Case) -> Sets:
    return sets(attempt(case), len(case["groups"]))


def _whole(attempt: Attempt, case: Case) -> None:
    shared = truly_shared(case["groups"], *by_group(attempt, case).values())
    expect(not shared, f"Account {min(shared, default='')} is in both train and test.")


def _share(attempt: Attempt, case: Case) -> None:
    groups, share = case["groups"], case["test_frac"]
    got, count = len(set(groups[by_group(attempt, case)["test"]])), len(set(groups))
    wanted = max(1, round(count * share))
    expect(got == wanted, f"Test should hold {wanted} of the {count} accounts, but it holds {got}.")


def _ascending(attempt: Attempt, case: Case) -> None:
    for name, rows in by_group(attempt, case).items():
        for before, after in pairwise(rows):
            expect(before <= after, f"In {name}, row {before} comes before row {after}.")


def _grouped(groups: str | list[int], test_frac: float, seed: int = 0) -> Case:
    return {"groups": np.array(list(groups)), "seed": seed, "test_frac": test_frac}


_GROUPS: list[str | list[int]] = [
    *("ab", "abb", "bab", "aabc", "cabca", "abcdeedcba", "aaaaaabcdefg"),
    [30, 10, 20, 50, 40, 70, 60] * 3,
]
_BY_GROUP = [
    _grouped(groups, share, seed)
    for groups, share, seed in product(_GROUPS, (0.4, 0.1, 0.6), SEEDS)
    if not is_halfway(len(set(groups)) * share)
]
GROUP_SPLIT = [
    PropertyCheck(
        "Every row is in exactly one set",
        lambda attempt, case: expect_partition(by_group(attempt, case), len(case["groups"])),
        _BY_GROUP,
    ),
    PropertyCheck("No account is in both train and test", _whole, _BY_GROUP),
    PropertyCheck("Test holds its share of the accounts, and at least one", _share, _BY_GROUP),
    PropertyCheck("Both sets are sorted", _ascending, _BY_GROUP),
    follows_its_seed(
        lambda attempt, case: members(by_group(attempt, case)), [_grouped("aabbcc", 0.3)], "split"
    ),
    refuses(
        "Fewer than two accounts raise ValueError",
        [("One account cannot fill both train and test", _grouped(groups, 0.4)) for groups in ("a", "aaa")],
    ),
]
