"""`splitlab.explore`, and the chapter's words on tables of many kinds."""

import asyncio
import runpy
from concurrent.futures import ThreadPoolExecutor

import holoviews as hv
import numpy as np
import pandas as pd
import panel as pn
import pytest
from scipy.stats import mannwhitneyu, ttest_ind
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import splitlab
from splitlab.auditing.metrics import METRICS
from splitlab.course.loading import scenario_of
from splitlab.course.questions import field_of
from splitlab.exploring.leakage import Comparison
from splitlab.exploring.opening import open_dataset
from splitlab.web.site import control_specs
from tests.chapters.contract import check_frame
from tests.exploring import tables

pytestmark = pytest.mark.usefixtures("few_fits")
CHAPTER = scenario_of("your-data")
SCENES = CHAPTER.scene_names()


def verdict(df, knobs, **roles):
    return CHAPTER.frame_at(knobs, open_dataset(df, target="y", **roles)).verdict


def messy():
    df, rng = tables.visits(), np.random.default_rng(0)
    words = np.array(["good", "late", "broken", "fine", "thanks", "again", "never", "cheap", "box"])
    return df.assign(
        **{"it's <b>": df.a.where(df.b > -1), "seen": pd.date_range("2030-01-01", periods=len(df))[::-1]},
        ward=rng.choice(["east", "west", None], len(df)),
        flag=df.c > 0,
        note=[" ".join(rng.choice(words, 8)) for _ in df.index],
        y=df.y.map({0: "no", 1: "yes"}),
    )


