import csv
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, confusion_matrix, precision_score, recall_score

from simulations.models.tree_depths import nodes_by_depth
from simulations.tickets import twelve
from simulations.tickets.history import (
    TEST,
    TRAIN,
    VALIDATION,
    counts_by_month,
    make_tickets,
    sides_at_random,
    sides_by_time,
)
from simulations.tickets.tree import DEEPEST, FLAG_AT, fit_tree, grow

REFERENCE = Path(__file__).parents[3] / "shared" / "data" / "tickets"
SEEDS = range(8)


def accuracies(guesses):
    return np.mean(guesses.right[:8]), np.mean(guesses.right[8:])


def test_the_twelve_tickets_as_written_give_the_average_of_all_splits():
    held_out = combinations(twelve.TICKETS, 4)
    deals = [(*(ticket for ticket in twelve.TICKETS if ticket not in held), *held) for held in held_out]
    for model, expected in ((twelve.memorise, (1, 0.5)), (twelve.flag_priority_one, (0.75, 0.75))):
        assert accuracies(model(twelve.deal(0))) == expected
        assert np.mean([accuracies(model(deal)) for deal in deals], axis=0) == pytest.approx(expected)


def assert_scores(scores, escalated, risk):
    flagged = risk >= FLAG_AT
    _, false_alarms, missed, caught = confusion_matrix(escalated, flagged).ravel()
    assert (scores.caught, scores.missed, scores.false_alarms) == (caught, missed, false_alarms)
    assert scores.recall == pytest.approx(recall_score(escalated, flagged))
    assert scores.precision == pytest.approx(precision_score(escalated, flagged))
    assert scores.average_precision == pytest.approx(average_precision_score(escalated, risk))


@pytest.mark.parametrize("depth", [1, 2, 4, DEEPEST])
def test_the_tree_read_at_a_depth_scores_as_one_fitted_to_that_depth(depth):
    tickets = make_tickets(0)
    sides, X, y = sides_by_time(tickets), tickets.features, tickets.escalated
    model = fit_tree(X[sides == TRAIN], y[sides == TRAIN], depth)
    assert grow(0).leaves[depth] == model.get_n_leaves()
    for side in (TRAIN, VALIDATION, TEST):
        rows = sides == side
        assert_scores(grow(0).tree[side][depth], y[rows], model.predict_proba(X[rows])[:, 1])
        assert_scores(grow(0).rule[side], y[rows], tickets.top_priority[rows] * 1.0)


def test_nodes_by_depth_follow_the_decision_path():
    tickets = make_tickets(0)
    model, X = fit_tree(tickets.features[:2000], tickets.escalated[:2000]), tickets.features[-100:]
    for nodes, path in zip(nodes_by_depth(model.tree_, X, DEEPEST).T, model.decision_path(X), strict=True):
        assert list(nodes) == [*path.indices, *[path.indices[-1]] * (DEEPEST + 1 - path.nnz)]


def test_recalls_match_the_reference():
    grown = [grow(seed) for seed in SEEDS]
    assert all(each.tree[TRAIN][DEEPEST].recall > 0.995 for each in grown)
    assert all(18_500 < sum(each.rows) < 19_700 for each in grown)
    # The reference is itself one draw, with 1,983 and 183 positives; the tolerance is two of its errors.
    assert np.mean([each.tree[VALIDATION][DEEPEST].recall for each in grown]) == pytest.approx(
        0.25, abs=0.064
    )
    assert np.mean([each.rule[TRAIN].recall for each in grown]) == pytest.approx(0.35, abs=0.022)
    assert np.mean([each.rule[VALIDATION].recall for each in grown]) == pytest.approx(0.33, abs=0.07)


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference tickets are not in ../shared/data")
def test_rates_by_priority_resemble_the_reference_tickets():
    with (REFERENCE / "train.csv").open() as file:
        reference = np.array([(row["priority"], row["escalated_72h"]) for row in csv.DictReader(file)], int)
    tickets = make_tickets(0)
    for priority in (1, 2, 3):
        ours = tickets.escalated[(sides_by_time(tickets) == TRAIN) & (tickets.features[:, 0] == priority - 1)]
        assert ours.mean() == pytest.approx(reference[reference[:, 0] == priority, 1].mean(), abs=0.03)


@pytest.mark.parametrize(
    ("rise", "shuffled", "expected"),
    [(0.035, False, [0.12, 0.155, 0.155]), (0.035, True, [0.124] * 3), (0.0, False, [0.12] * 3)],
)
def test_only_a_time_split_shows_the_policy_change(rise, shuffled, expected):
    totals = 0
    for seed in range(20):
        tickets = make_tickets(seed, rise)
        sides = sides_at_random(tickets, seed) if shuffled else sides_by_time(tickets)
        totals += np.sum(counts_by_month(tickets, sides), axis=2)
    every, escalated = totals
    assert np.all(abs(escalated / every - expected) < 4 * np.sqrt(0.13 / every))


@pytest.mark.parametrize("depth", [1, 4, DEEPEST])
def test_the_queue_is_the_tickets_sorted_by_risk_with_ties_shared(depth):
    tickets = make_tickets(0)
    sides, X, y = sides_by_time(tickets), tickets.features, tickets.escalated
    model = fit_tree(X[sides == TRAIN], y[sides == TRAIN], depth)
    for side in (TRAIN, VALIDATION):
        _, tie = np.unique(-model.predict_proba(X[sides == side])[:, 1], return_inverse=True)
        shared = (np.bincount(tie, y[sides == side]) / np.bincount(tie))[np.sort(tie)]
        assert grow(0).queue[side, depth] == pytest.approx(shared.repeat(10).reshape(10, -1).mean(axis=1))
