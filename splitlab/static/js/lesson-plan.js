// A teacher's lesson: which chapters, their starting knobs, and what is hidden. lesson_plan.py reads the same form.
import { config, notice } from "splitlab/page";
import { isObject, unpack } from "splitlab/url-encoding";

export const PLAN_VERSION = 1;

// Named with a colon, which no knob can be.
export const TEXT_PARTS = {
  ":predict": { caption: "Prediction", selector: "#predict" },
  ":prose": { caption: "Lesson text", selector: "#lesson-text, .point" },
  ":verdict": { caption: "Verdict", selector: "#verdict, #announcer" },
  ":tasks": { caption: "Tasks", selector: "#tasks" },
  ":questions": { caption: "Questions", selector: "#questions" },
  ":practice": { caption: "Take-home code", selector: "#practice, .to-practice" },
};

export const planCode = new URLSearchParams(location.search).get("lesson");

export function readPlan(code) {
  try {
    const found = unpack(code);
    const sound = ({ slug, knobs, hide }) => typeof slug === "string" && isObject(knobs) && Array.isArray(hide);
    if (found.version === PLAN_VERSION && found.steps.length && found.steps.every(sound)) return found;
  } catch {
    // Reported below.
  }
  notice("lesson", "The lesson in this link is damaged or cut short, so it was left out.");
  return null;
}

export const plan = config.lessonPlan ?? (planCode === null ? null : readPlan(planCode));

/** What the lesson says about this page. */
export const step = plan?.steps.find(({ slug }) => slug === config.slug) ?? { knobs: {}, hide: [] };

for (const [name, { selector }] of Object.entries(TEXT_PARTS)) {
  if (step.hide.includes(name)) for (const part of document.querySelectorAll(selector)) part.hidden = true;
}
