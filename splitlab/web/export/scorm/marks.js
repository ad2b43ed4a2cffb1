// How far a student has come, and their score, from the progress shelf.
import { whole } from "splitlab/progress-records";

export function marksOf(chapters, entries = {}) {
  const items = chapters.flatMap((chapter) => {
    const { tasks, passed, first } = whole(entries[chapter.slug]);
    return [
      ...chapter.tasks.map(({ id, scene }) => ({ chapter, scene, kind: "task", done: tasks.includes(id) })),
      ...chapter.questions.map(({ id, scene, right }) => ({
        chapter,
        scene,
        kind: "question",
        done: passed.includes(id),
        tried: id in first,
        earned: first[id] === right,
      })),
    ];
  });
  const questions = items.filter(({ kind }) => kind === "question").length;
  const earned = items.filter((item) => item.earned).length;
  // Someone who has only looked has no score yet, which is not a score of 0.
  const score = items.some((item) => item.tried) ? Math.round((10_000 * earned) / questions) / 100 : null;
  return { total: items.length, left: items.filter(({ done }) => !done), questions, earned, score };
}
