import pytest

from splitlab.commands import explore
from splitlab.commands._main import main


@pytest.mark.parametrize(
    "line",
    [
        "t.csv scene=columns --target y --group a b",
        "t.csv --group a b --target y scene=columns",
        "t.csv --target y --group a b scene=columns",
        "t.csv --target y --group a b --no-browser scene=columns",
    ],
)
def test_a_knob_can_stand_anywhere_after_the_file(line, monkeypatch):
    seen = []
    monkeypatch.setattr(explore, "_serve", lambda args, knobs: seen.append((args.group, knobs)) or 0)
    assert main(["explore", *line.split()]) == 0
    assert seen == [(["a", "b"], {"scene": "columns"})]


def test_an_unknown_option_is_still_refused(capsys):
    with pytest.raises(SystemExit):
        main(["explore", "t.csv", "--target", "y", "--gruop", "a"])
    assert "unrecognized arguments: --gruop a" in capsys.readouterr().err
