import numpy as np
import pytest

from simulations.tickets.history import make_tickets
from splitlab_course.chapters.three_sets.scenario import ThreeSets
from tests.chapters.contract import corners
from tests.chapters.snippets import run_snippet


def at(scene, **knobs):
    frame = ThreeSets.frame_at({"scene": scene, **knobs})
    return frame, frame.values()


def test_the_errors_and_the_dots_on_the_learning_curve_can_be_measured_in_the_picture():
    frame, values = at("learning", degree=3, rows=30)
    model, curve = frame.tables["model"], frame.tables["learning"]
    for name in ("train", "validation"):
        dots = frame.tables[f"{name}_fields"]
        distances = np.abs(dots["y"] - np.interp(dots["x"], model["x"], model["y"]))
        assert distances.mean() == pytest.approx(values[f"{name}_error"], abs=0.05)
        assert curve[name][curve["x"].index(30)] == values[f"{name}_error"]
    assert values["error_with_most_rows"] == at("learning", degree=3, rows=300)[1]["validation_error"]


@pytest.mark.parametrize("data_seed", [ThreeSets.defaults["data_seed"], *range(10)])
def test_more_rows_cure_overfitting_and_not_underfitting(data_seed):
    (stiff, line), (_, curve), (cured, long) = (
        at("learning", degree=degree, rows=rows, data_seed=data_seed)
        for degree, rows in ((1, 15), (10, 15), (10, 300))
    )
    assert "underfits" in stiff.verdict and line["error_with_most_rows"] > 0.85 * line["validation_error"]
    assert curve["validation_error"] > 2 * curve["train_error"]
    assert "no other degree" in cured.verdict and long["validation_error"] < 7.95  # as the task asks


def test_the_verdict_names_the_side_on_which_a_clearly_better_degree_lies():
    frames = [at("learning", degree=degree)[0] for degree in range(1, 11)]
    errors = [frame.values()["validation_error"] for frame in frames]
    for place, frame in enumerate(frames):
        worse = round(errors[place], 1) - round(min(errors), 1) >= 0.5
        assert ("underfits" in frame.verdict) == (worse and place < np.argmin(errors))
        assert ("overfits" in frame.verdict) == (worse and place > np.argmin(errors))
    assert "overfits" in frames[-1].verdict


@pytest.mark.parametrize("model", ["memoriser", "rule"])
def test_the_readouts_can_be_counted_from_the_checked_tickets(model):
    for marked in range(13):
        frame, values = at("twelve", model=model, seed=marked, marked=marked)
        sheet = frame.tables["cards"]
        checked = [pair for pair in zip(sheet["guess"], sheet["outcome"], strict=True) if pair[0] != "?"]
        right = [guess.endswith(outcome) for guess, outcome in checked]
        assert len(checked) == marked and [guess.startswith("✓") for guess, _ in checked] == right
        for name, part in (("train", right[:8]), ("validation", right[8:])):
            assert values[f"{name}_accuracy"] == (np.mean(part) if part else "?")


def test_a_stump_has_no_gap_and_a_full_tree_a_wide_one():
    stump, full = (at("grow", depth=depth)[1] for depth in (1, 60))
    assert stump["train_score"] == pytest.approx(stump["validation_score"], abs=0.07)
    assert full["train_score"] - full["validation_score"] > 0.7


def test_the_tree_verdicts_follow_the_numbers():
    for knobs in corners(ThreeSets, "grow"):
        frame, values = at(**knobs)
        assert all(frame.readouts[name].text in frame.verdict for name in ("train_score", "validation_score"))
        lifted = knobs["metric"] == "average_precision" and values["validation_score"] > values["train_score"]
        assert lifted or "tends to raise" not in frame.verdict
        assert ("Fully grown" in frame.verdict) == (knobs["depth"] == 60)
    assert "the two are equal on training and on validation" in at("versus", depth=1)[0].verdict
    assert "the tree is better on training and on validation" in at("versus", depth=5)[0].verdict
    frame, values = at("versus", depth=60)
    assert "the tree is better on training but the rule is better on validation" in frame.verdict
    assert values["tree_lead"] <= -0.001  # which a task asks for


def test_the_training_set_is_a_poor_judge_and_the_test_set_scores_one_tree():
    for data_seed in range(3):
        frame, fair = at("jobs", data_seed=data_seed)
        _, unfair = at("jobs", choose_on="train", data_seed=data_seed)
        assert unfair["chosen_depth"] > fair["chosen_depth"] and unfair["chosen_test"] < fair["chosen_test"]
        assert list(frame.tables["test_bars"]["y1"]) == [fair["chosen_test"]]


def test_a_test_score_on_either_side_of_validation_is_explained():
    leads = []
    for data_seed in range(8):
        frame, values = at("jobs", data_seed=data_seed)
        leads.append(round(values["chosen_test"], 2) - round(values["chosen_validation"], 2))
        assert ("higher this time" in frame.verdict) == (leads[-1] > 0)
        assert ("lower this time" in frame.verdict) == (leads[-1] < 0)
    assert min(leads) < 0 < max(leads) and 0.02 < np.std(leads) < 0.1  # "several points"


@pytest.mark.parametrize(("sets", "months"), [("three", [22, 1, 1, 24]), ("two", [23, 0, 1, 24])])
def test_a_month_has_one_job_until_the_refit(sets, months):
    frame, values = at("routine", sets=sets, data_seed=0)
    used = np.reshape(frame.tables["stage_months"]["tone"], (4, 24)) != "faint"
    assert list(used.sum(axis=1)) == months and np.all(used[:3].sum(axis=0) == 1)
    sizes = np.bincount(make_tickets(0).month)[1:]
    assert (values["scored_tree_tickets"], values["used_tree_tickets"]) == (sizes[used[0]].sum(), sizes.sum())


def test_the_snippet_shows_underfitting_and_overfitting_without_the_test_rows():
    made = run_snippet("three-sets")
    last = [
        float(line.strip(" ]").split()[-1]) for line in made["printed"].splitlines() if line.endswith("]")
    ]
    (low, middle, high), (stump, best, deep) = last[::2], last[1::2]
    assert low < middle < high and max(stump, deep) < best
    assert made["rows"][-1] == 0.8 * len(made["rest"])


def test_the_month_verdict_blames_chance_unless_a_time_split_meets_a_change():
    for knobs in corners(ThreeSets, "months"):
        frame, values = at(**knobs)
        shows = knobs["split"] == "time" and knobs["policy_rise"] > 0
        assert ("by chance alone" in frame.verdict or "equal to" in frame.verdict) != shows
        assert (values["test_rate"] - values["train_rate"] > 0.05) == shows


def test_a_change_lost_in_the_noise_is_not_presented_as_found():
    assert "from luck" in at("months", split="time", policy_rise=0.005)[0].verdict
    assert "from luck" not in at("months", split="time", policy_rise=0.07)[0].verdict
