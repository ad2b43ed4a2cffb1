import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, cross_val_score

from splitlab.errors import InputError
from splitlab.splitting.planning import plan_split
from splitlab.splitting.split_file import load_split, split_file_text
from splitlab.tables.reading import read_table
from splitlab.tables.roles import Roles
from splitlab.tables.table import prepare

SAMPLES = Path(__file__).parent / "samples"
DATA, VERSION_1 = SAMPLES / "visits.csv", SAMPLES / "visits.split-v1.json"
FEATURES = ["dose", "weight"]


@pytest.fixture
def df():
    return pd.read_csv(DATA)


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_of_an_earlier_version_opens_whole(version, df):
    path = SAMPLES / f"visits.split-v{version}.json"
    saved, split = json.loads(path.read_text()), load_split(path, DATA)
    assert saved["format_version"] == version
    for side in ("train", "validation", "test"):
        assert getattr(split, side).tolist() == saved["rows"][side]
    assert (split.roles, split.seed) == (Roles(target="score", group="patient"), saved["seed"])
    ((train, held_out),) = split.split(df)
    assert [train.tolist(), held_out.tolist()] == [saved["rows"]["train"], saved["rows"]["validation"]]


@pytest.fixture
def with_folds(df, tmp_path):
    table = prepare(df, Roles(target="score", group="patient"))
    (path := tmp_path / "folds.json").write_text(split_file_text(table, plan_split(table, folds=4)))
    return path


@pytest.mark.filterwarnings("error")
def test_folds_are_a_cv_for_the_whole_table_or_the_development_rows(df, with_folds):
    split, X, y = load_split(with_folds, df), df[FEATURES], df.score
    by_hand = [
        Ridge()
        .fit(X.iloc[fold["train"]], y[fold["train"]])
        .score(X.iloc[fold["validation"]], y[fold["validation"]])
        for fold in json.loads(with_folds.read_text())["folds"]
    ]
    assert len(by_hand) == split.get_n_splits() == 4
    assert cross_val_score(Ridge(), X, y, cv=split) == pytest.approx(by_hand)
    search = GridSearchCV(Ridge(), {"alpha": [1.0]}, cv=split)
    assert search.fit(X.iloc[split.development], y[split.development]).best_score_ == pytest.approx(
        np.mean(by_hand)
    )
    with pytest.raises(InputError, match="includes the test rows"):
        search.fit(X, y)


def test_a_fold_that_was_edited_to_hold_a_test_row_is_refused(df, with_folds):
    saved = json.loads(with_folds.read_text())
    saved["folds"][0]["train"].append(saved["rows"]["test"][0])
    with_folds.write_text(json.dumps(saved))
    with pytest.raises(InputError, match="not a training row"):
        load_split(with_folds, df)


@pytest.mark.filterwarnings("ignore:.*rows as they were")
@pytest.mark.parametrize(
    "data", sorted((SAMPLES / "read_differently").glob("*.*sv")), ids=lambda path: path.stem
)
def test_version_1_files_open_whole_where_their_data_is_now_read_differently(data):
    saved = data.with_suffix(".json")
    listed = json.loads(saved.read_text())["rows"]
    split = load_split(saved, data)
    assert {side: getattr(split, side).tolist() for side in ("train", "validation", "test")} | {
        "set_aside": []
    } == listed
    # Given today's reading, each row that was data keeps its side.
    today = load_split(saved, read_table(data, header=True))
    then, now = (set(each.data.iloc[each.test, 0].dropna()) for each in (split, today))
    assert then - {"\ufeffrow", "Which row was it?", "Column", "when"} == now


def test_an_old_reading_hides_no_change(tmp_path):
    old = SAMPLES / "read_differently" / "total.csv"
    (changed := tmp_path / "total.csv").write_text(old.read_text().replace("r3,", "r33,"))
    edited = read_table(old)
    edited.loc[0, "y"] = -1
    for data in (changed, read_table(changed), edited):
        with pytest.raises(InputError, match="has changed"):
            load_split(old.with_suffix(".json"), data)


