"""The blind rerun: what it names, what it lets pass, and when it says that it could not check."""

import sys
from unittest.mock import MagicMock

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge
from sklearn.naive_bayes import GaussianNB

from tests.checking.analyses import check_code

pytestmark = pytest.mark.filterwarnings("ignore")
HEAD = """\
import os, time, numpy as np, pandas as pd
from sklearn import linear_model, metrics, model_selection, naive_bayes
df = pd.read_csv("customers.csv")
"""
RATE = 'df.groupby("city")["churn"].transform("mean")'
FIT = """
known, new, y_known, y_new = model_selection.train_test_split(X, df.churn, stratify=df.churn)
print(naive_bayes.GaussianNB().fit(known, y_known).score(new, y_new))
"""
FORECAST = """\
import pandas as pd
from sklearn.linear_model import LinearRegression
df = pd.read_csv("days.csv")
df["recent"] = {}
df = df.dropna()
past, future = df[:300], df[300:]
print(LinearRegression().fit(past[["recent"]], past.sales).score(future[["recent"]], future.sales))
"""


def only_error(folder, code, **options):
    (error,) = check_code(folder, code, **options).errors
    return error


def test_the_label_among_the_features_is_named_and_mended_in_the_students_names(folder):
    code = HEAD + 'table = df[["visits", "churn", "income"]]' + FIT.replace("(X,", "(table,")
    error = only_error(folder, code)
    assert (error.columns, error.line, error.mend) == (("churn",), 4, "table = table.drop(columns=['churn'])")


def test_the_honest_score_is_that_of_the_mended_code(folder):
    fill = 'df["age"] = df.age.mask(df.id % 2 == 0)\nX = df[["visits"]].assign(age=df.age.fillna({}))'
    leaky = check_code(folder, HEAD + fill.format('df.groupby("churn").age.transform("mean")') + FIT)
    mended = check_code(folder, HEAD + fill.format("df.age.mean()") + FIT)
    assert leaky.scores.reported > mended.scores.reported + 0.03
    assert leaky.scores.honest == pytest.approx(mended.scores.reported, abs=0.03)
    assert (
        f"reports {leaky.scores.reported:.2f} (accuracy). Without the leak it scores about"
        in leaky.verdict[1]
    )


def test_a_step_that_misleads_a_validation_and_a_test_score_is_one_leak(folder):
    code = HEAD.replace("customers", "genes") + "from sklearn.feature_selection import SelectKBest\n"
    code += """X, y = SelectKBest(k=5).fit_transform(df.iloc[:, :60].values, df.ill), df.ill.values
model = naive_bayes.GaussianNB().fit(X[:60], y[:60])
model.score(X[60:90], y[60:90])
naive_bayes.GaussianNB().fit(X[:60], y[:60]).score(X[90:], y[90:])"""
    assert only_error(folder, code).line == 5


def test_each_leaking_line_has_its_finding_and_the_dearest_is_first(folder):
    code = 'df["age"] = df.age.fillna(df.groupby("churn").age.transform("median"))\n'
    code += f'df["rate"] = {RATE}\nX = df[["age", "visits", "rate"]].to_numpy()'
    errors = check_code(folder, HEAD + code + FIT).errors
    assert [(each.columns, each.line) for each in errors] == [(("rate",), 5), (("age",), 4)]


@pytest.mark.parametrize("window", ["df.sales.rolling(3).mean()", "df.sales.shift(-1)", "df.sales.diff()"])
def test_a_window_with_today_or_tomorrow_leaks(window, folder):
    error = only_error(folder, FORECAST.format(window))
    assert (error.columns, error.line) == (("recent",), 4) and "shift(1)" in error.mend


@pytest.mark.parametrize(
    "window",
    ["df.sales.shift(1).rolling(3).mean()", "df.sales.shift(1).expanding().max()", "df.sales.shift(40)"],
)
def test_earlier_labels_are_fair_inputs(window, folder):
    check = check_code(folder, FORECAST.format(window))
    assert (check.status, check.findings) == ("no leak found", [])


def test_a_fair_lag_beside_a_window_with_today_is_not_accused(folder):
    code = FORECAST.format("df.sales.rolling(3).mean()\ndf['lag'] = df.sales.shift(1)")
    assert only_error(folder, code.replace('[["recent"]]', '[["lag", "recent"]]')).columns == ("recent",)


