import pytest

from splitlab.selection_bias import expected_normal_max


@pytest.mark.parametrize(
    ("tries", "exact"), [(1, 0), (2, 0.56419), (10, 1.53875), (100, 2.50759), (1000, 3.24144)]
)
def test_expected_best_matches_the_published_order_statistics(tries, exact):
    assert expected_normal_max(tries) == pytest.approx(exact, abs=1e-5)
