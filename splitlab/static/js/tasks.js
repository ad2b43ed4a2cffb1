// Tasks tick themselves off from the frames that the student has brought up, and could see.
import { chapter } from "splitlab/chapter";
import { byId, config, count, h } from "splitlab/page";
import { markDone, onOffer, onProgress, recall, revise } from "splitlab/progress";
import { advanced } from "splitlab/progress-records";
import { whenReviewed } from "splitlab/review";
import { Referee } from "splitlab/task-rules";

const ANNOUNCE_MS = 3500;
const REST_MS = 500; // a value that a drag only passes through was not chosen
let tasks = [];
let referee;
const items = document.querySelectorAll("[data-task]"); // which leave the document while the answer is hidden
if (config.homework) {
  const terms = `Each task that is not optional earns ${count(config.homework.marks.task, "mark")}.`;
  byId("tasks")?.append(h("small", { class: "optional" }, terms));
}
let unjudged = null;
let dragging = false;
let [announcement, rest] = [];

/** False for a task that the teacher's lesson leaves out. */
export const isPossible = (id) => tasks.some((task) => task.id === id);

/** For a chapter's own script, whose task has `scripted: true`. */
export function tick(id) {
  if (!isPossible(id) || recall().tasks.includes(id)) return;
  markDone(id);
  announce(id);
}

function draw() {
  const done = recall().tasks;
  for (const item of items) {
    item.dataset.done = done.includes(item.dataset.task);
    item.firstElementChild.textContent = done.includes(item.dataset.task) ? "Done: " : "To do: ";
  }
}

// On a phone the list may have scrolled out of view.
function announce(id) {
  const item = document.querySelector(`[data-task="${id}"]`);
  if (!item?.offsetParent) return;
  const note = byId("just-done");
  const { top, bottom } = item.getBoundingClientRect();
  note.className = top >= 0 && bottom <= innerHeight ? "unseen" : "just-done";
  note.textContent = item.textContent;
  clearTimeout(announcement);
  announcement = setTimeout(() => (note.textContent = ""), ANNOUNCE_MS);
}

const answerIsHidden = () => document.body.classList.contains("veiled");

function judge() {
  if (!unjudged || answerIsHidden() || chapter.playing) return;
  const { frame, knobs } = unjudged;
  unjudged = null;
  const results = Object.fromEntries(Object.entries(frame.readouts).map(([name, { value }]) => [name, value]));
  for (const [id, further] of referee.saw(knobs, results, recall())) {
    revise((record) => advanced(record, id, further));
    if (further.done) announce(id);
  }
}

function endDrag() {
  dragging = false;
  judge();
}

chapter.on("knobs", () => referee.turned(chapter.knobs, { hidden: answerIsHidden() }));
chapter.on("frame", (shown) => {
  if ("progress" in shown.frame) return; // its results may still change
  unjudged = shown;
  clearTimeout(rest);
  if (dragging) rest = setTimeout(judge, REST_MS);
  else judge();
});
chapter.on("played", judge);
chapter.on("rewound", () => referee.forget()); // the page moved the knobs, not the student
addEventListener("pointerdown", () => (dragging = true), true);
for (const type of ["pointerup", "pointercancel", "keydown"]) addEventListener(type, endDrag, true);
new MutationObserver(() => dragging || judge()).observe(document.body, { attributeFilter: ["class"] });

whenReviewed(() => {
  ({ tasks } = onOffer());
  referee = new Referee(tasks);
  onProgress(draw);
  draw();
});
