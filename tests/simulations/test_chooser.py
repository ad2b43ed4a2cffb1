"""The chooser's programs, run on generated tables and judged against the rows as they were made."""

import io
import warnings
from contextlib import redirect_stdout
from dataclasses import fields
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.dummy import DummyClassifier
from sklearn.metrics import average_precision_score, get_scorer
from sklearn.metrics.pairwise import haversine_distances

from simulations.chooser import example
from simulations.chooser.design import Design
from simulations.chooser.program import program_for

DESIGNS = [
    design
    for flags in product([False, True], repeat=7)
    if (design := Design(*flags)).forward or not design.delayed
]
LATE_COLUMN = 1
COLUMNS = ("y", "groups", "times", "lat", "lon")
FORMS = ("arrays", "sorted", "shuffled", "filtered", "repeated")


def design_of(*promises):
    return Design(**{field.name: field.name in promises for field in fields(Design)})


def name_of(design):
    return "+".join(name for name, promised in vars(design).items() if promised) or "plain"


def awkward_table(seed, rows=1000):
    """Unsorted, tied dates; named people, some of whom travel; copies across all of those."""
    rng = np.random.default_rng(seed)
    people = rng.integers(30, 120)
    person, original = rng.integers(people, size=rows), rng.integers(rows // rng.integers(1, 4), size=rows)
    site = np.where(rng.random(rows) < 0.02, rng.integers(people, size=rows), person)
    lat, lon = rng.uniform(-15, 15, size=(2, people))[:, site]
    X = rng.normal(size=(rows, 3))
    return {
        "original": original,
        "X": X[original],
        "y": (X[:, 0] + rng.normal(size=rows) > 0.6).astype(int)[original],
        "groups": np.char.add("p", person.astype(str)),
        "times": np.datetime64("2024-01-01") + rng.integers(rng.integers(80, 400), size=rows).astype("m8[D]"),
        "label_delay": np.timedelta64(rng.integers(1, 6), "D"),
        "lat": lat,
        "lon": lon,
        "block_degrees": 4,
        "buffer_km": rng.integers(20, 150),
        "late_columns": [LATE_COLUMN],
    }


def held_as(form, table):
    """The same rows in the same order, under the index that sorting, shuffling or filtering leaves."""
    if form == "arrays":
        return table
    rng, rows = np.random.default_rng(0), len(table["y"])
    index = {
        "sorted": np.argsort(table["times"], kind="stable"),
        "shuffled": rng.permutation(rows),
        "filtered": np.sort(rng.choice(3 * rows, rows, replace=False)),
        "repeated": np.arange(rows) // 2,
    }[form]
    columns = {name: pd.Series(table[name], index) for name in COLUMNS}
    return table | columns | {"X": pd.DataFrame(table["X"], index).add_prefix("x")}


def run(design, table, late_columns=False, scoring=False):
    """The table replaces the stand-ins that it has names for. A warning is an error."""
    program, names, printed = program_for(design, late_columns), {}, io.StringIO()
    exec(f"{program.imports}\n{program.stand_in}", names)
    names |= {name: value for name, value in table.items() if name in names}
    with redirect_stdout(printed), warnings.catch_warnings():
        warnings.simplefilter("error")
        exec(program.splitting + f"\n{program.scoring}" * scoring, names)
    return names | {"printed": printed.getvalue()}


def broken_promises(design, table, train, held):
    times, delay = table["times"], table["label_delay"]
    points = np.radians(np.column_stack([table["lat"], table["lon"]]))
    broken = {
        "new_groups": set(table["groups"][train]) & set(table["groups"][held]),
        "new_places": design.new_places
        and haversine_distances(points[train], points[held]).min() * 6371 <= table["buffer_km"],
        "forward": times[train].max() >= times[held].min(),
        "delayed": times[train].max() + delay >= times[held].min() or times[held].max() + delay > times.max(),
        "copies": set(table["original"][train]) & set(table["original"][held]),
    }
    return [promise for promise, is_broken in broken.items() if is_broken and getattr(design, promise)]


def check_promises(design, seed):
    table, late_columns = awkward_table(seed), seed % 2 == 1
    if late_columns:  # an answer that differs between copies, and would give a perfect score
        table["X"][:, LATE_COLUMN] = table["y"] * 100 + np.arange(len(table["y"])) / 1000
    names = run(design, held_as(FORMS[seed % len(FORMS)], table), late_columns)
    develop, test, folds = names["develop"], names["test"], names["folds"]

    assert len(folds) + names["printed"].count("left out") == (1 if design.large else 5)
    for train, held in [(develop, test), *folds]:
        assert not np.isin(train, held).any()
        assert not broken_promises(design, table, train, held)
        assert set(table["y"][train]) == set(table["y"][held]) == {0, 1}
    assert np.isin(np.concatenate([side for fold in folds for side in fold]), develop).all()
    assert names["X"].shape[1] == 3 - late_columns
    if not design.forward:  # each class gives a fifth, to within one unit that is dealt whole
        units = names[design.unit] if design.unit else np.arange(len(table["y"]))
        for members in (table["y"] == 0, table["y"] == 1):
            assert abs(members[test].sum() - members.sum() / 5) <= np.bincount(units[members]).max()


def test_the_tables_break_every_promise_under_a_careless_split():
    careless = np.arange(800), np.arange(800, 1000)
    assert len(broken_promises(Design(*[True] * 7), awkward_table(0), *careless)) == 5


@pytest.mark.parametrize("design", DESIGNS, ids=name_of)
def test_every_design_keeps_its_promises(design):
    check_promises(design, DESIGNS.index(design))


@pytest.mark.slow
@pytest.mark.parametrize("design", DESIGNS, ids=name_of)
@pytest.mark.sample(every=11)
def test_every_design_keeps_its_promises_in_every_form(design):
    for place in range(len(FORMS)):
        check_promises(design, 100 + len(FORMS) * DESIGNS.index(design) + place)


@pytest.mark.parametrize("design", [design_of("new_groups"), Design(*[True] * 6, False)], ids=name_of)
def test_the_index_changes_nothing_that_is_printed(design):
    table = awkward_table(1)
    assert len({run(design, held_as(form, table), scoring=True)["printed"] for form in FORMS}) == 1


def test_a_table_of_one_column_is_taken_as_that_column():
    design, table = Design(*[True] * 6, False), held_as("shuffled", awkward_table(1))
    table["copy_ids"] = pd.Series(table["original"], table["y"].index)
    frames = {name: table[name].to_frame() for name in (*COLUMNS, "copy_ids")}
    printed = {run(design, each, scoring=True)["printed"] for each in (table, table | frames)}
    assert len(printed) == 1


@pytest.mark.parametrize(
    "written",
    [
        lambda yes: yes.map({True: "north", False: "south"}),
        lambda yes: yes.map({True: "north", False: None}).astype("category"),
        lambda yes: yes.map({True: "north", False: 7}),
        lambda yes: yes.astype("Int64").where(yes.index % 50 > 0),
        lambda yes: pd.to_datetime(yes * 400 + yes.index % 30, unit="D", utc=True).where(yes.index % 50 > 0),
        lambda yes: yes,
    ],
    ids=["text", "categories with blanks", "text and numbers", "numbers with blanks", "dates", "booleans"],
)
def test_the_model_learns_from_a_column_of_any_kind(written):
    table = awkward_table(0)
    X = pd.DataFrame({0: table["X"][:, 2], "name": [f"row {row}" for row in range(1000)], "empty": np.nan})
    X["telling"] = written(pd.Series(table["y"] == 1))
    names = run(design_of("new_groups", "copies"), table | {"X": X}, scoring=True)
    score, _, baseline = names["report"]("test", names["model"], [(names["develop"], names["test"])])
    assert score > 0.95 and baseline < 0.8


@pytest.mark.parametrize("promise", ["new_groups", "new_places", "forward", "delayed", "copies"])
def test_a_program_notices_when_its_split_is_tampered_with(promise):
    design = design_of(promise, *["forward"] * (promise == "delayed"))
    names, splitting = run(design, awkward_table(0)), program_for(design, False).splitting
    rest = np.setdiff1d(np.arange(1000), names["test"])
    names["folds"] = [(rest[::2], rest[1::2])]
    with pytest.raises(AssertionError):
        exec(splitting[splitting.index("for train, held in [(develop") :], names)


@pytest.mark.parametrize("rare", [False, True])
def test_the_report_equals_scikit_learn_and_counts_its_rows(rare, capsys):
    table, design = awkward_table(2), design_of("new_groups", "forward", *["rare"] * rare)
    table["X"][::10, 2] = np.nan
    names = run(design, table, scoring=True)
    X, y, develop, test = table["X"], table["y"], names["develop"], names["test"]
    score, (low, high), baseline = names["report"]("test", names["model"], [(develop, test)])

    scorer = get_scorer(design.metric)
    assert [score, baseline] == pytest.approx(
        [
            scorer(each.fit(X[develop], y[develop]), X[test], y[test])
            for each in (names["model"], DummyClassifier())
        ]
    )
    printed = capsys.readouterr().out
    assert f"scored {len(test)} of 1000 rows" in printed and f"{low:.3f} to {high:.3f}" in printed
    assert f"from {len(set(table['groups'][test]))} people" in printed and 0 <= low < score < high <= 1
    assert f"{len(test)} for the test" in names["printed"] and "test:" not in names["printed"]


@pytest.mark.parametrize("promises", ["", "rare", "new_groups copies", "rare forward delayed"])
@pytest.mark.parametrize("words", [["ok", "fraud"], ["low", "high", "mid"]], ids=len)
def test_classes_may_be_words_and_more_than_two(words, promises):
    table, design = awkward_table(3), design_of(*promises.split())
    X = table["X"]
    y = np.array(words)[np.digitize(X[:, 0] + np.sin(99 * X[:, 1]), [1.3] if len(words) == 2 else [0, 1.3])]
    names = run(design, held_as("shuffled", table | {"y": y}), scoring=True)
    develop, test = names["develop"], names["test"]
    score, _, baseline = names["report"]("test", names["model"], [(develop, test)])

    model = names["model"].fit(X[develop], y[develop])
    if design.rare:
        risk = model.predict_proba(X[test])[:, list(model.classes_).index(words[-1])]
        assert f"rarest class: {words[-1]}" in names["printed"]
        assert score == pytest.approx(average_precision_score(y[test] == words[-1], risk))
    else:
        assert score == pytest.approx(model.score(X[test], y[test]))
        assert baseline == DummyClassifier().fit(X[develop], y[develop]).score(X[test], y[test])


def interval_for(*promises):
    return run(design_of(*promises), awkward_table(0), scoring=True)["interval"]


def test_the_interval_is_wilsons_for_independent_rows_and_ignores_repeats():
    interval = interval_for()
    truth, said = np.ones(40), np.arange(40) < 34
    wilson = binomtest(34, 40).proportion_ci(method="wilson")
    assert interval(truth, said, np.arange(40)) == pytest.approx(wilson, abs=0.01)
    repeated = (np.repeat(each, 10) for each in (truth, said, np.arange(40)))
    assert interval(*repeated) == pytest.approx(interval(truth, said, np.arange(40)))
    assert interval(truth, truth, np.arange(40))[0] < 0.92
    assert interval(truth, said, np.zeros(40)) == (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize(("rare", "people"), [(False, 5), (False, 20), (True, 20)])
def test_the_interval_covers_the_truth_when_people_differ(rare, people):
    names, rng = run(design_of(*["rare"] * rare), awkward_table(0), scoring=True), np.random.default_rng(0)

    def draw(people):
        person = np.repeat(np.arange(people), 15)
        truth = rng.random(len(person)) < (0.1 if rare else 0.5)
        said = (truth - 0.5) * rng.normal(1.5, 1, people)[person] + rng.normal(size=len(person))
        return truth * 1.0, said if rare else (said > 0) * 1.0, person

    true = names[f"{design_of(*['rare'] * rare).metric}_score"](*draw(20_000)[:2])
    covered = sum(low <= true <= high for low, high in (names["interval"](*draw(people)) for _ in range(150)))
    assert binomtest(int(covered), 150, 0.95, alternative="less").pvalue > 0.01


@pytest.mark.parametrize("flags", [[False] * 7, [True] * 7, [True, False, True, False, False, True, False]])
def test_a_program_runs_as_it_is_on_its_stand_ins(flags):
    names, text = {}, program_for(Design(*flags), flags[0]).text
    exec(text.replace('# report("test"', 'final = report("test"'), names)
    score, _, baseline = names["final"]
    assert score > baseline


def few_valued_table(kind, rows=5001):
    rng = np.random.default_rng(0)
    level = rng.integers(4, size=(rows, 5))
    X = {
        "independent": level,
        "skewed": rng.geometric(0.6, size=(rows, 6)),
        "one-hot": np.eye(4)[level].reshape(rows, -1),
        "related": level[:, :1] + (rng.random((rows, 14)) < 0.1),
        "shops": rng.normal(size=(700, 3))[rng.integers(700, size=rows)],
        "one column": level[:, :1],
    }[kind]
    noise = 0 if kind == "one column" else rng.normal(size=rows)
    return {"X": X, "y": X[:, 0] + noise > X[:, 0].mean(), "times": rng.integers(365, size=rows)}


@pytest.mark.parametrize("kind", ["independent", "skewed", "one-hot", "related", "shops", "one column"])
def test_rows_that_match_by_chance_are_kept(kind):
    table = few_valued_table(kind)
    careful, plain = (run(design_of("forward", *more), table) for more in (["copies"], []))
    assert len(careful["develop"]) >= 0.99 * len(plain["develop"])
    assert "may match by chance" in careful["printed"]


@pytest.mark.parametrize("values", [[10**9], [10**9, 2, 2], [5] * 9, [90, 900, 12, 70]], ids=str)
def test_real_copies_are_found_among_whole_numbers_too(values):
    rng = np.random.default_rng(0)
    original = np.concatenate([np.arange(2000), rng.integers(2000, size=600)])
    table = {"X": rng.integers(values, size=(2000, len(values)))[original], "y": original % 2}
    names = run(design_of("copies"), table)
    assert set(original[names["develop"]]).isdisjoint(original[names["test"]])


def test_a_table_that_is_nearly_all_copies_is_still_kept_apart():
    rng = np.random.default_rng(0)
    original = rng.permutation(3000) // 15
    names = run(design_of("copies"), {"X": rng.normal(size=(200, 4))[original], "y": original % 2})
    assert set(original[names["develop"]]).isdisjoint(original[names["test"]])


@pytest.mark.parametrize(
    ("columns", "late", "left"), [("abc", ["b"], "ac"), ("abc", [1], "ac"), ([1, 2, 3], [2], [1, 3])]
)
def test_a_late_column_is_named_or_counted_and_a_name_comes_first(columns, late, left):
    table = awkward_table(0)
    table |= {"X": pd.DataFrame(table["X"], columns=list(columns)), "late_columns": late}
    assert list(run(design_of(), table, late_columns=True)["X"]) == list(left)


def test_the_students_own_ids_decide_what_is_a_copy():
    table = few_valued_table("independent") | {"copy_ids": [f"ad {row // 3}" for row in range(5001)]}
    names = run(design_of("copies"), table)
    assert set(names["develop"] // 3).isdisjoint(names["test"] // 3)


DAYS = np.random.default_rng(0).integers(365, size=1000)
DATES = pd.Series(np.datetime64("2024-01-01") + DAYS.astype("m8[D]"))


@pytest.mark.parametrize(
    ("times", "delay"),
    [(DAYS, 45), (DATES, 45), (DATES.dt.tz_localize("Asia/Tokyo"), pd.Timedelta(days=45))],
    ids=["numbers", "dates", "time zone"],
)
def test_a_lag_of_45_days_works_on_a_year(times, delay):
    table = awkward_table(0) | {"times": times, "label_delay": delay}
    table["y"] = np.where(DAYS > 364 - 45, np.nan, table["y"])  # not in yet
    names = run(design_of("forward", "delayed"), table, scoring=True)
    assert len(names["folds"]) == 4 and "label lag" in names["printed"]
    for train, held in [(names["develop"], names["test"]), *names["folds"]]:
        assert DAYS[train].max() + 45 < DAYS[held].min()


ROW, TABLE = np.arange(1000), awkward_table(0)
ONE_CITY = {"lat": 52 + ROW % 31 / 300, "lon": 13 + ROW % 37 / 300}


@pytest.mark.parametrize(
    ("promises", "changes", "cause"),
    [
        *(
            ("forward delayed", {"times": DAYS, "label_delay": lag}, "label lag")
            for lag in (120, 200, 362, 400)
        ),
        ("new_places", ONE_CITY, "region is too small.*block_degrees"),
        ("new_places rare", ONE_CITY | {"block_degrees": 0.02}, "region is too small for buffer_km"),
        ("new_places new_groups", {"groups": ROW % 3}, "same people"),
        ("new_groups", {"groups": ROW % 5}, "Too few people: 4"),
        ("new_groups rare", {"y": TABLE["groups"] == "p1"}, "Too few people have each class"),
        ("rare", {"y": ROW < 3}, "Too few rows of one class"),
        ("forward", {"times": ROW % 4}, "different times"),
        ("forward", {"times": DATES.dt.strftime("%d/%m/%Y")}, "pd.to_datetime"),
        ("forward", {"times": DATES.where(ROW > 0)}, "times has blanks"),
        ("new_groups", {"groups": [None, *TABLE["groups"][1:]]}, "groups has blanks"),
        ("new_groups", {"groups": ROW[1:]}, "differ in length"),
        ("new_groups", {"X": pd.DataFrame(TABLE["X"])[::-1], "groups": pd.Series(ROW)}, "different indexes"),
        ("", {"y": TABLE["X"][:, 0]}, "classes.*not amounts"),
        ("", {"y": pd.Series(["yes", "no", None, "no"] * 250, dtype="string")}, "y has blanks"),
        ("", {"y": pd.DataFrame(TABLE["X"])}, "y must be one column, but it has 3"),
        ("copies", {"copy_ids": [None, *ROW[1:]]}, "copy_ids has blanks"),
        ("", {"y": ROW * 0}, "only one class"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_an_error_names_its_cause(promises, changes, cause):
    with pytest.raises(ValueError, match=cause):
        run(design_of(*promises.split()), TABLE | changes)


def test_the_example_leaks_under_a_shuffle_exactly_when_something_is_promised_and_never_under_the_plan():
    for design in DESIGNS:
        promised = design.new_groups or design.new_places or design.forward or design.copies
        assert bool(len(example.shuffled(design).leaking)) == promised
        assert not len(example.planned(design).leaking)
