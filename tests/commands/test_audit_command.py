import json

import pytest

from splitlab.commands._main import main
from tests.auditing.tables import independent, people


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "visits.csv"
    people(rows=120).to_csv(path, index=False)
    return path


def audit(data, *options):
    return main(["audit", str(data), "--target", "y", "--group", "patient", *map(str, options)])


def test_a_leak_exits_1_and_reads_as_text(data, capsys):
    assert audit(data, "--drop", "side") == 1
    printed = capsys.readouterr().out
    assert printed.partition("\n")[0].endswith("once the leak is repaired.")
    assert "ERROR     The same groups are on both sides" in printed
    assert audit(data, "--drop", "side", "--details") == 1
    assert "Training on the future. No time column was named." in capsys.readouterr().out


def test_a_correct_split_exits_0_with_only_json_printed_beside_a_report(data, tmp_path, capsys):
    assert audit(data, "--split", "side", "--json", "--report", tmp_path / "out.html") == 0
    scores = json.loads(capsys.readouterr().out)["scores"]
    assert scores["given"] == scores["honest"]
    assert f'data-value="{scores["given"]}"' in (tmp_path / "out.html").read_text("utf-8")


def test_a_written_split_can_be_audited_again(data, tmp_path):
    out = tmp_path / "split.json"
    assert (
        main(["split", str(data), "--target", "y", "--group", "patient", "--drop", "side", "--out", str(out)])
        == 0
    )
    assert main(["audit", str(data), "--target", "y", "--split", str(out)]) == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--time", "patiant"], "Did you mean 'patient'"),
        (["--gain", "0"], "gain"),
        (["--drop", "side,patient"], "not commas"),
        (["--report", "."], "is a folder"),
        (["--report", "{data}"], "input file"),
        (["--report", "{data}.bak"], ".html"),
        (["--report", "{data}-missing/out.html"], "no folder"),
    ],
)
def test_bad_input_exits_2_with_one_line_and_loses_nothing(data, capsys, options, cause):
    before = data.read_bytes()
    assert audit(data, *(option.format(data=data) for option in options)) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and printed.err.count("\n") == 1 and not printed.out
    assert data.read_bytes() == before


def test_terminal_codes_in_the_data_are_not_sent_to_the_terminal(tmp_path, capsys):
    name = "who\x1b[2J"
    people(rows=120).rename(columns={"patient": name}).to_parquet(path := tmp_path / "odd.parquet")
    assert main(["audit", str(path), "--target", "y", "--group", name]) == 1
    assert "\x1b" not in capsys.readouterr().out


def test_the_report_is_written_before_anything_is_printed(data, tmp_path, monkeypatch):
    out, written = tmp_path / "out.html", []
    monkeypatch.setattr("builtins.print", lambda *_, **__: written.append(out.exists()))
    audit(data, "--split", "side", "--report", out)
    assert written and all(written)


def test_the_metric_and_the_overruling_reach_the_record(data, capsys):
    assert audit(data, "--drop", "side", "--scoring", "f1", "--allow", "group_overlap", "--json") == 0
    result = json.loads(capsys.readouterr().out)
    assert result["metric"] == "f1" and result["findings"][0]["overruled"]
    assert result["audited"]["sources"][0]["file"] == "visits.csv"


def test_a_test_file_that_spells_its_classes_with_a_full_stop_scores_the_same(tmp_path, capsys):
    df, scores = independent(), []
    df[:300].to_csv(train := tmp_path / "train.csv", index=False)
    for ending in ("", "."):
        df[300:].assign(y=df.y + ending).to_csv(test := tmp_path / "test.csv", index=False)
        assert main(["audit", str(train), "--target", "y", "--test", str(test), "--json"]) == 0
        scores.append(json.loads(capsys.readouterr().out)["scores"])
    assert scores[0] == scores[1]
