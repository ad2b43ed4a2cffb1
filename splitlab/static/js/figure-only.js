// `figure=NAME`: one figure with no text and no navigation, for a slide. css/figure-only.css hides the rest.
import { step } from "splitlab/lesson-plan";
import { config, notice } from "splitlab/page";

const query = new URLSearchParams(location.search);
const asked = query.get("figure") ?? step.figure;
const known = Object.keys(config.figures);

/** The figure's name, or null on a whole page. */
export const alone = known.includes(asked) ? asked : null;

/** The controls that the link asks for, or null if it leaves that to the lesson. */
export const askedControls = query.get("controls")?.split(",").filter(Boolean) ?? null;

if (asked && !alone) {
  notice("figure", `This chapter has no figure “${String(asked).slice(0, 40)}”. It has ${known.join(", ")}.`);
}
for (const name of (alone && askedControls) || []) {
  if (!Object.hasOwn(config.controls, name)) notice("controls", `This chapter has no knob “${name.slice(0, 40)}”.`);
}
document.documentElement.classList.toggle("alone", alone !== null);
document.documentElement.classList.toggle("in-lesson", Boolean(step.figure));

/** The step to open: the one given if it has the figure, else the first that has. */
export function sceneFor(scene) {
  const scenes = alone && config.figures[alone].scenes;
  return !scenes || scenes.includes(scene) ? scene : scenes[0];
}
