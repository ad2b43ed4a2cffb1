"""The price of choosing, against what the winner really scores."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.metrics import cohen_kappa_score, f1_score, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import ExtraTreeClassifier

import splitlab
from splitlab.checking import metrics
from splitlab.checking.instrumentation.log import Score
from splitlab.checking.rules.selection_bias import optimism
from tests.checking.analyses import check_code


@pytest.mark.parametrize("skills", [np.full(100, 0.5), np.linspace(0.6, 0.75, 10), np.array([0.6, 0.9])])
def test_the_corrected_score_is_the_winners_true_one_on_average(skills):
    rng, errors = np.random.default_rng(0), []
    for _ in range(60):
        results = (rng.random((len(skills), 150)) < skills[:, None]).astype(float)
        means = results.mean(axis=1)
        errors.append(means.max() - optimism(list(results)) - skills[means.argmax()])
    assert abs(np.mean(errors)) < 3 * np.std(errors) / 60**0.5


@pytest.mark.parametrize(("metric", "measure"), [("f1", f1_score), ("roc_auc", roc_auc_score)])
def test_the_results_by_row_give_the_score_of_half_the_rows(metric, measure):
    rng = np.random.default_rng(0)
    y_true = rng.integers(2, size=2000)
    y_pred = y_true + rng.normal(size=2000)
    y_pred = (y_pred > 0.5).astype(int) if metric == "f1" else y_pred
    score = Score(
        stack=(), time=0, metric=metric, value=measure(y_true, y_pred), y_true=y_true, y_pred=y_pred
    )
    assert metrics.by_row(score)[:1000].mean() == pytest.approx(
        measure(y_true[:1000], y_pred[:1000]), abs=0.002
    )


@pytest.mark.parametrize(("rows", "noise", "severity"), [(120, 1, "error"), (3000, 0, "note")])
@pytest.mark.parametrize("output", [print, max, list], ids=["printed", "the best", "kept"])
def test_the_severity_follows_the_price_and_not_the_output(rows, noise, severity, output):
    X, y = make_classification(rows, 4, flip_y=noise, random_state=0)
    train, test = (X[::2].copy(), y[::2]), (X[1::2].copy(), y[1::2])
    with splitlab.watch(show=False) as watched:
        output([KNeighborsClassifier(k).fit(*train).score(*test) for k in range(1, 21, 2)])
    (finding,) = watched.findings
    assert (finding.kind, finding.tried, finding.severity) == ("chosen-on-test", 10, severity)
    assert watched.result.scores.honest == finding.cost.score_without < finding.cost.score_with + 1e-12


@pytest.mark.parametrize(("tries", "severity"), [(4, "warning"), (40, "error")])
def test_a_handful_of_models_on_few_rows_does_not_fail_but_a_search_does(tries, severity):
    X, y = make_classification(100, 6, flip_y=1, random_state=0)
    with splitlab.watch(show=False) as watched:
        for seed in range(tries):
            ExtraTreeClassifier(random_state=seed).fit(X[:80], y[:80]).score(X[80:], y[80:])
    (finding,) = watched.findings
    assert (finding.tried, finding.severity) == (tries, severity) and finding.cost.loss > 0.03


def test_a_metric_that_the_audit_lacks_is_priced_by_blocks_of_rows():
    rng = np.random.default_rng(0)
    y_true, measure = rng.integers(2, size=400), cohen_kappa_score
    y_pred = np.where(np.arange(400) < 200, y_true, rng.integers(2, size=400))
    score = Score(stack=(), time=0, metric="cohen_kappa", value=measure(y_true, y_pred), y_true=y_true)
    halves = metrics.by_row(replace(score, y_pred=y_pred, measure=measure)).reshape(2, -1).mean(axis=1)
    assert halves == pytest.approx([1, measure(y_true[200:], y_pred[200:])], abs=0.02)


FOLDS = """import numpy as np, pandas as pd
from sklearn.model_selection import KFold, ShuffleSplit, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
df = pd.read_csv("customers.csv").dropna()
X, y = df[["age", "income"]].values, df.churn.values
"""
BY_HAND = "scores = [GaussianNB().fit(X[a], y[a]).score(X[b], y[b]) for a, b in {}.split(X)]"


@pytest.mark.parametrize(
    "scores",
    [
        "scores = cross_val_score(GaussianNB(), X, y, cv=KFold(8))",
        BY_HAND.format("KFold(8)"),
        BY_HAND.format("ShuffleSplit(8, random_state=0)"),
    ],
    ids=["one call", "folds by hand", "splits by hand"],
)
@pytest.mark.parametrize(
    ("then", "severity"),
    [
        ("print(max(scores))\nprint(np.mean(scores))", "error"),
        ("best = 0\nfor each in scores:\n    if 100 * each > best:\n        best = 100 * each", "error"),
        ("print(np.max(scores))\nprint(np.min(scores))", "warning"),
    ],
    ids=["the best, whatever else is printed", "the best so far", "a range"],
)
def test_the_best_fold_is_priced_against_the_mean(scores, then, severity, folder):
    check = check_code(folder, f"{FOLDS}{scores}\n{then}\nnp.save('scores', scores)")
    (finding,), scores = check.findings, np.load(folder / "scores.npy")
    assert (finding.kind, finding.severity, finding.tried) == ("best-split", severity, 8)
    assert (finding.cost.score_with, finding.cost.score_without) == pytest.approx(
        (scores.max(), scores.mean())
    )


@pytest.mark.parametrize("then", ["print(min(scores))", "print([each < 0.7 for each in scores])"])
def test_looking_at_folds_is_no_choice(then, folder):
    assert (
        check_code(folder, f"{FOLDS}scores = cross_val_score(GaussianNB(), X, y, cv=8)\n{then}").findings
        == []
    )


@pytest.mark.parametrize(("then", "kinds"), [("max", ["chosen-on-test"]), ("print", [])])
def test_validation_rows_are_no_test_of_a_later_choice_on_the_test_rows(then, kinds, folder):
    code = f"""from sklearn.metrics import f1_score
from sklearn.neighbors import KNeighborsClassifier
models = [KNeighborsClassifier(k).fit(X[:200], y[:200]) for k in range(1, 12)]
max([each.score(X[200:270], y[200:270]) for each in models])
f1s = [f1_score(y[270:340], each.predict(X[270:340])) for each in models]
scores = [each.score(X[270:340], y[270:340]) for each in models]
{then}(scores)
models[0].score(X[200:270], y[200:270])
models[0].score(X[270:340], y[270:340])"""
    assert [each.kind for each in check_code(folder, FOLDS + code).findings] == kinds


def test_a_score_against_the_predictions_is_no_candidate_and_is_priced_as_it_stands(folder):
    code = "model = GaussianNB().fit(X, y)\nmodel.score(new, y_new)\nmodel.score(new, model.predict(new))"
    code = "X, new, y, y_new = train_test_split(X, y)\n" + code
    (finding,) = check_code(folder, FOLDS + code).findings
    assert (finding.kind, finding.cost.score_with) == ("scored-on-predictions", 1) and finding.cost.loss > 0.1
