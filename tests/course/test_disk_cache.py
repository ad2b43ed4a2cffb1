"""Exports reuse what was computed, and never what an edit or an upgrade has outdated."""

import base64
import gzip
import json
import os
import time

import pytest

from splitlab.course import disk_cache
from splitlab.course.answer_key import chapter_key
from splitlab.course.export_grid import positions
from splitlab.course.lesson_plan import PlannedChapter
from splitlab.course.lesson_review import Review
from splitlab.course.loading import scenario_of
from splitlab.web.export.table import frame_table

SLUG = "sealed-test"
PEEK = {"scene": "peek"}


@pytest.fixture(autouse=True)
def source(tmp_path, monkeypatch):
    """An empty cache, and one old file that stands for our code."""
    monkeypatch.setenv(disk_cache.FOLDER, str(tmp_path / "cache"))
    (source := tmp_path / "code.py").write_text("one")
    os.utime(source, (0, 0))
    monkeypatch.setattr(disk_cache, "_sources", lambda: [source])
    monkeypatch.setattr(disk_cache, "_version", disk_cache._version.__wrapped__)
    return source


@pytest.fixture
def computed(monkeypatch):
    scenario, asked = scenario_of(SLUG), []
    real = scenario.frame_at
    monkeypatch.setattr(scenario, "frame_at", lambda knobs: asked.append(knobs) or real(knobs))
    return asked


def frames_in(table):
    unpacked = json.loads(gzip.decompress(base64.b64decode(table["packed"])))
    pool = unpacked["pool"]
    for knobs, places in zip(positions(table["stops"]["peek"]), unpacked["frames"]["peek"], strict=True):
        tables, readouts, verdict, descriptions, axes = (pool[place] for place in places[:5])
        tables = {
            name: {column: pool[at] for column, at in pool[each].items()} for name, each in tables.items()
        }
        readouts = {name: pool[each] for name, each in readouts.items()}
        yield (
            knobs,
            {
                "tables": tables,
                "readouts": readouts,
                "verdict": verdict,
                "descriptions": descriptions,
                "axes": axes,
            },
        )


def test_a_lesson_computes_only_the_frames_that_no_earlier_one_needed(computed):
    whole = frame_table(SLUG, PlannedChapter(SLUG, PEEK, ["scene"]))
    computed.clear()
    assert frame_table(SLUG, PlannedChapter(SLUG, PEEK, ["scene"])) == whole
    fewer = frame_table(SLUG, PlannedChapter(SLUG, PEEK, ["scene", "rows"]))
    assert not computed
    more = frame_table(SLUG, PlannedChapter(SLUG, PEEK | {"data_seed": 7}, ["scene", "rows"]))
    assert {knobs["data_seed"] for knobs in computed} == {7}
    for knobs, frame in [*frames_in(fewer), *frames_in(more)]:
        assert frame == json.loads(json.dumps(scenario_of(SLUG).frame_at(knobs).to_plain()))


def test_a_later_run_finds_the_frames_that_a_key_quotes(computed):
    first = chapter_key(PlannedChapter(SLUG), Review())
    assert computed
    computed.clear()
    assert chapter_key(PlannedChapter(SLUG), Review()) == first and not computed
    for knobs in (PEEK, PEEK | {"data_seed": 7}):
        for _ in range(2):
            assert (
                disk_cache.remembered_frame(SLUG, knobs).to_plain()
                == scenario_of(SLUG).frame_at(knobs).to_plain()
            )


def test_an_edit_an_upgrade_or_new_questions_find_nothing_old(source, tmp_path, monkeypatch):
    def now():
        return disk_cache.remembered(SLUG, time.perf_counter_ns)

    seen = [now()]
    assert now() == seen[0]
    source.write_text("two")
    assert now() != now()  # this process may hold either version, so nothing is kept
    os.utime(source, (0, 0))
    seen.append(now())
    (tmp_path / "numpy-99.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    seen.append(now())
    monkeypatch.setattr(disk_cache, "header_of", lambda _slug: {"questions": []})
    seen.append(now())
    assert len(set(seen)) == 4 and now() == seen[-1]


def test_a_teachers_own_python_is_never_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "folder_of", lambda slug: tmp_path / slug)
    disk_cache.save(SLUG, "key", 1)
    assert not (tmp_path / "cache").exists()


def test_nothing_about_a_users_table_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "scenario_of", lambda slug: scenario_of(slug).on(dict))
    disk_cache.save(SLUG, "key", 1)
    assert not (tmp_path / "cache").exists()


def test_the_least_recently_used_go_first_and_no_other_file(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "MOST_BYTES", 2500)
    for key in "ab":
        disk_cache.save(SLUG, key, os.urandom(1000))
    (mine := tmp_path / "cache" / "notes.txt").write_text("mine" * 1000)
    for path in mine.parent.iterdir():
        os.utime(path, (0, 0))
    disk_cache.load(SLUG, "a")
    disk_cache.save(SLUG, "c", os.urandom(1000))
    assert [key for key in "abc" if disk_cache.load(SLUG, key)] == ["a", "c"] and mine.exists()


def test_a_damaged_entry_or_an_unwritable_folder_only_costs_time(source, tmp_path, monkeypatch):
    assert disk_cache.remembered(SLUG, sorted, "ba") == ["a", "b"]
    (entry,) = (tmp_path / "cache").iterdir()
    entry.write_bytes(entry.read_bytes()[:-3])
    assert disk_cache.remembered(SLUG, sorted, "ba") == ["a", "b"]
    for folder in (str(source / "cache"), ""):
        monkeypatch.setenv(disk_cache.FOLDER, folder)
        assert disk_cache.remembered(SLUG, sorted, "dc") == ["c", "d"]
