import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from simulations.uncertainty.thresholds import (
    LABELS,
    SKILL,
    THRESHOLDS,
    confusion_matrix,
    risk_scores,
    roc_auc,
)
from tests.simulations.agreement import assert_mean_near


@pytest.mark.parametrize("seed", range(2))
def test_every_count_and_score_equals_scikit_learns(seed):
    scores = risk_scores(seed)[seed]
    for threshold in [*THRESHOLDS[::2], scores[0]]:
        found, flagged = confusion_matrix(scores, threshold), scores >= threshold
        assert list(found) == metrics.confusion_matrix(LABELS, flagged).ravel().tolist()
        precision, recall, f1, _ = metrics.precision_recall_fscore_support(
            LABELS, flagged, average="binary", zero_division=np.nan
        )
        assert (found.recall, found.f1) == pytest.approx((recall, f1))
        assert found.precision == (None if np.isnan(precision) else pytest.approx(precision))
    curve = [confusion_matrix(scores, each) for each in THRESHOLDS]
    across, up, _ = metrics.roc_curve(LABELS, scores, drop_intermediate=False)
    assert {(each.false_positive_rate, each.recall) for each in curve} == set(zip(across, up, strict=True))
    assert roc_auc(scores) == pytest.approx(metrics.roc_auc_score(LABELS, scores))


def test_both_sets_are_drawn_apart_from_a_detector_of_the_stated_skill():
    aucs = np.array([list(map(roc_auc, risk_scores(seed))) for seed in range(200)])
    for each in aucs.T:
        assert_mean_near(each, stats.norm.cdf(SKILL / np.sqrt(2)))
    assert abs(np.corrcoef(aucs.T)[0, 1]) < 0.2
