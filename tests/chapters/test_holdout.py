import statistics

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from simulations.uncertainty.holdout import take_turns
from splitlab_course.chapters.holdout.scenario import Holdout
from tests.chapters.contract import corners
from tests.chapters.snippets import arrays, run_snippet


def values_at(**knobs):
    return Holdout.frame_at(knobs).values()


@pytest.mark.parametrize("knobs", [{}, {"splits": 37, "seed": 9}, *corners(Holdout, "main")[::3]], ids=str)
def test_the_pictures_can_be_counted_to_give_the_readouts(knobs):
    frame, splits = Holdout.frame_at(knobs), Holdout.settle(knobs)["splits"]
    tables, values = frame.tables, frame.values()
    held = (tables["everyone"]["tone"] == "test").sum()
    assert values["this_holdout"] == pytest.approx(1 - len(tables["missed"]["x"]) / held)
    turns = [float(text.split()[-1][:-1]) for text in tables["fold_scores"]["text"]]
    assert values["this_kfold"] == pytest.approx(np.mean(turns) / 100, abs=0.00051)
    for name in ("holdout", "kfold"):
        bars, bricks = (tables[each]["y1"] - tables[each]["y0"] for each in (name, f"{name}_falling"))
        assert (bars.sum() + bricks.sum()) / bricks[0] == pytest.approx(splits)
    moved = values["holdout_best"] - values["holdout_worst"]
    assert (f"to {values['holdout_best']:.1%}" if moved else "only score") in frame.verdict


def test_the_numbers_cover_only_the_splits_that_are_drawn():
    one, two, three = (values_at(splits=splits) for splits in (1, 2, 3))
    for name in ("holdout", "kfold"):
        drawn = [each[f"this_{name}"] for each in (one, two, three)]
        assert (one[f"{name}_mean"], one[f"{name}_points"]) == (drawn[0], "needs more splits")
        assert three[f"{name}_mean"] == pytest.approx(statistics.mean(drawn))
        assert three[f"{name}_sd"] == pytest.approx(statistics.stdev(drawn))
    assert one["sd_ratio"] == "needs more splits"
    assert three["sd_ratio"] == pytest.approx(three["holdout_sd"] / three["kfold_sd"])


@pytest.mark.parametrize("data_seed", range(3))
def test_what_the_text_says_narrows_and_widens_the_piles(data_seed):
    usual, more, half, fresh = (
        values_at(data_seed=data_seed, **knobs)
        for knobs in ({}, {"rows": 1000}, {"test_share": 0.5}, {"data": "fresh"})
    )
    assert max(more["holdout_sd"], half["holdout_sd"]) < usual["holdout_sd"]
    assert usual["kfold_sd"] * 2 < fresh["kfold_sd"] < fresh["holdout_sd"]


@pytest.mark.parametrize("data", ["resplit", "fresh"])
def test_two_folds_against_half_lose_most_of_the_advantage(data):
    ratio = values_at(data=data, folds=2, test_share=0.5)["sd_ratio"]
    assert ratio < values_at(data=data)["sd_ratio"]
    assert data == "resplit" or ratio < 1.7


def inside(outline, points):
    """In a convex outline that runs anticlockwise, a point is to the left of every edge."""
    edges, towards = np.roll(outline, -1, axis=0) - outline, points[:, None] - outline
    return np.all(edges[:, 0] * towards[..., 1] >= edges[:, 1] * towards[..., 0], axis=1)


@pytest.mark.parametrize("data_seed", range(4))
def test_each_turn_draws_and_marks_the_model_that_scikit_learn_fits(data_seed):
    found = take_turns(40, 5, 0, data_seed)
    X, y, scores = found.features, found.labels, []
    for turn in range(5):
        frame = Holdout.frame_at({"scene": "turns", "turn": turn + 1, "data_seed": data_seed})
        scored = found.fold == turn
        model = LogisticRegression(solver="newton-cholesky", tol=1e-8).fit(X[~scored], y[~scored])
        scores.append(model.score(X[scored], y[scored]))
        assert list(inside(np.column_stack([*frame.tables["came_back"].values()]), X)) == list(
            model.predict(X)
        )
        assert frame.values()["turn_score"] == scores[-1] == 1 - len(frame.tables["mistakes"]["x"]) / 8
        assert frame.values()["turns_mean"] == pytest.approx(np.mean(scores))
        assert ("Every row" in frame.verdict) == (turn == 4)


def test_the_snippet_scores_a_scaled_model_on_its_folds():
    given = arrays()
    made = run_snippet("holdout", given)
    model = make_pipeline(StandardScaler(), LogisticRegression())
    assert made["scores"] == pytest.approx(cross_val_score(model, given["X"], given["y"], cv=made["cv"]))
