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
export const setAside = (name, text) => Object.assign(texts, { [name]: null, aside: text });
export const watch = () => {};
"""
OPENING = """
const [{ shelf }, { texts, limit }, records] =
  await Promise.all(["store", "storage-backend", "progress-records"].map(load));
const tab = () => shelf("progress", records.FORMAT);
const tick = (task) => (record) => records.advanced(record, task, { done: true });
"""


def run(body, given=None):
    return run_js(OPENING + body, given, {"storage-backend": BACKEND})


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


def test_only_a_right_answer_passes_and_the_first_try_stays():
    body = """
    let record = {};
    return given.map(([answer, right]) => (record = records.answered(record, "q", answer, right)));
    """
    steps = run(body, [["wrong", False], ["right", True], ["other", False]])
    assert [each["passed"] for each in steps] == [[], ["q"], ["q"]]
    assert steps[-1]["first"] == {"q": "wrong"} and steps[-1]["answers"] == {"q": "other"}
