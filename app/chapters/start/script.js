// Puts each frame of the story on the screen, and says what happened.
import { drawBoxes } from "page/boxes";
import { drawChart, makeRoomForChart } from "page/charts";
import { noteSeen } from "page/finish";
import { drawFruit } from "page/fruit";
import { drawKey } from "page/key";
import { drawMap } from "page/map";
import { markWhileMoving, mayMove } from "page/motion";
import "page/gestures";
import { chapter, shownIn } from "splitlab/chapter";
import "splitlab/controls";
import { step } from "splitlab/lesson-plan";
import { byId, config, h } from "splitlab/page";
import { titleOf } from "splitlab/pager";
import { recall, remember } from "splitlab/progress";
import { saveMenu } from "splitlab/figure-export/menu";

const ANNOUNCE_DELAY_MS = 600; // a screen reader should hear where a drag ends, not every step
const [BOUNDARY_MS, DRAGGED_BOUNDARY_MS] = [350, 90];
const [stage, picture, pageTitle] = [byId("stage"), byId("picture"), document.title];
let shownScene;
let laidOut;
let announcement;

function openScreen(scene) {
  document.body.dataset.screen = scene;
  byId("title").textContent = titleOf({ scene });
  document.title = `${titleOf({ scene })} · ${pageTitle}`;
  for (const part of stage.querySelectorAll("[data-scene]")) part.hidden = part.dataset.scene !== scene;
  noteSeen();
}

function drawReadouts({ readouts }) {
  const items = Object.entries(readouts).map(([name, { value, text, label, tone }]) => {
    const number = h("dd", { "data-readout": name, "data-value": String(value ?? "") }, text);
    return h("div", { "data-tone": tone, hidden: !label }, h("dt", {}, label), number);
  });
  byId("readouts").replaceChildren(...items);
}

function drawPicture(frame, scene, travelling) {
  const { tables, descriptions } = frame;
  picture.dataset.solved = Boolean(frame.readouts.solved?.value);
  drawReadouts(frame);
  drawKey(tables, scene);
  drawBoxes(tables);
  drawMap(tables, scene === "fit" && !travelling ? DRAGGED_BOUNDARY_MS : BOUNDARY_MS);
  makeRoomForChart(frame);
  byId("map").setAttribute("aria-label", descriptions.map ?? "");
  const boxes = tables.boxes?.title.map((title, place) => title + (tables.boxes.shut[place] ? ", shut" : ""));
  byId("boxes").setAttribute("aria-label", descriptions.boxes ?? descriptions.harvest ?? boxes?.join(". ") ?? "");
  drawChart(frame, scene);
  drawFruit(tables, { travelling });
  laidOut = picture.getBoundingClientRect();
  markWhileMoving(picture);
}

function announce({ readouts, verdict, descriptions }, scene, isNew) {
  const numbers = Object.values(readouts).filter(({ label }) => label);
  const prose = byId("lesson-text").querySelector(`[data-scene="${scene}"]`);
  const words = [
    ...(isNew ? [`${titleOf({ scene })}.`, prose.closest("[hidden]") ? "" : prose.textContent] : []),
    descriptions.map ?? descriptions.boxes ?? (isNew ? descriptions.harvest : ""),
    ...numbers.map(({ label, text }) => `${label}: ${text}.`),
    byId("verdict").hidden ? "" : verdict,
  ];
  clearTimeout(announcement);
  announcement = setTimeout(() => (byId("announcer").textContent = words.join(" ")), ANNOUNCE_DELAY_MS);
}

const justShowedMany = (knobs, changed) =>
  changed.some((name) => knobs[name] === "many" || (name === "turn" && knobs.turn === config.controls.turn.bounds[1]));

// On a phone it may lie below the screen.
const bringChartIntoView = () =>
  byId("chart").scrollIntoView({ block: "nearest", behavior: mayMove() ? "smooth" : "auto" });

// The story's figures share one picture, so any of them stands for it.
const figureName = () => Object.keys(config.figures).find((name) => shownIn(config.figures[name], chapter.scene));
picture.append(saveMenu(picture, figureName, () => titleOf(chapter)));

const sizeWatcher = new ResizeObserver(() => {
  const { width, height } = picture.getBoundingClientRect();
  if (width !== laidOut.width || height !== laidOut.height) followLayout();
});

chapter.on("busy", (busy) => stage.setAttribute("aria-busy", busy));

// Once opened, the test set stays open on this device, whatever a link says.
chapter.on("scene", () => {
  if (chapter.scene === "test" && !step.hide.includes("opened") && recall().opened) chapter.knobs.opened = 1;
});

chapter.on("frame", ({ frame, knobs, changed }) => {
  const { scene } = knobs;
  const isNew = scene !== shownScene;
  if (isNew) openScreen(scene);
  byId("verdict").textContent = frame.verdict;
  const isQuick = chapter.playing || ["fit", "deal", "rows", "overfit", "choose"].includes(scene);
  drawPicture(frame, scene, isNew || !isQuick);
  stage.dataset.knobs = JSON.stringify(knobs);
  if (!isNew && justShowedMany(knobs, changed)) bringChartIntoView();
  if (changed.length) announce(frame, scene, isNew);
  if (changed.includes("opened") && knobs.opened) remember({ opened: true });
  // No sooner: WebKit reports an error if the first frame fills the picture while its size is being reported.
  if (!shownScene) sizeWatcher.observe(picture);
  shownScene = scene;
});

// The fruit lie over the layout, so they must follow it when the window, the font or the type size changes.
function followLayout() {
  if (!shownScene) return;
  picture.classList.add("at-once");
  drawChart(chapter.frame, shownScene);
  drawFruit(chapter.frame.tables, { travelling: false });
  laidOut = picture.getBoundingClientRect();
  picture.classList.remove("at-once");
}
document.fonts.addEventListener("loadingdone", followLayout);