def test_groups_that_differ_only_in_spelling_stay_apart(tmp_path):
    (data := tmp_path / "plots.csv").write_text(
        "plot,y\n" + "".join(f"3.{n % 12 + 1},{n}\n" for n in range(48))
    )
    table = prepare(read_table(data, group="plot"), Roles(target="y", group="plot"))
    (saved := tmp_path / "split.json").write_text(split_file_text(table, plan_split(table)))
    for given in (data, pd.read_csv(data, dtype={"plot": str})):
        assert load_split(saved, given).data["plot"].nunique() == 12
    assert len(load_split(saved, pd.read_csv(data)).sides) == 48


def test_the_same_file_and_seed_still_give_the_same_split_and_hash(df):
    table = prepare(df, Roles(target="score", group="patient"))
    now, then = json.loads(split_file_text(table, plan_split(table))), json.loads(VERSION_1.read_text())
    assert (now["rows"], now["data"]) == (then["rows"], then["data"])


@pytest.mark.filterwarnings("error")
def test_as_a_cv_it_scores_on_validation_rows(df):
    split = load_split(VERSION_1, df)
    train, validation = df.iloc[split.train], df.iloc[split.validation]
    by_hand = Ridge().fit(train[FEATURES], train.score).score(validation[FEATURES], validation.score)
    for X in (df[FEATURES], df[FEATURES].to_numpy()):
        assert cross_val_score(Ridge(), X, df.score, cv=split) == pytest.approx([by_hand])
    rows = df.iloc[split.development]
    search = GridSearchCV(Ridge(), {"alpha": [1.0]}, cv=split).fit(rows[FEATURES], rows.score)
    assert search.best_score_ == pytest.approx(by_hand)


def test_a_search_that_would_refit_on_the_test_rows_is_refused(df):
    with pytest.raises(InputError, match=r"includes the test rows.*split\.development"):
        GridSearchCV(Ridge(), {"alpha": [1.0]}, cv=load_split(VERSION_1, df)).fit(df[FEATURES], df.score)


def test_the_cv_refuses_other_rows(df):
    split = load_split(VERSION_1, df)
    for X in (df[1:], df[::-1], df[::-1].reset_index(drop=True), np.zeros((3, 2))):
        with pytest.raises(InputError, match="made for"):
            split.split(X)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda df: df[1:], "had 60 rows and now has 59"),
        (lambda df: df[::-1], "order differ"),
        (lambda df: df.assign(dose=df.dose.mask(df.index == 3, 99.0)), "differ in 'dose'"),
        (lambda df: df.drop(columns="weight"), "no longer has 'weight'"),
        (lambda df: df.assign(extra=1), "also has 'extra'"),
    ],
)
def test_changed_data_is_refused(df, change, cause):
    with pytest.raises(InputError, match=cause):
        load_split(VERSION_1, change(df))


def test_saving_the_data_another_way_is_not_a_change(df, tmp_path):
    df.rename(columns=str.upper).to_csv(tmp_path / "a.csv", sep=";", decimal=",", index=False)
    df.to_excel(tmp_path / "a.xlsx", index=False)
    df[df.columns[::-1]].to_parquet(tmp_path / "a.parquet")
    for path in tmp_path.iterdir():
        assert load_split(VERSION_1, path).test.tolist() == load_split(VERSION_1, df).test.tolist()


def test_an_audit_takes_its_sides_and_unnamed_roles_from_the_file(df):
    table = prepare(df, Roles(target="score", split=str(VERSION_1)), saved=load_split(VERSION_1, df))
    assert table.sides.tolist() == load_split(VERSION_1, df).sides.tolist()
    assert table.roles.group == "patient"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-30], "not a whole split file"),
        (lambda text: "[]", "not a whole split file"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 4'), "Upgrade"),
        (lambda text: text.replace('"test": [', '"test": [0, '), "exactly once"),
        (lambda text: text.replace('"rules"', '"other"'), "damaged"),
    ],
)
def test_damaged_files_are_refused(df, tmp_path, damage, cause):
    (path := tmp_path / "split.json").write_text(damage(VERSION_1.read_text()))
    with pytest.raises(InputError, match=cause):
        load_split(path, df)