AWKWARD = {
    "messy": (messy(), {"group": "patient", "allow": ["seen"], "scoring": "f1"}),
    "groups and time": (messy().assign(y=lambda df: df.a * 1e-5), {"group": "patient", "time": "seen"}),
    "series": (tables.series(), {"time": "date", "gap": "5 days", "scoring": "r2"}),
    "bare series": (tables.series()[["date", "y"]], {"time": "date"}),
    "copies": (tables.with_copies(), {"scoring": "neg_log_loss"}),
    "rare": (tables.plain(positive=0.02), {}),
    "six rows": (tables.plain(6), {}),
    "twenty rows": (tables.plain(20, numeric=True), {}),
    "one group": (tables.plain().assign(site="A"), {"group": "site"}),
    "two groups": (tables.plain().assign(site=["A", "B"] * 120), {"group": "site"}),
    "two times": (tables.plain().assign(year=[2030, 2031] * 120), {"time": "year"}),
    "class of one": (tables.plain().assign(y=lambda df: np.where(df.index, df.y, 2)), {}),
    "one positive": (tables.plain().assign(y=lambda df: df.index == 7), {}),
    "constant columns": (tables.plain().assign(a=1, b=2, c=None), {}),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_every_step_gives_a_sound_frame_while_it_fills_and_when_it_is_full(name):
    df, roles = AWKWARD[name]
    data = open_dataset(df, target="y", **roles)
    for scene in SCENES:
        while (found := CHAPTER.frame_so_far({"scene": scene}, data))[1].jobs:
            assert found[0].to_plain()["verdict"] and 0 <= found[0].progress < 1
            for job in found[1].jobs[:4]:
                job()
        for split in ("random", "grouped", "forward") if scene == "leak" else ("random",):
            check_frame("your-data", CHAPTER, scene, {"scene": scene, "split": split}, data)


@pytest.mark.parametrize(
    ("name", "knobs", "sentence"),
    [
        ("six rows", {}, "has 6 rows, which is too few"),
        ("twenty rows", {"scene": "optimism"}, "needs 40 or more"),
        ("twenty rows", {}, "Only the split changed"),
        ("one group", {"scene": "leak", "split": "grouped"}, "'site' has only one group"),
        ("one group", {}, "only one group, so these splits are by row"),
        ("one group", {"scene": "optimism"}, "On validation the winner"),
        ("class of one", {}, "Class '2' has one row"),
        ("rare", {"scene": "leak", "split": "forward"}, "needs a time column"),
    ],
)
def test_a_step_that_a_table_limits_says_why(name, knobs, sentence):
    assert sentence in verdict(AWKWARD[name][0], knobs, **AWKWARD[name][1])


@pytest.mark.parametrize(
    ("df", "roles", "honest", "cause"),
    [
        (tables.visits(), {"group": "patient"}, "grouped", "its 'patient' is also in training"),
        (tables.series().eval("y = y + day / 4"), {"time": "date"}, "forward", "a training row is later"),
        (tables.with_copies(600), {}, "grouped", "a copy of it is in training"),
    ],
)
def test_a_leak_is_outlined_priced_and_gone_in_the_honest_split(df, roles, honest, cause):
    lab = splitlab.explore(df, target="y", scene="leak", model="memoriser", **roles)
    assert lab.readouts["leaked_rows"] > 0 and lab.readouts["leak_gain"] > 0
    assert cause in lab._frame.verdict
    random, fair, gain = (
        lab._frame.readouts[name].text for name in ("random_score", "honest_score", "leak_gain")
    )
    kind = {"grouped": "grouped splits", "forward": "splits by time"}[honest]
    assert f"look {gain} better than {kind} do." in lab._frame.verdict
    assert float(gain) == pytest.approx(abs(float(random) - float(fair)))
    assert any(lab._frame.tables["grid"]["leak"])
    lab.knobs.split = honest
    for lab.knobs.seed in range(7):
        assert lab.readouts["leaked_rows"] == 0 and not any(lab._frame.tables["grid"]["leak"])
        assert "test" in lab._frame.tables["grid"]["tone"]


@pytest.mark.parametrize(
    ("honest", "clear"),
    [
        ([3.0, 3.1, 3.2, 3.3, 1.9], True),
        ([2.5, 2.6, 2.7, 2.8, 90], True),
        ([1.6, 2.1, 2.4, 2.6, 8.5], False),
        ([2.0, 2.1, 2.2, 2.3, 2.4], False),
    ],
)
def test_a_gap_is_clear_where_a_t_test_or_a_rank_test_of_five_folds_says_so(honest, clear):
    random = np.array([2.0, 2.1, 2.2, 2.3, 2.4])
    scores = {"random": np.tile(random, 4), "forward": np.array(honest)}
    assert Comparison(scores, "forward", None, None, False).gap_is_clear == clear
    by_means = abs(ttest_ind(random, honest, equal_var=False).statistic) > 2
    assert (by_means or mannwhitneyu(random, honest).pvalue < 0.05) == clear


def test_the_forest_is_the_same_model_on_every_split_and_so_cannot_follow_a_trend():
    df = tables.series().eval("y = 3 * day + noise")
    lab = splitlab.explore(df, target="y", time="date", scene="leak")
    assert lab.readouts["honest_score"] > 10 * lab.readouts["random_score"] > lab.readouts["rule_score"]
    assert lab._frame.verdict.endswith("On splits by time, the simple rule does better than the model.")


@pytest.mark.parametrize(
    ("label", "model", "standing"),
    [("a * a", "forest", "beats both"), ("a + b", "linear", "does not clearly beat the simple rule")],
)
def test_the_lesson_says_whether_the_model_beats_the_simple_rule(label, model, standing):
    df = tables.plain().eval(f"y = {label} + c / 10").drop(columns="c")
    assert standing in splitlab.explore(df, target="y", scene="leak", model=model).readouts["standing"]


def test_a_student_who_types_the_shown_difference_is_right():
    knobs = {"scene": "optimism", "candidates": 50, "validation_size": 20}
    optimism, field = CHAPTER.frame_at(knobs).readouts["optimism"], field_of("your-data", "find-optimism")
    assert abs(float(optimism.text) - optimism.value) <= field.tolerance == 0.01


def test_every_metric_is_explained():
    from splitlab_course.chapters.your_data.meanings import metric_meaning

    assert all(map(metric_meaning, METRICS.values()))


def test_the_lesson_keeps_its_words_where_a_split_cannot_be_made():
    frame = CHAPTER.frame_at({"scene": "leak", "split": "forward"})
    assert "Choose 'year' under" in frame.verdict and frame.values()["cards"] == "Each card is one 'country'."
    assert list(frame.controls["likely_role"].options.values()) == ["Only country", "Also year"]


def test_a_gain_that_no_model_could_reach_is_said_to_be_so():
    df = tables.plain()
    assert "perfect model" not in verdict(df, {})
    easy = df.assign(late=df.y + np.random.default_rng(1).normal(0, 0.27, len(df)))
    assert "even a perfect model is better" in verdict(easy, {}, scoring="accuracy")


def test_a_recording_is_not_shuffled_into_a_split_file_unasked():
    rng = np.random.default_rng(0)
    df = pd.DataFrame(rng.normal(size=(450, 4))).rolling(30).mean()[50:].add_prefix("channel")
    df["y"] = rng.permutation(10).repeat(40) % 2
    assert "--allow row_order" in verdict(df, {"scene": "take-home"})
    assert "The split is random." in verdict(df, {"scene": "take-home"}, allow=["row_order"])


def test_rows_without_a_target_are_not_counted_in_silence():
    df = tables.plain().astype({"y": float})
    df.loc[:1, "y"] = np.nan
    assert open_dataset(df, target="y").about == "Your table has 238 rows with a target."


def test_a_clean_table_is_said_to_be_clean_and_a_likely_group_is_offered():
    assert verdict(tables.plain(), {"scene": "leak"}).startswith("Nothing leaks")
    assert "But 'patient' looks like a group" in verdict(tables.visits(), {"scene": "leak"})
    assert "its 'patient' is also" in verdict(tables.visits(), {"scene": "leak", "likely_role": "first"})
    asked = verdict(tables.visits(), {"scene": "take-home"})
    assert asked.count("no split file yet") == 1 and asked.endswith("add --allow patient.")


def test_another_table_starts_from_seed_zero_wherever_it_is_shown():
    assert CHAPTER.settle({})["data_seed"] > 0
    lab, page = splitlab.explore(tables.plain(), target="y"), control_specs("your-data", own_table=True)
    for name in ("seed", "data_seed"):
        assert getattr(lab.knobs, name) == page[name]["default"] == CHAPTER.on(list).settle({})[name] == 0


def test_a_move_of_k_the_validation_size_or_the_grid_fits_nothing(monkeypatch):
    lab = splitlab.explore(tables.visits(), target="y", group="patient", scene="leak", split="grouped")
    before = lab.readouts["honest_score"]
    lab.knobs.scene = "optimism"
    few = lab.readouts["optimism"]
    monkeypatch.setattr(DecisionTreeClassifier, "_fit", lambda *_, **__: pytest.fail("a tree was fitted"))
    lab.knobs.param.update(candidates=3, validation_size=45)
    assert lab.readouts["validation_rows"] == 45 and lab.readouts["optimism"] < few
    lab.knobs.param.update(scene="leak", split="random", seed=12)
    assert lab.readouts["honest_score"] == before


def test_the_audits_suspect_is_the_first_switch_and_the_score_falls_without_it():
    df = tables.plain().assign(late=lambda df: df.y + np.random.default_rng(1).normal(0, 0.1, 240))
    lab = splitlab.explore(df, target="y", scene="columns", columns_off=1)
    assert lab.readouts["full_score"] > 0.99 and lab.readouts["chosen_score"] < 0.9
    assert lab._frame.controls["columns_off"].options["0"] == "late ?"
    lab.knobs.scene = "take-home"
    assert lab.readouts and "'late'" not in "".join(lab._frame.tables["program"]["text"])


def test_a_pipeline_gets_the_users_own_columns_and_training_rows_only():
    seen = []

    class Watched(StandardScaler):
        def fit(self, X, y=None):
            seen.append(X)
            return super().fit(X)

    model = make_pipeline(make_column_transformer((Watched(), ["a"])), LogisticRegression())
    lab = splitlab.explore(tables.plain(), target="y", model=model)
    assert not seen  # nothing is fitted until it is shown or read
    assert lab.readouts["holdout_sd"] > lab.readouts["kfold_sd"]
    assert {(len(X), *X.columns) for X in seen} == {(180, "a"), (192, "a")}
    assert isinstance(lab.figure(), hv.Overlay)


def test_a_component_on_view_fills_by_itself_and_a_newer_move_ends_the_older_fits():
    async def notebook():
        lab = splitlab.explore(messy(), target="y", group="patient")
        layout, first = lab.__panel__(), lab._backlog
        lab.knobs.rows_share = 0.5
        async with asyncio.timeout(120):
            while lab._frame.progress is not None:
                await asyncio.sleep(0.01)
        assert len(first.jobs) == 10 and lab.readouts["rows_used"] == 120
        lab.knobs.param.update(scene="columns")
        assert lab.readouts["switched_off"] == 0
        layout.select(pn.widgets.MultiChoice)[0].value = [1, 4]
        assert lab.knobs.columns_off == 5

    with ThreadPoolExecutor(1) as thread:  # a browser test may have left a loop running in this one
        thread.submit(asyncio.run, notebook()).result()


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("messy", "linear"),
        ("messy", "memoriser"),
        ("groups and time", "forest"),
        ("series", "linear"),
        ("copies", "forest"),
        ("class of one", "forest"),
        ("own test", "linear"),
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_program_runs_beside_the_file_and_its_split(name, model, tmp_path, capsys, monkeypatch):
    df, roles = AWKWARD.get(name) or (
        tables.plain().assign(part=["train"] * 200 + ["test"] * 40),
        {"split": "part"},
    )
    monkeypatch.chdir(tmp_path)
    df.to_csv("it's mine.csv", index=False)
    data = open_dataset(splitlab.read_table("it's mine.csv"), target="y", **roles)
    for file, text in CHAPTER.frame_at({"scene": "take-home", "model": model}, data).files.items():
        (tmp_path / file).write_text(text, encoding="utf-8")
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "it's mine.csv",
        "it_s_mine.split.json",
        "it_s_mine_model.py",
    ]
    split = runpy.run_path("it_s_mine_model.py")["split"]
    printed = capsys.readouterr().out
    assert f"Validation {data.metric.label}: " in printed and "nan" not in printed and "Test" not in printed
    if "group" in roles:
        assert not set(df.patient[split.train]) & set(df.patient[[*split.validation, *split.test]])
    if "split" in roles:
        assert split.test.tolist() == list(range(200, 240)) and len(split.validation) == 50
