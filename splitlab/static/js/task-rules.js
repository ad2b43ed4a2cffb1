// When a task is done, and when a teacher's lesson makes it impossible. splitlab/course/tasks.py reads the rules.
// Nothing here touches the page, so the chapters' tests run it as it is.

function holds(value, wanted) {
  if (typeof wanted !== "object") return value === wanted;
  if (Array.isArray(wanted)) return wanted.includes(value);
  return typeof value === "number" && value >= (wanted.at_least ?? -Infinity) && value <= (wanted.at_most ?? Infinity);
}

export const matches = (condition, state) =>
  Object.entries(condition).every(([name, wanted]) => holds(state[name], wanted));

/** Whether a lesson rules out a task or a question. course/conditions.py says what a blocker is. */
export const isBlocked = ({ blockers }, starts, hide) =>
  blockers.some(
    ({ hidden, unless }) =>
      hidden.every((name) => hide.includes(name)) && !(Object.keys(unless).length && matches(unless, starts)),
  );

/** An outline's tasks and questions, less those that hidden controls rule out whatever the results. */
export function offered({ tasks, questions, defaults }, { knobs = {}, hide = [], figure } = {}) {
  const isKept = (each) => !figure && !isBlocked(each, { ...defaults, ...knobs }, hide);
  return { tasks: tasks.filter(isKept), questions: questions.filter(isKept) };
}

/** A task's next note of how far it has come, or null when this sight changes nothing. */
function advance({ goals, times, in_order }, { seen = [], count = 0 }, state, moves) {
  const moved = (goal) => goal.moving.some((name) => moves.has(name));
  const inTurn = (place) => !in_order || goals.slice(0, place).every((_, earlier) => seen.includes(earlier));
  // A result that some other knob brought up is not what the task asked for.
  const met = (goal, place) =>
    inTurn(place) && matches(goal.when, state) && (moved(goal) || !goal.reads_result || !moves.size);
  const places = [...goals.keys()].filter((place) => met(goals[place], place));
  const earned = places.map((place) => goals[place]).find(moved);
  if (times) {
    const more = earned?.moving.reduce((sum, name) => sum + (moves.get(name) ?? 0), 0);
    return more ? { done: count + more >= times, underway: { count: count + more } } : null;
  }
  const now = [...new Set([...seen, ...places])];
  if (earned && goals.every((_, place) => now.includes(place))) return { done: true };
  return goals.length > 1 && now.length > seen.length ? { done: false, underway: { seen: now } } : null;
}

/** Follows one visit to a chapter: which knobs the student moved, and what they then saw. */
export class Referee {
  #tasks;
  #knobs = null;
  #moves = new Map(); // knob → how often it was moved, since the last sight

  constructor(tasks) {
    this.#tasks = tasks.filter(({ goals }) => goals.length);
  }

  /** The knobs now stand here. Opening the page or a step moves nothing. */
  turned(knobs, { hidden }) {
    const before = this.#knobs;
    this.#knobs = { ...knobs };
    if (!before || before.scene !== knobs.scene) return this.forget();
    const names = Object.keys(knobs).filter((name) => knobs[name] !== before[name]);
    if (!names.length) return;
    // Presses made before another knob moved led to states that were never shown.
    for (const name of this.#moves.keys()) if (!names.includes(name)) this.#moves.set(name, 0);
    for (const name of names) this.#moves.set(name, hidden ? 1 : (this.#moves.get(name) ?? 0) + 1);
  }

  /** The student can see these results. Returns `[task id, { done, underway }]` for each task that came further. */
  saw(knobs, results, { tasks: done, underway }) {
    if (!matches(knobs, this.#knobs)) return []; // already overtaken by a newer move
    const state = { ...knobs, ...results };
    const news = this.#tasks
      .filter(({ id }) => !done.includes(id))
      .map((task) => [task.id, advance(task, underway[task.id] ?? {}, state, this.#moves)]);
    this.forget();
    return news.filter(([, further]) => further);
  }

  /** No move made so far can complete a task. */
  forget() {
    this.#moves.clear();
  }
}
