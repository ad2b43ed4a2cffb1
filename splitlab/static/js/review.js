// The open chapter's prediction, questions and tasks, as the teacher's lesson leaves them. See course/lesson_review.py.
import { starts } from "splitlab/chapter";
import { step } from "splitlab/lesson-plan";
import { byId, config, fillIn, notice } from "splitlab/page";
import { noteLeftOut } from "splitlab/progress";
import * as supplier from "splitlab/supplier";
import { reviewFromTable } from "splitlab/table-review";

export const PREDICTION = ":predict";
const PATIENCE_MS = 1500;
const AS_USUAL = { fillings: {}, left_out: { questions: {}, tasks: {} } };

const isChanged = Object.keys(step.knobs).length > 0 || step.hide.some((name) => Object.hasOwn(config.controls, name));
let review = config.reviews?.[config.slug] ?? (isChanged && !config.ownTable ? null : (config.usualReview ?? AS_USUAL));
if (review && review === config.usualReview) noteLeftOut(review.left_out);

async function work() {
  const lesson = { slug: config.slug, knobs: starts, hide: step.hide };
  const slow = setTimeout(() => notice("review", "Working out this lesson’s numbers…"), PATIENCE_MS);
  byId("main").inert = true;
  try {
    review = await (supplier.review?.(lesson) ?? reviewFromTable(lesson, await supplier.findings()));
    noteLeftOut(review.left_out);
    notice("review");
  } catch (error) {
    notice("review", `The questions are left out, as their numbers could not be worked out. ${error.message}`);
    review = { ...AS_USUAL, left_out: { questions: config.prompts } };
  }
  clearTimeout(slow);
  byId("main").inert = false;
}

const working = review ? null : work();

/** Listeners run in the order given, and at once unless a lesson came in the link. */
export const whenReviewed = (listener) => (working ? working.then(listener) : listener());

/** Put a question's numbers into its element. Returns its filling, or null when it is left out. */
export function fill(element, id) {
  if (id in review.left_out.questions) return null;
  const filling = review.fillings[id] ?? config.prompts[id].usual;
  fillIn(element, (name) => filling.texts[name]);
  return filling;
}
