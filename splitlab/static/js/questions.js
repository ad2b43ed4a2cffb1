// The questions: every answer explains itself, only the right one counts as done, and the first try is remembered.
import { config, h } from "splitlab/page";
import { onOffer, onProgress, recall, revise } from "splitlab/progress";
import { answered } from "splitlab/progress-records";
import { fill, whenReviewed } from "splitlab/review";

const isRight = (answer) => answer.dataset.right === "true";

function firstTryNote(first, chosen) {
  if (!first || (first === chosen && !isRight(first))) return "";
  const text = isRight(first) ? "You had this right at the first try." : `Your first try was “${first.textContent}”`;
  return h("small", { class: "first-try" }, " ", text);
}

function pose(question) {
  const id = question.dataset.question;
  const offer = onOffer().questions.find((each) => each.id === id);
  if (!offer || !fill(question, id)) {
    question.hidden = true;
    return;
  }
  if (config.homework) {
    const terms = offer.optional ? "Optional, and not scored" : "Your first answer is scored";
    question.querySelector("legend").append(" ", h("small", { class: "optional" }, terms));
  }
  const answers = [...question.querySelectorAll(".answer")];
  let shown;

  function draw() {
    const record = recall();
    const [chosen, first] = [record.answers[id] ?? record.first[id], record.first[id]].map((name) =>
      answers.find(({ value }) => value === name),
    );
    question.dataset.done = record.passed.includes(id);
    if (!chosen || chosen === shown) return; // a screen reader would read it out again
    shown = chosen;
    for (const answer of answers) answer.ariaPressed = String(answer === chosen);
    const why = chosen.nextElementSibling.content.cloneNode(true);
    question.querySelector(".why").replaceChildren(why, firstTryNote(first, chosen));
  }

  for (const answer of answers) {
    answer.addEventListener("click", () => revise((record) => answered(record, id, answer.value, isRight(answer))));
  }
  onProgress(draw);
  draw();
}

whenReviewed(() => document.querySelectorAll("[data-question]").forEach(pose));
