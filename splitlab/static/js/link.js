// The link holds the chapter and every knob.
import { config, notice, replaceQuery } from "splitlab/page";

const PAGE_SETTINGS = ["chapter", "beat", "figure", "controls", "linked", "lesson", "projector"];
const isKnob = (name) => Object.hasOwn(config.controls, name);

/** Whether so many letters added, dropped, changed or swapped can turn one word into the other. */
function isWithinEdits(one, other, edits) {
  if (one === other || !edits) return one === other;
  if (one && one[0] === other[0]) return isWithinEdits(one.slice(1), other.slice(1), edits);
  const [rest, otherRest] = [one.slice(1), other.slice(1)];
  const swapped = rest.slice(0, 1) + one.slice(0, 1) + rest.slice(1);
  const tries = [
    [rest, other],
    [one, otherRest],
    [rest, otherRest],
    [swapped, other],
  ];
  return tries.some((pair) => isWithinEdits(...pair, edits - 1));
}

/** The knob that a key was probably meant to be. Any other key belongs to someone else, such as a course platform. */
function nearMiss(key) {
  const bare = (name) => name.toLowerCase().replace(/[-_ ]/g, "");
  const isNear = (knob) => isWithinEdits(bare(key), bare(knob), knob.length > 7 ? 2 : Number(knob.length > 3));
  return PAGE_SETTINGS.includes(key) ? undefined : Object.keys(config.controls).find(isNear);
}

function parse(text, control) {
  if (control.kind === "choice") return control.options.some(([name]) => name === text) ? text : null;
  const value = /^[\d.eE+-]+$/.test(text.trim()) ? Number(text) : NaN;
  const fits = value >= control.bounds[0] && value <= control.bounds[1];
  return fits && (!control.whole || Number.isInteger(value)) ? value : null;
}

/** The knobs that the link sets. Each bad one gets a notice, and is left out. */
export function readLink(lessonsPairs) {
  const knobs = {};
  for (const [name, text] of lessonsPairs ?? new URLSearchParams(location.search)) {
    if (!isKnob(name)) {
      const [near, problem] = [
        nearMiss(name),
        `The link sets “${name.slice(0, 40)}”, but this chapter has no such knob.`,
      ];
      if (near || lessonsPairs) notice(`link-${name}`, near ? `${problem} Did you mean “${near}”?` : problem);
      continue;
    }
    const control = config.controls[name];
    const value = parse(text, control);
    if (value !== null) knobs[name] = value;
    else {
      const problem = `The link sets ${name} to “${text.slice(0, 40)}”, but it must be ${control.expects}.`;
      notice(`link-${name}`, `${problem} Using ${control.default} instead.`);
    }
  }
  return knobs;
}

export function writeLink(knobs) {
  replaceQuery((query) => {
    for (const name of [...query.keys()]) if (isKnob(name) || nearMiss(name)) query.delete(name);
    for (const [name, value] of Object.entries(knobs)) query.set(name, value);
  });
}
