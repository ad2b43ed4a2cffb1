import re

import numpy as np
import pytest
from scipy.interpolate import RegularGridInterpolator
from sklearn.model_selection import GridSearchCV, GroupKFold

from simulations.story.choosing import TEST, contest, untuned_accuracy
from simulations.story.fruit import HEIGHTS, WIDTHS
from simulations.story.trees import split_orchard
from splitlab.course.lesson import lesson_of
from splitlab.course.loading import scenario_of
from splitlab.web.export.table import exported_stops, positions
from tests.chapters import typical
from tests.chapters.snippets import run_snippet

STORY = scenario_of("start")
HARVEST = STORY.steps[0].harvest
MOST_WORDS, MOST_CONTROLS, MOST_NUMBERS = 70, 2, 3
INTRODUCED = {
    "row": "rows",
    "feature": "rows",
    "label": "rows",
    "accuracy": "fit",
    "generalisation": "new",
    "split": "hold-out",
    "training": "hold-out",
    "validation": "hold-out",
    "test": "hold-out",
    "neighbour": "overfit",
    "flexib": "overfit",
    "underfitting": "overfit",
    "overfitting": "overfit",
    "hyperparameter": "choose",
    "tuning": "choose",
    "fold": "folds",
    "cross-validation": "folds",
    "leak": "leak",
    "grouped": "together",
}


