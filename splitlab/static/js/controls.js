// Native inputs for the knobs of the current step.
import { chapter, nearest } from "splitlab/chapter";
import { step } from "splitlab/lesson-plan";
import { byId, config, h, knobText } from "splitlab/page";
import { playButton } from "splitlab/play";
import { hasControl, isHeldBack, show, shown } from "splitlab/shown";

const TALLEST_STICKY_PX = 225; // controls.css keeps this much clear above whatever has the focus
const updaters = new Map();
let states = {}; // what the frames have said of the controls
const everything = h("button", { type: "button", id: "all-controls", class: "quiet" }, "All controls");
everything.onclick = () => show({ everything: !shown.everything });

/** A frame's readout `<knob>_text` gives the words for a slider's value, or on a button. */
const wordsFor = (name) => chapter.frame?.readouts[`${name}_text`]?.text;

function slider(name, control, stops) {
  const gap = Number((stops[1] - stops[0]).toPrecision(10));
  const even = stops.every((stop, place) => Math.abs(stop - stops[0] - place * gap) < 1e-9);
  // Uneven stops, as on a log scale, are picked by their place in the list.
  const scale = even ? { min: stops[0], max: stops.at(-1), step: gap } : { min: 0, max: stops.length - 1, step: 1 };
  const chosen = () => (even ? nearest(stops, input.valueAsNumber) : stops[input.valueAsNumber]);
  const id = `knob-${name}`;
  const input = h("input", { type: "range", id, name, ...scale, oninput: () => chapter.set({ [name]: chosen() }) });
  const reading = h("span", { class: "slider-value", "aria-hidden": "true" });
  updaters.set(name, () => {
    const value = chapter.knobs[name];
    input.value = even ? value : stops.indexOf(nearest(stops, value));
    input.ariaValueText = reading.textContent = wordsFor(name) ?? knobText(control, value);
  });
  const head = h("div", { class: "slider-head" }, h("label", { for: id }, control.label), reading);
  const play = control.play.length > 0 && playButton(name, control);
  return h("div", { class: play ? "slider playable" : "slider", "data-knob": name }, play, head, input);
}

function radios(name, control, offered) {
  const options = (states[name]?.options ?? control.options).filter(([value]) => !offered || offered.includes(value));
  if (options.length === 1) return h("span", { "data-knob": name });
  const labels = options.map(([value, caption]) =>
    h("label", {}, h("input", { type: "radio", name, value, onchange: () => chapter.set({ [name]: value }) }), caption),
  );
  const legend = h("legend", { class: name === "scene" && "unseen" }, control.label);
  return h("fieldset", { "data-knob": name }, legend, h("div", { class: "options" }, labels));
}

function switches(name, control, stops) {
  const boxes = (states[name]?.options ?? []).map(([place, caption]) => {
    const bit = 2 ** Number(place);
    const onchange = () => chapter.set({ [name]: chapter.knobs[name] ^ bit });
    return [h("input", { type: "checkbox", name, value: bit, onchange }), caption];
  });
  updaters.set(name, () => {
    for (const [box] of boxes) box.checked = Boolean(chapter.knobs[name] & box.value);
  });
  const labels = boxes.filter(([box]) => !stops || stops.includes(Number(box.value))).map((box) => h("label", {}, box));
  const parts = labels.length ? [h("legend", {}, control.label), h("div", { class: "options" }, labels)] : [];
  return h("fieldset", { class: "switches", "data-knob": name }, parts);
}

function button(name, control, stops) {
  const next = (value) =>
    stops ? stops[(stops.indexOf(value) + 1) % stops.length] : (value + 1) % (control.bounds[1] + 1);
  const atEnd = () => chapter.knobs[name] === control.bounds[1];
  const isSpent = () => atEnd() && !control.wraps;
  const onclick = () => isSpent() || chapter.set({ [name]: next(chapter.knobs[name]) });
  const made = h("button", { type: "button", name, "data-knob": name, onclick });
  updaters.set(name, () => {
    made.value = chapter.knobs[name];
    made.textContent = wordsFor(name) ?? control.label;
    made.toggleAttribute("data-at-end", atEnd());
    made.setAttribute("aria-disabled", isSpent()); // `disabled` would drop the focus
  });
  return made;
}

function fixed(name, control, value) {
  const text = control.kind === "button" ? "one draw" : knobText(control, value);
  const label = { seed: "Shuffle", data_seed: "Data" }[name] ?? control.label;
  const attributes = { class: "fixed", "data-knob": name, title: "Not precomputed in this offline page" };
  return h("div", attributes, h("span", {}, label), h("span", {}, h("b", {}, text), " (fixed)"));
}

function element(name, control) {
  const stops = chapter.stops(name);
  if (control.kind === "switches") return switches(name, control, stops);
  if (stops?.length === 1) return fixed(name, control, stops[0]);
  if (control.kind === "choice") return radios(name, control, stops);
  if (control.kind === "button") return button(name, control, stops);
  const within = (stops ?? control.stops).filter((stop) => stop <= (states[name]?.most ?? stop));
  return within.length > 1 ? slider(name, control, within) : h("span", { "data-knob": name });
}

function build() {
  updaters.clear();
  const [inputs, buttons] = [[], []];
  for (const [name, control] of chapter.controls) {
    if (step.hide.includes(name) || control.kind === "picture") continue;
    const made = element(name, control);
    (made.matches("button") ? buttons : inputs).push(made);
    if (made.matches("button") && control.play.length) {
      buttons.push(playButton(name, control));
      buttons.at(-1).dataset.knob = name;
    }
  }
  byId("controls").replaceChildren(...inputs, h("div", { class: "buttons" }, buttons, everything));
  showValues();
  showControls();
}

function showValues() {
  for (const update of updaters.values()) update();
  for (const radio of document.querySelectorAll("[data-knob] [type=radio]")) {
    radio.checked = radio.value === chapter.knobs[radio.name];
  }
}

function showControls() {
  const controls = byId("controls");
  for (const each of controls.querySelectorAll("[data-knob]")) each.hidden = !hasControl(each.dataset.knob);
  everything.hidden = !chapter.controls.some(([name]) => isHeldBack(name) && !step.hide.includes(name));
  everything.ariaPressed = String(shown.everything);
  controls.classList.toggle("tall", controls.offsetHeight > TALLEST_STICKY_PX);
}

if (byId("steps") && config.controls.scene && !step.hide.includes("scene")) {
  byId("steps").append(radios("scene", config.controls.scene));
  for (const scene of config.optionalSteps) {
    byId("steps")
      .querySelector(`[value="${scene}"]`)
      .parentElement.append(" ", h("small", { class: "optional" }, "optional"));
  }
}
chapter.on("scene", build);
chapter.on("stops", build);
chapter.on("shown", showControls);
chapter.on("knobs", showValues);
// Only the control that has changed is made again, so that a drag on another goes on.
chapter.on("frame", ({ frame }) => {
  const changed = Object.entries(frame.controls ?? {}).filter(
    ([name, state]) => JSON.stringify(state) !== JSON.stringify(states[name]),
  );
  states = { ...states, ...frame.controls };
  for (const [name] of changed) {
    byId("controls").querySelector(`[data-knob="${name}"]`)?.replaceWith(element(name, config.controls[name]));
  }
  showValues();
  if (changed.length) showControls();
});
