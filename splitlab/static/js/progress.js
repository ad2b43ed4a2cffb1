// What the student has done, and how much of today's lesson that is. docs/stored-work.md gives the format.
import { plan } from "splitlab/lesson-plan";
import { pack, unpack } from "splitlab/url-encoding";
import { config, notice } from "splitlab/page";
import { advanced, FORMAT, joined, merged, whole } from "splitlab/progress-records";
import { offered } from "splitlab/task-rules";
import { salvage, shelf, VERSION } from "splitlab/store";

const records = shelf("progress", FORMAT);

if (records.trouble === "newer") {
  notice(
    "progress",
    "Your progress was saved by a newer SplitLab. It is left as it is, and this page will not add to it.",
  );
}

export const isKept = () => !records.trouble;

export const onProgress = (listener) => records.onChange(listener);

/** A page's record; by default, this one's. */
export const recall = (slug = config.slug) => whole(records.get(slug));

/** Replace this page's record by `edit(record)`. */
export function revise(edit) {
  const at = Math.round(Date.now() / 1000);
  records.update(config.slug, (record) => ({ ...edit(record), at }));
}

export const remember = (changes) => revise((record) => ({ ...record, ...changes }));

export const markDone = (task) => revise((record) => advanced(record, task, { done: true }));

/** The page of this site on which the student last did something, or null. */
export function lastVisited() {
  const begun = Object.entries(records.all()).filter(([slug]) => slug in config.outline);
  return begun.sort(([, one], [, other]) => (one.at ?? 0) - (other.at ?? 0)).at(-1)?.[0] ?? null;
}

const stepOf = (slug) => plan?.steps.find((step) => step.slug === slug);
const lessonKey = (slug) => checksum(JSON.stringify(stepOf(slug) ?? null));

/** What a linked lesson leaves out of this chapter. Only its own page can find that out, and the others must know. */
export function noteLeftOut({ tasks, questions }) {
  const key = lessonKey(config.slug);
  const ids = { tasks: Object.keys(tasks), questions: Object.keys(questions) };
  if (JSON.stringify(ids) === JSON.stringify(leftOutOf(config.slug))) return;
  records.update(config.slug, (record) => ({ ...record, leftOut: { ...record.leftOut, [key]: ids } }));
}

function leftOutOf(slug) {
  const built = config.reviews?.[slug]?.left_out;
  if (built) return { tasks: Object.keys(built.tasks), questions: Object.keys(built.questions) };
  return { tasks: [], questions: [], ...recall(slug).leftOut[lessonKey(slug)] };
}

/** A page's tasks and questions, less those that the teacher's lesson hides, makes impossible or makes untrue. */
export function onOffer(slug = config.slug) {
  const { tasks, questions } = offered(config.outline[slug] ?? { tasks: [], questions: [] }, stepOf(slug));
  const leftOut = leftOutOf(slug);
  return {
    tasks: tasks.filter(({ id }) => !leftOut.tasks.includes(id)),
    questions: questions.filter(({ id }) => !leftOut.questions.includes(id)),
  };
}

/** How much of what a page asks for is done. Optional work counts on neither side. */
export function tally(slug) {
  const [record, { tasks, questions }] = [recall(slug), onOffer(slug)];
  const marks = (asked, done) => asked.filter(({ optional }) => !optional).map(({ id }) => done.includes(id));
  const all = [...marks(tasks, record.tasks), ...marks(questions, record.passed)];
  return { done: all.filter(Boolean).length, total: all.length };
}

// One changed character can still be valid JSON, so the code carries a sum of its own.
const checksum = (text) =>
  [...text].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) >>> 0, 0).toString(36);

let shelves;
/** The shelf that each of this site's chapters may keep under its own slug. The code lab is no chapter. */
function chaptersShelves() {
  const slugs = Object.keys(config.outline).filter((slug) => slug !== "code-lab");
  shelves ??= new Map(slugs.map((slug) => [slug, shelf(slug)]));
  return shelves;
}

/** Hear of every change to what `toCode` gives. */
export function onCode(listener) {
  for (const each of [records, ...chaptersShelves().values()]) each.onChange(listener);
}

export function toCode() {
  const kept = [...chaptersShelves()].map(([slug, each]) => [slug, each.all()]);
  const chapters = Object.fromEntries(kept.filter(([, entries]) => Object.keys(entries).length));
  const body = pack({ version: VERSION, entries: records.all(), chapters });
  return `${body}.${checksum(body)}`;
}

/** Add another device's progress to this one's. Answers "added", or else "damaged" or "newer" and changes nothing. */
export function mergeCode(code) {
  const [body, sum] = code.split(".");
  let found = null;
  try {
    if (checksum(body) === sum) found = unpack(body);
  } catch {
    // Damaged, like a wrong sum.
  }
  const carried = salvage(found, FORMAT);
  if (!carried || carried.damaged.length) return found?.version > VERSION ? "newer" : "damaged";
  for (const [slug, theirs] of Object.entries(carried.entries)) records.update(slug, (ours) => joined(ours, theirs));
  for (const [slug, kept] of chaptersShelves()) {
    const { entries = {} } = salvage({ version: found.version, entries: found.chapters?.[slug] }, {}) ?? {};
    for (const [id, theirs] of Object.entries(entries)) kept.update(id, (ours) => merged(ours, theirs));
  }
  return "added";
}
