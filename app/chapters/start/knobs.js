// The screen's controls, as native inputs. They are built once a screen, so that a drag or the focus is kept.
import { alone, askedControls } from "splitlab/figure-only";
import { chapter, nearest } from "splitlab/chapter";
import { step } from "splitlab/lesson-plan";
import { byId, config, formatNumber, h } from "splitlab/page";

const ONE_WAY = "opened"; // the test set cannot be shut again
const IN_A_BURST = { splits: 10 };
let refreshers = [];

export const stopsOf = (name) => chapter.stops(name) ?? config.controls[name].stops;

export const isOffered = (name) => !step.hide.includes(name);

const isAsked = (name) => !alone || !askedControls || askedControls.includes(name);

function slider(name, control) {
  const stops = stopsOf(name);
  const oninput = () => chapter.set({ [name]: stops[input.value] });
  const input = h("input", { type: "range", name, id: `knob-${name}`, min: 0, max: stops.length - 1, oninput });
  const shown = h("b", { "aria-hidden": "true" });
  refreshers.push((words) => {
    input.value = stops.indexOf(nearest(stops, chapter.knobs[name]));
    shown.textContent = words(name) ?? formatNumber(chapter.knobs[name], control);
    input.setAttribute("aria-valuetext", shown.textContent);
  });
  return h("div", { class: "range" }, h("label", { for: input.id }, control.label), shown, input);
}

function choice(name, control) {
  const options = control.options.map(([value, caption]) => {
    const input = h("input", { type: "radio", name, value, onchange: () => chapter.set({ [name]: value }) });
    refreshers.push(() => (input.checked = chapter.knobs[name] === value));
    return h("label", {}, input, caption);
  });
  return h("fieldset", { class: "switch" }, h("legend", {}, control.label), h("div", {}, options));
}

function button(name, { label, bounds: [, most] }) {
  const atEnd = () => chapter.knobs[name] === most;
  const press = (times) => {
    if (atEnd() && name === ONE_WAY) return;
    chapter.set({ [name]: atEnd() ? 0 : Math.min(most, chapter.knobs[name] + times) });
  };
  const once = h("button", { type: "button", name, onclick: () => press(1) }, label);
  const burst =
    name in IN_A_BURST && h("button", { type: "button", onclick: () => press(IN_A_BURST[name]) }, "Ten more");
  refreshers.push((words) => {
    once.textContent = words(name) ?? label;
    once.classList.toggle("primary", !atEnd());
    once.setAttribute("aria-disabled", atEnd() && name === ONE_WAY);
    if (burst && atEnd() && document.activeElement === burst) once.focus();
    if (burst) burst.hidden = atEnd();
  });
  return h("div", { class: "presses" }, once, burst);
}

const BUILDERS = { slider, choice, button };

export function buildKnobs() {
  refreshers = [];
  const offered = chapter.controls.filter(([name, { kind }]) => kind in BUILDERS && isOffered(name) && isAsked(name));
  byId("controls").replaceChildren(...offered.map(([name, control]) => BUILDERS[control.kind](name, control)));
}

export function refreshKnobs({ readouts }) {
  for (const refresh of refreshers) refresh((name) => readouts[`${name}_text`]?.text);
}
