import json

import numpy as np
import pandas as pd
import pytest

from splitlab.commands._main import main
from splitlab.splitting.split_file import load_split


@pytest.fixture
def data(tmp_path):
    """People who return over a year, live in towns, and of whose rows a tenth were entered twice."""
    rng = np.random.default_rng(0)
    person = rng.integers(60, size=500)
    df = pd.DataFrame(rng.normal(size=(60, 4))[person] + rng.normal(0, 0.3, (500, 4))).add_prefix("x")
    df["person"] = person
    df["day"] = (pd.Timestamp("2025-01-01") + pd.to_timedelta(rng.integers(365, size=500), "D")).date
    df[["lat", "lon"]] = rng.uniform(30, 50, (60, 2))[person] + rng.normal(0, 0.05, (500, 2))
    df["y"] = rng.integers(2, size=60)[person] ^ (rng.random(500) < 0.1)
    pd.concat([df, df[:50]]).to_csv(tmp_path / "data.csv", index=False)
    return tmp_path / "data.csv"


def split(data, *options, out="split.json"):
    return main(["split", str(data), "--target", "y", "--out", str(data.with_name(out)), *options])


def test_it_writes_a_file_and_says_what_it_set_aside(data, capsys):
    assert split(data, "--group", "Person", "--time", "day", "--seed", "3") == 0
    saved = load_split(data.with_name("split.json"), data)
    aside = 550 - len(saved.development) - len(saved.test)
    assert (saved.seed, saved.roles.group) == (3, "person")
    assert f"Set aside {aside} rows: their 'person' is used in another period." in capsys.readouterr().out


@pytest.mark.parametrize("answer", ["--group person --allow day", "--allow person lat day"])
def test_a_split_that_ignores_its_own_warning_is_written_only_when_allowed(data, capsys, answer):
    assert split(data) == 2
    assert "If so, add --group person. If not, add --allow person." in capsys.readouterr().err
    assert not data.with_name("split.json").exists()
    assert split(data, *answer.split()) == 0


def test_the_file_may_follow_the_group(data):
    assert (
        main(
            [
                "split",
                "--out",
                str(data.with_name("s.json")),
                "--allow",
                "day",
                "--group",
                "person",
                str(data),
            ]
        )
        == 0
    )


def test_a_gap_and_several_groups_are_stored(data):
    assert split(data, "--group", "person", "lat", "--time", "day", "--gap", "1 week") == 0
    saved = load_split(data.with_name("split.json"), data)
    assert (saved.roles.groups, saved.gap) == (("person", "lat"), 7)


@pytest.mark.parametrize(
    "roles",
    [
        "--group person --allow day",
        "--group person --time day --lat lat --lon lon --folds 2",
        "--lat lat --lon lon --allow day",
    ],
)
def test_its_split_audits_with_no_error(data, capsys, roles):
    assert split(data, *roles.split()) == 0
    capsys.readouterr()
    status = main(
        ["audit", str(data), "--target", "y", "--split", str(data.with_name("split.json")), "--json"]
    )
    findings = json.loads(capsys.readouterr().out)["findings"]
    assert [finding for finding in findings if finding["severity"] == "error"] == []
    assert status == 0


def test_the_order_of_ambiguous_dates_is_asked_for_once(tmp_path, capsys):
    data = tmp_path / "data.csv"
    data.write_text(
        "day,y\n" + "".join(f"{d:02}/{m:02}/2026,{d % 2}\n" for m in (1, 2, 3) for d in (4, 5, 6))
    )
    assert split(data, "--time", "day") == 2
    assert "--day-first" in capsys.readouterr().err
    assert split(data, "--time", "day", "--day-first") == 0
    assert load_split(tmp_path / "split.json", pd.read_csv(data)).data["day"][8] == pd.Timestamp("2026-03-06")


@pytest.mark.parametrize("out", ["data.csv", "link", "notes.txt"])
def test_it_overwrites_nothing_but_a_split_file(data, out):
    data.with_name("link").hardlink_to(data)
    data.with_name("notes.txt").write_text("mine")
    before = data.with_name(out).read_bytes()
    assert split(data, out=out) == 2
    assert data.with_name(out).read_bytes() == before


def test_a_mistyped_allowance_is_pointed_out(data, capsys):
    assert split(data, "--allow", "persn") == 2
    assert "Did you mean 'person'" in capsys.readouterr().err
