"""Shapes from real tables that resemble a leak of some kind, and are not one of that kind."""

import numpy as np
import pandas as pd
import pytest

from splitlab.auditing import audit
from splitlab.auditing.checks.formulas import find_formula
from splitlab.auditing.windows import Series, find_windows
from tests.auditing.tables import independent, kinds, only, sides

pytestmark = pytest.mark.usefixtures("few_trees")


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def leaking_windows(y, **columns):
    in_order = Series(None, np.zeros(len(y), np.intp), None)
    windows = find_windows(pd.DataFrame(columns, dtype=float), np.asarray(y, float), [in_order])
    return [name for name, window in windows.items() if window.leaks]


def test_a_flag_that_mostly_agrees_with_the_target_is_no_window(rng):
    y = pd.Series(rng.random(400) < 0.25).astype(float)
    flag = y * (rng.random(400) < 0.65)
    assert leaking_windows(y, flag=flag, recent=y.rolling(3).max()) == ["recent"]


def test_a_timetable_that_the_target_keeps_to_is_no_window(rng):
    planned = pd.Series(np.tile([1, 2, 4, 8, 16, 32, 12], 40))
    y = planned + rng.normal(0, 0.5, 280)
    windows = {"planned": planned.rolling(3).mean(), "recent": y.rolling(3).mean()}
    assert leaking_windows(y, **windows) == ["recent"]


def test_the_logarithm_of_a_rising_target_is_not_called_its_maximum(rng):
    y = 20 + rng.gamma(2, 0.2, 200).cumsum()
    assert leaking_windows(y, logarithm=np.log(y)) == []


def forecasts(rng, countries):
    """Growth that was projected twice. The target is simulated, so it wobbles a little."""
    year, country = np.divmod(np.arange(80 * countries), countries)
    start, growth = rng.uniform(50, 400, countries)[country], rng.uniform(1, 4, countries)[country]
    y = start + growth * year + rng.normal(0, 0.2, len(year))
    forecast = np.where(year >= 40, 1.03 * (start + growth * (year + 7)), np.nan)
    return pd.DataFrame({"year": 1970 + year, "forecast": forecast, "y": y})


def window_findings(df, time):
    found = audit(df, target="y", time=time).findings
    return {name: each.severity for each in found if "follows the" in each.message for name in each.columns}


@pytest.mark.sample("0-*")
@pytest.mark.parametrize("countries", [2, 7])
@pytest.mark.parametrize("draw", range(4))
def test_a_smooth_forecast_is_no_window(rng, countries, draw):
    df = [forecasts(rng, countries) for _ in range(4)][draw]
    assert window_findings(df.assign(recent=df.y.rolling(5).mean()), "year") == {"recent": "error"}


@pytest.mark.sample(every=3)
@pytest.mark.parametrize("draw", range(10))
def test_a_rough_forecast_of_a_smooth_target_is_not_called_a_leak(rng, draw):
    # About half of these fit a window, but do not share its surprises.
    for _ in range(draw + 1):
        df = forecasts(rng, 7)
        df["forecast"] += rng.normal(0, 0.2, len(df))
    assert not window_findings(df, "year")


def orders(rng, sizes, usual):
    day = np.repeat(np.arange(60), rng.choice(sizes, 60))
    df = pd.DataFrame({"day": day, "y": usual + rng.choice([0, -1, -2], len(day), p=[0.9, 0.07, 0.03])})
    return df.assign(line=df.groupby("day").cumcount() + 1, so_far=df.groupby("day").y.cumsum())


@pytest.mark.sample("0-*")
@pytest.mark.parametrize("sizes", [[16], range(2, 14)], ids=["regular", "irregular"])
@pytest.mark.parametrize("usual", [1, 4])
@pytest.mark.parametrize("draw", range(3))
def test_a_counter_is_no_sum_of_a_nearly_constant_target(rng, sizes, usual, draw):
    df = [orders(rng, sizes, usual) for _ in range(3)][draw]
    assert window_findings(df, "day") == {"so_far": "error"}


def questionnaire(rng, rows=3000):
    """Seven answers from 0 to 2, of which one is the target, and a party that the scores leave out."""
    leaning = rng.normal(size=(rows, 1)) + rng.normal(0, 0.8, (rows, 7))
    answers = pd.DataFrame(np.digitize(leaning, [-0.4, 0.4]), columns=[*"abcdef", "y"])
    return answers, rng.uniform(0.5, 1.5, 7), rng.integers(3, size=rows)


def latent(points):
    return np.sinh((points - points.mean()) / points.std() / 2).round(6)


def test_a_score_that_holds_the_target_is_named_and_makes_no_copies(rng):
    answers, weights, party = questionnaire(rng)
    result = audit(answers.assign(party=party, attitude=latent(answers @ weights)), target="y")
    asked = [(each.kind, each.severity, each.columns) for each in result.findings if each.severity != "note"]
    assert asked == [("dominant_column", "warning", ("attitude",))]


def test_a_score_of_the_other_answers_is_no_leak_and_makes_no_copies(rng):
    answers, weights, party = questionnaire(rng)
    df = answers.assign(party=party, attitude=latent(answers.drop(columns="y") @ weights[:-1]))
    assert not {"copies", "target_leak"} & {each.kind for each in audit(df, target="y").findings}


def test_copies_are_still_found_beside_a_score(rng):
    answers, weights, _ = questionnaire(rng, 600)
    df = answers.assign(attitude=latent(answers @ weights), income=rng.lognormal(10, 1, 600).round(2))
    assert "copies" in kinds(audit(pd.concat([df, df.head(200)]), target="y"), "error")


def test_a_total_of_the_answers_is_found_though_some_were_skipped(rng):
    answers, weights, party = questionnaire(rng)
    attitude = latent(answers @ weights)
    answers = answers.mask((rng.random(answers.shape) < 0.03) & (answers.columns != "y"))
    df = answers.assign(party=party, attitude=attitude, total=answers.sum(axis=1, skipna=False))
    assert [each.columns for each in audit(df, target="y").errors] == [("total",)]


def test_two_outliers_make_no_formula(rng):
    y = np.append(rng.integers(-2, 3, 100), [15, 15]).astype(float)
    assert (
        find_formula(pd.DataFrame({"censored": y == 15, "dose": rng.random(102)}, dtype=float), y, 1) is None
    )


def test_times_that_are_censored_together_were_not_oversampled(rng):
    y = rng.random(600) < 0.5
    end = rng.uniform(10, 3000, (600, 1))
    times = np.where(y[:, None], end * rng.random((600, 5)), end).round()
    assert "oversampling" not in kinds(audit(pd.DataFrame(times).assign(y=y), target="y"), "error")


def test_a_handful_of_free_copies_is_no_leak_in_a_small_table():
    df = independent(rows=120, task="numeric").assign(side=sides(np.arange(120) >= 90))
    df = pd.concat([df, df.head(4).assign(side="test")])
    assert only(audit(df, target="y", split="side"), "copies").severity == "note"


def test_a_panel_that_is_split_forward_is_not_told_to_shuffle(rng):
    shop, day = np.divmod(np.arange(300), 30)
    df = pd.DataFrame({"day": day, "size": shop, "y": 10 * shop + rng.normal(size=300)})
    result = audit(df.assign(side=sides(day >= 24)), target="y", time="day", split="side")
    assert only(result, "row_order").advice == "Never give a model the row number."
