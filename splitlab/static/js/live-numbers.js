// Words that quote the stage. A question is asked about the frame that the student sees, wherever it holds.
import { chapter } from "splitlab/chapter";
import { step } from "splitlab/lesson-plan";
import { config, fillIn, knobText } from "splitlab/page";
import { shown } from "splitlab/shown";
import { matches } from "splitlab/task-rules";

export const OTHER_SETTINGS = "This question does not fit the settings that you have chosen.";

/** `knobs` are those of the newest frame. */
export function fillFromStage(element, knobs) {
  fillIn(element, (name) => {
    if (shown.veiled && name === config.prediction.readout) return "?";
    const control = config.controls[name];
    return chapter.frame.readouts[name]?.text ?? (control ? knobText(control, knobs[name]) : "…");
  });
}

const stateAt = (knobs) => ({
  ...knobs,
  ...Object.fromEntries(Object.entries(chapter.frame.readouts).map(([name, { value }]) => [name, value])),
});

/** Whether the prediction or a question can be asked about the newest frame. */
export function holdsOnStage(id, knobs) {
  const [{ knobs: own, holds, usual }, state] = [config.prompts[id], stateAt(knobs)];
  return matches(own, state) && matches(holds, state) && Object.keys(usual.texts).every((name) => state[name] != null);
}

/** The page's move, which completes no task. */
export function putBack(knobs) {
  const astray = Object.entries(knobs).filter(([name, at]) => chapter.knobs[name] !== at && !step.hide.includes(name));
  if (!astray.length) return;
  chapter.set(Object.fromEntries(astray));
  chapter.emit("rewound");
}
