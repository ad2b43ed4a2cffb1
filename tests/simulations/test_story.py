import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from simulations.story import choosing, trees
from simulations.story.choosing import LATER, OWNED, TEST, TRAIN, VALIDATION, contest, contests, reshuffles
from simulations.story.fruit import HEIGHTS, PER_TREE, TREES, WIDTHS, Fruit, harvest, orchard
from simulations.story.vote import VOTERS, accuracy, lead

SEEDS = range(60)


def fitted(fruit, voters):
    return KNeighborsClassifier(voters).fit(fruit.size, fruit.is_pear)


def mean_and_error(values):
    return np.mean(values), np.std(values, ddof=1) / np.sqrt(len(values))


@pytest.mark.parametrize("voters", VOTERS)
def test_the_vote_equals_scikit_learn_all_over_the_map(voters):
    sizes = np.random.default_rng(0).uniform(*np.transpose([WIDTHS, HEIGHTS]), (500, 2))
    for seed in range(5):
        known = harvest(seed)[TRAIN]
        assert np.array_equal(lead(known, sizes, voters) > 0, fitted(known, voters).predict(sizes))


@pytest.mark.parametrize("is_pear", [False, True])
def test_a_kind_too_rare_to_win_the_vote_never_does(is_pear):
    known = Fruit(harvest(0).size[:9], (np.arange(9) < 2) == is_pear)
    assert np.all((lead(known, harvest(1).size, 5) > 0) != is_pear)


def test_the_three_sets_share_out_the_rows():
    assert sorted([*TRAIN, *VALIDATION, *TEST]) == list(OWNED)
    assert (len(TRAIN), len(VALIDATION), len(TEST)) == (30, 10, 10)


@pytest.mark.parametrize("seed", range(3))
def test_the_winner_is_the_one_that_a_grid_search_picks(seed):
    fruit, ours = harvest(seed), contest(seed)
    search = GridSearchCV(
        KNeighborsClassifier(), {"n_neighbors": VOTERS}, cv=[(TRAIN, VALIDATION)], refit=False
    )
    search.fit(fruit.size, fruit.is_pear)
    assert ours.validation == pytest.approx(search.cv_results_["mean_test_score"])
    assert ours.winner == search.best_index_
    model = fitted(fruit[TRAIN], VOTERS[ours.winner])
    for rows, scores in ((TRAIN, ours.train), (TEST, ours.test), (LATER, ours.later)):
        assert ours.of_winner(scores) == model.score(fruit.size[rows], fruit.is_pear[rows])
    assert np.array_equal(contests(seed).validation[0], ours.validation)


def test_folds_equal_cross_val_score_and_leave_the_test_set_out():
    runs = reshuffles(0, 5)
    assert np.array_equal(runs.folds[0, 0], VALIDATION)
    assert all(sorted(folds.ravel()) == sorted([*TRAIN, *VALIDATION]) for folds in runs.folds)
    for folds, scores in zip(runs.folds[:3], runs.scores, strict=False):
        fruit = harvest(0)[folds.ravel()]
        splitter = PredefinedSplit(np.repeat(range(choosing.FOLDS), choosing.HELD))
        assert scores == pytest.approx(
            cross_val_score(KNeighborsClassifier(5), fruit.size, fruit.is_pear, cv=splitter)
        )


def test_remembering_is_always_perfect_and_nearly_always_fails_on_new_fruit():
    harvests = [harvest(seed) for seed in SEEDS]
    assert all(accuracy(fruit[OWNED], fruit[OWNED], 1) == 1 for fruit in harvests)
    assert np.mean([accuracy(fruit[OWNED], fruit[LATER], 1) < 1 for fruit in harvests]) > 0.95


@pytest.mark.parametrize("first", [24, 1000, 2000])
def test_over_many_harvests_the_best_model_is_in_between_and_the_winner_was_lucky(first):
    runs = contests(first)
    assert 0 < runs.validation.mean(axis=0).argmax() < len(VOTERS) - 1
    assert np.mean(runs.validation[:, -1] < runs.validation.max(axis=1)) > 0.5  # "usually falls"
    validation, test, later = map(runs.of_winner, (runs.validation, runs.test, runs.later))
    for fresh in (test, later):
        luck, error = mean_and_error(validation - fresh)
        assert luck > 3 * error
    bias, error = mean_and_error(test - later)
    assert abs(bias) < 3 * error


def test_the_average_of_the_folds_moves_less_than_one_fold():
    for seed in SEEDS[:20]:
        scores = reshuffles(seed, VOTERS[contest(seed).winner]).scores
        assert scores.mean(axis=1).std() < scores.std()


def test_a_tree_gives_one_kind_of_fruit_and_all_stay_on_the_map():
    for seed in SEEDS:
        grown = orchard(seed)
        assert len(set(grown.first_picked)) == TREES
        assert np.array_equal(grown.fruit.size[::PER_TREE], harvest(seed).size[grown.first_picked])
        assert np.all(np.ptp(grown.fruit.is_pear.reshape(TREES, PER_TREE) * 1, axis=1) == 0)
        low, high = np.transpose([WIDTHS, HEIGHTS])
        assert np.all((low < grown.fruit.size) & (grown.fruit.size < high))


@pytest.mark.parametrize("whole_trees", [False, True])
def test_splits_of_the_orchard_score_as_in_scikit_learn_and_leak_only_fruit_by_fruit(whole_trees):
    grown, splits = orchard(0), trees.split_orchard(0, whole_trees)
    for test, score in zip(splits.in_test, splits.scores, strict=True):
        assert test.sum() == trees.TEST_TREES * PER_TREE
        assert score == fitted(grown.fruit[~test], 1).score(grown.fruit.size[test], grown.fruit.is_pear[test])
        red = trees.leaks(grown.tree, test)
        assert np.array_equal(red, test & np.isin(grown.tree, grown.tree[~test]))
        assert red.any() != whole_trees


def test_the_leak_raises_the_score_and_whole_trees_tell_the_truth_about_a_new_tree():
    leaky, honest, truth = [], [], []
    for seed in SEEDS:
        whole = trees.split_orchard(seed, True)
        leaky.append(trees.split_orchard(seed, False).scores.mean())
        honest.append(whole.scores.mean())
        truth.append(accuracy(orchard(seed).fruit[~whole.in_test[0]], orchard(seed + 1000).fruit, 1))
    assert np.mean(np.greater(leaky, honest)) > 0.9
    excess, error = mean_and_error(np.subtract(leaky, truth))
    assert excess > 5 * error
    bias, error = mean_and_error(np.subtract(honest, truth))
    assert abs(bias) < 3 * error
