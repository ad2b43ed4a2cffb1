from splitlab.commands._main import main
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.loading import scenario_of
from tests.lessons import lesson_code


def test_the_key_holds_computed_answers_and_no_course_markup(capsys):
    assert main(["key", "accounts", "optimism"]) == 0
    key = capsys.readouterr().out
    grouped = scenario_of("accounts").frame_at({}).readouts["mean_grouped_mae"].text
    assert f"**Right:** *{grouped}, from the grouped splits*" in key
    assert "optimism is 5.6 points" in key  # exact, for the best of 100 coin flips on 500 rows
    assert "{" not in key
    assert "[[" not in key


def test_a_lessons_key_has_its_numbers_and_names_what_is_left_out(capsys):
    code = lesson_code(
        PlannedChapter("optimism", {"validation_size": 50, "candidates": 20}, ["candidates", "scene"])
    )
    assert main(["key", "--lesson", code]) == 0
    key = capsys.readouterr().out
    answer = (
        scenario_of("optimism")
        .frame_at({"validation_size": 50, "candidates": 20})
        .readouts["sweep_validation"]
    )
    assert f"on 50 validation rows. What will the highest accuracy be? **{answer.text}**" in key
    assert "Question `find-optimism`. It needs “Models, K”, which the lesson hides." in key
    fair = scenario_of("optimism").frame_at({"validation_size": 50, "candidates": 20}).readouts["sweep_test"]
    assert f"**Right:** *{fair.text}*, within 0.1 points" in key
    assert key.count("**Right:**") == 3 and "A real search" not in key
