// Predict first: until the student guesses or skips, the controls move the set-up and the answer stays out.
// The question, the guess and the answer are all about the knobs as the student has them.
import { alone } from "splitlab/figure-only";
import { chapter, defaults } from "splitlab/chapter";
import { guessRange } from "splitlab/guess-range";
import { fillFromStage, holdsOnStage, OTHER_SETTINGS, putBack } from "splitlab/live-numbers";
import { byId, config, formatNumber, h } from "splitlab/page";
import { lendButton } from "splitlab/pager";
import { recall, revise } from "splitlab/progress";
import { fill as fillWords, PREDICTION, whenReviewed } from "splitlab/review";
import { screen } from "splitlab/screens";
import { show, shown } from "splitlab/shown";
import { announce, figures } from "splitlab/stage";
import { matches } from "splitlab/task-rules";

const { prediction } = config;
const [card, skip] = ["predict", "skip"].map(byId);
const input = h("input", { type: "range", id: "guess", oninput: takeGuess });
const reading = h("span", { class: "slider-value", "aria-hidden": "true" });
let usual; // where the lesson starts the first step
let asked; // the knobs that the guess is about
let guess; // null once skipped
let measured; // the readout that answers it, once a frame at those knobs has come
let asking;

const inPlay = () => Object.fromEntries(Object.keys(usual).map((name) => [name, chapter.knobs[name]]));
const settings = (knobs) => Object.fromEntries(Object.entries(knobs).filter(([name]) => !name.endsWith("seed")));
const inFirstStep = () => Boolean(usual) && !alone && chapter.knobs.scene === defaults.scene;
const onItsScreen = () => inFirstStep() && screen.name === "1";

// A guess about other knobs is not a guess about these, so each position has its own.
const keyOf = (knobs) =>
  String(new URLSearchParams(Object.entries(knobs).filter(([name, at]) => at !== defaults[name])));
const guessAt = (knobs, record) => (keyOf(knobs) ? record.guesses?.[keyOf(knobs)] : record.guess);
const withGuess = (record, knobs, given) =>
  keyOf(knobs) ? { ...record, guesses: { ...record.guesses, [keyOf(knobs)]: given } } : { ...record, guess: given };

/** A slider that is being dragged must stay in the document, so the card is filled only when its state changes. */
function fill(state, children) {
  if (card.dataset.state !== state || state === "guessed") byId("predict-body").replaceChildren(...children());
  card.dataset.state = state;
}

function showGuess() {
  reading.textContent = formatNumber(input.valueAsNumber, prediction);
  input.setAttribute("aria-valuetext", reading.textContent);
}

function takeGuess() {
  guess = input.valueAsNumber;
  showGuess();
  markOnPlot();
}

function ask(knobs) {
  const waiting = "progress" in chapter.frame;
  if (!waiting && !holdsOnStage(PREDICTION, knobs)) {
    fill("astray", () => [h("p", {}, OTHER_SETTINGS)]);
    return lendButton({ label: "Put the controls back", action: () => putBack(usual) });
  }
  fillFromStage(card, knobs);
  const answer = chapter.frame.readouts[prediction.readout]?.value ?? prediction.answer;
  const { low, high, step } = guessRange({ ...prediction, answer });
  Object.assign(input, { min: low, max: high, step, value: guess ?? low });
  showGuess();
  const head = () => h("div", { class: "slider-head" }, h("label", { for: "guess" }, "Your guess"), reading);
  fill("asking", () => [h("div", { class: "slider" }, head(), input)]);
  lendButton({ label: "Lock in", action: () => answerWith(input.valueAsNumber) });
}

function askAgain() {
  [asking, guess] = [true, null];
  veil();
  (input.isConnected ? input : byId("next")).focus();
}

function answerWith(given) {
  [asking, guess, asked, measured] = [false, given, inPlay(), null];
  // Whoever has guessed once is not asked again at the usual knobs.
  revise((record) => withGuess(withGuess(record, usual, guessAt(usual, record) ?? null), asked, given));
  veil();
  byId("next").focus({ preventScroll: true });
  if (byId("stage").getBoundingClientRect().top > innerHeight / 4) byId("stage").scrollIntoView(); // on a phone
  announce();
}

const offer = () =>
  fill("skipped", () => [h("button", { type: "button", class: "link", onclick: askAgain }, "Guess first")]);

function compare(moved) {
  const { low, high } = guessRange({ ...prediction, answer: measured.value });
  if (guess < low || guess > high) return offer(); // it was stored for another question
  const marker = (value, text, kind) => {
    const style = `--at:${Math.min(100, Math.max(0, ((value - low) / (high - low)) * 100))}%`;
    return [h("i", { class: kind, style }), h("span", { class: kind, style }, text)];
  };
  const guessed = marker(guess, `You said ${formatNumber(guess, prediction)} `);
  const found = marker(measured.value, `Measured ${measured.text}${moved ? ", before your change" : ""}`, "measured");
  fill("guessed", () => [h("div", { class: "guess-line" }, guessed, found)]);
}

function markOnPlot() {
  const marked = typeof guess === "number" && onItsScreen() && (asking || matches(settings(asked), chapter.knobs));
  const mark = marked ? { axis: prediction.axis, value: guess } : null;
  figures.find(({ name }) => name === prediction?.figure)?.plot.markGuess(mark);
}

function veil() {
  const veiled = Boolean(asking) && onItsScreen();
  skip.hidden = !veiled;
  if (!veiled) lendButton(null);
  show({ veiled });
}

whenReviewed(() => {
  usual = prediction && fillWords(card, PREDICTION)?.knobs;
  card.hidden = !usual;
});
skip.onclick = () => answerWith(null);
chapter.on("guess", answerWith); // made in a class vote
chapter.on("screen", () => {
  if (inFirstStep() && asking === undefined) {
    const record = config.guessAfresh ? {} : recall(); // set while hosting a class
    asked = inPlay();
    guess = guessAt(asked, record);
    // A link to other settings was made to show its numbers.
    asking = guess === undefined && guessAt(usual, record) === undefined && matches(settings(usual), asked);
  }
  if (inFirstStep() && !onItsScreen()) asking = false; // its answer is on the stage
  veil();
});
chapter.on("view", ({ knobs }) => {
  card.classList.toggle("away", !onItsScreen());
  markOnPlot();
  if (!onItsScreen()) return;
  if (shown.veiled) return ask(knobs);
  const moved = !matches(asked, knobs);
  if (!moved && !("progress" in chapter.frame)) measured = chapter.frame.readouts[prediction.readout];
  if (typeof guess === "number" && typeof measured?.value === "number") compare(moved);
  else offer();
});