def test_nor_is_it_when_the_rows_are_split_at_random(folder):
    code = FORECAST.format("df.sales.rolling(3).mean()\ndf['lag'] = df.sales.shift(1)")
    code = code.replace("df[:300], df[300:]", "train_test_split(df)").replace(
        '"recent"]]', '"lag", "recent"]]'
    )
    error = only_error(folder, "from sklearn.model_selection import train_test_split\n" + code)
    assert error.columns == ("recent",)


def test_a_threshold_from_the_test_rows_is_no_choice_between_it_and_the_usual_one(folder):
    code = """known, new, y_known, y_new = model_selection.train_test_split(df[["income"]], df.churn)
p = naive_bayes.GaussianNB().fit(known, y_known).predict_proba(new)[:, 1]
metrics.f1_score(y_new, p > 0.5)
false, true, cuts = metrics.roc_curve(y_new, p)
metrics.f1_score(y_new, p >= cuts[(true - false).argmax()])"""
    assert only_error(folder, HEAD + code).kind == "labels-in-predictions"


def test_the_honest_score_is_not_spoiled_by_the_scrambled_labels(folder):
    code = HEAD.replace("customers", "houses")
    code += """known, new = model_selection.train_test_split(df, test_size=0.5)
useful = {}[["area", "rooms", "built"]].corrwith(df.price).abs() > 0.7
columns = ["built", *useful.index[useful]]
linear_model.Ridge().fit(known[columns], known.price).score(new[columns], new.price)"""
    leaky, mended = (check_code(folder, code.format(table)) for table in ("df", "known"))
    assert leaky.errors and leaky.scores.honest == pytest.approx(mended.scores.reported, abs=0.03)


def test_a_smooth_series_is_traced_by_its_values(folder):
    code = """import numpy as np, pandas as pd, sklearn.metrics
pd.DataFrame({"level": np.arange(300) ** 1.5}).to_csv("smooth.csv", index=False)
df = pd.read_csv("smooth.csv")
past, future = df[:250], df[250:]
sklearn.metrics.mean_absolute_error(future.level, df.level.shift(1)[250:])"""
    assert check_code(folder, code).status == "no leak found"


@pytest.mark.parametrize(
    ("line", "is_named"),
    [
        ("df.age = df.age.fillna(df.age.median())", True),
        ("df.age = df.age.fillna(df.groupby('visits').age.transform('mean')).fillna(0)", True),
        ("df = df.fillna(0); df.income = df.income / df.income.max()", True),
        ("df = df.fillna({'age': df.age[:300].mean()})", False),
        ("df = df.fillna(0); df.id = df.id - df.id.mean()", False),
        ("df = df.fillna(0); df.income = df[['age', 'income']].mean(axis=1)", False),
    ],
    ids=["a median", "by group", "a range", "of the training rows", "of an unused column", "of each row"],
)
def test_a_statistic_of_all_the_rows_is_a_warning(line, is_named, folder):
    code = f'{HEAD}{line}\nX = df[["age", "income"]]\n'
    code += "naive_bayes.GaussianNB().fit(X[:300], df.churn[:300]).score(X[300:], df.churn[300:])"
    found = [(each.kind, each.severity, each.line) for each in check_code(folder, code).findings]
    assert found == [("fitted-before-split", "warning", 4)] * is_named


def test_a_long_loop_does_not_push_out_the_inputs_of_an_earlier_model(folder, monkeypatch):
    monkeypatch.setattr("splitlab.checking.instrumentation.recorder.MOST_CELLS_HELD", 4000)
    loop = "for n in range(12): naive_bayes.GaussianNB().fit(known + n, y_known)"
    assert check_code(folder, f'{HEAD}X = df[["visits"]]{FIT}{loop}').status == "no leak found"


@pytest.mark.parametrize(
    "keep", ["(df.price / df.area).between(2300, 3200)", "df.price < df.price.quantile(0.9)"]
)
def test_rows_that_were_removed_by_their_label(keep, folder):
    code = HEAD.replace("customers", "houses") + f"df = df[{keep}]\n"
    code += 'print(model_selection.cross_val_score(linear_model.Ridge(), df[["area"]], df.price).mean())'
    check = check_code(folder, code)
    assert [(each.kind, each.line) for each in check.errors] == [("rows-picked-by-label", 4)]
    assert check.scores.honest is None and "No honest score could be measured" in check.verdict[1]


