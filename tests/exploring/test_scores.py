"""Every score against plain scikit-learn on the same splits."""

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.metrics import get_scorer, mean_absolute_error, roc_auc_score
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from splitlab.auditing.metrics import METRICS, ScoredRows
from splitlab.exploring import ablation, leakage, selection, spread
from splitlab.exploring.opening import open_dataset
from splitlab.exploring.subset_scores import subset_scores
from tests.exploring import tables

TREE = DecisionTreeClassifier(max_depth=3, random_state=0)


def scaled(model):
    return make_pipeline(SimpleImputer(), StandardScaler(), model)


@pytest.mark.parametrize(
    ("model", "numeric", "theirs", "scoring"),
    [
        ("linear", False, scaled(LogisticRegression(tol=1e-3)), "roc_auc"),
        ("linear", True, scaled(RidgeCV(np.logspace(-2, 4, 7))), "neg_mean_absolute_error"),
        ("memoriser", False, scaled(KNeighborsClassifier(1)), "f1"),
        ("yours", False, TREE, "balanced_accuracy"),
    ],
)
def test_holdouts_and_cross_validations(model, numeric, theirs, scoring):
    df = tables.plain(numeric=numeric)
    data = open_dataset(df, target="y", scoring=scoring, model=theirs if model == "yours" else None)
    setup, X = spread.Setup(model, 0.8, stratify=True), df.drop(columns="y")
    found = spread.spread(data, setup, 0.25, 4, splits=6, repeats=2)
    holdouts = [spread.holdout_split(data, setup, 0.25, seed) for seed in range(6)]
    assert {(len(train), len(test)) for train, test in holdouts} == {(144, 48)}
    assert found.holdout == pytest.approx(
        abs(cross_val_score(theirs, X, df.y, cv=holdouts, scoring=scoring)), abs=1e-4
    )
    for seed, score in enumerate(found.kfold):
        folds = spread.cross_validation_splits(data, setup, 4, seed)
        assert score == pytest.approx(
            abs(cross_val_score(theirs, X, df.y, cv=folds, scoring=scoring).mean()), abs=1e-4
        )


def test_a_rare_class_is_counted_and_a_test_set_without_it_has_no_auc():
    data = open_dataset(tables.plain(200, positive=0.05), target="y")
    even, uneven = (
        spread.spread(data, spread.Setup("memoriser", 1, on), 0.25, 5, 100, 0) for on in (True, False)
    )
    assert set(even.positives) == {2, 3}
    assert uneven.positives.std() / 50 == pytest.approx(0.02676, rel=0.25)  # hypergeometric
    assert list(np.isnan(uneven.holdout)) == list(uneven.positives == 0)


def test_the_smallest_gain_follows_the_binomial_standard_error():
    data = open_dataset(tables.plain(800), target="y", scoring="accuracy")
    found = spread.spread(data, spread.Setup("memoriser", 1, stratify=True), 0.25, 5, 10, 0)
    share = found.holdout.mean()
    assert found.detectable_gain == pytest.approx(2.8016 * np.sqrt(share * (1 - share) / 200), rel=0.02)


def test_random_and_grouped_scores(few_fits):
    df = tables.visits()
    data = open_dataset(df, target="y", group="patient", scoring="accuracy")
    found = leakage.compare(data, None, "memoriser")
    for kind, scores in found.scores.items():
        folds = leakage.folds_of(data, None, kind, 0)
        theirs = cross_val_score(scaled(KNeighborsClassifier(1)), df[list("abcd")], df.y, cv=folds)
        assert scores == pytest.approx(theirs)
    assert found.scores["random"].mean() > 0.95 and found.scores["grouped"].mean() < 0.7


def test_a_column_that_is_switched_off_is_not_fitted():
    df = tables.plain()
    data = open_dataset(df, target="y")
    model, folds = scaled(LogisticRegression(tol=1e-3)), leakage.honest_folds(data)
    theirs = cross_val_score(model, df[["b", "c"]], df.y, cv=folds, scoring="roc_auc")
    assert ablation.fold_scores(data, "linear", frozenset("a")) == pytest.approx(theirs, abs=1e-4)


