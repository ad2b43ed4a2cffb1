"""The audit, on the table and the split that the code used."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris

from splitlab import audit
from splitlab.checking import data_audit
from splitlab.checking.lineage.tracer import Tracer
from tests.checking.analyses import check_code

CODE = """\
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
visits = pd.read_csv("visits.csv")
train, test = train_test_split(visits)
print(KNeighborsClassifier(1).fit(train[{0}], train.ill).score(test[{0}], test.ill))
"""
UP_TO_THE_SPLIT, UP_TO_THE_MODEL = (CODE[: CODE.index(words)] for words in ("train, test", "print"))


@pytest.fixture
def visits():
    rng = np.random.default_rng(1)
    return pd.DataFrame(rng.normal(size=(200, 4)).round(3), columns=list("abcd")).assign(
        ill=rng.integers(2, size=200)
    )


def audited_texts(model, folder):
    """The table is of messages, many of which are there more than once."""
    pd.read_csv(folder / "messages.csv").sample(400, replace=True).to_csv(folder / "visits.csv", index=False)
    code = UP_TO_THE_MODEL + "from sklearn.feature_extraction.text import CountVectorizer\n" + model
    return check_code(folder, code, audit=True)


def audited(table, folder, columns="abcd"):
    table.to_csv(folder / "visits.csv", index=False)
    return check_code(folder, CODE.format(list(columns)), audit=True)


def test_copies_in_the_file_are_an_error_priced_with_the_students_model(visits, tmp_path):
    check = audited(pd.concat([visits] * 3), tmp_path)
    assert [(each.kind, each.line) for each in check.errors] == [("copies", 5)]
    assert check.scores.reported > 0.9 and check.scores.honest == pytest.approx(0.5, abs=0.1)


def test_a_likely_group_is_a_question_with_its_price_although_the_model_never_sees_it(visits, tmp_path):
    table = visits[:40].loc[np.repeat(range(40), 6)].rename_axis("patient_id").reset_index()
    table[list("abcd")] += np.random.default_rng(0).normal(0, 0.15, (240, 4))
    check = audited(table, tmp_path)
    (question,) = [each for each in check.findings if each.kind == "likely_group"]
    assert (question.severity, question.columns, check.scores.honest) == ("warning", ("patient_id",), None)
    assert question.cost.score_with > question.cost.score_without + 0.2


@pytest.mark.parametrize("is_used", [True, False])
def test_a_late_column_matters_only_if_the_model_gets_it(is_used, visits, tmp_path):
    table = visits.assign(days=10 * visits.ill + 3 * visits.d)
    check = audited(table, tmp_path, ["a", "b", *["days"] * is_used])
    assert [each.columns for each in check.findings] == [("days",)] * is_used


@pytest.mark.slow
def test_a_late_column_is_asked_about_although_few_rows_are_held_out(visits, tmp_path):
    table = visits.assign(days=1.7 * visits.ill + visits.d)
    table.to_csv(tmp_path / "visits.csv", index=False)
    code = CODE.format(["a", "b", "days"]).replace("(visits)", "(visits, test_size=16)")
    check = check_code(tmp_path, code, audit=True)
    (question,) = check.findings
    assert (question.kind, question.columns, check.scores.honest) == ("dominant_column", ("days",), None)
    assert question.cost.score_with > question.cost.score_without + 0.15


@pytest.mark.slow
def test_a_group_that_costs_little_is_still_shown_with_its_price(visits, tmp_path):
    check = audited(visits.assign(patient_id=visits.index // 4, ill=(visits.a > 0).astype(int)), tmp_path)
    (note,) = [each for each in check.findings if each.kind == "likely_group"]
    assert note.severity == "note" and note.cost.score_without > 0.9


@pytest.mark.slow
def test_near_copies_are_kept_together_for_the_honest_score(visits, tmp_path):
    table = pd.concat([visits.assign(e=visits.a * visits.b, f=visits.c**3, g=visits.d**3)[:100]] * 4)
    check = audited(table.assign(h=np.random.default_rng(0).random(400)), tmp_path, "abcdefgh")
    assert [each.kind for each in check.errors] == ["copies"]
    assert check.scores.reported > 0.9 and check.scores.honest == pytest.approx(0.5, abs=0.12)


@pytest.mark.slow
def test_copies_among_texts_are_priced_although_the_table_is_sparse(folder):
    model = """\
