// Predict first: until the student guesses or skips, the controls move the set-up and the answer stays out.
import { alone } from "splitlab/figure-only";
import { chapter, defaults } from "splitlab/chapter";
import { guessRange } from "splitlab/guess-range";
import { step } from "splitlab/lesson-plan";
import { byId, config, formatNumber, h } from "splitlab/page";
import { recall, revise } from "splitlab/progress";
import { fill as fillWords, PREDICTION, whenReviewed } from "splitlab/review";
import { show, shown } from "splitlab/shown";
import { announce, figures } from "splitlab/stage";

const { prediction } = config;
const card = byId("predict");
let asked = defaults; // the knobs that the question and its answer are about
let guess; // null once skipped
let asking;

const moved = () => chapter.controls.map(([name]) => name).filter((name) => chapter.knobs[name] !== asked[name]);
const inAskedStep = () => Boolean(prediction) && !alone && !card.hidden && chapter.knobs.scene === defaults.scene;
const isSetting = (name) => !name.endsWith("seed");
const isAskedPosition = () => inAskedStep() && !moved().some(isSetting);

// A guess about other knobs is not a guess about these, so each lesson's position has its own.
const position = () => String(new URLSearchParams(Object.entries(asked).filter(([name, at]) => at !== defaults[name])));
const guessIn = (record) => (position() ? record.guesses[position()] : record.guess);
const withGuess = (given) => (record) =>
  position() ? { ...record, guesses: { ...record.guesses, [position()]: given } } : { ...record, guess: given };

function returnToQuestion() {
  const names = moved().filter((name) => !step.hide.includes(name));
  if (!names.length) return;
  chapter.set(Object.fromEntries(names.map((name) => [name, asked[name]])));
  chapter.emit("rewound"); // the page's move, not the student's
}

function fill(state, ...children) {
  card.dataset.state = state;
  byId("predict-body").replaceChildren(...children);
}

function ask() {
  const { low, high } = prediction;
  const input = h("input", { type: "range", id: "guess", min: low, max: high, step: prediction.step, value: low });
  const reading = h("span", { class: "slider-value", "aria-hidden": "true" });
  const read = () => {
    reading.textContent = formatNumber(input.valueAsNumber, prediction);
    input.setAttribute("aria-valuetext", reading.textContent);
  };
  input.oninput = () => {
    read();
    guess = input.valueAsNumber;
    markOnPlot();
  };
  read();
  const head = h("div", { class: "slider-head" }, h("label", { for: "guess" }, "Your guess"), reading);
  const lock = h("button", { type: "button", class: "primary", onclick: () => answer(input.valueAsNumber) }, "Lock in");
  const skip = h("button", { type: "button", onclick: () => answer(null) }, "Skip");
  fill("asking", h("div", { class: "slider" }, head, input), h("div", { class: "predict-actions" }, lock, skip));
}

function askAgain() {
  [asking, guess] = [true, null];
  returnToQuestion();
  update();
  byId("guess").focus();
}

function answer(given) {
  [asking, guess] = [false, given];
  if (given !== null) returnToQuestion();
  update();
  revise(withGuess(given));
  // The card's buttons are gone, and the answer is on the stage.
  (card.querySelector(".guess-line") ?? byId("result")).focus({ preventScroll: true });
  byId("verdict").scrollIntoView({ block: "nearest" });
  announce();
}

function compare() {
  const { low, high } = prediction;
  const marker = (value, text, kind) => {
    const style = `--at:${Math.min(100, Math.max(0, ((value - low) / (high - low)) * 100))}%`;
    return [h("i", { class: kind, style }), h("span", { class: kind, style }, text)];
  };
  const guessed = marker(guess, `You said ${formatNumber(guess, prediction)} `);
  const measured = marker(prediction.answer, `Measured ${prediction.answer_text}`, "measured");
  fill("guessed", h("div", { class: "guess-line", tabindex: -1 }, guessed, measured));
}

function offer() {
  const pinned = moved().some((name) => isSetting(name) && step.hide.includes(name));
  fill("skipped", pinned ? "" : h("button", { type: "button", class: "quiet", onclick: askAgain }, "Guess first"));
}

function update() {
  const veiled = asking && inAskedStep();
  if (veiled) ask();
  else if (inAskedStep() && typeof guess === "number") compare();
  else offer();
  show({ veiled, beat: veiled ? 0 : shown.beat });
}

function markOnPlot() {
  const marked = typeof guess === "number" && isAskedPosition() && !shown.beat;
  const mark = marked ? { axis: prediction.axis, value: guess } : null;
  figures.find(({ name }) => name === prediction?.figure)?.plot.markGuess(mark);
}

whenReviewed(() => {
  const filling = prediction && fillWords(card, PREDICTION);
  if (!filling) {
    card.hidden = true;
    return;
  }
  asked = { ...defaults, ...filling.knobs };
  Object.assign(prediction, { answer: filling.answer, answer_text: filling.texts[prediction.readout] });
  Object.assign(prediction, guessRange(prediction));
  guess = config.guessAfresh ? undefined : guessIn(recall()); // set while hosting a class
});
chapter.on("guess", answer); // made in a class vote
chapter.on("scene", () => {
  // A link to other settings, or to a later beat, was made to show its numbers.
  asking ??= guess === undefined && !(inAskedStep() && (shown.beat > 0 || !isAskedPosition()));
  update();
});
chapter.on("view", () => {
  card.classList.toggle("away", !inAskedStep() || shown.beat > 0);
  markOnPlot();
});
