// One chapter's record of progress: its form, its earlier form, and how two are joined.
import { isObject } from "splitlab/url-encoding";

export const whole = (record) => ({
  tasks: [],
  underway: {},
  answers: {},
  first: {},
  passed: [],
  guesses: {},
  leftOut: {},
  ...record,
});

export const union = (ours, theirs) => [...new Set([...ours, ...theirs])];

/** Any two stored values as one. Objects are joined by key, a list gains the items that it lacks, and else ours stays. */
export function merged(ours, theirs) {
  if (theirs === undefined) return ours; // which may be null, as for a guess that was skipped
  if (Array.isArray(ours) && Array.isArray(theirs)) {
    const held = new Set(ours.map((item) => JSON.stringify(item)));
    return [...ours, ...theirs.filter((item) => !held.has(JSON.stringify(item)))];
  }
  if (!isObject(ours) || !isObject(theirs)) return ours ?? theirs;
  const fields = Object.entries(theirs).map(([name, value]) => [name, merged(ours[name], value)]);
  return { ...ours, ...Object.fromEntries(fields) };
}

export const isWithin = (given, answer, tolerance) =>
  Number.isFinite(given) && Math.abs(given - answer) <= tolerance * (1 + 1e-9);

export const FORMAT = {
  isSound(record) {
    const { tasks, underway, answers, first, passed, guess, guesses, leftOut } = whole(record);
    const guessed = [guess, ...Object.values(guesses)].every((each) => each == null || Number.isFinite(each));
    return (
      guessed && [tasks, passed].every(Array.isArray) && [underway, answers, first, guesses, leftOut].every(isObject)
    );
  },
  // Version 1 counted any answer as done, and kept no first try.
  version1: {
    key: "chapters",
    migrate: ({ guess, tasks, answers }) => ({ guess, tasks, answers, passed: Object.keys(answers ?? {}) }),
  },
};

/** Theirs added to ours, taking nothing away. */
export function joined(ourRecord, theirRecord) {
  const [ours, theirs] = [whole(ourRecord), whole(theirRecord)];
  const theirFirst = Object.entries(theirs.first).filter(([id]) => !(id in ours.answers));
  return merged(ours, { ...theirs, first: Object.fromEntries(theirFirst) });
}

/** The record after an answer. Trying the others later, to read why they are wrong, takes nothing away. */
export function answered(record, question, answer, right) {
  const { answers, first, passed } = whole(record);
  return {
    ...record,
    answers: { ...answers, [question]: answer },
    first: question in answers || question in first ? first : { ...first, [question]: answer },
    passed: right ? union(passed, [question]) : passed,
  };
}

/** The record with a task done, or with the note of how far it has come. A tick is never taken away. */
export function advanced(record, task, { done, underway }) {
  const { tasks, underway: notes } = whole(record);
  const { [task]: _, ...others } = notes;
  if (done || tasks.includes(task)) return { ...record, tasks: union(tasks, [task]), underway: others };
  return { ...record, underway: { ...others, [task]: underway } };
}
