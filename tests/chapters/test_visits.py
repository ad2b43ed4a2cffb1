import numpy as np
import pytest

from simulations.dependence.visits import SPLITS
from splitlab_course.chapters.visits.scenario import PatientVisits
from tests.chapters.contract import corners
from tests.chapters.snippets import arrays, run_snippet


def scores(**knobs):
    values = PatientVisits.frame_at(knobs).values()
    return {split: values[f"by_{split}"] for split in SPLITS}


@pytest.mark.parametrize("knobs", corners(PatientVisits, "splits"), ids=str)
def test_the_claim_names_what_the_split_hides(knobs):
    frame = PatientVisits.frame_at(knobs)
    values = frame.values()
    assert ("new patients" in frame.verdict) == (values["on_both_sides"] == 0)
    assert ("later months" in frame.verdict) == (values["set_aside"] > 0)
    assert f"reports {values['by_' + knobs['split']]:.2f}" in frame.verdict


@pytest.mark.parametrize("knobs", corners(PatientVisits, "use"), ids=str)
def test_the_misses_are_those_that_a_reader_works_out_from_the_squares(knobs):
    frame = PatientVisits.frame_at(knobs)
    claims, values = frame.tables["claims"], frame.values()
    (chosen,) = np.flatnonzero(claims["tone"] == "test")
    assert (claims["x"][chosen], claims["y"][chosen]) == (
        knobs["months"] == "later",
        -(knobs["patients"] == "new"),
    )
    misses = [round(float(score[-4:]) - float(claims["truth"][chosen][-4:]), 2) for score in claims["score"]]
    assert (values["lowest_miss"], values["highest_miss"]) == (min(misses), max(misses))
    said = {-1: "too low", 0: "equal to the true AUC", 1: "too high"}[np.sign(misses[chosen])]
    assert said in frame.verdict and claims["split"][chosen].lower() in frame.verdict


def test_the_pairs_drawn_are_marked_by_their_order_and_are_right_as_often_as_the_auc_says():
    frames = [PatientVisits.frame_at({"seed": seed}) for seed in range(12)]
    pairs = [frame.tables["pairs"] for frame in frames]
    right = np.array([each["text"] == "right" for each in pairs])
    assert np.array_equal(right, [each["x0"] > each["x1"] for each in pairs])
    assert right.mean() == pytest.approx(np.mean([each.values()["this_clinic"] for each in frames]), abs=0.1)


def test_hiding_what_has_no_effect_hardly_matters():
    no_months, no_patients = scores(month_effect=0), scores(patient_effect=0)
    assert no_months["row"] == pytest.approx(no_months["time"], abs=0.02)
    assert no_patients["row"] == pytest.approx(no_patients["patient"], abs=0.02)


def test_the_gap_needs_a_patient_or_a_month_effect():
    usual, control = scores(), scores(patient_effect=0, month_effect=0)
    assert usual["row"] - usual["both"] > 0.08
    assert max(control.values()) - min(control.values()) < 0.04


@pytest.mark.parametrize("knobs", corners(PatientVisits, "window"), ids=str)
def test_each_treatment_bends_precision_its_own_way(knobs):
    frame = PatientVisits.frame_at(knobs)
    values = frame.values()
    bias = values["precision"] - values["true_precision"]
    assert (values["wrong_labels"] > 0) == (knobs["treatment"] == "negative" and knobs["wait"] == 0)
    if knobs["wait"] == 30:
        assert bias == values["censored"] == 0
        assert "Every window has closed" in frame.verdict
    else:
        low, high = {"negative": (-1, -0.05), "unknown": (0.02, 1), "open": (-0.03, 0.03)}[knobs["treatment"]]
        assert low < bias < high


@pytest.mark.parametrize("knobs", corners(PatientVisits, "limits"), ids=str)
def test_each_patient_has_a_place_and_the_crosses_are_the_wrong_answers(knobs):
    frame = PatientVisits.frame_at(knobs)
    marks, values = frame.tables["answers"], frame.values()
    child, right = np.char.startswith(marks["note"], "A child"), marks["shape"] == "circle"
    assert len(set(zip(marks["x"], marks["y"], strict=True))) == values["patients_tested"]
    assert (right.mean(), right[child].mean()) == (values["overall"], values["on_children"])
    assert (marks["x"][child].min() > marks["x"][~child].max() + 1) == (knobs["scored"] == "apart")
    assert values["auc_halved"] == values["auc_stated"]


def test_the_snippet_tests_only_settled_later_visits_of_new_patients():
    given = arrays()
    names, times = run_snippet("visits", given), given["times"]
    train, test = names["train"], names["test"]
    assert not set(given["groups"][train]) & set(given["groups"][test])
    assert times[train].max() + 30 < times[test].min() and times[test].max() + 30 <= times.max()
