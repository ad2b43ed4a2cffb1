// A copy of each class's counts in its teacher's browser, which outlasts a restart of the server.
import { BROWSER, store, stored } from "splitlab/classroom/session-storage";
import { call } from "splitlab/wire";

const NAME = "splitlab.counts";
const VERSION = 1;
const PAUSE_MS = 1000; // between copies, while votes pour in
let [wanted, copying] = [null, false];

/** `{ code, key, csv }` for each class that was not ended here, and whose copy was not discarded. */
export function keptCounts() {
  try {
    return JSON.parse(history.state?.[NAME] ?? stored(BROWSER, NAME)).classes;
  } catch {
    return [];
  }
}

function replace(key, ...copy) {
  const classes = [...keptCounts().filter((each) => each.key !== key), ...copy];
  const text = JSON.stringify({ version: VERSION, classes });
  if (!store(BROWSER, NAME, text)) history.replaceState({ ...history.state, [NAME]: text }, "");
}

export const discardCounts = (key) => replace(key);

/** Call this with every view of the class. */
export async function copyCounts(code, key, { asked }) {
  if (!key || !asked) return;
  wanted = { code, key };
  if (copying) return;
  copying = true;
  while (wanted) {
    const held = wanted;
    wanted = null;
    // It fails once the class has ended, and then nothing more is kept.
    await call("counts", held).then(
      (csv) => replace(held.key, { ...held, csv }),
      () => {},
    );
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  copying = false;
}
