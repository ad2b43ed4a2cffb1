// What course/lesson_review.py finds, from the table alone: for an exported page that is given a lesson in its link.
import { matches, offered } from "splitlab/task-rules";

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]));

const combinations = (stops) =>
  Object.entries(stops).reduce(
    (partial, [name, values]) => partial.flatMap((knobs) => values.map((value) => ({ ...knobs, [name]: value }))),
    [{}],
  );

export async function reviewFromTable(lesson, config, table, { snapped, knobText }) {
  const { controls, prompts, liveScenes = [] } = config;
  const outline = config.outline[lesson.slug];
  const [first] = Object.keys(table.stops);
  const possible = offered(outline, lesson);
  const isOffered = (list, id) => list.some((each) => each.id === id);
  const stateOf = (knobs, frame) => ({
    ...outline.defaults,
    ...knobs,
    ...mapValues(frame.readouts, ({ value }) => value),
  });
  const startOf = (scene, name) =>
    name === "scene" ? scene : snapped(controls[name], table.stops[scene][name], lesson.knobs[name]);

  /** Null when it cannot be asked. */
  async function refilled({ scene: own, knobs: ownKnobs, holds, readout, usual, answers }) {
    const scene = ownKnobs.scene ?? own ?? first;
    const stops = table.stops[scene];
    // With Python at hand, a page shows the lesson's own values and not the nearest stops.
    const start = (name) =>
      liveScenes.includes(scene) && name !== "scene" ? lesson.knobs[name] : startOf(scene, name);
    const knobs = mapValues(stops, (_, name) => ownKnobs[name] ?? start(name));
    if (matches(usual.knobs, knobs)) return usual;
    if (!matches(stops, knobs)) return null;
    const frame = await table.frame(knobs, scene);
    const state = stateOf(knobs, frame);
    if (!matches(holds, state) || Object.keys(usual.texts).some((name) => state[name] == null)) return null;
    if (readout && typeof state[readout] !== "number") return null;
    const texts = mapValues(
      usual.texts,
      (_, name) => frame.readouts[name]?.text ?? knobText(controls[name], state[name]),
    );
    const read = answers.map((text) => text.replace(/\{(\w+)\}/g, (whole, name) => texts[name] ?? whole));
    return new Set(read).size < read.length ? null : { knobs, texts, answer: state[readout] ?? null };
  }

  async function inReach({ when, moving }) {
    for (const [scene, stops] of Object.entries(table.stops)) {
      if (!moving.some((name) => stops[name]?.length > 1 && !lesson.hide.includes(name))) continue;
      const open = mapValues(stops, (values, name) => {
        const held = lesson.hide.includes(name) && (name === "scene" ? [lesson.knobs.scene] : [startOf(scene, name)]);
        return values.filter(
          (value) => (!held || held.includes(value)) && matches({ it: when[name] ?? value }, { it: value }),
        );
      });
      for (const knobs of combinations(open)) {
        if (matches(when, stateOf(knobs, await table.frame(knobs, scene)))) return true;
      }
    }
    return false;
  }

  const review = { fillings: {}, left_out: { questions: {}, tasks: {} } };
  for (const [id, prompt] of Object.entries(prompts)) {
    const elsewhere = lesson.hide.includes("scene") && (lesson.knobs.scene ?? first) !== first;
    const shown = prompt.readout ? !lesson.hide.includes(id) && !elsewhere : isOffered(possible.questions, id);
    const filling = shown && (await refilled(prompt));
    if (!filling) review.left_out.questions[id] = true;
    else if (filling !== prompt.usual) review.fillings[id] = filling;
  }
  for (const { id, goals } of outline.tasks) {
    const reached = isOffered(possible.tasks, id) && (await Promise.all(goals.map(inReach))).every(Boolean);
    if (!reached) review.left_out.tasks[id] = true;
  }
  return review;
}
