// The student's code. docs/stored-work.md gives the format.
import { byId } from "splitlab/page";
import { shelf } from "splitlab/store";

const TROUBLES = {
  newer: "A newer SplitLab saved work in this browser. That is left as it is, and new work is not kept.",
  blocked: "This browser does not let the page keep your work.",
  full: "This browser’s storage is full, so your latest work is not kept.",
};

const work = shelf("code-lab", {
  isSound: ({ code, earlier = [], hints = 0 }) =>
    Number.isInteger(hints) &&
    Array.isArray(earlier) &&
    [code ?? "", ...earlier].every((each) => typeof each === "string"),
  version1: {
    key: "exercises",
    migrate: ({ beforeReset, ...rest }) => ({ ...rest, earlier: beforeReset ? [beforeReset] : [] }),
  },
});

function warn() {
  const reason = TROUBLES[work.trouble];
  byId("not-kept").hidden = !reason;
  byId("not-kept").textContent = reason ? `${reason} Use “Download my work” before you leave.` : "";
}

/** `earlier` holds each version that a reset put away, oldest first. */
export const workOn = (name) => ({ earlier: [], hints: 0, ...work.get(name) });

export const keep = (name, changes) => work.update(name, (entry) => ({ ...entry, ...changes }));

export const onWork = (listener) => work.onChange(listener);

const worthKeeping = (versions, starter) => [...new Set(versions)].filter((code) => code?.trim() && code !== starter);

export function reset({ name, starter }) {
  work.update(name, ({ code, earlier = [], ...rest }) => ({
    ...rest,
    code: null,
    earlier: worthKeeping([...earlier.filter((each) => each !== code), code], starter),
  }));
}

/** Bring back the version put away last. The present one joins the far end, so repeating this visits them all. */
export function undoReset({ name, starter }) {
  work.update(name, ({ code, earlier = [], ...rest }) => ({
    ...rest,
    code: earlier.at(-1) ?? code,
    earlier: worthKeeping([code, ...earlier.slice(0, -1)], starter),
  }));
}

onWork(warn);
warn();
addEventListener("beforeunload", (event) => {
  if (work.hasUnsaved) event.preventDefault();
});
