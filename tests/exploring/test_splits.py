"""What each split promises, and which rows are used at all."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from splitlab.exploring import leakage, selection, spread
from splitlab.exploring.opening import open_dataset
from splitlab.exploring.structure import Groups, RowStructure, Times, dealt_holdout
from splitlab.tables.partitions import TEST, TRAIN
from tests.exploring import tables


@given(st.integers(0, 10**6), st.integers(12, 80), st.booleans(), st.booleans())
def test_the_honest_split_leaks_nothing_and_a_random_ones_leaks_are_counted_row_by_row(
    seed, rows, grouped, timed
):
    rng = np.random.default_rng(seed)
    group, time, copy = (
        rng.integers(8, size=rows),
        rng.integers(20, size=rows),
        rng.integers(4 * rows, size=rows),
    )
    structure = RowStructure(rng.integers(2, size=rows), copy)
    structure = structure.given(Groups("g", group, np.arange(8))) if grouped else structure
    structure = structure.given(Times("t", time.astype(float), is_date=False)) if timed else structure

    def leaking(fold):
        return np.any(list(structure.leaks(fold).values()), axis=0)

    assert not any(leaking(fold).any() for fold in structure.folds(structure.honest_split, seed))
    train, test = fold = structure.folds("random", seed)[0]
    by_hand = [
        any(
            copy[a] == copy[b] or (grouped and group[a] == group[b]) or (timed and time[a] > time[b])
            for a in train
        )
        for b in test
    ]
    assert leaking(fold).tolist() == by_hand


@given(st.integers(0, 10**6), st.integers(2, 60), st.floats(0.05, 0.95))
def test_a_holdout_takes_whole_units_and_an_even_share_of_each_stratum(seed, units, share):
    rng = np.random.default_rng(seed)
    unit = np.repeat(np.arange(units), rng.integers(1, 4, units))
    stratum = rng.integers(3, size=units)
    train, test = dealt_holdout(unit, stratum[unit], share, seed)
    held = np.unique(unit[test])
    assert sorted([*train, *test]) == list(range(len(unit))) and len(train) and len(test)
    assert not set(held) & set(unit[train])
    expected = np.bincount(stratum, minlength=3) * len(held) / units
    assert np.abs(np.bincount(stratum[held], minlength=3) - expected).max() < 1 + 1e-9


@pytest.mark.parametrize(
    ("df", "roles"), [(tables.visits(), {"group": "patient"}), (tables.series(), {"time": "date"})]
)
def test_a_search_keeps_training_validation_and_other_rows_apart(df, roles):
    pool = selection.pool_of(open_dataset(df, target="y", **roles), 0)
    for first, other in pool.halves:
        sets = [df.iloc[rows] for rows in (pool.train, pool.rows[first], pool.rows[other])]
        keys = [set(each.patient if "group" in roles else each.index) for each in sets]
        assert sum(map(len, keys)) == len(set.union(*keys))
    assert "time" not in roles or pool.train.max() < pool.rows.min()


@pytest.mark.parametrize("how", ["column", "table", "unlabelled"])
def test_a_named_test_set_changes_no_score(how):
    def scores(test):
        df = tables.plain()
        given = {"test": test.drop(columns="y") if how == "unlabelled" else test}
        if how == "column":
            df, given = pd.concat([test.assign(part="test"), df.assign(part="train")]), {"split": "part"}
        data = open_dataset(df, target="y", **given)
        assert len(data.table) == 240 and "Your test set of 60 rows is not used" in data.about
        return spread.spread(data, spread.Setup("linear", 1, stratify=True), 0.25, 5, 3, 1).holdout.tolist()

    assert scores(tables.plain(60, seed=1)) == scores(tables.plain(60, seed=2) * [9, 9, 9, 1])


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr("splitlab.exploring.opening.rows_that_fit", lambda columns: 1500)


def test_a_large_table_is_sampled_by_whole_groups_and_counted_whole(small_limit):
    df = tables.visits(1000, 6)
    data = open_dataset(df, target="y", group="patient")
    assert set(df.patient[data.sampled].value_counts()) == {6}
    assert len(data.table.source) == 1500 and "1,500 rows, sampled as whole groups" in data.about
    split = leakage.one_split(data, None, "random", 3)
    shared = df.patient[split.sides == TEST].isin(df.patient[split.sides == TRAIN])
    assert (len(shared), split.leaking.sum()) == (1200, shared.sum())


def test_a_large_series_is_sampled_by_stretches_of_time(small_limit):
    data = open_dataset(tables.series(6000), target="y", time="date")
    assert np.mean(np.diff(data.sampled) == 1) > 0.99 and np.ptp(data.sampled) > 3000
    assert "stretches of time" in data.about
