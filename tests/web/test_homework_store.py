"""What a homework package keeps in a course platform's 4,096 characters, and who gets which data."""

import random
from collections import Counter

from scipy.stats import chisquare

from splitlab.course.contents import chapter_slugs
from splitlab.course.homework import set_of
from splitlab.course.questions import questions_of
from splitlab.course.tasks import tasks_of
from splitlab.web.export.scorm.launcher import FOLDER
from tests.node import run_js

MODULES = {path.stem: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.js")}
ROUND_TRIP = """
const { suspend, resume } = await load("suspended");
const [text] = await suspend(given);
return [text, await resume(text)];
"""
VERSION_1 = (
    "splitlab1:eJw1yjsKw0AQg-G7qN4USTlXCSkMkeMB74PR2o3x3cM6RNUH-g-IHXZP0MJ1p2AHWtRPUJ"
    "d3hrwW2COBpYf_ktq6Z1cenj3UB7zcNhEGTZk4E9ok8Q17_q_XOfYFPQAogw"
)


def finished_course():
    """Every task ticked, and every question answered wrongly before it was answered rightly."""
    entries = {}
    for place, slug in enumerate(chapter_slugs()):
        chosen = {
            each.id: [one.id for one in sorted(each.answers, key=lambda answer: answer.right)]
            or [12_345.6 + 789 * place, 98.7 - place]
            for each in questions_of(slug)
        }
        entries[slug] = {
            "guesses": {f"data_seed={place}": 0.123 + place},
            "tasks": [task.id for task in tasks_of(slug)],
            "underway": {},
            "first": {id: answers[0] for id, answers in chosen.items()},
            "answers": {id: answers[-1] for id, answers in chosen.items()},
            "passed": list(chosen),
            "at": 1_800_000_000 + 977 * place**2,
        }
    return {"version": 2, "entries": entries}


def test_the_whole_course_fits_and_long_notes_give_way_first():
    notes = {"version": 2, "entries": {"0": {"text": random.Random(0).randbytes(4000).hex()}}}
    state = {"set": 3, "shelves": {"progress": finished_course(), "long": notes}}
    text, back = run_js(ROUND_TRIP, state, MODULES)
    assert len(text) <= 4096 and text.isascii() and back["set"] == 3 and list(back["shelves"]) == ["progress"]
    for slug, record in finished_course()["entries"].items():
        kept = back["shelves"]["progress"]["entries"][slug]
        assert all(kept[key] == record[key] for key in ("guesses", "tasks", "first", "passed"))


def test_version_1_opens_whole_and_a_cut_or_changed_text_is_noticed():
    texts = [VERSION_1, VERSION_1[:-6], VERSION_1[:30] + VERSION_1[30:].swapcase(), "{}", "splitlab2:"]
    found = run_js("return Promise.all(given.map((await load('suspended')).resume))", texts, MODULES)
    entries = {"optimism": {"first": {"in-use": "same"}, "passed": ["in-use"]}}
    assert found[0] == {"set": 1, "shelves": {"progress": {"version": 2, "entries": entries}}}
    assert found[1:] == ["damaged", "damaged", "damaged", "newer"]


def test_the_page_and_the_key_deal_alike_and_evenly():
    roll = [f"s{20270000 + number}" for number in range(400)]
    ids = [*roll, "", " Ana.Silva@example.org ", "Zoë", "学生"]
    body = "const { setOf } = await load('learner'); return given.map(([id, sets]) => setOf(id, sets))"
    pairs = [(id, sets) for sets in (1, 4, 7) for id in ids]
    assert run_js(body, pairs, MODULES) == [set_of(*pair) for pair in pairs]
    for sets in (4, 7):
        counts = Counter(set_of(id, sets) for id in roll)
        assert chisquare([counts[place] for place in range(sets)]).pvalue > 0.01


def test_whatever_requests_fail_a_commit_that_succeeds_has_stored_every_field():
    body = """
    const { Delivery } = await load("delivery");
    const [held, sent, stored, wrong] = [{}, {}, {}, []];
    let requests;
    const delivery = new Delivery({
      set: (fields) => Boolean(Object.assign(held, fields)),
      commit() {
        const changes = Object.entries(held).filter(([name, value]) => sent[name] !== value);
        const fate = requests.shift();
        for (const [name, value] of changes) {
          sent[name] = value;
          if (fate === "arrives") stored[name] = value;
        }
        return fate !== "refused";
      },
    });
    let successes = 0;
    for (const [work, fields, fates] of given) {
      requests = [...fates];
      delivery.hand([`${work}a`, `${work}b`], fields);
      if (!delivery.commit({}, { reachable: fates[0] !== "offline" })) continue;
      successes++;
      const whole = Object.entries(fields).every(([name, value]) => stored[name] === value);
      if (!whole || stored.suspend_data.slice(0, -1) !== `${work}`) wrong.push([work, fates, { ...stored }]);
    }
    return [successes, wrong];
    """
    rng, saves, work = random.Random(0), [], 0
    for _ in range(500):
        work += rng.random() < 0.2
        fields = {
            "core.score.raw": min(work, 60),
            "core.lesson_status": "completed" if work > 70 else "incomplete",
        }
        fields |= {f"interactions.{place}.result": "correct" for place in range(work // 3)}
        fates = ["offline"] * 2 if rng.random() < 0.2 else rng.choices(["arrives", "refused"], k=2)
        saves.append([work, fields, fates])
    successes, wrong = run_js(body, saves, MODULES)
    assert successes > 100 and wrong == []
