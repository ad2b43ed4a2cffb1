// The open chapter's knobs, and the loop that turns them into frames.
//
// Events: "scene" when the step changes, "knobs" on every change, and "frame" when a frame arrives, with
// `detail: { frame, knobs, changed }`, where `changed` names the knobs that the student moved since the last.
// A frame with `progress` is unfinished, and is asked for again until it is whole.
// A chapter's page adds "view", with `detail: { frame, knobs }`: that frame less what the student is not yet shown.
import { sceneFor } from "splitlab/figure-only";
import { config, notice } from "splitlab/page";
import { readLink, writeLink } from "splitlab/link";
import { step } from "splitlab/lesson-plan";
import * as supplier from "splitlab/supplier";

const LINK_DELAY_MS = 120; // browsers limit how often the address may change
const OVERTAKE_MS = 100;
const REFILL_MS = 120; // between two looks at a frame whose fits are still arriving

export const defaults = Object.fromEntries(
  Object.entries(config.controls).map(([name, control]) => [name, control.default]),
);

/** Where the teacher's lesson starts each knob. */
export const starts = {
  ...defaults,
  ...readLink(Object.entries(step.knobs).map(([name, value]) => [name, String(value)])),
};

export const shownIn = ({ scenes }, scene) => scenes === null || scenes.includes(scene);

export const nearest = (values, target) =>
  values.reduce((best, value) => (Math.abs(value - target) < Math.abs(best - target) ? value : best));

/** The stop that a page shows for a value that it may not hold. */
export function snapped(control, stops, value) {
  if (stops.includes(value)) return value;
  if (control.kind === "slider") return nearest(stops, value);
  return stops.includes(control.default) ? control.default : stops[0];
}

class Chapter extends EventTarget {
  knobs = { ...defaults };
  frame = null;
  playing = null; // the knob whose slider is being played
  #opening; // where a step starts when it is first opened
  #kept = {}; // step → its knobs as the student left them
  #changed = new Set();
  #asking = 0;
  #askedAt = 0;
  #unshown = new Set();
  #linkTimer;
  #refillTimer;
  #shownScene;

  get scene() {
    return this.knobs.scene ?? "main";
  }

  /** The controls of the current step, as `[name, control]` pairs. */
  get controls() {
    return Object.entries(config.controls).filter(
      ([name, control]) => name !== "scene" && shownIn(control, this.scene),
    );
  }

  /** The only values that a knob can take here, or null when it is free. */
  stops(name) {
    return supplier.stops(name, this.scene);
  }

  on(type, listener) {
    this.addEventListener(type, ({ detail }) => listener(detail));
  }

  start() {
    const linked = Object.entries(readLink()).filter(([name]) => !step.hide.includes(name));
    Object.assign(this.knobs, starts, Object.fromEntries(linked));
    if ("scene" in this.knobs) this.knobs.scene = sceneFor(this.scene);
    // The link's settings are those of the step that it opens, but its seeds are every step's.
    const lasts = ([name]) => name.endsWith("seed") || !shownIn(config.controls[name], this.scene);
    this.#opening = { ...starts, ...Object.fromEntries(linked.filter(lasts)) };
    for (const name of this.#snap()) {
      notice(`link-${name}`, `This offline page does not hold the link's ${name}. Using ${this.knobs[name]} instead.`);
    }
    this.emit("scene");
    this.emit("knobs");
    writeLink(this.knobs);
    const atDefaults = Object.keys(defaults).every((name) => this.knobs[name] === defaults[name]);
    if (atDefaults && config.openingFrame) this.#show(config.openingFrame, { ...this.knobs }, []);
    else this.#ask();
  }

  /** Move knobs on the student's behalf. */
  set(changes) {
    const before = this.scene;
    if ((changes.scene ?? before) !== before) this.#leaveFor(changes.scene);
    Object.assign(this.knobs, changes);
    for (const name of Object.keys(changes)) this.#changed.add(name);
    this.#snap();
    if (this.scene !== before) this.emit("scene");
    this.emit("knobs");
    clearTimeout(this.#linkTimer);
    this.#linkTimer = setTimeout(() => writeLink(this.knobs), LINK_DELAY_MS);
    this.#ask();
  }

  /** Each step has its own knobs, so that a task in one cannot spoil the example in the next. */
  #leaveFor(scene) {
    this.#kept[this.scene] = { ...this.knobs };
    const carried = Object.fromEntries(config.carried.map((name) => [name, this.knobs[name]]));
    Object.assign(this.knobs, this.#opening, this.#kept[scene], carried);
  }

  /** For a supplier whose stops have changed: rebuild the controls, and show these knobs or the nearest. */
  restock(knobs) {
    Object.assign(this.knobs, knobs);
    this.#snap();
    this.emit("stops");
    this.set({});
  }

  #snap() {
    const moved = [];
    for (const [name, control] of this.controls) {
      const stops = this.stops(name);
      if (!stops || stops.includes(this.knobs[name])) continue;
      this.knobs[name] = snapped(control, stops, this.knobs[name]);
      moved.push(name);
    }
    return moved;
  }

  // One request at a time: positions passed while it is out are dropped, and the last is always asked for.
  // A supplier with a queue is also told of newer positions, and answers null to those they overtake.
  async #ask() {
    const overtaking = supplier.queues && this.#asking === 1 && performance.now() - this.#askedAt > OVERTAKE_MS;
    if (this.#asking && !overtaking) return;
    clearTimeout(this.#refillTimer);
    this.#asking++;
    this.emit("busy", true);
    let filling;
    do {
      const [knobs, scene, changed] = [{ ...this.knobs }, this.scene, [...this.#changed]];
      this.#changed.clear();
      this.#askedAt = performance.now();
      try {
        const frame = await supplier.frame(knobs, scene);
        notice("frame");
        filling = frame && "progress" in frame;
        for (const name of changed) this.#unshown.add(name);
        // Until the first fit arrives, the last picture is better than none.
        if (filling && !Object.keys(frame.tables).length && this.#shownScene === scene) continue;
        if (frame && scene === this.scene) this.#show(frame, knobs, [...this.#unshown]);
        if (frame) this.#unshown.clear();
      } catch (error) {
        notice("frame", error.message);
        filling = false;
      }
    } while (this.#changed.size && this.#asking === 1);
    if (--this.#asking) return;
    if (filling) this.#refillTimer = setTimeout(() => this.#ask(), REFILL_MS);
    else this.emit("busy", false);
  }

  #show(frame, knobs, changed) {
    this.frame = frame;
    this.#shownScene = this.scene;
    this.emit("frame", { frame, knobs, changed });
  }

  emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

export const chapter = new Chapter();
supplier.attach?.(chapter);