words = CountVectorizer().fit(train.text)
model = KNeighborsClassifier(1).fit(words.transform(train.text), train.spam)
model.score(words.transform(test.text), test.spam)"""
    check = audited_texts(model, folder)
    assert [each.kind for each in check.errors] == ["copies"]
    assert check.scores.honest < check.scores.reported - 0.1


@pytest.mark.parametrize(("columns", "errors"), [("ab", []), ("cd", ["target_leak"])])
@pytest.mark.slow
def test_a_model_of_another_library_is_accused_only_of_the_columns_that_it_uses(
    columns, errors, visits, tmp_path
):
    visits.assign(ill=visits.c + visits.d).to_csv(tmp_path / "visits.csv", index=False)
    code = (
        UP_TO_THE_MODEL
        + f"""import numpy as np, sklearn.metrics
weights = np.linalg.lstsq(train[{list(columns)}], train.ill)[0]
sklearn.metrics.r2_score(test.ill, test[{list(columns)}] @ weights)"""
    )
    assert [each.kind for each in check_code(tmp_path, code, audit=True).errors] == errors


@pytest.mark.parametrize("is_numbered", [False, True])
def test_whole_records_on_both_sides_are_an_error_although_the_models_columns_are_coarse(
    is_numbered, visits, tmp_path
):
    table = pd.concat([visits, visits[:10]], ignore_index=True).assign(a=lambda table: table.a.round())
    table.to_csv(tmp_path / "visits.csv", index=is_numbered)
    code = CODE.format(["a"]).replace("(visits)", "(visits, shuffle=False)")
    (error,) = check_code(tmp_path, code, audit=True).findings
    assert (error.kind, error.severity) == ("copies", "error") and "10 of the 53 held-out" in error.message
    names = {"visits": pd.read_csv(tmp_path / "visits.csv")}
    exec(error.mend, names)
    assert len(names["visits"]) == len(visits)


def test_a_stray_copy_is_a_note_as_it_is_in_the_audit(visits, tmp_path):
    pd.concat([visits, visits[:1]]).to_csv(tmp_path / "visits.csv", index=False)
    code = CODE.format(list("abcd")).replace("(visits)", "(visits, shuffle=False)")
    found = check_code(tmp_path, code, audit=True).findings
    assert [(each.kind, each.severity) for each in found] == [("copies", "note")]


@pytest.mark.slow
def test_a_few_long_texts_that_repeat_many_times_are_copies_and_no_group(folder):
    table = pd.read_csv(folder / "messages.csv")[:60].assign(text=lambda table: (table.text + " ") * 4)
    pd.concat([table] * 6).to_csv(folder / "visits.csv", index=False)
    code = f"""{UP_TO_THE_MODEL}from sklearn.feature_extraction.text import CountVectorizer
words = CountVectorizer().fit(train.text)
model = KNeighborsClassifier(1).fit(words.transform(train.text), train.spam)
model.score(words.transform(test.text), test.spam)"""
    assert [each.kind for each in check_code(folder, code, audit=True).errors] == ["copies"]


@pytest.mark.slow
def test_a_forecast_from_the_labels_alone_is_not_accused_of_an_equal_column(folder):
    days = pd.read_csv(folder / "days.csv")
    days.assign(adjusted=days.sales, opening=days.sales + np.sin(days.index)).to_csv(
        folder / "days.csv", index=False
    )
    code = """import pandas as pd, sklearn.metrics
days = pd.read_csv("days.csv")
past, future = days[:320], days[320:]
sklearn.metrics.mean_squared_error(future.sales, [past.sales.iloc[-1]] * 80)"""
    check = check_code(folder, code, audit=True)
    assert (check.status, [each.title for each in check.findings]) == ("no leak found", [])


@pytest.mark.slow
def test_a_loop_of_small_turns_is_audited_on_many_of_them(visits, tmp_path, monkeypatch):
    splits = []
    monkeypatch.setattr(data_audit, "audit", lambda *a, **k: splits.append(k.get("split")) or audit(*a, **k))
    visits.to_csv(tmp_path / "visits.csv", index=False)
    code = f"""{UP_TO_THE_SPLIT}X, y = visits[list("abcd")], visits.ill
