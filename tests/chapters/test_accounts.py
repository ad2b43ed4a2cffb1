import re

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn.metrics import mean_absolute_error
from sklearn.neighbors import KNeighborsRegressor

from splitlab_course.chapters.accounts.by_hand import DEALT, PLACES, SALES
from splitlab_course.chapters.accounts.scenario import Accounts
from tests.chapters.snippets import run_snippet

positions = st.fixed_dictionaries(
    {
        "accounts": st.integers(5, 40),
        "sales_per_account": st.integers(1, 6),
        "seed": st.integers(0, 2**32 - 1),
        "data_seed": st.integers(0, 1000),
    }
)


def sales_of(frame):
    grid = frame.to_plain()["tables"]["grid"]
    return [dict(zip(grid, values, strict=True)) for values in zip(*grid.values(), strict=True)]


@given(positions)
def test_red_outlines_are_exactly_the_leaking_test_sales_and_the_verdict_names_them(knobs):
    frame = Accounts.frame_at(knobs)
    sales = sales_of(frame)
    trained = {sale["group"] for sale in sales if sale["tone"] == "train"}
    assert [sale["leak"] for sale in sales] == [
        sale["tone"] == "test" and sale["group"] in trained for sale in sales
    ]
    leaking = sorted({sale["group"] for sale in sales if sale["leak"]})
    assert frame.values()["leaked_accounts"] == len(leaking)
    assert [int(number) for number in re.findall(r"\d+", frame.verdict.split(".")[0])] == leaking


@given(positions)
def test_a_grouped_split_never_has_a_red_outline(knobs):
    sales = sales_of(Accounts.frame_at({**knobs, "split": "grouped"}))
    assert not any(sale["leak"] for sale in sales)
    assert len({(sale["group"], sale["tone"]) for sale in sales}) == knobs["accounts"]
    assert {sale["tone"] for sale in sales} == {"train", "validation", "test"}


@given(positions)
def test_only_test_sales_point_and_always_at_a_training_sale(knobs):
    sales = sales_of(Accounts.frame_at(knobs))
    for sale in sales:
        assert (sale["points_to"] >= 0) == (sale["tone"] == "test")
        assert sale["points_to"] < 0 or sales[sale["points_to"]]["tone"] == "train"


def test_one_sale_per_account_makes_the_splits_equal():
    values = Accounts.frame_at({"sales_per_account": 1}).values()
    assert values["leaked_accounts"] == 0
    assert values["mean_random_mae"] == values["mean_grouped_mae"]


@given(st.lists(st.integers(0, 2), min_size=len(DEALT), max_size=len(DEALT)))
@example([1, 2] * 9)
@example([0, 1] * 9)
@example([0] * 12 + [1] * 3 + [2] * 3)
def test_any_split_by_hand_is_scored_as_scikit_learn_scores_it(sides):
    side = np.array(sides)
    frame = Accounts.frame_at({"scene": "hand", "moved": int((side - DEALT) % 3 @ PLACES)})
    values, train, test = frame.values(), side == 0, side == 2
    assert list(frame.tables["board"]["text"]) == [["Tr", "Va", "Te"][each] for each in sides]
    assert values["leaked_accounts"] == len(set(SALES.account[train]) & set(SALES.account[test]))
    if not (train.any() and test.any()):
        assert values["test_mae"] == "no score" and "is empty" in frame.verdict
        return
    X, y = SALES.feature[:, None], SALES.price
    predicted = KNeighborsRegressor(1).fit(X[train], y[train]).predict(X[test])
    assert values["test_mae"] == pytest.approx(mean_absolute_error(y[test], predicted))
    assert ("grouped split" in frame.verdict) == (len(set(zip(SALES.account, sides, strict=True))) == 6)


@pytest.mark.parametrize("split", ["random", "grouped"])
def test_the_splits_that_are_played_are_those_that_reshuffle_gives(split):
    singles = [Accounts.frame_at({"split": split, "seed": seed}) for seed in range(4)]
    played = Accounts.frame_at({"scene": "many", "split": split, "splits": 4})
    assert sales_of(played) == sales_of(singles[-1])
    mean = np.mean([each.values()["test_mae"] for each in singles])
    assert played.values()[f"mean_{split}_mae"] == pytest.approx(mean)


def test_the_take_home_example_is_easy_with_random_splits_and_a_guess_with_grouped_ones():
    random, grouped = map(float, re.findall(r"0\.\d+", run_snippet("accounts")["printed"]))
    assert random > 0.9 and grouped == pytest.approx(0.5, abs=3 * 0.5 / 200**0.5)
