// The questions: every answer explains itself, only the right one counts as done, and the first try is remembered.
import { chapter } from "splitlab/chapter";
import { fillFromStage, holdsOnStage, OTHER_SETTINGS, putBack } from "splitlab/live-numbers";
import { numeric } from "splitlab/numeric-question";
import { config, count, h } from "splitlab/page";
import { onOffer, onProgress, recall, revise } from "splitlab/progress";
import { answered } from "splitlab/progress-records";
import { fill, whenReviewed } from "splitlab/review";
import { screen } from "splitlab/screens";

const isNumeric = (id) => Object.hasOwn(config.numberFields, id);

/** An offline page holds only some values, and a question may be about another step. */
const canShow = ([name, at]) => (name === "scene" ? at === screen.scene : (chapter.stops(name)?.includes(at) ?? true));

function multipleChoice(question, filling, give) {
  const buttons = [...question.querySelectorAll(".answer")];
  const buttonOf = (given) => buttons.find(({ value }) => value === given);
  for (const button of buttons) button.onclick = () => give(button.value);
  return {
    start: filling.knobs,
    follow(knobs) {
      if (!Object.entries(filling.knobs).every(canShow)) return true; // it keeps the numbers of its own settings
      fillFromStage(question, knobs);
      const differ = new Set(buttons.map(({ textContent }) => textContent)).size === buttons.length;
      return differ && holdsOnStage(question.dataset.question, knobs);
    },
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
  const note = question.querySelector(".settings");
  const back = h("button", { type: "button", onclick: () => putBack(kind.start) }, "Put the controls back");
  let [shown, isOpen, arriving] = [];

  // The question is about the stage. Its screen opens at settings where it holds, and then waits for such settings.
  function follow({ knobs }) {
    const wasOpen = isOpen;
    isOpen = screen.kind === "question" && screen.ids[0] === id;
    if (!isOpen) return;
    if (!wasOpen) note.replaceChildren();
    const [holds, waiting] = [kind.follow(knobs), "progress" in chapter.frame];
    question.dataset.holds = waiting ? "waiting" : holds;
    arriving = (arriving || !wasOpen) && (waiting || !holds);
    if (waiting) return;
    if (!holds) fill(question, id);
    if (arriving) {
      note.replaceChildren("The controls have been put back for this question.");
      queueMicrotask(() => putBack(kind.start));
    } else if (!holds) note.replaceChildren(OTHER_SETTINGS, " ", back);
    else if (back.isConnected) note.replaceChildren();
  }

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

  chapter.on("view", follow);
  onProgress(draw);
  draw();
}

whenReviewed(() => document.querySelectorAll("[data-question]").forEach(pose));