class Answers:
    """A fitted model, as far as a scorer can tell."""

    def __init__(self, rows, kind):
        self.rows, self.classes_ = rows, np.arange(rows.y_score.shape[1])
        self.__sklearn_tags__ = kind().__sklearn_tags__

    def predict(self, chosen):
        return self.rows.y_pred[chosen]

    def predict_proba(self, chosen):
        return self.rows.y_score[chosen]


@pytest.mark.parametrize("name", METRICS)
def test_scores_of_many_subsets_at_once(name):
    metric, rng = METRICS[name], np.random.default_rng(0)
    if metric.task == "regression":
        y, kind = rng.uniform(1, 9, 90), RidgeCV
        rows = ScoredRows(y, y * rng.uniform(0.5, 1.5, 90), np.empty((90, 0)), np.zeros(90, int), 1)
    else:
        classes, kind = 2 if metric.two_classes or "brier" in name else 3, LogisticRegression
        chances = rng.dirichlet(np.ones(classes), 12)[
            rng.integers(12, size=90)
        ]  # with ties, as a tree's have
        rows = ScoredRows(rng.integers(classes, size=90), chances.argmax(1), chances, np.zeros(90, int), 1)
    members = rng.random((4, 90)) < [[0.4], [0.6], [0.8], [1]]
    theirs = [
        get_scorer(name)(Answers(rows, kind), each, rows.y_true[each])
        for each in map(np.flatnonzero, members)
    ]
    sign = -1 if name.startswith("neg_") else 1
    assert sign * subset_scores(metric, rows, csr_array(members.astype(float))) == pytest.approx(theirs)


@pytest.mark.parametrize("numeric", [False, True])
def test_the_best_of_all_models_is_that_of_a_plain_search(numeric, monkeypatch):
    monkeypatch.setattr(selection, "SEARCHES", 10)
    df = tables.plain(numeric=numeric)
    data = open_dataset(df, target="y")
    pool, y = selection.pool_of(data, 0), df.y.to_numpy()
    trees = [selection.candidate(n, 0 if numeric else 2, 3).fit(pool.known, y[pool.train]) for n in range(6)]
    answers = [
        tree.predict(pool.unknown) if numeric else tree.predict_proba(pool.unknown)[:, 1] for tree in trees
    ]
    measure, winners = mean_absolute_error if numeric else roc_auc_score, []
    for first, other in pool.halves:
        scores = [
            [measure(y[pool.rows][rows], each[rows]) for rows in (first[:30], other)] for each in answers
        ]
        winners.append((min if numeric else max)(scores))
    found = selection.curve(data, pool, 6, 30, (20, 30))
    assert found.validation[-1] == pytest.approx(np.mean(winners, axis=0)[0])
    assert found.other[-1] == pytest.approx(
        np.mean(winners, axis=0)[1], abs=0.01
    )  # a tie may fall either way


@pytest.mark.parametrize("by_patient", [False, True])
def test_on_noise_the_winner_stays_at_chance_and_is_not_said_to_improve(by_patient):
    ends, claims = [], 0
    for seed in range(12):
        df = tables.visits(80, 4, seed)
        if not by_patient:
            df = df.assign(y=np.random.default_rng(seed).permutation(df.y)).drop(columns="patient")
        data = open_dataset(df, target="y", group="patient" if by_patient else None)
        found = selection.curve(data, selection.pool_of(data, 0), 30, 30, (30,))
        ends.append((found.validation[-1], found.other[-1]))
        claims += found.other[-1] - found.other[0] > found.gain_error[-1]
    best, other = np.transpose(ends)
    assert best.mean() > 0.62
    assert other.mean() == pytest.approx(0.5, abs=3 * other.std(ddof=1) / np.sqrt(len(other)))
    assert claims <= 1
