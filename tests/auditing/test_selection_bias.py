import pytest

from splitlab.auditing.selection_bias import expected_best


@pytest.mark.parametrize(("tries", "exact"), [(1, 0), (2, 0.56419), (10, 1.53875), (1000, 3.24144)])
def test_expected_best_matches_the_published_order_statistics(tries, exact):
    assert expected_best(tries) == pytest.approx(exact, abs=1e-5)