@pytest.mark.parametrize("dropped", ["rooms", []])
@pytest.mark.parametrize(
    ("keep", "errors"),
    [("(df.price / df.area).between(2300, 3200)", ["rows-picked-by-label"]), ("df.price != 250_000", [])],
    ids=["by the price for its area", "without a code"],
)
def test_rows_that_were_cleaned_picked_and_numbered_anew(dropped, keep, errors, folder):
    df = pd.read_csv(folder / "houses.csv")
    df.assign(price=df.price.round(-4), area=df.area.map("{} m".format)).to_csv(folder / "raw.csv")
    code = HEAD.replace("customers", "raw").replace('csv")', 'csv", index_col=0)')
    code += f"""df = df[5:].assign(area=df.area.str[:-2].astype(float), built=df.built // 50)
df = df.drop(columns={dropped!r}).assign(district=df.district.str.lower())
kept = df[{keep}].sort_values("district", ignore_index=True)
model_selection.cross_val_score(linear_model.Ridge(), kept[["area"]], kept.price, cv=2)"""
    assert [each.kind for each in check_code(folder, code).errors] == errors


def test_a_fill_is_named_although_the_labels_also_pick_the_rows(folder):
    code = 'df["age"] = df.age.fillna(df.groupby("churn").age.transform("mean"))\n'
    code += 'df = df[df.income + 2e4 * df.churn < 5e4]\nX = df[["age"]]'
    errors = check_code(folder, HEAD + code + FIT).errors
    assert [(each.kind, each.line) for each in errors] == [
        ("filled-from-labels", 4),
        ("rows-picked-by-label", 5),
    ]


def test_a_score_kept_on_the_line_of_its_fit_is_no_choice(folder):
    check = check_code(folder, HEAD + 'X = df[["visits"]]' + FIT.replace("print(", "score = ("))
    assert check.findings == []


@pytest.mark.parametrize(("then", "lines"), [("", []), ("df = df[df.price < df.price.quantile(0.8)]", [5])])
def test_a_cut_by_a_feature_is_not_blamed_for_missing_extremes(then, lines, folder):
    code = HEAD.replace("customers", "houses") + f"df = df[df.area < df.area.median()]\n{then}\n"
    code += "known, new = model_selection.train_test_split(df)\nfor alpha in 1, 10:\n"
    code += '    model = linear_model.Ridge(alpha).fit(known[["area"]], known.price)\n'
    code += '    print(model.score(new[["area"]], new.price))'
    found = check_code(folder, code).findings
    assert [each.line for each in found if each.kind == "rows-picked-by-label"] == lines


@pytest.mark.parametrize(
    "choice",
    [
        "X = X[X.corrwith(df.price).abs().nlargest(1).index]",
        "X = X[[name for name in X if abs(X[name].corr(df.price)) > 0.6]]",
        "X = X[sorted(X, key=lambda name: X[name].corr(df.price))[-1:]]",
        "best = SelectKBest(f_regression, k=1).fit(X, df.price)\nX = X.loc[:, best.get_support()]",
    ],
    ids=["ranked", "compared", "by a key", "by a mask"],
)
def test_a_choice_by_the_labels_is_named_although_scrambling_leaves_it_the_same(choice, folder):
    code = HEAD.replace("customers", "houses") + "from sklearn.feature_selection import *\n"
    code += f'X = df[["area", "built"]]\n{choice}\n'
    check = check_code(folder, code + "model_selection.cross_val_score(linear_model.Ridge(), X, df.price)")
    assert [(each.kind, each.severity, each.line) for each in check.findings] == [
        ("labels-before-split", "warning", 6)
    ]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("df = df[df.price < df.price.nlargest(2).min()]", "rows-picked-by-label"),
        ("df.price = df.price.clip(upper=350_000)", "rows-picked-by-label"),
        ("df.price = df.price.mask(df.price > 350_000, 250_000)", "rows-picked-by-label"),
        ('linear_model.Lasso().fit(df[["area", "rooms", "built"]], df.price).coef_', "labels-before-split"),
        ("df = df[[*df.corr(numeric_only=True).price.nlargest(3).index]]", "labels-before-split"),
    ],
    ids=["two outliers", "a cap", "outliers replaced", "typed columns", "a ranking"],
)
def test_a_slight_use_of_the_labels_is_a_warning_even_before_a_table_of_models(line, kind, folder):
    code = HEAD.replace("customers", "houses") + f"{line}\nfor alpha in 1, 10:\n"
    code += '    model_selection.cross_val_score(linear_model.Ridge(alpha), df[["area"]], df.price, cv=2)'
    found = [(each.kind, each.severity, each.line) for each in check_code(folder, code).findings]
    assert found[:-1] == [(kind, "warning", 4)]


