"""The browser's store, over a backend that is not localStorage."""

import json
from pathlib import Path

from tests.node import run_js

VERSION_1 = (Path(__file__).parents[1] / "browser" / "progress-v1.json").read_text(encoding="utf-8")
BACKEND = """
export const texts = {}, limit = { size: Infinity };
export const read = (name) => texts[name] ?? null;
export function write(name, text) {
  if (text.length > limit.size) throw new Error("full");
  texts[name] = text;
}
export const setAside = (name, text) => write("aside", text);
export const watchers = [];
export const watch = (_name, listener) => watchers.push(listener);
"""
PAGE = """
export const told = [], notice = (_key, [words]) => told.push(words), h = () => {}, download = () => {};
"""
OPENING = """
const [{ shelf }, { texts, limit, watchers }, records, { told }] =
  await Promise.all(["store", "storage-backend", "progress-records", "page"].map(load));
const tab = () => shelf("progress", records.FORMAT);
const tick = (task) => (record) => records.advanced(record, task, { done: true });
"""


def run(body, given=None):
    return run_js(OPENING + body, given, {"storage-backend": BACKEND, "page": PAGE})


def test_version_1_keeps_its_guess_ticks_and_answers_when_written_again():
    body = "texts.progress = given; tab().update('time', tick('control')); return JSON.parse(texts.progress)"
    stored, old = run(body, VERSION_1), json.loads(VERSION_1)["chapters"]["accounts"]
    del old["total"]
    assert stored["version"] == 2 and stored["entries"]["accounts"] == old | {"passed": ["which-number"]}


def test_work_held_back_by_a_full_store_joins_another_tabs_once_there_is_room():
    body = """
    const [one, other] = [tab(), tab()];
    limit.size = 0;
    one.update("time", tick("a"));
    const held = [one.trouble, one.get("time").tasks];
    limit.size = Infinity;
    other.update("time", tick("b"));
    one.update("time", tick("c"));
    return [held, [one.trouble, other.get("time").tasks]];
    """
    assert run(body) == [["full", ["a"]], [None, ["b", "a", "c"]]]


def test_what_cannot_be_read_is_set_aside_and_what_is_newer_is_left_alone():
    body = """
    return given.map((text) => {
      Object.assign(texts, { progress: text, aside: null });
      const page = tab();
      page.update("time", tick("a"));
      return [page.trouble, page.get("time").tasks, texts.aside === text, texts.progress === text];
    });
    """
    damaged = [VERSION_1[:50], "[]", '{"version":1}', '{"version":2,"entries":{"time":{"tasks":3}}}']
    *aside, newer = run(body, [*damaged, '{"version":3}'])
    assert aside == [[None, ["a"], True, False]] * len(damaged) and newer == ["newer", ["a"], False, True]


def test_every_sound_field_outlasts_a_malformed_one_and_the_student_is_told():
    body = """
    texts.progress = JSON.stringify(given);
    limit.size = 0;
    const page = tab(), whileFull = [page.trouble, page.all(), texts.progress === JSON.stringify(given)];
    limit.size = Infinity;
    return [whileFull, page.trouble, JSON.parse(texts.progress).entries, JSON.parse(texts.aside), told];
    """
    entries = {"accounts": {"tasks": ["a"]}, "time": {"tasks": 3, "guess": 0.5}, "folds": None}
    sound = {"accounts": {"tasks": ["a"]}, "time": {"guess": 0.5}}
    *found, (told,) = run(body, stored := {"version": 2, "entries": entries})
    assert found == [["full", sound, True], None, sound, stored]
    assert "“time”, “folds” could not be read" in told
    old = run(body, {"version": 1, "chapters": entries})[2]
    assert old == {slug: entry | {"passed": []} for slug, entry in sound.items()}


def test_an_edit_that_another_tab_wrote_over_is_made_again_once_but_not_after_clearing():
    body = """
    const [one, other] = [tab(), tab()];
    const add = (task) => ({ tasks = [] }) => ({ tasks: [...tasks, task] });
    function seen() {
      for (const listener of watchers) listener();
      return JSON.parse(texts.progress ?? "{}").entries;
    }
    one.update("time", add("a"));
    const stale = texts.progress;
    one.update("time", add("b"));
    texts.progress = stale;
    other.update("time", add("c"));
    const [mended, again] = [seen(), seen()];
    texts.progress = null;
    const cleared = seen();
    other.update("time", add("d"));
    return [mended, again, cleared ?? null, seen()];
    """
    mended = {"time": {"tasks": ["a", "c", "b"]}}
    assert run(body) == [mended, mended, None, {"time": {"tasks": ["d"]}}]


def test_only_a_right_answer_passes_and_the_first_try_stays():
    body = """
    let record = {};
    return given.map(([answer, right]) => (record = records.answered(record, "q", answer, right)));
    """
    steps = run(body, [["wrong", False], ["right", True], ["other", False]])
    assert [each["passed"] for each in steps] == [[], ["q"], ["q"]]
    assert steps[-1]["first"] == {"q": "wrong"} and steps[-1]["answers"] == {"q": "other"}


def test_the_progress_code_joins_each_chapters_shelf_and_carries_no_other():
    here = {"0": {"looks": [{"time": 2}], "cause": None, "notes": {"a": "ours"}}}
    there = {
        "0": {"looks": [{"time": 1}], "cause": "drift", "notes": {"a": "theirs", "b": "theirs"}},
        "1": {"x": 1},
    }
    body = """
    const { toCode, mergeCode } = await load("progress");
    const put = (name, entries) => (texts[name] = JSON.stringify({ version: 2, entries }));
    for (const name of ["mine", "code-lab", "other"]) put(name, given.there);
    const code = toCode();
    for (const name in texts) delete texts[name];
    put("mine", given.here);
    return [[mergeCode(code), mergeCode(code)], Object.keys(texts), JSON.parse(texts.mine).entries];
    """
    page = PAGE + 'export const config = { outline: { mine: {}, unopened: {}, "code-lab": {} } };'
    stand_ins = {"storage-backend": BACKEND, "page": page, "lesson-plan": "export const plan = null;"}
    outcomes, shelves, joined = run_js(OPENING + body, {"here": here, "there": there}, stand_ins)
    assert (outcomes, shelves) == (["added", "added"], ["mine"])
    assert joined == {
        "0": {"looks": [{"time": 2}, {"time": 1}], "cause": "drift", "notes": {"a": "ours", "b": "theirs"}},
        "1": {"x": 1},
    }
