from splitlab.web.export.table import exported_stops, positions
from splitlab_course.chapters.chooser.scenario import Chooser
from tests.chapters.contract import corners
from tests.chapters.snippets import INDEXES, arrays, in_pandas, run_snippet


def test_the_export_holds_every_combination_of_answers():
    assert len(list(positions(exported_stops(Chooser)["main"]))) == 3**4 * 2**5


def test_a_shuffle_is_fine_when_nothing_will_be_new():
    values = Chooser.frame_at({"groups": "none"}).values()
    assert values == {"splitter": "StratifiedKFold", "shuffled_leak": 0, "planned_leak": 0, "unused": 0}


def test_splitter_code_plan_and_claim_follow_the_answers():
    for knobs in corners(Chooser, "main"):
        frame = Chooser.frame_at(knobs)
        splitter, (code,), plan = (
            frame.values()["splitter"],
            frame.tables["code"]["text"],
            frame.tables["plan"],
        )
        assert all(f" {name}(5" in code and name in " ".join(plan["text"]) for name in splitter.split(" + "))
        assert ("TimeSeriesSplit" in splitter) == (knobs["time"] != "none") == ("just after" in frame.verdict)
        assert ("people it has never seen" in frame.verdict) == (knobs["groups"] == "new")
        assert ("regions it has never seen" in frame.verdict) == (knobs["place"] == "new")
        assert ("only once" in frame.verdict) == (knobs["holder"] != "everyone")
        assert ("average_precision" in code) == (knobs["rare"] == "yes")
        assert any("preprocessing" in each for each in plan["heading"]) == (knobs["learning_steps"] == "yes")
        assert ("too late" in plan["heading"][0]) == (knobs["late_columns"] == "yes") == ("X.drop(" in code)


def test_the_snippet_keeps_people_apart_under_a_shuffled_index():
    names, people = run_snippet("chooser", in_pandas(arrays(), INDEXES["shuffled"])), arrays()["groups"]
    assert set(people[names["train"]]).isdisjoint(people[names["held"]])


def test_a_rare_class_with_groups_keeps_its_released_picture():
    assert round(Chooser.frame_at({"rare": "yes", "copies": "yes"}).values()["unused"], 3) == 0.052