@pytest.mark.parametrize(
    "habit",
    [
        'df = df[["visits", "churn"]].assign(income=df.income.round(-3)).drop_duplicates()',
        'df = df.sort_values("churn")',
        "df.visits += np.random.default_rng().integers(2, size=len(df))",
        "print(df[df.churn == df.churn[399]].sample(frac=0.5)); df = df.sample(frac=1)",
        f'df["unused"] = {RATE}',
    ],
    ids=["copies dropped", "sorted by label", "no seed", "draws by class", "a column that is not used"],
)
def test_harmless_habits_pass(habit, folder):
    check = check_code(folder, f'{HEAD}{habit}\nX = df[["visits", "income"]]{FIT}')
    assert (check.status, check.findings) == ("no leak found", [])


def test_code_that_never_repeats_itself_is_not_accused(folder):
    check = check_code(
        folder, HEAD + 'X = df[["visits"]] + np.sin(df[["id"]].values * (time.time_ns() % 9973))' + FIT
    )
    assert check.status == "not checked" and "line 4 differs from run to run" in check.verdict[1]


@pytest.mark.parametrize(
    "cache",
    [
        f'if not os.path.exists("a.npy"):\n    np.save("a.npy", {RATE})\nX = np.load("a.npy")[:, None]',
        f'try:\n    df = pd.read_csv("ready.csv")\nexcept OSError:\n    df["rate"] = {RATE}\n'
        '    df.to_csv("ready.csv")\nX = df[["rate"]]',
    ],
    ids=["a column", "the whole table"],
)
def test_a_cache_hides_nothing_even_if_it_was_there_before(cache, folder):
    first, second = (check_code(folder, HEAD + cache + FIT) for _ in range(2))
    assert (first.status, second.status, first.scores) == ("leak", "leak", second.scores)
    assert "not there yet" in second.notes[0] and not first.notes


@pytest.mark.parametrize(("column", "status"), [(RATE, "leak"), ("df.visits", "no leak found")])
def test_a_model_of_any_library_is_tested_by_its_predictions(column, status, folder):
    code = f"""X = pd.DataFrame({{"one": 1.0, "other": {column}}})
known, new, y_known, y_new = model_selection.train_test_split(X, df.churn)
weights = np.linalg.lstsq(known, y_known)[0]
print(metrics.roc_auc_score(y_new, new @ weights))"""
    check = check_code(folder, HEAD + code)
    assert check.status == status and check.scores.honest < 0.65
    assert [(each.columns, each.line) for each in check.errors] == [(("other",), 4)] * (status == "leak")


def test_a_leak_made_in_polars_is_found(folder):
    code = 'import polars as pl\nwide = pl.scan_csv("customers.csv")\n'
    code += 'df = wide.with_columns(rate=pl.col("churn").mean().over("city")).collect().to_pandas()'
    code += '\nX = df[["rate"]]'
    assert only_error(folder, HEAD + code + FIT).columns == ("rate",)


