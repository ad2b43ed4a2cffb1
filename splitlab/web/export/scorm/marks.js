// A student's marks, from the progress shelf, and the fields in which the platform is told of them.
import { isWithin, whole } from "splitlab/progress-records";

/** Every task and scored question, with what the student has made of it on this data set. */
export const itemsOf = ({ chapters, marks }, set, entries = {}) =>
  chapters.flatMap((chapter) => {
    const { tasks, passed, first } = whole(entries[chapter.slug]);
    return chapter.items.map(({ kind, id, scene, right, tolerance }) => {
      const item = { chapter, kind, id, scene, marks: marks[kind] };
      if (kind === "task") return { ...item, done: tasks.includes(id), earned: tasks.includes(id) };
      const given = Object.hasOwn(first, id) ? first[id] : undefined;
      const earned = kind === "numeric" ? isWithin(given, right[set], tolerance) : given === right[set];
      return { ...item, done: passed.includes(id), earned, given, right: right[set] };
    });
  });

/** The marks earned, and those on offer. */
export const totals = (items) =>
  [items.filter(({ earned }) => earned), items].map((some) => some.reduce((sum, { marks }) => sum + marks, 0));

// SCORM 1.2 takes up to 255 characters of ASCII, with no space.
const identifier = (text) => encodeURI(text).slice(0, 255);

// A question has the same place for every student, because a platform's report has a column for each place.
function interaction({ chapter, id, kind, marks, given, right, earned }, place) {
  const fields = { id: identifier(`${chapter.slug}.${id}`), type: kind, weighting: marks };
  if (given !== undefined) {
    fields.student_response = identifier(given);
    fields["correct_responses.0.pattern"] = identifier(kind === "numeric" ? Number(right.toPrecision(6)) : right);
    fields.result = earned ? "correct" : "wrong";
  }
  return Object.entries(fields).map(([name, value]) => [`interactions.${place}.${name}`, value]);
}

/** `recorded` is what the platform had at the start, which is never taken back. */
export function report(items, recorded) {
  const [earned, possible] = totals(items);
  const raw = Math.max(Math.round((10_000 * earned) / possible) / 100, recorded.score);
  // Someone who has only looked has no score yet, which is not a score of 0.
  const begun = items.some((item) => item.earned || item.given !== undefined);
  return {
    ...(begun ? { "core.score.min": 0, "core.score.max": 100, "core.score.raw": raw } : {}),
    "core.lesson_status": recorded.completed || items.every(({ done }) => done) ? "completed" : "incomplete",
    ...Object.fromEntries(items.filter(({ kind }) => kind !== "task").flatMap(interaction)),
  };
}
