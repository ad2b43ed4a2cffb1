// The detective's file on each case, in any tab. docs/stored-work.md gives the format.
import { isObject } from "splitlab/url-encoding";
import { union } from "splitlab/progress-records";
import { shelf } from "splitlab/store";

const whole = (file) => ({ findings: {}, cleared: [], cause: null, ...file });
const files = shelf("detective", {
  isSound: (file) => isObject(whole(file).findings) && Array.isArray(whole(file).cleared),
});

export const keyOf = (knobs) => `${knobs.data_seed}/${knobs.case}`;

export const fileOf = (knobs) => whole(files.get(keyOf(knobs)));

export const onFiles = (listener) => files.onChange(listener);

const edit = (knobs, change) => files.update(keyOf(knobs), (file) => ({ ...file, ...change(whole(file)) }));

export const noteFinding = (knobs, text) =>
  edit(knobs, ({ findings }) => ({ findings: { ...findings, [knobs.probe]: { text, seed: knobs.seed } } }));

export const noteRuling = (knobs, right) =>
  edit(knobs, ({ cleared }) => (right ? { cause: knobs.suspect } : { cleared: union(cleared, [knobs.suspect]) }));
