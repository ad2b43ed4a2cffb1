// A question whose answer is a number that the student finds in the experiment. course/questions.py describes its field.
import { chapter } from "splitlab/chapter";
import { config, formatNumber, h, knobText } from "splitlab/page";
import { isWithin } from "splitlab/progress-records";
import { matches } from "splitlab/task-rules";
import { readNumber, signButton, writeNumber } from "splitlab/typed-number";

/** The answers of the kind that `questions.js` expects. `give` records one, and `say` shows a message. */
export function numeric(question, { knobs, answer }, give, say) {
  const id = question.dataset.question;
  const { scale, decimals, unit, tolerance, signed } = config.numberFields[id];
  const { knobs: own } = config.prompts[id];
  const input = question.querySelector("input");
  const astray = () => Object.keys(knobs).filter((name) => chapter.knobs[name] !== knobs[name]);
  const isTheirs = (name) => Object.hasOwn(own, name) && name !== "scene";
  // The page sees to what the question does not mention, such as the shuffle. The rest is the student's to set.
  const start = Object.fromEntries(Object.entries(knobs).filter(([name]) => !isTheirs(name)));
  const isRight = (given) => isWithin(given, answer * scale, tolerance);
  if (signed) input.before(signButton(input), " ");

  // A number that was read at other settings is no mistake in the subject, so it does not use up the first try.
  function requirePosition() {
    if (!astray().length) return;
    const setting = (name) => `“${config.controls[name].label}” to ${knobText(config.controls[name], knobs[name])}`;
    throw new Error(`Set ${astray().map(setting).join(" and ")}. Then read the numbers again.`);
  }

  question.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    try {
      requirePosition();
      const size = Math.abs(answer * scale); // tells 82,736 from 82.736
      const limits = { unit: scale === 100 ? "% points" : unit, low: size / 30, high: size * 30 };
      give(Number(readNumber(input.value, limits).toPrecision(10)));
    } catch (error) {
      say(h("strong", {}, "Not checked."), " ", error.message);
    }
  };

  return {
    start,
    follow: (shown) => matches(start, shown),
    isRight,
    isKnown: Number.isFinite,
    text: (given) => `${given}${unit}`.replace("-", "−"),
    explain(given) {
      input.value = writeNumber(given);
      if (!isRight(given)) return ["Read the numbers under the picture, and try again."];
      const exact = formatNumber(answer * scale, { format: `,.${decimals}f`, unit });
      return [`The answer is ${exact}. `, question.querySelector("template").content.cloneNode(true)];
    },
  };
}
