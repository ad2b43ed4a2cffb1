import numpy as np
import pytest
from scipy import stats

from simulations.numerics import extremes


@pytest.mark.parametrize(
    ("tries", "normal", "loose", "coins"),
    [
        (1, 0, 0, 0.5),
        (2, 0.56419, 1.177, 0.51261),
        (10, 1.53875, 2.146, 0.53439),
        (100, 2.50759, 3.035, 0.55602),
        (1000, 3.24144, 3.717, 0.57236),
    ],
)
def test_expectations_equal_the_exact_values(tries, normal, loose, coins):
    assert normal <= extremes.loose_normal_max(tries)
    assert extremes.loose_normal_max(tries) == pytest.approx(loose, abs=1e-3)
    assert extremes.expected_best_share(tries, 500) == pytest.approx(coins, abs=1e-5)


@pytest.mark.parametrize(("trials", "chance"), [(1, 0.5), (500, 0.5), (5000, 0.85)])
def test_binomial_equals_scipy(trials, chance):
    expected = stats.binom.pmf(np.arange(trials + 1), trials, chance)
    assert extremes.binomial_pmf(trials, chance) == pytest.approx(expected, abs=1e-10)


def test_drawing_the_best_directly_matches_trying_every_candidate():
    rng = np.random.default_rng(0)
    by_brute_force = rng.binomial(200, 0.5, (4000, 50)).max(axis=1)
    assert stats.ks_2samp(extremes.best_hits(50, 200, rng.random(4000)), by_brute_force).pvalue > 0.001


def test_optimism_first_passes_two_points_at_four_tries():
    assert extremes.tries_to_exceed(0.02, 500, 10_000) == 4
    assert extremes.tries_to_exceed(0.1, 5000, 10_000) is None
