"""`splitlab worksheet`. tests/browser/test_printing.py prints one."""

import re

import pytest
from markupsafe import Markup

from splitlab.commands._main import main
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.loading import scenario_of
from tests.lessons import lesson_code


def words(html):
    return Markup(re.sub(r"<(script|style).*?</\1>", "", html, flags=re.S)).striptags()


def test_a_lessons_sheet_has_its_numbers_and_only_its_key_has_the_answers(tmp_path):
    knobs = {"validation_size": 50, "candidates": 20}
    code = lesson_code(
        PlannedChapter("optimism", knobs, ["scene", "candidates"]), PlannedChapter("time", figure="inbox")
    )
    assert main(["worksheet", "--lesson", code, "--out", str(tmp_path / "week 3.html")]) == 0
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("week 3.html", "week 3-key.html"))
    shown = scenario_of("optimism").frame_at(knobs).readouts
    measured, fair = shown["sweep_validation"].text, shown["sweep_test"].text
    before, after = sheet.split("Why do you expect this?")
    assert "We try 20 of these models, on 50 validation rows." in words(before)
    assert (
        "has any skill" not in before
        and measured not in words(before)
        and f"validation score: {measured}" in words(after)
    )
    numbered = ["Question 1", "Question 2", "Question 3"]
    assert re.findall(r"Question \d", words(sheet)) == re.findall(r"Question \d", words(key)) == numbered
    assert f"Right: {fair}" in words(key) and fair not in words(sheet)
    assert "to 1,000 or more" not in sheet and "{" not in words(sheet) and "…" not in words(sheet)
    assert sheet.split("<article>")[2].count("<figure") == 1 and "Try it" not in sheet.split("<article>")[2]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("--out a.html", "Name the chapters"),
        ("acounts --out a.html", "Did you mean accounts?"),
        ("glossary --out a.html", "chapters only"),
        ("time --lesson abc --out a.html", "not both"),
        ("time --out a.pdf", "must end in .html"),
        ("time --out mine.html", "mine-key.html exists and SplitLab did not write it"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(given, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine-key.html").write_text("mine")
    assert main(["worksheet", *given.split()]) == 2 and message in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
