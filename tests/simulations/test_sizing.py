import numpy as np
import pytest
from scipy import stats

from simulations.uncertainty import sizing
from simulations.uncertainty.sizing import Comparison


@pytest.mark.parametrize(
    ("accuracy", "half_width", "rows"), [(0.85, 0.02, 1225), (0.85, 0.01, 4899), (0.5, 0.01, 9604)]
)
def test_rows_needed_are_the_fewest_that_reach_the_margin(accuracy, half_width, rows):
    assert sizing.rows_for_margin(accuracy, half_width) == rows
    assert sizing.margin(accuracy, rows) <= half_width + 1e-12 < sizing.margin(accuracy, rows - 1)


def test_four_times_the_rows_halve_the_margin():
    assert sizing.margin(0.85, [400, 1600]) == pytest.approx([0.035, 0.0175], abs=1e-4)


@pytest.mark.parametrize(("hits", "rows"), [(0, 10), (19, 20), (20, 20), (850, 1000)])
def test_wilson_interval_equals_scipy(hits, rows):
    expected = stats.binomtest(hits, rows).proportion_ci(2 * stats.norm.cdf(1.96) - 1, method="wilson")
    assert sizing.wilson(hits, rows) == pytest.approx(tuple(expected), abs=1e-9)


@pytest.mark.parametrize(("method", "expected"), [("wald", 0.64), ("wilson", 0.92)])
def test_coverage_with_twenty_rows(method, expected):
    exact = sizing.coverage(method, 0.95, 20)
    low, high = sizing.INTERVALS[method](stats.binom.rvs(20, 0.95, size=40_000, random_state=0), 20)
    assert exact == pytest.approx(expected, abs=0.005)
    assert np.mean((low <= 0.95) & (high >= 0.95)) == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize(
    ("disagreement", "paired", "rows"),
    [(0.1, False, 4724), (0.05, True, 979), (0.1, True, 1960), (0.2, True, 3923)],
)
def test_rows_needed_to_compare_give_eighty_percent_power(disagreement, paired, rows):
    comparison = Comparison(0.85, 0.02, disagreement, paired)
    assert comparison.rows_needed() == rows
    assert comparison.power(rows - 1) < 0.8 <= comparison.power(rows)
    trials = [comparison.trials(rows, seed) for seed in range(10)]
    # Four standard errors, and a point for the normal approximation.
    assert np.mean([each.found for each in trials]) == pytest.approx(0.8, abs=0.022)
    assert np.mean([each.gains for each in trials]) == pytest.approx(0.02, abs=3e-4)


@pytest.mark.parametrize("paired", [True, False])
def test_no_gain_is_found_only_by_false_alarm(paired):
    comparison = Comparison(0.85, 0, 0.1, paired)
    assert comparison.rows_needed() is None
    assert np.mean([comparison.trials(2000, seed).found for seed in range(10)]) == pytest.approx(
        0.025, abs=0.005
    )


@pytest.mark.parametrize("gain", [0, 0.02, 0.05])
def test_unrelated_models_are_both_wrong_by_the_product_rule(gain):
    disagreement = Comparison(0.85, gain, 0.1, True).unrelated_disagreement
    old, new = np.array([0.85, 0.15]), np.array([0.85 + gain, 0.15 - gain])
    assert Comparison(0.85, gain, disagreement, True).shares == pytest.approx(np.outer(old, new).ravel())


def test_running_scores_spread_as_a_binomial_does():
    sizes = np.array([10, 100, 1000])
    scores = sizing.running_scores(0.85, sizes, 4000, 0)
    assert scores.std(axis=0) == pytest.approx(stats.binom.std(sizes, 0.85) / sizes, rel=0.05)
