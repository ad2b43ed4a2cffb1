import json

import openpyxl
import pandas as pd
import pytest

from splitlab import audit, read_table
from splitlab.auditing.report import report_body
from splitlab.commands._main import main
from splitlab.errors import InputError
from tests.auditing.tables import people

ROWS = people(rows=200).drop(columns="side")
TRAIN, VALIDATION, TEST = ROWS[:150][ROWS.index[:150] % 10 > 0], ROWS[:150:10], ROWS[150:]


def audited(path, sheets, capsys, *options):
    with pd.ExcelWriter(path) as book:
        for name, rows in sheets.items():
            rows.to_excel(book, sheet_name=name, index=False)
    main(["audit", str(path), "--target", "y", "--group", "patient", "--json", *options])
    result = json.loads(capsys.readouterr().out)
    errors = [each["kind"] for each in result["findings"] if each["severity"] == "error"]
    return errors, [(each["part"], each["sheet"]) for each in result["audited"]["sources"]]


@pytest.mark.parametrize("options", [(), ("--test-sheet", "Test")])
def test_a_validation_sheet_is_audited_without_being_asked_for(tmp_path, capsys, options):
    sheets = {"Train": TRAIN, "Validation": VALIDATION, "Test": TEST}
    errors, sources = audited(tmp_path / "book.xlsx", sheets, capsys, *options)
    assert errors == ["group_overlap"] and sources == [(name.lower(), name) for name in sheets]


def test_sheets_are_known_by_longer_names(tmp_path, capsys):
    errors, sources = audited(tmp_path / "book.xlsx", {"Testing data": TEST, "Training data": TRAIN}, capsys)
    assert errors == [] and sources == [("train", "Training data"), ("test", "Testing data")]


def test_the_heading_gives_each_file_its_own_rows():
    result = audit(TRAIN, validation=VALIDATION, test=TEST, target="y", group="patient")
    assert "135 training rows, 15 validation rows and 50 test rows" in report_body(result)


def with_stray_cell(path, cell):
    book = openpyxl.Workbook()
    for row in [["a", "b", "y"], *([n, n / 2, n % 2] for n in range(40))]:
        book.active.append(row)
    book.active[cell] = "checked"
    book.save(path)
    return path


def test_a_stray_cell_far_below_is_passed_over_or_named_as_the_cause(tmp_path):
    assert read_table(with_stray_cell(tmp_path / "near.xlsx", "B200000")).shape == (40, 3)
    with pytest.raises(InputError, match=r"as far as CZ1048576.*limit is 100,000,000.*stray cell"):
        read_table(with_stray_cell(tmp_path / "far.xlsx", "CZ1048576"))
