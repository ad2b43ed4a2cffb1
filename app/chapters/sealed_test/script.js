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
  h("p", { class: "counter" }, counter, " tried"),
  h(
    "table",
    {},
    h("caption", {}, "Top: neighbours. Left: columns used."),
    h(
      "tr",
      {},
      h("td"),
      neighbourStops.map((stop) => h("th", { scope: "col" }, stop)),
    ),
    columnStops.map(gridRow),
  ),
);

const envelope = h("div", { class: "envelope", role: "status" });
const opener = h("button", { type: "button", id: "open-test", class: "primary", onclick: look });
opener.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
const log = h("ol", {
  id: "look-log",
  reversed: true,
  tabindex: 0,
  "aria-label": "Log of attempts",
  "aria-live": "polite",
});
bodyOf("envelope").append(envelope, opener, log);

function look({ detail: clicks, timeStamp }) {
  // A double click, a double tap or a held key is one look.
  const repeated = clicks > 1 || timeStamp - pressedAt < ONE_PRESS_MS;
  pressedAt = timeStamp;
  if (repeated) return;
  const { knobs, readouts } = shown;
  const attempt = { time: new Date().toISOString(), setting: readouts.setting.text };
  const scores = { test: readouts.test_accuracy.text, validation: readouts.validation_accuracy.text };
  noteLook(knobs.data_seed, attempt, scores);
  tick(booksFor(knobs.data_seed).looks.length > 1 ? "refused" : "open");
}

function drawEnvelope(looks) {
  const [first] = looks;
  const state = `${shown.knobs.data_seed}/${looks.length}`;
  if (envelope.dataset.state === state) return; // or a screen reader would repeat it on every move
  Object.assign(envelope.dataset, { state, open: Boolean(first) });
  const contents = first
    ? [
        h("b", { id: "test-score" }, first.test),
        h("span", {}, `${first.setting}. Validation said ${first.validation}, with ${first.tries} tried.`),
      ]
    : [h("b", { class: "seal" }, "Sealed"), h("span", {}, `${shown.readouts.test_rows.text} test rows, never seen`)];
  envelope.replaceChildren(...contents);
  opener.textContent = first ? "Try to look again" : "Open it";
  const entry = ({ time, setting, test }) =>
    h(
      "li",
      { "data-outcome": test ? "opened" : "refused" },
      h("b", {}, test ? "Opened" : "Refused"),
      ` at ${new Date(time).toLocaleTimeString()}: ${setting}.`,
    );
  log.replaceChildren(...looks.map(entry).reverse());
  log.hidden = !first;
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
