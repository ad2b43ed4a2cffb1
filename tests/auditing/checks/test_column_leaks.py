import numpy as np
import pandas as pd
import pytest

from splitlab.auditing import audit
from tests.auditing.tables import independent, kinds, only, series, sides

pytestmark = pytest.mark.usefixtures("few_trees")

NOISE = np.random.default_rng(1).normal(size=400)


def run(df, **options):
    return audit(df, target="y", split="side", **options)


@pytest.mark.parametrize(
    ("task", "leak"),
    [
        ("numeric", lambda y: {"p": y + 0.01 * NOISE}),
        ("numeric", lambda y: {"p": np.exp(y)}),
        ("numeric", lambda y: {"p": y + 3 * NOISE, "q": 3 * NOISE}),
        ("numeric", lambda y: {"p": y * np.exp(NOISE), "q": np.exp(NOISE)}),
        ("binary", lambda y: {"p": y.map({"yes": "refunded", "no": "kept"})}),
        ("binary", lambda y: {"p": (y == "yes") + 0.05 * NOISE, "q": y == "no"}),
        ("binary", lambda y: {"p": np.where(y == "yes", np.nan, NOISE)}),
        ("multiclass", lambda y: {"p": np.where(y == "high", NOISE, np.nan)}),
    ],
    ids=[
        "copy",
        "transform",
        "difference",
        "ratio",
        "recoding",
        "twice over",
        "empty",
        "filled for one class",
    ],
)
def test_a_giveaway_is_an_error_and_the_honest_score_is_the_one_without_it(task, leak):
    clean = independent(task=task)
    if task == "numeric":
        clean["y"] += 20
    added = leak(clean.y)
    result = run(clean.assign(**added))
    # In a formula, q is an innocent partner: it stays.
    partner = {"q": added.pop("q")} if task == "numeric" and "q" in added else {}
    assert [finding.columns for finding in result.errors] == [tuple(added)]
    assert result.honest == run(clean.assign(**partner)).given


def test_emptiness_gives_away_the_label_in_a_tiny_table():
    df = pd.DataFrame({"x": [1, 2, 3, 4, *[None] * 4], "y": [0] * 4 + [1] * 4})
    assert kinds(audit(df, target="y"), "error") == ["missingness"]


def test_a_noisy_late_column_is_a_question():
    df = independent()
    result = run(df.assign(y=np.roll(df.y, 1), late=np.roll(df.y == "yes", 1) + 0.4 * NOISE))
    assert not result.errors and only(result, "dominant_column").columns == ("late",)


def test_two_columns_that_tell_the_class_only_together_are_named_together():
    df = independent().assign(p=NOISE > 0)
    result = run(df.assign(y=np.roll(df.y, 1), q=df.p ^ np.roll(df.y == "yes", 1)))
    assert set(only(result, "dominant_column").columns) == {"p", "q"}


def test_classes_that_every_column_separates_are_just_easy():
    df = independent()
    df[list("abcd")] += 30 * (df.y == "yes").to_numpy()[:, None]
    assert not run(df.drop(columns=["e", "colour"])).errors


def test_yesterdays_value_in_a_steep_series_is_no_copy_of_todays():
    df = series()
    assert not run(
        df.assign(y=df.y + 50 * df.id, yesterday=df.yesterday + 50 * df.id - 50), time="date"
    ).errors


def test_an_opening_price_is_no_copy_of_the_closing_price_across_shares():
    day, share = np.divmod(np.arange(400), 8)
    prices = 20 * (share + 1) + np.cumsum(0.3 * NOISE.reshape(50, 8), axis=0).ravel()
    df = pd.DataFrame({"day": day, "share": np.array(list("abcdefgh"))[share], "y": prices})
    df = df.assign(opening=prices - 0.3 * NOISE, side=sides(day >= 40))
    assert not run(df, time="day").errors


@pytest.mark.parametrize(
    ("source", "leaks"), [("all", True), ("train", False), ("smoothed", False), ("true", False)]
)
def test_a_group_mean_leaks_only_if_it_counts_the_held_out_rows(source, leaks):
    rng = np.random.default_rng(0)
    shop, rate = rng.integers(60, size=900), rng.uniform(0.2, 0.8, 60)
    df = pd.DataFrame(
        {"shop_id": shop, "y": rng.random(900) < rate[shop], "side": sides(np.arange(900) >= 750)}
    )
    past = df[df.side == "train"].groupby("shop_id").y
    means = {
        "all": df.groupby("shop_id").y.mean(),
        "train": past.mean(),
        "smoothed": (past.sum() + 1) / (past.size() + 2),
        "true": pd.Series(rate),
    }
    assert bool(run(df.assign(rate=df.shop_id.map(means[source]))).errors) == leaks


def test_an_identifier_handed_out_by_class_is_a_leak_and_the_bare_order_a_note():
    df = independent().sort_values("y", kind="stable")
    result = run(df.assign(case_id=[f"C{n:04}" for n in range(400)]))
    assert kinds(result, "error") == ["identifier"] and result.honest == run(df).given
    assert only(run(df), "row_order").severity == "note"