@pytest.mark.parametrize(("scored", "status"), [("p", "no leak found"), ("p > p[y_new == 1].mean()", "leak")])
def test_a_rerun_does_not_train_again_on_the_same_rows(scored, status, folder, monkeypatch):
    sizes, plain = [], GaussianNB.fit
    monkeypatch.setattr(GaussianNB, "fit", lambda self, X, y: sizes.append(len(y)) or plain(self, X, y))
    code = f"""from sklearn import datasets, metrics, model_selection, naive_bayes
X, y = datasets.make_classification(2000, 4, flip_y=0.3)
known, new, y_known, y_new = model_selection.train_test_split(X, y)
p = naive_bayes.GaussianNB().fit(known, y_known).predict_proba(new)[:, 1]
print(metrics.roc_auc_score(y_new, {scored}))"""
    assert check_code(folder, code).status == status
    assert sizes == [1500]


def test_a_table_of_cross_validated_models_is_trained_once(folder, monkeypatch):
    sizes, plain = [], GaussianNB.fit
    monkeypatch.setattr(GaussianNB, "fit", lambda self, X, y: sizes.append(len(y)) or plain(self, X, y))
    code = """for smoothing in 1e-9, 1e-3, 1e-1:
    model = naive_bayes.GaussianNB(var_smoothing=smoothing)
    print(model_selection.cross_val_score(model, df[["visits", "income"]], df.churn, cv=2).mean())"""
    assert check_code(folder, HEAD + code).status == "no leak found" and len(sizes) == 6


@pytest.mark.parametrize("seed", ["None", "np.random.RandomState(0)"])
def test_the_code_cannot_tell_a_saved_fit_from_a_new_one(seed, folder):
    code = f"""from sklearn import ensemble, pipeline, preprocessing
X, rng = df[["visits", "income"]], {seed}
forest = ensemble.RandomForestClassifier(5, random_state=rng)
for _ in range(1):
    pipeline.make_pipeline(preprocessing.StandardScaler(), forest).fit(X[:300], df.churn[:300])
    X = X * forest.feature_importances_ * (rng or np.random).rand()
print(naive_bayes.GaussianNB().fit(X[:300], df.churn[:300]).score(X[300:], df.churn[300:]))"""
    check = check_code(folder, HEAD + code)
    assert (check.status, check.findings) == ("no leak found", [])


def test_a_gate_with_a_log_gives_its_one_score_and_is_checked(folder):
    code = """import splitlab
known, new, y_known, y_new = model_selection.train_test_split(df[["visits"]], df.churn)
gate = splitlab.GatedTestSet(new, y_new, log_file="gate.json")
print(gate.evaluate(naive_bayes.GaussianNB().fit(known, y_known)))"""
    assert check_code(folder, HEAD + code).status == "no leak found"
    assert (folder / "gate.json").read_text().count("opened") == 1


def test_a_rerun_draws_no_seaborn_plot(folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "seaborn", seaborn := MagicMock())
    check = check_code(folder, f'{HEAD}import seaborn as sns\nsns.pairplot(df)\nX = df[["visits"]]{FIT}')
    assert (check.status, seaborn.pairplot.call_count) == ("no leak found", 1)


def test_a_comment_accepts_a_finding(folder):
    check = check_code(folder, HEAD + f"X = {RATE}.to_frame('rate')  # splitlab: accept" + FIT)
    assert check.status == "no leak found" and [each.accepted for each in check.findings] == [True]


@pytest.mark.parametrize(
    ("stale", "status"),
    [
        ("df.corr()", "no leak found"),
        ("model.predict([[3]])", "no leak found"),
        ("X = X.append(X)", "not checked"),
    ],
)
def test_a_skipped_line_blocks_the_verdict_only_if_the_score_needs_it(stale, status, folder):
    code = f'{HEAD}X = df[["visits"]]\n{stale}{FIT}'
    assert check_code(folder, code).verdict[0] == "Your code stopped on line 5"
    check = check_code(folder, code, keep_going=True)
    assert check.status == status and check.notes[0].startswith("Skipped line 5: ")


@pytest.mark.parametrize("columns", [["visits", "churn"], ["visits", "income"]])
def test_a_training_score_does_not_hide_labels_among_the_features(columns, folder):
    check = check_code(
        folder,
        f"""import pandas as pd, sklearn.naive_bayes
df = pd.read_csv("customers.csv")
X = df[{columns}]
sklearn.naive_bayes.GaussianNB().fit(X, df.churn).score(X, df.churn)""",
    )
    found = [(each.line, each.columns) for each in check.errors if each.kind == "labels-in-features"]
    assert found == [(3, ("churn",))] * ("churn" in columns)
    assert (check.scores.honest is None) == bool(found)


