// How much of the open step the student is shown: the beat that they have reached, less the answer until they guess.
// Emits "shown" on the chapter. splitlab/course/beats.py works out what each beat holds back.
import { alone, askedControls } from "splitlab/figure-only";
import { chapter, defaults, starts } from "splitlab/chapter";
import { step } from "splitlab/lesson-plan";
import { config } from "splitlab/page";
import { screen } from "splitlab/screens";

const SETUP = "_setup"; // as in splitlab/course/opening_screen.py

export const shown = { beat: 0, everything: false, findsNumber: false, veiled: false };
let linkedBeat = 0; // the furthest beat whose slider or switch the link has set
let moved = new Set(); // a control that has been off its default stays, also when it is moved back
let opened = false;

const beats = () => config.beats[chapter.scene];

export function show(changes) {
  Object.assign(shown, changes);
  document.body.classList.toggle("veiled", shown.veiled);
  chapter.emit("shown");
}

/** With no text to read, there is nothing to page through. */
export const isPaged = () => alone !== null || !step.hide.includes(":prose");

const current = () => beats()[isPaged() || shown.veiled ? shown.beat : beats().length - 1];

const showsAll = () => shown.everything || shown.findsNumber;

// A control that comes early brings what it acts on, unless that could be the answer.
const ahead = () =>
  shown.veiled ? current() : beats()[showsAll() ? beats().length - 1 : Math.max(linkedBeat, shown.beat)];

/** `kind` is "readouts", "figures" or "tables". */
export const has = (kind, name) =>
  (kind === "readouts" && (shown.findsNumber || screen.needs.includes(name))) ||
  [current(), ahead()].some(({ away }) => !away[kind].includes(name));

export const hasVerdict = () => !shown.veiled && (current().verdict || ahead().verdict);

/** The first beat that shows it. */
export const arrival = (name, kind = "controls") => beats().findIndex(({ away }) => !away[kind].includes(name));

/** A beat drops a control only to make room for its own, and never one that is set to something. */
export function isHeldBack(name) {
  if (!current().away.controls.includes(name) || moved.has(name) || screen.needs.includes(name)) return false;
  if (arrival(name) > beats().indexOf(current())) return true;
  return isPaged() && chapter.knobs[name] === defaults[name];
}

export const hasFigure = (name) => (alone ? name === alone : has("figures", name));

/** The beats that show the figure that stands alone. */
const showing = () => beats().filter(({ away }) => !away.figures.includes(alone));

export function hasControl(name) {
  if (!alone) return showsAll() || !isHeldBack(name);
  if (askedControls) return askedControls.includes(name);
  if (step.figure || !showing().length) return true; // a lesson names what it hides
  return arrival(name) <= beats().indexOf(showing()[0]);
}

const only = (named, keep) => Object.fromEntries(Object.entries(named).filter(([name]) => keep(name)));

const standIns = (named) =>
  Object.fromEntries(
    Object.entries(named).flatMap(([name, each]) =>
      name.endsWith(SETUP) ? [[name.slice(0, -SETUP.length), each]] : [],
    ),
  );

/** The frame as the figures get it. */
export function viewOf(frame) {
  const tables = only(frame.tables, (name) => has("tables", name));
  if (!shown.veiled) return { ...frame, tables };
  const { hides, keeps } = config.prediction;
  return {
    axes: frame.axes,
    tables: { ...only(tables, (name) => !hides.includes(name)), ...standIns(tables) },
    readouts: only(frame.readouts, (name) => keeps.includes(name)),
    descriptions: standIns(frame.descriptions),
    verdict: "",
  };
}

// A lesson's own draw of the data is no reason to show its button early.
const offDefault = () =>
  chapter.controls.filter(([name, { kind }]) => chapter.knobs[name] !== (kind === "button" ? starts : defaults)[name]);

const namesBeat = new URLSearchParams(location.search).has("beat");
const beatOnStage = () => (alone && !namesBeat ? Math.max(0, beats().indexOf(showing().at(-1))) : screen.beat);

chapter.on("scene", () => {
  moved = new Set(offDefault().map(([name]) => name));
  const linked = opened || alone ? [] : offDefault().filter(([, { kind }]) => kind !== "button");
  linkedBeat = Math.max(0, ...linked.map(([name]) => arrival(name)));
  opened = true;
  shown.beat = beatOnStage();
});
chapter.on("screen", () =>
  show({
    beat: beatOnStage(),
    findsNumber: screen.kind === "question" && Object.hasOwn(config.numberFields, screen.ids[0]),
  }),
);
