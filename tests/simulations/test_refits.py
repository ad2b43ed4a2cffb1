import numpy as np
import pytest

from simulations.models.logistic import decision_values
from simulations.models.refits import held_out_right
from simulations.uncertainty.holdout import fold_masks, holdout_masks, make_batch


def exact(features, labels, held):
    return (((decision_values(features, labels, ~held) > 0) == labels[:, None]) & held).sum(axis=2)


def agrees(rows, fresh, data_seed, splits):
    batch = make_batch(rows, fresh, data_seed, range(splits))
    for held in (
        holdout_masks(batch, 0.1),
        holdout_masks(batch, 0.5),
        *(fold_masks(batch, k) for k in (2, 5, 10)),
    ):
        given = batch.features, batch.labels, held.reshape(len(batch.labels), -1, rows)
        np.testing.assert_array_equal(held_out_right(*given), exact(*given))


@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize("rows", [60, 151, 400, 1000])
def test_the_counts_are_those_of_the_exact_solver(rows, fresh):
    agrees(rows, fresh, 0, 60)


@pytest.mark.slow
@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.sample("True")
def test_they_stay_so_over_many_tables(fresh):
    for data_seed, rows in enumerate(np.geomspace(60, 1000, 25).astype(int), 1):
        agrees(int(rows), fresh, data_seed, 200)


def test_classes_that_a_line_separates_cleanly_get_the_exact_counts_too():
    batch = make_batch(80, False, 0, range(20))
    given = 5 * batch.features, batch.features[..., 0] > 0, fold_masks(batch, 2).reshape(1, -1, 80)
    np.testing.assert_array_equal(held_out_right(*given), exact(*given))
