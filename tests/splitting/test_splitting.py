from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import haversine_distances

from splitlab.errors import InputError
from splitlab.splitting.planning import plan_split
from splitlab.tables.roles import Roles
from splitlab.tables.table import SET_ASIDE, TEST, TRAIN, VALIDATION, prepare

SIDES = (TRAIN, VALIDATION, TEST)


def plan(columns, **options):
    df = pd.DataFrame(columns)
    roles = Roles(**{role: role for role in ("target", "group", "time", "lat", "lon") if role in df})
    return plan_split(prepare(df, roles), **{"copies": np.arange(len(df)), **options})


def sizes(found):
    return np.bincount(found.sides, minlength=4).tolist()


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("validation", [0, 0.2])
def test_the_share_means_rows_not_groups(seed, validation):
    assert sizes(plan({"group": [0, 0, 0, 0, 0, 1, 1, 1, 2, 4]}, seed=seed, validation=validation))[TEST] == 2


def test_a_share_that_was_missed_is_reported():
    assert "gave 50% / 30% / 20%" in plan({"group": [0, 0, 0, 0, 0, 1, 1, 1, 2, 4]}).notes[-1]


def test_a_cut_never_falls_inside_one_timestamp():
    times = {"time": [1, 1, 1, 2, 2, 2, 2, 3, 3]}
    assert plan(times).sides.tolist() == [0, 0, 0, 1, 1, 1, 1, 2, 2]
    assert plan(times, validation=0, test=0.4).sides.tolist() == [0] * 7 + [2, 2]


def test_a_class_with_one_row_goes_to_train_and_is_reported():
    found = plan({"target": [0, 0, 0, 1, 1, 1, 2]})
    assert sorted(found.sides[:3]) == sorted(found.sides[3:6]) == list(SIDES)
    assert "Class '2' has 1 row, too few for 3 sides; it went to train." in found.notes


@pytest.mark.parametrize("seed", range(5))
def test_every_class_is_on_both_sides_when_groups_allow_it(seed):
    found = plan({"target": [1, 1, 0, 0, 2, 2], "group": list("abbccd")}, validation=0, seed=seed)
    assert found.sides.tolist() in ([0, 2, 2, 0, 0, 2], [2, 0, 0, 2, 2, 0])


@pytest.mark.parametrize("validation", [0, 0.2])
def test_a_class_inside_one_group_is_reported(validation):
    found = plan({"target": [0, 0, 0, 0, 1, 1], "group": [0, 0, 1, 1, 2, 2]}, validation=validation)
    assert "Class '1' is in only 1 group, so no grouped split can cover it" in " ".join(found.notes)


def test_a_rare_class_in_three_of_many_groups_reaches_every_side():
    group = np.arange(3000) // 3
    target = np.isin(np.arange(3000), [5, 1700, 2900]).astype(int)
    for seed in range(5):
        found = plan({"target": target, "group": group}, seed=seed)
        assert sorted(found.sides[target == 1]) == list(SIDES)
        assert sizes(found) == [1800, 600, 600, 0]


def test_classes_are_balanced_across_uneven_groups():
    rng = np.random.default_rng(0)
    group = np.repeat(np.arange(80), rng.integers(1, 60, 80))
    target = (rng.random(len(group)) < rng.beta(1, 4, 80)[group]).astype(int)
    found = plan({"target": target, "group": group})
    for side, share in zip(SIDES, (0.6, 0.2, 0.2), strict=True):
        assert (found.sides == side).mean() == pytest.approx(share, abs=0.01)
        assert target[found.sides == side].mean() == pytest.approx(target.mean(), abs=0.01)


def test_a_continuous_target_is_split_across_its_range():
    target = np.random.default_rng(0).lognormal(size=500)
    found = plan({"target": target})
    assert sizes(found) == [300, 100, 100, 0]
    assert (target[found.sides == TEST] >= np.quantile(target, 0.8)).sum() == 20


