import json

import numpy as np
import pytest

from simulations.detective.cases import CASES, CAUSES, ROWS, deal
from splitlab_course.chapters.detective.evidence import CHANCE, PROBES
from splitlab_course.chapters.detective.rulings import SUSPECTS
from splitlab_course.chapters.detective.scenario import Detective
from splitlab_course.chapters.detective.stories import STORIES
from tests.chapters.snippets import run_snippet

every_case = pytest.mark.parametrize(("number", "cause"), list(enumerate(deal(0), 1)))


def test_every_case_has_a_story_and_every_cause_can_be_named():
    assert len(STORIES) == CASES and tuple(SUSPECTS) == CAUSES


@every_case
def test_only_the_true_cause_solves_and_each_ruling_quotes_its_numbers(number, cause):
    for suspect in SUSPECTS:
        frame = Detective.frame_at({"scene": "accuse", "case": number, "suspect": suspect})
        values = frame.values()
        assert (values["ruling"] == "Solved") == frame.verdict.startswith("Solved") == (suspect == cause)
        assert f"{values['reported']:.0%}" in frame.verdict and f"{values['repaired']:.0%}" in frame.verdict


@every_case
def test_no_frame_gives_the_cause_away_before_it_is_named(number, cause):
    wrong = [{"scene": "accuse", "suspect": suspect} for suspect in ("none", *SUSPECTS) if suspect != cause]
    for knobs in [{}, *({"scene": "probe", "probe": probe} for probe in PROBES), *wrong]:
        sent = json.dumps(Detective.frame_at({"case": number, **knobs}).to_plain())
        assert not any(word in sent for word in ("Solved", '"leak"', f'"{cause}"')), knobs


@every_case
def test_probes_name_a_column_only_when_it_stands_clear_of_chance(number, cause):
    importance, metadata = (
        Detective.frame_at({"scene": "probe", "case": number, "probe": probe}).verdict
        for probe in ("importance", "metadata")
    )
    assert importance.startswith("No feature") == (cause == "lopsided")
    assert metadata.startswith("Source alone" if cause == "source" else "The day, ID and source do not")


def test_drift_is_not_ruled_out_by_a_steady_score_when_the_score_fell():
    fell = []
    for data_seed in range(12):
        case = deal(data_seed).index("copies") + 1
        frame = Detective.frame_at(
            {"scene": "accuse", "case": case, "suspect": "drift", "data_seed": data_seed}
        )
        fell.append(frame.values()["reported"] - frame.values()["repaired"] > CHANCE)
        assert ("score well below" in frame.verdict) != fell[-1]
    assert any(fell) and not all(fell)


@pytest.mark.parametrize(("shift", "low", "high"), [(0, 0.35, 0.65), (2, 0.9, 1)])
def test_the_take_home_probe_finds_drift_and_is_not_fooled_by_people_or_copies(shift, low, high):
    rng = np.random.default_rng(0)
    person = np.repeat(np.arange(150), 4)  # each is seen in one short period
    features = rng.standard_normal((150, 4))[person] + 0.05 * rng.standard_normal((600, 4))
    features[person >= 113] += shift
    twice = np.tile(np.arange(600), 2)  # and every row is entered again under another ID
    given = {"X": features[twice], "y": rng.integers(2, size=600)[twice], "times": person[twice]}
    printed = run_snippet("detective", given | {"groups": np.r_[person, 150 + np.arange(600)]})["printed"]
    assert "repeated rows: 600" in printed and low <= float(printed.split()[-1]) <= high


@every_case
def test_the_report_draws_each_row_once_and_its_crosses_are_the_wrong_answers(number, cause):
    frame = Detective.frame_at({"case": number})
    marks = frame.tables["report"]
    assert len(set(zip(marks["x"], marks["y"], strict=True))) == ROWS
    assert np.mean(marks["marker"] != "x") == pytest.approx(frame.values()["reported"])
