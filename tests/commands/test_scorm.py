"""`export --scorm` and `key --scorm`. tests/browser/test_homework.py runs a package."""

import re
import shutil
import zipfile
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest

from splitlab.commands._main import main
from splitlab.course.homework import deal, right_answer
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.loading import scenario_of
from splitlab.errors import InputError
from splitlab.web.export.scorm.record import RECORD, homework_key
from tests.lessons import lesson_code

SMALL = lesson_code(PlannedChapter("sealed-test", {"scene": "peek"}, ["scene", "seed", "data_seed"]))
VERSION_1 = Path(__file__).parent / "released" / "homework"
PACKAGING, ADL = (
    "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}",
    "{http://www.adlnet.org/xsd/adlcp_rootv1p2}",
)


def exporting(out, *more):
    return main(["export", "--scorm", "--sets", "2", "--lesson", SMALL, "--out", str(out), *map(str, more)])


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    out = tmp_path_factory.mktemp("homework") / "week 3.zip"
    assert exporting(out) == 0
    return out


def test_the_manifest_lists_every_file_and_the_pages_need_no_other(package):
    with zipfile.ZipFile(package) as archive:
        manifest, names = ElementTree.fromstring(archive.read("imsmanifest.xml")), set(archive.namelist())
        page = archive.read("set-2/sealed-test.html").decode()
    (resource,), (item,) = manifest.iter(f"{PACKAGING}resource"), manifest.iter(f"{PACKAGING}item")
    assert manifest.findtext(f".//{PACKAGING}schemaversion") == "1.2"
    assert resource.get(f"{ADL}scormtype") == "sco" and resource.get("href") in names
    assert item.get("identifierref") == resource.get("identifier")
    assert {file.get("href") for file in resource} == names - {"imsmanifest.xml"}
    assert set() < set(re.findall(r'"\.\./([^"?]+)', page)) <= names


def test_only_our_own_package_is_replaced(package, tmp_path, capsys):
    ours, added_to, edited, theirs, text = (tmp_path / f"{name}.zip" for name in "abcde")
    for path in (ours, added_to):
        path.write_bytes(package.read_bytes())
    for path, name in ((added_to, "notes.txt"), (theirs, "imsmanifest.xml")):
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr(name, "mine")
    text.write_text("mine")
    with zipfile.ZipFile(package) as source, zipfile.ZipFile(edited, "w") as archive:
        archive.comment = source.comment
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"<title>", b"<title>Week 3: "))
    for path in (added_to, edited, theirs, text):
        before = path.read_bytes()
        assert exporting(path) == 2 and path.read_bytes() == before
        said = "has been changed" if path in (added_to, edited) else "SplitLab did not write it"
        assert said in capsys.readouterr().err
    assert exporting(ours, "--sets", 1) == 0 and "“Highest grade”" in capsys.readouterr().out
    assert "".join(homework_key(ours, [])).count("# Data set") == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("export optimism --scorm --out week3", "must end in .zip"),
        ("export optimism --scorm --sets 0 --out a.zip", "--sets must be from 1"),
        ("export optimism --sets 2 --out a", "Add --scorm"),
        ("export optimism --scorm --live --out a.zip", "neither --live"),
        ("export code-lab --scorm --out a.zip", "chapters only"),
        (
            f"export --scorm --out a.zip --lesson {lesson_code(PlannedChapter('start', hide=['scene']))}",
            "no task or question",
        ),
        ("key --student ana", "add --scorm"),
        (f"key optimism --lesson {SMALL}", "just one of"),
        ("key --lesson eyJ2", "damaged"),
        ("key --scorm missing.zip", "No such file"),
        (f"key --scorm {__file__}", "not a package"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(words, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(words.split(" ", 2) if __file__ in words else words.split()) == 2
    printed = capsys.readouterr()
    assert message in printed.err and not printed.out and not list(tmp_path.iterdir())


def test_the_key_has_each_data_set(package, capsys):
    assert main(["key", "--scorm", str(package)]) == 0
    for seed, part in zip(range(2), capsys.readouterr().out.split("# Data set ")[1:], strict=True):
        assert scenario_of("sealed-test").frame_at({"scene": "peek", "data_seed": seed}).verdict in part


def test_a_version_1_packages_key_is_what_its_pages_asked(tmp_path):
    """The sample is a package from 0.2, cut down to the parts that hold its questions."""
    package = Path(shutil.make_archive(tmp_path / "old", "zip", VERSION_1))
    first, second = "".join(homework_key(package, [])).split("# Data set ")[1:]
    # As SplitLab 0.2 printed them for that package.
    for key, random, grouped in ((first, "14,502", "82,736"), (second, "16,251", "98,372")):
        assert f"by {random} dollars on average. And with grouped splits? **{grouped} dollars**" in key
        assert f"- **Right:** *{grouped} dollars, from the grouped split* Its test accounts are new" in key
        assert f"- Wrong: *{random} dollars, from the random split*" in key
        assert key.count("**Right:**") == 1 and "known-accounts" not in key  # the lesson left it out
    with zipfile.ZipFile(package, "w") as archive:
        archive.write(VERSION_1 / RECORD, RECORD)
    with pytest.raises(InputError, match="damaged"):
        homework_key(package, [])


def test_no_number_is_right_on_two_data_sets():
    homework = deal([PlannedChapter("target-leak", hide=[":tasks"])], 4)
    for question in (each for each in homework.work["target-leak"].questions if each.is_numeric):
        numbers = [right_answer("target-leak", question, each["target-leak"]) for each in homework.reviews]
        assert len(numbers) == 4 and all(abs(one - other) > 0.2 for one, other in combinations(numbers, 2))


def test_a_seed_on_which_a_question_would_come_or_go_is_not_dealt():
    knobs = {"scene": "leaderboard", "submissions": 10}

    def holds(seed):
        return scenario_of("sealed-test").frame_at(knobs | {"data_seed": seed}).values()["vote_lead"] >= 0.02

    plan = [PlannedChapter("start"), PlannedChapter("sealed-test", knobs, ["scene", ":tasks"])]
    homework = deal(plan, 6)
    seeds = [steps[1].knobs.get("data_seed", 0) for steps in homework.sets]
    assert seeds == [seed for seed in range(30) if holds(seed) == holds(0)][:6] != list(range(6))
    assert homework.variety("start") == 1


def test_a_chapter_with_one_table_of_data_is_dealt_different_splits():
    homework = deal(
        [
            PlannedChapter("optimism", {"scene": "real"}, ["scene", ":tasks", ":questions"]),
            PlannedChapter("start"),
        ],
        3,
    )
    seeds = [scenario_of("optimism").settle(steps[0].knobs)["seed"] for steps in homework.sets]
    assert [seed - seeds[0] for seed in seeds] == [0, 1, 2]