def test_equal_groups_give_the_same_split_on_every_machine():
    columns = {"group": np.arange(40) // 2}
    assert "".join(map(str, plan(columns).sides[::2])) == "00001201021020102000"
    assert plan(columns, seed=1).sides.tolist() != plan(columns).sides.tolist()


def test_a_full_panel_keeps_nearly_as_many_rows_as_is_possible():
    # A side with a share s of the groups and of the time keeps s² of the rows, so s goes as √share.
    most = 1 / np.sqrt([0.6, 0.2, 0.2]).sum() ** 2
    found = plan({"group": np.arange(10_000) % 100, "time": np.arange(10_000) // 100})
    kept = np.array(sizes(found)[:3])
    assert kept.sum() >= 0.95 * most * 10_000
    assert kept / kept.sum() == pytest.approx([0.6, 0.2, 0.2], abs=0.03)
    assert found.set_aside == {"their 'group' is used in another period": 10_000 - kept.sum()}


def test_short_lived_groups_lose_few_rows_to_the_cuts():
    group = np.arange(2000) // 5
    assert sizes(plan({"group": group, "time": group + np.arange(2000) % 5}))[SET_ASIDE] <= 20


@pytest.mark.parametrize("seed", range(48))
def test_every_named_rule_holds_in_any_combination(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(300, 600))
    group = rng.integers(0, 60, n)
    place = rng.uniform([-60, -180], [60, 180], (60, 2))[group] + rng.normal(0, 0.5, (n, 2))
    columns = {"target": rng.integers(0, 3, n)}
    columns |= {"group": group} if seed & 1 else {}
    columns |= {"time": np.where(rng.random(n) < 0.02, np.nan, rng.integers(0, 50, n))} if seed & 2 else {}
    columns |= {"lat": place[:, 0], "lon": place[:, 1]} if seed & 4 else {}
    copies = rng.integers(0, 5 * n, n) if seed & 8 else np.arange(n)
    found = plan(columns, seed=seed, copies=copies)
    assert sum(found.set_aside.values()) == sizes(found)[SET_ASIDE]
    for earlier, later in combinations([found.sides == side for side in SIDES], 2):
        assert earlier.any() and later.any()
        assert not set(copies[earlier]) & set(copies[later])
        if "group" in columns:
            assert not set(group[earlier]) & set(group[later])
        if "time" in columns:
            assert columns["time"][earlier].max() < columns["time"][later].min()
        if "lat" in columns:
            km = 6371 * haversine_distances(np.radians(place[earlier]), np.radians(place[later]))
            assert km.min() >= found.buffer_km - 0.001 > 0


@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize(("gap", "days"), [(7, 7), ("2 weeks", 14), ("36h", 1.5), ("60d", 60)])
def test_a_gap_is_left_between_the_sides_and_the_shares_still_hold(gap, days, grouped):
    day = np.arange(1200) // 3
    columns = {"time": pd.Timestamp("2025-01-01") + pd.to_timedelta(day, "D")}
    found = plan(columns | ({"group": np.arange(1200) // 5} if grouped else {}), gap=gap)
    for earlier, later in ((TRAIN, VALIDATION), (VALIDATION, TEST)):
        assert days < day[found.sides == later].min() - day[found.sides == earlier].max() <= days + 2
    kept = np.array(sizes(found)[:3])
    assert kept / kept.sum() == pytest.approx([0.6, 0.2, 0.2], abs=0.02)
    assert sum(found.set_aside.values()) == sizes(found)[SET_ASIDE]


@pytest.mark.parametrize("crossed", [False, True])
@pytest.mark.parametrize("time", [None, "day"])
def test_each_of_several_groups_is_kept_whole(crossed, time):
    rng = np.random.default_rng(0)
    patient = rng.integers(200, size=3000)
    df = pd.DataFrame(
        {"patient": patient, "doctor": rng.integers(40, size=3000) if crossed else patient // 5}
    )
    df["day"] = rng.integers(100, size=3000)
    found = plan_split(prepare(df, Roles(group=["patient", "doctor"], time=time)), copies=np.arange(3000))
    kept = df.assign(side=found.sides).query(f"side != {SET_ASIDE}")
    assert kept.side.nunique() == 3
    assert [kept.groupby(name).side.nunique().max() for name in ("patient", "doctor")] == [1, 1]
    assert crossed or time or len(kept) == len(df)


def test_a_group_is_one_however_it_is_typed():
    names = ["Ann Lee", "ann lee", "ANN  LEE", "Bo", "bo", "Cy", "cy", "Di", "DI"]
    for seed in range(5):
        sides = plan({"group": names}, seed=seed).sides
        assert sides.tolist() == sides[[0, 0, 0, 3, 3, 5, 5, 7, 7]].tolist()


def test_copies_are_found_without_being_named():
    rows = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 5)))
    found = plan(pd.concat([rows, rows]), copies=None)
    assert found.sides[:200].tolist() == found.sides[200:].tolist()


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"group": [1, 1, 2, 2]}, {}, "2 groups, too few for 3 sides. Try --validation-share 0"),
        ({"time": [5, 5, 5]}, {}, "1 different time"),
        ({"lat": [1, 1, 1], "lon": [2, 2, 2]}, {}, "1 place"),
        ({"group": list("abcaa"), "time": [1, 1, 1, 2, 3]}, {}, "No split honours every rule"),
        ({"x": range(9)}, {"test": 20}, "shares such as 0.2"),
        ({"x": range(9)}, {"test": float("nan")}, "shares such as 0.2"),
        ({"x": range(9)}, {"seed": -1}, "seed"),
        ({"x": range(9)}, {"gap": 2}, "needs a time column"),
        ({"time": range(9)}, {"gap": "2 days"}, "as a plain number"),
        ({"time": range(9)}, {"gap": -2}, "not a length of time"),
        ({"time": range(9)}, {"gap": 20}, "Shorten the gap"),
    ],
)
def test_impossible_splits_say_why(columns, options, message):
    with pytest.raises(InputError, match=message):
        plan(columns, **options)


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"x": range(90)}, {"folds": 1}, "2 to 100 folds"),
        ({"x": range(90)}, {"folds": 3, "validation": 0.2}, "no validation share"),
        ({"group": np.arange(90) % 5}, {"folds": 5}, "is 4, too few for 5 folds"),
        ({"time": np.arange(90) % 5}, {"folds": 4}, "times is 4, too few for 4 folds"),
        ({"time": range(90)}, {"folds": 5, "gap": 15}, "fold 1 of 5 with no training rows"),
    ],
)
def test_impossible_folds_say_why(columns, options, message):
    with pytest.raises(InputError, match=message):
        plan(columns, **options)


def test_folds_are_even_and_each_gets_the_rare_class():
    target = (np.arange(500) < 25).astype(int)
    for fold in plan({"target": target}, folds=5).folds:
        assert ((fold == VALIDATION).sum(), target[fold == VALIDATION].sum()) == (80, 4)


@pytest.mark.parametrize("seed", range(5))
def test_there_may_be_as_many_folds_as_groups_however_uneven(seed):
    group = np.repeat(np.arange(6), np.random.default_rng(seed).integers(1, 60, 6))
    groups = len(set(group[plan({"group": group}, validation=0).sides == TRAIN]))
    folds = plan({"group": group}, folds=groups).folds
    assert [len(set(group[fold == VALIDATION])) for fold in folds] == [1] * groups


@pytest.mark.parametrize("allow", [["group"], ["group_overlap"]])
def test_a_waived_role_no_longer_shapes_the_split(allow):
    columns = {"group": np.arange(200) % 20, "time": np.arange(200) // 20}
    waived = plan(columns, allow=allow)
    assert waived.sides.tolist() == plan({"time": columns["time"]}).sides.tolist()
    assert waived.roles.group is None and "does not honour 'group'" in waived.notes[0]
    assert SET_ASIDE not in plan(columns, allow=["time"], gap=2).sides