for at in range(100, 200, 10):
    KNeighborsClassifier().fit(X[:at], y[:at]).score(X[at : at + 10], y[at : at + 10])"""
    check_code(tmp_path, code, audit=True)
    assert list(splits[0]) == ["train"] * 150 + ["test"] * 50


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["coarse measurements", "twins with names"])
def test_rows_that_are_equal_by_chance_or_only_in_part_are_no_copies(kind, visits, tmp_path):
    if kind == "coarse measurements":  # some of these flowers are equal
        table = load_iris(as_frame=True).frame.set_axis([*"abcd", "ill"], axis=1)
        table.iloc[[34, 37]] = table.iloc[[9, 9]]  # as in the UCI repository's file
        assert table.duplicated().sum() == 3
        table = pd.concat([table.drop_duplicates().sample(frac=1, random_state=0), table[table.duplicated()]])
    else:
        table = pd.concat([visits, visits[:1]]).assign(name=[f"person {n}" for n in range(201)])
    table.to_csv(tmp_path / "visits.csv", index=False)
    code = CODE.format(list("abcd")).replace("(visits)", "(visits, shuffle=False, test_size=20)")
    assert check_code(tmp_path, code, audit=True).status == "no leak found"


@pytest.mark.slow
def test_a_series_is_asked_about_although_the_code_made_the_models_only_column(folder):
    code = CODE.format(["day"]).replace("visits.csv", "days.csv").replace(".ill", ".sales")
    code = code.replace(
        "train, test =", 'visits["day"] = pd.to_datetime(visits.date).dt.day_of_year\ntrain, test ='
    )
    found = check_code(folder, code.replace("Classifier", "Regressor"), audit=True).findings
    assert ("likely_time", "warning") in [(each.kind, each.severity) for each in found]


@pytest.mark.slow
def test_copies_are_found_in_two_files_that_were_joined_with_their_own_indexes(visits, tmp_path):
    for name, part in {"visits": visits[:60], "more": visits[50:]}.items():
        twins = pd.concat([part, part[::3]]).sample(frac=1, random_state=0)
        twins.to_csv(tmp_path / f"{name}.csv", index=False)
    code = (
        UP_TO_THE_SPLIT
        + """more = pd.read_csv("more.csv")
both = pd.concat([visits, more])
X_train, X_test, y_train, y_test = train_test_split(both[list("abcd")], both.ill)
KNeighborsClassifier(1).fit(X_train, y_train).score(X_test, y_test)"""
    )
    check = check_code(tmp_path, code, audit=True)
    assert check.scores.honest < check.scores.reported - 0.1
    assert [(each.kind, each.severity) for each in check.findings] == [("copies", "error")]


@pytest.mark.slow
def test_copies_are_found_in_texts_that_were_cleaned_after_the_split(folder):
    model = """\
clean, words = lambda texts: [text.upper() for text in texts], CountVectorizer()
model = KNeighborsClassifier(1).fit(words.fit_transform(clean(train.text)), list(train.spam))
model.score(words.transform(clean(test.text)), list(test.spam))"""
    assert [each.kind for each in audited_texts(model, folder).errors] == ["copies"]


@pytest.mark.slow
def test_if_the_rows_cannot_be_traced_to_the_file_the_models_inputs_are_audited(visits, tmp_path):
    pd.concat([visits, visits[:50]]).to_csv(tmp_path / "visits.csv", index=False)
    code = (
        UP_TO_THE_SPLIT
        + """visits = visits.sort_values("d").to_numpy()
X, y, visits = visits[:, :3] * visits[:, 1:4], visits[:, 4].copy(), None
X_train, X_test, y_train, y_test = train_test_split(X, y)
KNeighborsClassifier().fit(X_train, y_train).score(X_test, y_test)"""
    )
    check = check_code(tmp_path, code, audit=True)
    assert [each.kind for each in check.errors] == ["copies"] and "only its inputs" in check.notes[0]


@pytest.mark.slow
def test_a_table_that_the_audit_refuses_is_not_cleared(visits, tmp_path):
    check = audited(
        pd.concat([visits, visits + 0.5]).assign(ill=[f"n{n % 201}" for n in range(400)]), tmp_path
    )
    assert check.status == "not checked" and "the limit is 200 classes" in check.gaps[0]


@pytest.mark.slow
def test_copies_are_found_although_the_training_rows_are_shuffled_again(visits, tmp_path):
    pd.concat([visits, visits[:40]]).to_csv(tmp_path / "visits.csv", index=False)
    code = (
        UP_TO_THE_SPLIT
        + """import numpy as np
