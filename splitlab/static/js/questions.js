// The questions: every answer explains itself, only the right one counts as done, and the first try is remembered.
import { numeric } from "splitlab/numeric-question";
import { config, count, h } from "splitlab/page";
import { onOffer, onProgress, recall, revise } from "splitlab/progress";
import { answered } from "splitlab/progress-records";
import { fill, whenReviewed } from "splitlab/review";

const isNumeric = (id) => Object.hasOwn(config.numberFields, id);

function multipleChoice(question, _filling, give) {
  const buttons = [...question.querySelectorAll(".answer")];
  const buttonOf = (given) => buttons.find(({ value }) => value === given);
  for (const button of buttons) button.onclick = () => give(button.value);
  return {
    isRight: (given) => buttonOf(given).dataset.right === "true",
    isKnown: buttonOf,
    text: (given) => `“${buttonOf(given).textContent}”`,
    explain(given) {
      for (const button of buttons) button.ariaPressed = String(button.value === given);
      return [buttonOf(given).nextElementSibling.content.cloneNode(true)];
    },
  };
}

function terms({ id, optional }) {
  if (optional) return "Optional, and not scored";
  const marks = config.homework.marks[isNumeric(id) ? "numeric" : "choice"];
  return `Your first answer is scored: ${count(marks, "mark")}`;
}

function pose(question) {
  const id = question.dataset.question;
  const offer = onOffer().questions.find((each) => each.id === id);
  const filling = offer && fill(question, id);
  if (!filling) {
    question.hidden = true;
    return;
  }
  if (config.homework) question.querySelector("legend").append(" ", h("small", { class: "optional" }, terms(offer)));
  const say = (...words) => question.querySelector(".why").replaceChildren(...words);
  const kind = (isNumeric(id) ? numeric : multipleChoice)(question, filling, give, say);
  let shown;

  function give(given) {
    const right = kind.isRight(given);
    shown = undefined;
    revise((record) => answered(record, id, given, right));
  }

  function firstTryNote(first, latest) {
    if (!kind.isKnown(first) || (first === latest && !kind.isRight(first))) return "";
    const text = kind.isRight(first)
      ? "You had this right at the first try."
      : `Your first try was ${kind.text(first)}`;
    return h("small", { class: "first-try" }, " ", text);
  }

  function draw() {
    const { answers, first, passed } = recall();
    const latest = answers[id] ?? first[id];
    question.dataset.done = passed.includes(id);
    if (!kind.isKnown(latest) || latest === shown) return; // a screen reader would read it out again
    shown = latest;
    const verdict = h("strong", {}, kind.isRight(latest) ? "Right." : "Not quite.");
    say(verdict, " ", ...kind.explain(latest), firstTryNote(first[id], latest));
  }

  onProgress(draw);
  draw();
}

whenReviewed(() => document.querySelectorAll("[data-question]").forEach(pose));
