import json

import pytest

from splitlab.commands._main import main


def test_json_holds_the_chapter_every_knob_and_plain_readouts(capsys):
    assert main(["run", "optimism", "candidates=1000", "validation_size=2000", "seed=0", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["chapter"] == "optimism"
    assert printed["knobs"].items() >= {"candidates": 1000, "seed": 0, "gain": 0.02}.items()
    assert printed["readouts"]["expected_best"] == pytest.approx(0.53623, abs=1e-5)


def test_text_lists_readouts_and_the_verdict(capsys):
    assert main(["run", "accounts", "split=grouped"]) == 0
    printed = capsys.readouterr().out
    assert "leaked_accounts" in printed
    assert "Each account is in only one set" in printed


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["acounts"], "Did you mean accounts?"),
        (["accounts", "acounts=5"], "Did you mean accounts?"),
        (["accounts", "accounts=1"], "accounts must be a whole number from 5 to 40"),
        (["accounts", "accounts=5.5"], "accounts must be a whole number"),
        (["accounts", "seed=nan"], "seed must be"),
        (["accounts", "split=sorted"], "split must be one of random, grouped"),
        (["accounts", "grouped"], "knob=value"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(arguments, cause, capsys):
    assert main(["run", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