train, test = train_test_split(visits.to_numpy())
train = np.random.permutation(train)[5:]
KNeighborsClassifier(1).fit(train[:, :4], train[:, 4]).score(test[:, :4], test[:, 4])"""
    )
    assert [each.kind for each in check_code(tmp_path, code, audit=True).errors] == ["copies"]


@pytest.mark.slow
def test_a_table_is_audited_although_its_labels_are_written_as_texts(visits, tmp_path):
    table = pd.concat([visits] * 2).assign(ill=lambda table: [f"${each:.3f}" for each in table.pop("d")])
    table.to_csv(tmp_path / "visits.csv", index=False)
    code = CODE.format(list("abc")).replace("Classifier", "Regressor")
    code = code.replace("train, test =", "visits['ill'] = visits.ill.str[1:].astype(float)\ntrain, test =")
    assert [each.kind for each in check_code(tmp_path, code, audit=True).errors] == ["copies"]


def test_tables_that_are_put_end_to_end_keep_their_rows_although_some_are_equal(visits):
    parts = [each.sample(150, replace=True, random_state=0) for each in (visits[:120], visits[100:])]
    parts, tracer = [each.reset_index(drop=True) for each in parts], Tracer(dict)
    ids = np.concatenate([tracer.alongside(each).trace.ids for each in parts])
    assert np.array_equal(tracer.trace(pd.concat(parts)).trace.ids, ids)


@pytest.mark.slow
def test_copies_are_priced_for_a_model_that_cannot_be_fitted_again(visits, tmp_path):
    pd.concat([visits] * 2).to_csv(tmp_path / "visits.csv", index=False)
    code = f"""{UP_TO_THE_MODEL}import sklearn.metrics
nearest = abs(test.a.values[:, None] + test.b.values[:, None] - (train.a + train.b).values).argmin(axis=1)
sklearn.metrics.accuracy_score(test.ill, train.ill.values[nearest])""".replace(
        "(visits)", "(visits, test_size=0.4)"
    )
    scores = check_code(tmp_path, code, audit=True).scores
    assert scores.reported > 0.7 and scores.honest == pytest.approx(0.5, abs=0.15)


@pytest.mark.slow
def test_a_few_copies_that_lift_no_score_are_a_warning(visits, tmp_path):
    table = pd.concat([visits] * 4)
    table[list("abcd")] = np.random.default_rng(0).normal(size=(800, 4))
    pd.concat([table, table[:6]]).to_csv(tmp_path / "visits.csv", index=False)
    code = CODE.format(list("abcd")).replace("(visits)", "(visits, shuffle=False)").replace("(1)", "(25)")
    found = check_code(tmp_path, code, audit=True).findings
    assert [(each.kind, each.severity) for each in found] == [("copies", "warning")]


@pytest.mark.slow
def test_a_column_that_the_code_makes_from_a_late_one_is_asked_about(visits, tmp_path):
    noise = np.random.default_rng(0).normal(size=200)
    visits.assign(came=100 * noise, left=100 * noise + 10 * visits.ill + 3 * visits.d).to_csv(
        tmp_path / "visits.csv", index=False
    )
    code = CODE.format(["a", "b", "days"])
    code = code.replace("train, test =", 'visits["days"] = visits.left - visits.came\ntrain, test =')
    found = check_code(tmp_path, code, audit=True).findings
    assert [(each.kind, each.columns) for each in found] == [("dominant_column", ("days",))]


@pytest.mark.slow
@pytest.mark.parametrize("columns", [["sales"], ["sales", "weekend"]])
def test_values_that_recur_in_a_narrow_table_are_no_copies(columns, folder):
    days = pd.read_csv(folder / "days.csv", parse_dates=["date"])
    days.assign(sales=days.sales.round(), weekend=days.date.dt.day_of_week > 4)[columns].to_csv(
        folder / "visits.csv", index=False
    )
    code = f"""{UP_TO_THE_SPLIT}from sklearn.linear_model import Ridge
X, y = visits.shift(1)[1:].astype(float).add_prefix("last "), visits.sales[1:]
Ridge().fit(X[:300], y[:300]).score(X[300:], y[300:])"""
    assert check_code(folder, code, audit=True).status == "no leak found"


def test_rows_are_followed_through_a_sort_by_a_column_that_was_in_order_but_for_ties(visits):
    table, tracer = visits.assign(day=np.sort(np.random.default_rng(0).integers(90, size=200))), Tracer(dict)
    ids, again = tracer.alongside(table).trace.ids, table.sort_values(["day", "a"])
    assert np.array_equal(tracer.trace(again.reset_index(drop=True)).trace.ids, ids[again.index])


def test_a_table_in_use_is_not_forgotten_among_the_batches_of_a_long_loop():
    rng, tracer = np.random.default_rng(0), Tracer(dict)
    for _ in range(30):
        tracer.trace(rng.normal(size=(20, 3)))
    table = rng.normal(size=(100, 3))
    for _ in range(60):
        ids = tracer.trace(table).trace.ids
        tracer.trace(rng.normal(size=(20, 3)))
    order = rng.permutation(100)
    assert np.array_equal(tracer.trace(table[order]).trace.ids, ids[order])
