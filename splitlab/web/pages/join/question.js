// A question on a phone: the choices or a guess, and after the reveal how the student did.
import { byId, h } from "splitlab/page";
import { answerLabel, letter, onScale, words } from "splitlab/classroom/question";
import { checked, readWithin, signButton, writeNumber } from "splitlab/typed-number";

const tidy = (value) => Number(value.toPrecision(12));
const inWords = ({ scale }, answer) => (scale ? onScale(scale, answer) : letter(answer));
let builtFor;

function choiceButtons(question, send) {
  const { choices, solution } = question;
  return choices.map((text, place) => {
    const right = solution?.right.includes(place);
    return h(
      "button",
      { type: "button", class: right ? "choice right" : "choice", disabled: !!solution, onclick: () => send(place) },
      h("b", {}, letter(place)),
      " ",
      h("span", { dir: "auto" }, words(question, text), right && h("strong", {}, " ✓ Right")),
    );
  });
}

// The field starts empty, so that no guess is the page's own.
function guessForm({ scale, mine }, send) {
  const { low, high, step, percent, unit } = scale;
  const times = percent ? 100 : 1;
  const [min, max] = [tidy(low * times), tidy(high * times)];
  const limits = { low: min, high: max, unit: percent ? "%" : unit };
  const field = h("input", { id: "guess", inputmode: "decimal", autocomplete: "off", "aria-describedby": "misread" });
  const misread = h("p", { id: "misread", role: "alert" });
  const slider = h("input", { type: "range", "aria-label": "Slide to guess", min, max, step: tidy(step * times) });
  const describe = () => slider.setAttribute("aria-valuetext", onScale(scale, slider.valueAsNumber / times));
  const typed = () => checked(field, (text) => readWithin(text, limits));
  function follow() {
    slider.value = (field.value ? typed() : min) ?? slider.value;
    misread.textContent = "";
    describe();
  }
  field.value = mine.at(-1) === null ? "" : writeNumber(tidy(mine.at(-1) * times));
  field.oninput = follow;
  follow();
  slider.oninput = () => {
    field.value = writeNumber(slider.valueAsNumber);
    follow();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const guess = typed();
    misread.textContent = guess === null ? `Not sent. ${field.validationMessage}` : "";
    if (guess !== null) send(tidy(guess / times));
  };
  return h(
    "form",
    { class: "guess", novalidate: true, onsubmit },
    h("label", { for: "guess" }, "Your guess", h("span", { class: "unseen" }, ` ${limits.unit}`)),
    h("div", { class: "typed" }, low < 0 && signButton(field), field, limits.unit),
    misread,
    slider,
    h("p", { class: "ends" }, h("span", {}, onScale(scale, low)), h("span", {}, onScale(scale, high))),
    h("button", { class: "primary" }, "Send"),
  );
}

function outcome(question) {
  const { solution, mine } = question;
  const given = mine.filter((answer) => answer !== null);
  const last = given.at(-1);
  const said = given.length ? `You said ${given.map((each) => inWords(question, each)).join(", then ")}.` : "";
  const lines = [said || "You did not answer."];
  if (solution.text) lines.unshift(h("b", { class: "result" }, `${answerLabel(question)} ${solution.text}`), " ");
  if (!solution.right.length) return solution.text ? lines : ["The vote is closed. ", ...lines];
  const isRight = solution.right.includes(last);
  const why = solution.whys[last ?? solution.right[0]];
  const verdict = isRight ? "Right." : `The answer is ${solution.right.map(letter).join(" or ")}.`;
  return [h("b", {}, verdict), " ", ...lines, " ", why ? words(question, why) : ""];
}

function standing(question) {
  const [first, now] = [question.mine[0], question.mine.at(-1)];
  if (now !== null) return `Sent: ${inWords(question, now)}. You can change it until the vote closes.`;
  return first === null ? "Nobody sees who answered what." : `You first said ${inWords(question, first)}. And now?`;
}

/** Returns whether this is a new vote, or its reveal. */
export function drawQuestion({ code, question }, send) {
  const { solution, scale, mine } = question;
  const state = `${code} ${question.turn} ${Boolean(solution)}`;
  const isNew = state !== builtFor;
  builtFor = state;
  if (isNew) {
    byId("ask").replaceChildren(words(question, question.ask));
    const form = scale && !solution ? [guessForm(question, send)] : [];
    byId("answers").replaceChildren(...form, ...choiceButtons(question, send));
  }
  byId("answers")
    .querySelectorAll(".choice")
    .forEach((button, place) => {
      button.setAttribute("aria-pressed", place === mine.at(-1));
    });
  const status = h("p", {}, solution ? outcome(question) : standing(question));
  // A screen reader would read the same words out again.
  if (status.textContent !== byId("status").textContent) byId("status").replaceChildren(status);
  return isNew;
}
