// Frames from the table where it has them, and from Python in a worker everywhere else.
import { byId, config, h, notice } from "splitlab/page";
import { Python } from "splitlab/python/python";
import * as table from "splitlab/supply/table";

export { findings } from "splitlab/supply/table";

const REMEMBERED_FRAMES = 100;
const computed = new Map();
let chapter;
let held = false; // the knobs keep to the table, because Python is not wanted yet or failed to load
let wanted = {}; // the position that the student is owed when it does load
let opening = true;
let snapping = false; // the next change of knobs is the page's doing, not the student's
let overtake = () => {};

const status = h("span", { role: "status" });
const meter = h("progress", { "aria-label": "Loading Python", hidden: true });
const button = h("button", { type: "button", hidden: true, onclick: release }, "Load Python");
const bar = h("p", { class: "python-bar", id: "python-bar", tabindex: -1 }, status, meter, button);
export const python = new Python(config.python, { progress: (text, share) => say("loading", text, share) });

const isLive = (scene) => config.liveScenes.includes(scene);
const inTable = (knobs, scene) =>
  Object.entries(config.table.stops[scene]).every(([name, values]) => values.includes(knobs[name]));

function say(state, text, share) {
  if (state !== "held" && document.activeElement === button) bar.focus();
  bar.dataset.state = state;
  if (status.textContent !== text) status.textContent = text;
  button.hidden = state !== "held";
  meter.hidden = state !== "loading";
  if (share == null) meter.removeAttribute("value");
  else meter.value = share;
}

function hold(reason) {
  held = snapping = true;
  wanted = { ...chapter.knobs };
  say("held", reason);
}

async function load() {
  try {
    await python.start();
    say("ready", "Python is running in this page, so every knob is free.");
  } catch (error) {
    const reason = `${error.message} Meanwhile the knobs keep to precomputed positions.`;
    if (held) return say("held", reason);
    hold(reason);
    setTimeout(() => chapter.restock({})); // once the page has finished with the request that failed
  }
}

async function release() {
  await load();
  if (!python.ready) return;
  held = false;
  chapter.restock(wanted);
}

export function attach(opened) {
  chapter = opened;
  byId("controls").after(bar);
  say("idle", `Every knob is free. A position that is not precomputed loads Python (${python.cost}).`);
  chapter.on("scene", () => (bar.hidden = !isLive(chapter.scene)));
  chapter.on("knobs", () => {
    if (!snapping) wanted = {};
    // The bar already says that the link's position is not shown, and offers the cure.
    for (const name in wanted) if (wanted[name] !== chapter.knobs[name]) notice(`link-${name}`);
    opening = snapping = false;
    overtake();
  });
}

export function stops(name, scene) {
  // Opening a link is not asking for a download from another site.
  if (opening && config.python.host && !held && isLive(scene) && !inTable(chapter.knobs, scene)) {
    hold(`The nearest precomputed position is shown. The link’s own needs Python (${python.cost}).`);
  }
  return held || !isLive(scene) ? table.stops(name, scene) : null;
}

export async function frame(knobs, scene) {
  if (inTable(knobs, scene)) return table.frame(knobs, scene);
  if (!python.ready) {
    // A move during the wait may lead back to the table, which can answer at once.
    await Promise.race([load(), new Promise((resolve) => (overtake = resolve))]);
    if (!python.ready) return null;
  }
  const key = JSON.stringify(knobs);
  if (!computed.has(key))
    computed.set(key, await python.call("splitlab.web.runtime.frames", "frame", config.slug, knobs));
  if (computed.size > REMEMBERED_FRAMES) computed.delete(computed.keys().next().value);
  return computed.get(key);
}
