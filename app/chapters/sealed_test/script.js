// The grid of settings tried, and the envelope that opens once. Every score comes from a frame.
import { booksFor, noteLook, noteTry, onBooks } from "page/stored-looks";
import { chapter } from "splitlab/chapter";
import { step } from "splitlab/lesson-plan";
import { config, h } from "splitlab/page";
import { tick } from "splitlab/tasks";

const ENOUGH_TRIES = 8; // as the task says
const ONE_PRESS_MS = 300;
const [neighbourStops, columnStops] = ["neighbours", "columns"].map((name) => config.controls[name].stops);
const bodyOf = (name) => document.querySelector(`[data-figure="${name}"] .figure-body`);
const keyOf = ({ neighbours, columns }) => `${neighbours}/${columns}`;
let shown; // the knobs, readouts and grid on screen
let pressedAt = -Infinity;

// The sliders reach every cell by keyboard, so the cells stay out of the tab order.
const cells = columnStops.flatMap((columns) =>
  neighbourStops.map((neighbours) => {
    const setting = { neighbours, columns };
    const onclick = () => chapter.set(setting);
    return h("button", { type: "button", tabindex: -1, "data-setting": keyOf(setting), onclick });
  }),
);
const counter = h("b", { id: "tries" });
const gridRow = (columns, row) => {
  const mine = cells.slice(row * neighbourStops.length, (row + 1) * neighbourStops.length);
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, columns),
    mine.map((cell) => h("td", {}, cell)),
  );
};
bodyOf("settings").append(
  h("p", { class: "counter" }, counter, " of ", cells.length, " settings tried"),
  h(
    "table",
    {},
    h("caption", {}, "Across: neighbours. Down: features used."),
    h(
      "tr",
      {},
      h("td"),
      neighbourStops.map((stop) => h("th", { scope: "col" }, stop)),
    ),
    columnStops.map(gridRow),
  ),
);

const envelope = h("div", { class: "envelope" });
const opener = h("button", { type: "button", id: "open-test", class: "primary", onclick: look });
opener.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
const log = h("ol", { id: "look-log", reversed: true, "aria-label": "Log of attempts", "aria-live": "polite" });
bodyOf("envelope").append(envelope, opener, log);

function look({ detail: clicks, timeStamp }) {
  // A double click, a double tap or a held key is one look.
  const repeated = clicks > 1 || timeStamp - pressedAt < ONE_PRESS_MS;
  pressedAt = timeStamp;
  if (repeated) return;
  const { knobs, readouts } = shown; // the setting that the envelope names
  const attempt = { time: new Date().toISOString(), setting: readouts.setting.text };
  const scores = { test: readouts.test_accuracy.text, validation: readouts.validation_accuracy.text };
  noteLook(knobs.data_seed, attempt, scores);
  tick(booksFor(knobs.data_seed).looks.length > 1 ? "refused" : "open");
}

function drawEnvelope(looks) {
  const first = looks.find(({ test }) => test);
  const { test_rows: rows, setting } = shown.readouts;
  const [mark, words] = first
    ? [
        h("b", { id: "test-score" }, first.test),
        `This is the test accuracy with ${first.setting}. The validation accuracy was ${first.validation}.`,
      ]
    : [h("b", { class: "seal" }, "Sealed"), `Its ${rows.text} rows will score the model with ${setting.text}.`];
  envelope.dataset.open = Boolean(first);
  envelope.replaceChildren(mark, h("span", {}, words));
  opener.textContent = first ? "Try to look again" : "Open the test set";
}

function drawLog(looks) {
  const state = `${shown.knobs.data_seed}/${looks.length}`;
  if (log.dataset.state === state) return; // or a screen reader would repeat it on every move
  log.dataset.state = state;
  const entry = ({ time, setting, test }) =>
    h(
      "li",
      { "data-outcome": test ? "opened" : "refused" },
      h("b", {}, test ? "Opened" : "Refused"),
      ` at ${new Date(time).toLocaleTimeString()}, for ${setting}`,
      test ? `: ${test}.` : ". The test set has already been used.",
    );
  log.replaceChildren(...looks.map(entry).reverse());
  log.tabIndex = looks.length ? 0 : -1; // it stays on the page when empty, so that its first entry is read out
}

/** A square may not move a knob that the lesson hides. */
function isLocked(cell) {
  const [neighbours, columns] = cell.dataset.setting.split("/").map(Number);
  return Object.entries({ neighbours, columns }).some(
    ([name, value]) => step.hide.includes(name) && value !== chapter.knobs[name],
  );
}

function drawGrid(table, tried, current) {
  counter.textContent = tried.length;
  cells.forEach((cell, place) => {
    const seen = tried.includes(cell.dataset.setting);
    cell.textContent = seen ? table.text[place] : "?";
    cell.style.setProperty("--shade", seen ? table.shade[place] : 0);
    cell.classList.toggle("tried", seen);
    cell.disabled = isLocked(cell);
    cell.ariaCurrent = String(cell.dataset.setting === current);
  });
}

function draw() {
  if (!shown) return;
  const { tried, looks } = booksFor(shown.knobs.data_seed);
  drawGrid(shown.grid, tried, keyOf(shown.knobs));
  drawEnvelope(looks);
  drawLog(looks);
}

chapter.on("frame", ({ frame, knobs, changed }) => {
  if (knobs.scene !== "tune") return;
  shown = { knobs, readouts: frame.readouts, grid: frame.tables.settings };
  pressedAt = -Infinity;
  noteTry(knobs.data_seed, keyOf(knobs)); // which draws
  const chosen = changed.includes("neighbours") || changed.includes("columns");
  if (chosen && booksFor(knobs.data_seed).tried.length >= ENOUGH_TRIES) tick("tune");
});
onBooks(draw);