def frames(scene, most=40):
    every = list(positions(exported_stops(STORY)[scene]))
    return [STORY.frame_at(knobs) for knobs in [*every[:: len(every) // most + 1], every[-1]]]


def on_harvest(scene, seed, **knobs):
    return type("Other", (STORY.step_named(scene),), {"harvest": seed})(**knobs).frame()


def headlines(seed):
    """The numbers that carry the screens' points. The first four must be above zero to show them."""
    ours, untuned = contest(seed), untuned_accuracy(seed)
    best, later, test = map(ours.of_winner, (ours.validation, ours.later, ours.test))
    leaky, honest = (split_orchard(seed, whole_trees).scores for whole_trees in (False, True))
    return [
        best - ours.validation[0],  # underfitting
        best - ours.validation[-1],  # overfitting
        later - untuned,  # the gain from tuning
        leaky[0] - honest[0],
        leaky.mean() - honest.mean(),
        untuned,
        ours.train[0] - ours.validation[0],
        np.sum(ours.validation == best),
        best - later,
        best - test,
    ]


def test_the_harvest_is_the_first_typical_one_and_any_typical_one_shows_the_points():
    quartiles = typical.middle_half(headlines)
    assert typical.first_typical([headlines], [quartiles]) == HARVEST
    assert min(quartiles[0][:4]) > 0


def test_the_screens_name_underfitting_overfitting_and_the_gain_from_tuning():
    assert "underfits" in STORY.frame_at({"scene": "overfit"}).verdict
    assert "overfits" in STORY.frame_at({"scene": "overfit", "flexibility": 6}).verdict
    before = STORY.frame_at({"scene": "new"}).readouts["new_accuracy"].text
    assert (
        f"Tuning still helped: our first model scored {before}" in STORY.frame_at({"scene": "luck"}).verdict
    )


@pytest.mark.parametrize("scene", STORY.scene_names())
def test_a_screen_keeps_to_its_limits_and_uses_no_word_before_its_time(scene):
    step, prose = STORY.step_named(scene), lesson_of("start").scenes[scene]
    assert len(step.controls()) <= MOST_CONTROLS
    later = STORY.scene_names()[STORY.scene_names().index(scene) + 1 :]
    for frame in frames(scene):
        shown = [each for name, each in frame.readouts.items() if each.label or name.endswith("_text")]
        words = f"{prose} {frame.verdict}"
        assert len(words.split()) <= MOST_WORDS, frame.verdict
        everything = " ".join([step.title, words, *(f"{each.label} {each.text}" for each in shown)])
        assert len(set(re.findall(r"\d+", everything))) <= MOST_NUMBERS
        for word, home in INTRODUCED.items():
            assert home not in later or not re.search(rf"\b{word}", everything, re.IGNORECASE), word


def test_each_new_word_is_set_in_bold_where_it_is_explained():
    for word, scene in INTRODUCED.items():
        assert re.search(rf"\*\*{word}", lesson_of("start").scenes[scene], re.IGNORECASE), word


def test_a_fruit_is_the_same_fruit_on_every_screen():
    notes = {}
    for scene in STORY.scene_names():
        tables = STORY.frame_at({"scene": scene}).to_plain()["tables"]
        drawn = [
            pair
            for name in {"map", "boxed"} & set(tables)
            for pair in zip(tables[name]["id"], tables[name]["note"], strict=True)
        ]
        assert len(dict(drawn)) == len(drawn)
        assert all(notes.setdefault(fruit, note) == note for fruit, note in drawn), scene


@pytest.mark.parametrize("scene", ["fit", "new", "overfit", "choose", "luck", "test", "leak", "together"])
def test_the_shading_under_a_fruit_agrees_with_its_mark(scene):
    for frame in frames(scene):
        fruit, shape = frame.tables["map"], frame.tables["field_shape"]
        grid = np.linspace(*HEIGHTS, shape["up"]), np.linspace(*WIDTHS, shape["across"])
        field = RegularGridInterpolator(grid, frame.tables["field"]["lead"].reshape(shape["up"], -1))
        leads = field(np.column_stack([fruit["y"], fruit["x"]]))
        looks_right = (leads > 0) == (fruit["marker"] == "triangle")
        clear = (fruit["mark"] != "") & (np.abs(leads) > 5)  # a quarter of a millimetre off the line
        assert np.array_equal(looks_right[clear], fruit["mark"][clear] == "right")


def test_the_lines_of_a_vote_end_on_training_fruit_whose_majority_gives_the_mark():
    for frame in frames("overfit"):
        tables = frame.to_plain()["tables"]
        fruit, vote = tables["map"], tables["vote"]
        places = list(zip(fruit["x"], fruit["y"], strict=True))
        voters = [places.index(end) for end in zip(vote["x1"], vote["y1"], strict=True)]
        asked = places.index((vote["x0"][0], vote["y0"][0]))
        assert frame.values()["flexibility_text"].startswith(f"{len(voters)} ")
        assert {fruit["tone"][each] for each in voters} == {"train"} and fruit["tone"][asked] == "validation"
        agreeing = np.mean([fruit["marker"][each] == fruit["marker"][asked] for each in voters])
        assert (agreeing > 0.5) == (fruit["mark"][asked] == "right")


def test_no_drag_spoils_the_perfect_score_though_each_moves_the_boundary():
    moved = frames("fit")
    assert {frame.values()["seen_accuracy"] for frame in moved} == {1}
    assert len({frame.tables["field"]["lead"].tobytes() for frame in moved}) >= len(moved) - 1


def test_the_test_set_is_unscored_from_the_split_until_it_is_opened():
    shut = [frame for scene in ("hold-out", "overfit", "choose", "luck") for frame in frames(scene)]
    for frame in [*shut, STORY.frame_at({"scene": "test"})]:
        boxed = frame.tables["boxed"]
        assert set(boxed["id"][boxed["box"] == "test"]) == set(TEST)
        assert set(boxed["mark"][boxed["box"] == "test"]) == {""}
        assert frame.values().get("test_accuracy", "?") == "?"
    opened = STORY.frame_at({"scene": "test", "opened": 1}).values()
    assert opened["test_accuracy"] == contest(HARVEST).of_winner(contest(HARVEST).test)


def test_a_deal_is_solved_only_with_whole_trees_on_both_sides():
    for deal in [*range(0, 4096, 7), 4095]:
        trees = [deal >> 3 * tree & 7 for tree in range(4)]
        values = STORY.frame_at({"scene": "deal", "deal": deal}).values()
        assert values["leaking"] == sum(tree.bit_count() for tree in trees if tree != 7)
        assert values["solved"] == (set(trees) == {0, 7})
    assert STORY.frame_at({"scene": "deal"}).values()["leaking"] > 0


def test_a_harvest_that_goes_against_the_point_is_told_so():
    contests = {seed: contest(seed) for seed in range(60)}
    no_fall = next(seed for seed, each in contests.items() if each.validation[-1] == each.validation.max())
    assert "No other model scores higher" in on_harvest("overfit", no_fall, flexibility=6).verdict
    no_gain = next(
        seed for seed, each in contests.items() if each.of_winner(each.later) <= untuned_accuracy(seed)
    )
    assert "did not help" in on_harvest("luck", no_gain).verdict
    unlucky = next(
        seed
        for seed, each in contests.items()
        if each.validation.max() < min(each.of_winner(each.later), each.of_winner(each.test))
    )
    assert "By chance" in on_harvest("luck", unlucky).verdict
    assert "is above" in on_harvest("test", unlucky, opened=1).verdict


def test_the_closing_lines_keep_trees_whole_and_tune_as_a_grid_search_does():
    made = run_snippet("start")
    rest, groups = made["rest"], made["groups"]
    assert not set(groups[rest]) & set(groups[made["test"]])
    search = GridSearchCV(
        made["model"], {"kneighborsclassifier__n_neighbors": [25, 9, 3, 1]}, cv=GroupKFold(4)
    )
    search.fit(made["X"][rest], made["y"][rest], groups=groups[rest])
    assert made["winner"][-1].n_neighbors == search.best_estimator_[-1].n_neighbors > 1
