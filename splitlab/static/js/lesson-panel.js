// The lesson beside the stage: one beat of text at a time, the way on, and the step's own tasks and questions.
import { chapter } from "splitlab/chapter";
import { step } from "splitlab/lesson-plan";
import { byId, config, h, knobText } from "splitlab/page";
import { beats, isPaged, show, shown } from "splitlab/shown";

const [text, tasks, questions, onward] = ["lesson-text", "tasks", "questions", "continue"].map(byId);
const sections = [...text.children];
const steps = step.hide.includes("scene") ? [] : (config.controls.scene?.options ?? []);
// These may hold the answer, so until the guess they are out of the document altogether.
const telltales = [tasks, questions, ...sections.slice(1)].map((part) => [part, document.createComment("")]);
// It follows the question, which on a phone is below the picture and far from the rest of its beat.
const withAnswer = sections[0].querySelector(".with-answer");
let arrangedFor;

const laterSteps = () => steps.slice(steps.findIndex(([name]) => name === chapter.scene) + 1);
const isOptional = ([name]) => config.optionalSteps.includes(name);
const nextBeat = () => isPaged() && beats()[shown.beat + 1];
const openSection = () =>
  sections.find(({ dataset }) => dataset.scene === chapter.scene && Number(dataset.beat) === shown.beat);

function showOwn(list, selector) {
  const items = [...list.querySelectorAll(selector)];
  for (const item of items) item.classList.toggle("away", (item.dataset.scene ?? chapter.scene) !== chapter.scene);
  list.classList.toggle("away", !items.some((item) => !item.matches(".away, [hidden]")));
}

function arrangePager() {
  const [beat, [next]] = [nextBeat(), laterSteps()];
  const nextChapter = document.querySelector(".onward [rel=next]");
  const finished = !beat && laterSteps().every(isOptional);
  byId("pager").classList.toggle("away", shown.veiled);
  byId("back").hidden = !shown.beat;
  onward.hidden = !beat && !next;
  onward.classList.toggle("primary", !finished);
  if (beat) onward.textContent = beat.button || "Continue";
  else if (next) onward.textContent = `${isOptional(next) ? "Optional" : "Next step"}: ${next[1]}`;
  byId("next-chapter").hidden = !finished || !nextChapter;
  if (nextChapter) byId("next-chapter").setAttribute("href", nextChapter.getAttribute("href"));
  const pips = byId("pips");
  pips.hidden = !isPaged() || beats().length === 1;
  pips.setAttribute("aria-label", `Part ${shown.beat + 1} of ${beats().length}`);
  pips.replaceChildren(...beats().map((_, place) => h("i", { class: place <= shown.beat && "reached" })));
}

function arrange() {
  for (const [part, marker] of telltales) {
    if (shown.veiled) part.replaceWith(marker);
    else marker.replaceWith(part);
  }
  for (const section of sections) section.classList.toggle("away", section !== openSection());
  if (withAnswer && isPaged() && !shown.veiled && openSection() === sections[0]) byId("predict").after(withAnswer);
  else withAnswer?.remove();
  showOwn(tasks, "[data-task]");
  showOwn(questions, "[data-question]");
  tasks.open = shown.everything || !nextBeat();
  arrangePager();
}

function fillNumbers(knobs) {
  for (const span of document.querySelectorAll(":is(#lesson-text > :not(.away), .with-answer) [data-live]")) {
    const name = span.dataset.live;
    const value = chapter.frame.readouts[name]?.text ?? knobText(config.controls[name], knobs[name]);
    span.textContent = shown.veiled && name === config.prediction.readout ? "?" : value;
  }
}

/** New text is read from its top, which on a phone is above the picture. */
function bringTextIntoView() {
  const top = document.querySelector(".chapter");
  const offScreen = text.getBoundingClientRect().top < 0;
  if (offScreen) top.scrollIntoView();
  return offScreen;
}

function turn(by, pressed) {
  show({ beat: shown.beat + by });
  if (bringTextIntoView() || pressed.hidden) text.focus({ preventScroll: true });
  else byId("beat-read").textContent = openSection().textContent;
}

byId("back").addEventListener("click", ({ target }) => turn(-1, target));
onward.addEventListener("click", () => {
  if (nextBeat()) return turn(1, onward);
  chapter.set({ scene: laterSteps()[0][0] });
  bringTextIntoView();
  byId("steps").querySelector(":checked").focus({ preventScroll: true });
});

document.addEventListener("links", () => arrangedFor && arrangePager());

chapter.on("view", ({ knobs }) => {
  const screen = JSON.stringify([chapter.scene, shown]);
  if (screen !== arrangedFor) {
    byId("beat-read").textContent = "";
    arrange();
  }
  arrangedFor = screen;
  fillNumbers(knobs);
});
