// The detective's notebook: which probes were run, who was accused, and which cases are closed.
import { fileOf, keyOf, noteFinding, noteRuling, onFiles } from "page/stored-cases";
import { chapter } from "splitlab/chapter";
import { drawSheet } from "splitlab/figures/text";
import { byId, config, h } from "splitlab/page";
import { tick } from "splitlab/tasks";

const FEW_PROBES = 3;
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

const body = (name) => document.querySelector(`[data-figure="${name}"] .figure-body`);
const caption = (knob, value) => new Map(config.controls[knob].options).get(value);
const cases = config.controls.case.options.map(([number]) => number);
let open = null;
let shown = null; // the knobs on screen

const closedCases = (knobs) => cases.filter((number) => fileOf({ ...knobs, case: number }).cause);

function record({ finding, ruling }, knobs, changed) {
  if (finding && knobs.probe !== "none") noteFinding(knobs, finding.value);
  const { findings, cleared, cause } = fileOf(knobs);
  // Opening a link to a ruling is not making an accusation.
  if (!ruling || knobs.suspect === "none" || cause || !changed.includes("suspect")) return;
  const right = ruling.value === "Solved";
  noteRuling(knobs, right);
  const probes = Object.keys(findings);
  const sparing = probes.length > 0 && probes.length <= FEW_PROBES && !probes.includes("fresh");
  if (right && sparing && !cleared.length) tick("sharp");
  if (closedCases(knobs).length === cases.length) tick("all");
}

function drawNotebook(knobs) {
  const { findings, cleared, cause } = fileOf(knobs);
  const line = (heading, text, tone) => h("li", { "data-tone": tone }, h("b", {}, `${heading}. `), text);
  const named = (suspect) => caption("suspect", suspect);
  const lines = Object.entries(findings).map(([probe, { text, seed }]) =>
    line(caption("probe", probe), seed === knobs.seed ? text : `${text} (Earlier shuffle.)`),
  );
  if (!lines.length) lines.push(h("li", {}, "No probes run on this case yet."));
  if (cleared.length) lines.unshift(line("Ruled out", cleared.map(named).join(", ")));
  if (cause) lines.unshift(line("Solved", named(cause), "honest"));
  const tally = h("p", { id: "closed" }, `${closedCases(knobs).length} of ${cases.length} cases closed`);
  body("notebook").replaceChildren(h("ul", { tabindex: 0, "aria-label": "Notes on this case" }, lines), tally);
}

function markClosed(knobs) {
  const closed = closedCases(knobs);
  for (const radio of document.querySelectorAll("[name=case]")) {
    radio.parentElement.classList.toggle("closed", closed.includes(radio.value));
  }
}

function draw() {
  if (!shown) return;
  drawNotebook(shown);
  markClosed(shown);
}

// A probe or an accusation left standing would give the next case away.
chapter.on("knobs", () => {
  const moved = open !== null && open !== keyOf(chapter.knobs);
  open = keyOf(chapter.knobs);
  if (moved) chapter.set({ probe: "none", suspect: "none" });
});

chapter.on("frame", ({ frame, knobs, changed }) => {
  shown = knobs;
  record(frame.readouts, knobs, changed);
  draw();
});
chapter.on("view", ({ frame }) => {
  const { sample } = frame.tables;
  const headings = Object.keys(sample ?? {}).filter((name) => name !== "Measured");
  if (sample) drawSheet(body("sample"), sample, { columns: headings.map((name) => [name, name]) });
});
onFiles(draw);

// Arrow keys would otherwise run every probe, and accuse every suspect, that they pass over.
byId("controls").addEventListener("keydown", (event) => {
  const { name } = event.target;
  if (!["probe", "suspect"].includes(name) || !(event.key in ARROWS)) return;
  event.preventDefault();
  const radios = [...document.getElementsByName(name)];
  radios.at((radios.indexOf(event.target) + ARROWS[event.key]) % radios.length).focus();
});

body("sample").classList.add("sheet");
