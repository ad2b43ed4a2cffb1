// The detective's notebook: which probes were run, who was accused, and which cases are closed.
import { fileOf, keyOf, noteFinding, noteRuling, onFiles } from "page/stored-cases";
import { chapter } from "splitlab/chapter";
import { drawSheet } from "splitlab/figures/text";
import { step } from "splitlab/lesson-plan";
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
    line(caption("probe", probe), seed === knobs.seed ? text : `${text} (This was on an earlier shuffle.)`),
  );
  if (!lines.length) lines.push(h("li", {}, "You have not run a check on this case yet."));
  if (cleared.length) lines.unshift(line("Not the cause", cleared.map(named).join(", ")));
  if (cause) lines.unshift(line("Solved", named(cause), "honest"));
  const tally = h("p", { id: "closed" }, `${closedCases(knobs).length} of ${cases.length} cases solved`);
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

/** A closed case opens on its cause. */
function showSolution() {
  const { cause } = fileOf(chapter.knobs);
  const isUnanswered = chapter.scene === "accuse" && chapter.knobs.suspect === "none" && !step.hide.includes("suspect");
  if (isUnanswered && cause) chapter.set({ suspect: cause });
}

chapter.on("knobs", () => {
  const moved = open !== null && open !== keyOf(chapter.knobs);
  open = keyOf(chapter.knobs);
  // A probe or an accusation left standing would give the next case away.
  if (moved) chapter.set({ probe: "none", suspect: "none" });
  else showSolution();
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
