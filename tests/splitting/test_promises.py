"""Each thing that `splitlab split` prints, checked against the rows of the file that it writes."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics.pairwise import haversine_distances

from splitlab.splitting.planning import plan_split
from splitlab.splitting.split_file import load_split, split_file_text
from splitlab.splitting.summary import summary_lines
from splitlab.tables.roles import Roles
from splitlab.tables.table import prepare

FEATURES = ["a", "b", "c"]


def made_up(seed):
    """The seed's bits choose the roles. Some rows are copied, or so coarse that they coincide."""
    rng = np.random.default_rng(seed)
    n = int(rng.integers(400, 700))
    person, coarse = rng.integers(80, size=n), seed % 3 == 0
    df = pd.DataFrame(rng.integers(3, size=(n, 3)) if coarse else rng.normal(size=(n, 3)), columns=FEATURES)
    df["y"] = rng.choice(["no", "yes"], n, p=[0.8, 0.2]) if seed % 5 else rng.normal(50, 9, n)
    roles = {"target": "y"}
    if seed & 1:
        df["person"], roles["group"] = person, "person"
    if seed & 2:
        df["date"] = pd.Timestamp("2025-01-01") + pd.to_timedelta(rng.integers(200, size=n), "D")
        df["hr"], roles["time"] = rng.integers(24, size=n), ("date", "hr")
    if seed & 4:
        df[["lat", "lon"]] = rng.uniform([-50, -170], [50, 170], (80, 2))[person] + rng.normal(0, 0.5, (n, 2))
        roles |= {"lat": "lat", "lon": "lon"}
    df = df.iloc[np.append(np.arange(n), rng.integers(n, size=0 if coarse else 60))].reset_index(drop=True)
    df.loc[rng.integers(n, size=3), "y"] = np.nan
    return (
        df,
        Roles(**roles),
        {"gap": 3 if seed & 2 else None, "folds": 3 if seed & 8 else None, "seed": seed},
    )


def number(text):
    return float(text.replace(",", ""))


def check_line(line, rows, kept):
    assert number(re.search(r"([\d,]+) rows?", line)[1]) == len(rows)
    facts = {
        r"rows +([\d.]+)%(?! ')": lambda: 100 * len(rows) / kept,
        r"([\d,]+) groups?": lambda: rows.person.nunique(),
        r"([\d.]+)% 'yes'": lambda: 100 * (rows.y == "yes").mean(),
        r"mean target ([\d.]+)": lambda: rows.y.mean(),
    }
    for pattern, fact in facts.items():
        if found := re.search(pattern, line):
            assert number(found[1]) == pytest.approx(fact(), abs=0.051)
    if "when" in rows:
        first, last = re.search(r"(2025[-\d: ]+) to (2025[-\d: ]+)", line).groups()
        assert (pd.Timestamp(first), pd.Timestamp(last)) == (rows.when.min(), rows.when.max())


def check_apart(earlier, later, notes):
    assert len(earlier) and len(later) and earlier.index.intersection(later.index).empty
    if "person" in earlier:
        assert not set(earlier.person) & set(later.person)
    if "when" in earlier:
        assert later.when.min() - earlier.when.max() > pd.Timedelta(days=3)
    if "lat" in earlier:
        places = (np.radians(each[["lat", "lon"]]) for each in (earlier, later))
        promised = float(re.search(r"at least ([\d.]+) km apart", notes)[1])
        assert 6371 * haversine_distances(*places).min() >= promised - 0.001
    if earlier.a.dtype == float:
        assert "No row is on a different side from its copy" in notes
        assert earlier.merge(later, on=FEATURES).empty


@pytest.mark.parametrize("seed", range(48))
def test_every_printed_promise_holds_in_the_written_file(seed, tmp_path):
    df, roles, options = made_up(seed)
    table = prepare(df, roles)
    plan = plan_split(table, **options)
    (path := tmp_path / "split.json").write_text(split_file_text(table, plan))
    split, notes = load_split(path, df), " ".join(plan.notes)
    lines = {line[:11].strip(): line[11:] for line in summary_lines(table, plan)}
    if roles.time:
        df = df.assign(when=df.date + pd.to_timedelta(df.hr, "h"))
    sides = {name: df.iloc[getattr(split, name)] for name in ("train", "validation", "test") if name in lines}
    kept = sum(map(len, sides.values()))

    assert len(sides) == (2 if options["folds"] else 3)
    for name, rows in sides.items():
        check_line(lines[name], rows, kept)
    for earlier, later in combinations(sides.values(), 2):
        check_apart(earlier, later, notes)
    assert sum(map(number, re.findall(r"Set aside ([\d,]+) row", notes))) == len(df) - kept
    check_line(lines["set aside"], df.drop(columns="when", errors="ignore")[kept:], kept)

    features = [*FEATURES, *df.columns.intersection(["hr", "lat", "lon"])]
    by_side = pd.concat([rows.assign(side=at) for at, rows in enumerate(sides.values())])
    equal = (by_side.side > by_side.groupby(features).side.transform("min")).sum()
    said = re.search(r"In every feature, ([\d,]+) held-out", notes)
    assert (number(said[1]) if said else 0) == equal

    folds = list(split.split(df)) if options["folds"] else []
    assert len(folds) == (options["folds"] or 0)
    for at, (train, held_out) in enumerate(folds, 1):
        check_line(lines[f"fold {at}"], df.iloc[held_out], kept)
        assert f"trains on {len(train):,} rows" in lines[f"fold {at}"]
        check_apart(df.iloc[train], df.iloc[held_out], notes)
        assert {*train, *held_out} <= {*split.train}
    validated = sorted(row for _, held_out in folds for row in held_out)
    assert len(validated) == len(set(validated))
    assert not folds or roles.time or validated == split.train.tolist()


@pytest.mark.parametrize("seed", range(12))
def test_a_class_is_on_every_side_or_the_note_says_where_it_went(seed):
    rng = np.random.default_rng(seed)
    df = pd.DataFrame(
        {"person": rng.integers(12, size=60), "y": rng.geometric(0.6, 60).clip(max=5).astype(str)}
    )
    df["y"] = "c" + df.y
    plan = plan_split(prepare(df, Roles("y", "person")), seed=seed)
    said = dict(re.findall(r"Class '(\w+)'[^;]*; it went to ([a-z ]+)\.", " ".join(plan.notes)))
    for name, sides in pd.Series(plan.sides).groupby(df.y):
        on = " and ".join(("train", "validation", "test")[side] for side in np.unique(sides))
        assert said.get(name, "train and validation and test") == on
