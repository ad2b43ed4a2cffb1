// For an exported page that is given a lesson in its link. course/lesson_review.py has judged every position in the
// table, so this only looks up the positions that the lesson leaves.
import { snapped } from "splitlab/chapter";
import { config } from "splitlab/page";
import { isBlocked, matches } from "splitlab/task-rules";

export async function reviewFromTable({ knobs: starts, hide }, findings) {
  const { stops } = config.table;
  const start = (scene, name) => snapped(config.controls[name], stops[scene][name], starts[name]);

  /** Undefined when it cannot be asked. */
  function filling(id, { scene, knobs: own, usual }) {
    // With Python at hand, a page shows the lesson's own values and not the nearest stops.
    const shown = (name) => (config.liveScenes?.includes(scene) ? starts[name] : start(scene, name));
    const knobs = Object.fromEntries(Object.keys(stops[scene]).map((name) => [name, own[name] ?? shown(name)]));
    if (matches(usual.knobs, knobs)) return usual;
    const found = findings.find((each) => each.scene === scene && matches(knobs, each.knobs))?.fillings[id];
    return found && { ...found, knobs };
  }

  const startsAt = ({ scene, knobs }, name) => knobs[name] === (name === "scene" ? starts.scene : start(scene, name));
  const open = findings.filter((each) => hide.every((name) => !(name in each.knobs) || startsAt(each, name)));
  const inReach = (id, place) => open.some(({ ways }) => ways[id]?.[place].some((name) => !hide.includes(name)));

  const review = { fillings: {}, left_out: { questions: {}, tasks: {} } };
  for (const [id, prompt] of Object.entries(config.prompts)) {
    const found = !isBlocked(prompt, starts, hide) && filling(id, prompt);
    if (found) review.fillings[id] = found;
    else review.left_out.questions[id] = true;
  }
  for (const task of config.outline[config.slug].tasks) {
    const isKept = !isBlocked(task, starts, hide) && task.goals.every((_, place) => inReach(task.id, place));
    if (!isKept) review.left_out.tasks[task.id] = true;
  }
  return review;
}