def test_an_identifier_in_random_order_is_no_finding():
    result = run(independent().assign(id=range(400)))
    assert not result.errors and not any("id" in finding.columns for finding in result.findings)


def houses():
    rng = np.random.default_rng(0)
    df = pd.DataFrame({"area": rng.integers(40, 300, 400), "rooms": rng.integers(1, 9, 400)})
    df = df.assign(plot=rng.integers(100, 900, 400), side=sides(df.index % 4 == 0))
    return df.assign(y=(df.area * (900 + 90 * df.rooms) * np.exp(0.15 * NOISE)).round(-2))


@pytest.mark.parametrize(
    ("target", "digits"),
    [(lambda y: y, 0), (np.log, 12), (lambda y: y - 200_000, 1)],
    ids=["rounded", "log", "signed"],
)
def test_a_price_per_area_goes_and_the_area_stays(target, digits):
    clean = houses().assign(y=lambda df: target(df.y))
    result = run(clean.assign(unit=((houses() if target is np.log else clean).y / clean.area).round(digits)))
    assert [each.columns for each in result.findings if each.severity != "note"] == [("unit",)]
    assert result.audited.removed == ("unit",) and result.honest == run(clean).given


@pytest.mark.parametrize(("size", "statistic"), [(2, "std"), (3, "mean"), (11, "max"), (60, "mean")])
def test_a_window_leaks_only_if_it_includes_today(size, statistic):
    df = series(rows=300).drop(columns="id")
    leaky, shifted = (
        df.assign(recent=df.y.shift(lag).rolling(size).agg(statistic).round(3)) for lag in (0, 1)
    )
    assert run(leaky, time="date").audited.removed == ("recent",)
    assert not run(shifted, time="date").errors


def test_grades_of_a_rate_are_bands_despite_a_stray_and_however_fine():
    df = independent(task="numeric")
    step = pd.qcut(df.y, 25, labels=False)
    grades = {"grade": (step // 5).map("ABCDE".__getitem__), "fine": step.map("G{:02}".format)}
    df = df.assign(**grades, y=5 + step + 0.3 * (NOISE > 0))
    df.loc[df.y.idxmax(), "y"] = 5
    assert run(df).audited.removed == ("fine", "grade")


def test_a_flag_cut_from_the_target_is_found_in_a_file_sorted_in_two_parts():
    df = independent(task="numeric").assign(low=lambda df: df.y < -1).sort_values(["low", "y"])
    assert run(df).audited.removed == ("low",)


def test_a_follow_up_time_is_asked_about_though_it_is_named_like_a_time():
    df = independent()
    result = run(df.assign(time=(200 - 130 * (df.y == "yes") + 50 * NOISE).round()))
    assert only(result, "dominant_column").columns == ("time",)


def test_the_only_feature_is_never_called_an_identifier():
    df = pd.DataFrame({"level": range(40), "y": np.arange(40) ** 2 + 40 * NOISE[:40]})
    assert "identifier" not in [each.kind for each in audit(df, target="y").findings]


def test_a_noiseless_simulation_can_be_overruled_by_column_or_by_kind():
    df = independent().assign(y=lambda df: df.a + 2 * df.b)
    assert run(df).audited.removed == ("a", "b")
    assert run(df, allow="a").audited.removed == ("b",)
    for allow in (["a", "b"], "target_leak"):
        result = run(df, allow=allow)
        assert [each.overruled for each in result.findings] == [True]
        assert result.honest == result.given and "You overruled 1 finding" in result.verdict


def test_a_ratio_that_adds_one_to_a_count_keeps_the_count():
    df = independent(task="numeric").assign(hits=np.arange(400) % 90, y=lambda df: np.exp(df.y / 3))
    assert run(df.assign(cost=df.y / (df.hits + 1))).audited.removed == ("cost",)


def test_a_name_in_camel_case_tells_which_column_was_worked_out():
    df = independent(task="numeric")
    assert run(df.assign(priceChange=df.a - df.y)).audited.removed == ("priceChange",)


def test_a_median_by_group_is_found_among_many_other_categories():
    rng = np.random.default_rng(0)
    df = independent(task="numeric").assign(zone=[f"z{n}" for n in rng.integers(30, size=400)])
    df = df.assign(**{f"flag{n}": rng.choice(["yes", "no"], 400) for n in range(22)})
    assert run(df.assign(usual=df.groupby("zone").y.transform("median"))).audited.removed == ("usual",)


def test_a_window_is_found_within_a_column_that_was_left_out():
    df = series().assign(town=np.tile(["Ash", "Elm", "Oak", "Yew"], 100)).drop(columns="yesterday")
    df["recent"] = df.groupby("town").y.transform(lambda y: y.rolling(3).mean())
    assert run(df.set_index("town"), time="date").audited.removed == ("recent",)