CLUSTERS = 'groups = cluster.KMeans(3).fit(df[["visits", "income"]])\nX = df[["visits", "income"]]'
FILL = """def filled(table):
    gaps, known = table.age.isna(), {}.dropna(subset="age")
    filler = linear_model.Ridge().fit(known[["income", "visits"]], known.age)
    table.loc[gaps, "age"] = filler.predict(table.loc[gaps, ["income", "visits"]])
    return table
X = filled(df)[["age", "income"]]"""


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        (FILL.format("table"), [6]),
        (FILL.format("table[:300]"), []),
        (CLUSTERS + ".assign(group=groups.labels_)", [4]),
        (CLUSTERS, []),
    ],
    ids=["a model fills gaps", "it saw training rows only", "clusters", "clusters that are not used"],
)
def test_a_fit_on_all_rows_is_named_however_its_result_reaches_the_model(lines, found, folder):
    code = HEAD.replace("import linear", "import cluster, linear") + lines
    code += "\nnaive_bayes.GaussianNB().fit(X[:300], df.churn[:300]).score(X[300:], df.churn[300:])"
    check = check_code(folder, code)
    assert [each.line for each in check.findings if each.kind == "fitted-before-split"] == found
    assert check.status == "no leak found"


@pytest.mark.parametrize(("window", "leaks"), [("shift(1)", False), ("rolling(2).mean()", True)])
def test_an_early_turn_of_a_long_loop_stands_for_all_unless_it_leaks(window, leaks, folder, monkeypatch):
    calls, plain = [], Ridge.predict
    monkeypatch.setattr(Ridge, "predict", lambda self, X: calls.append(X[0, 1]) or plain(self, X))
    code = f"""import numpy as np, pandas as pd, sklearn.linear_model
df = pd.read_csv("days.csv")
df = df.assign(recent=df.sales.{window}).dropna()
X, y, scores = df.assign(day=df.index)[["recent", "day"]].values, df.sales.values, []
for at in range(100, 380, 4):
    model = sklearn.linear_model.Ridge().fit(X[:at], y[:at])
    scores.append(sklearn.metrics.mean_absolute_error(y[at : at + 4], model.predict(X[at : at + 4])))
np.save("mean", np.mean(scores))"""
    check = check_code(folder, code)
    assert [each.columns for each in check.errors] == [("recent",)] * leaks and not check.gaps
    assert check.scores.reported == pytest.approx(np.load(folder / "mean.npy"))
    assert (calls.count(max(calls)) > 1) == leaks


@pytest.mark.parametrize("step", ["rate_of", "lambda rows: rate_of(rows)"])
@pytest.mark.parametrize(("rows", "lines"), [("df", [6]), ("known", [])])
def test_a_step_of_the_codes_own_cannot_bring_labels_into_a_pipeline(step, rows, lines, folder):
    code = f"""from sklearn import ensemble, pipeline, preprocessing
known, new = model_selection.train_test_split(df)
rates = {rows}.groupby("city").churn.mean()
def rate_of(rows):
    return rows.city.map(rates).fillna(0).to_frame()
model = pipeline.make_pipeline(preprocessing.FunctionTransformer({step}), ensemble.RandomForestClassifier(5))
print(model.fit(known[["city"]], known.churn).score(new[["city"]], new.churn))"""
    check = check_code(folder, HEAD + code)
    assert [each.line for each in check.errors] == lines and not check.gaps


def test_a_resampler_does_not_hide_columns_that_were_typed_in(folder):
    code = """import pandas as pd
from imblearn.over_sampling import RandomOverSampler
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier
df = pd.read_csv("customers.csv").fillna(0)
print(DecisionTreeClassifier().fit(df[["age", "income", "visits"]], df.churn).feature_importances_)
X, y = RandomOverSampler().fit_resample(df[["age", "income"]], df.churn)
known, new, y_known, y_new = train_test_split(X, y)
print(DecisionTreeClassifier().fit(known, y_known).score(new, y_new))
"""
    found = [(each.kind, each.line) for each in check_code(folder, code).findings]
    assert found == [("resampled-before-split", 7), ("labels-before-split", 6)]
