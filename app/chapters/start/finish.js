// The story is done when each of its screens has been seen, in any number of visits.
import { chapter } from "splitlab/chapter";
import { alone } from "splitlab/figure-only";
import { byId } from "splitlab/page";
import { titleOf } from "splitlab/pager";
import { recall, revise } from "splitlab/progress";
import { advanced, union } from "splitlab/progress-records";
import { goTo, screens } from "splitlab/screens";

const TASK = "finish";
let seen = []; // also kept here, for a browser that stores nothing

/** Note the open screen as seen, and offer the first that is not. */
export function noteSeen() {
  if (alone) return;
  const { tasks, underway } = recall();
  seen = union(seen, [...(underway[TASK]?.seen ?? []), chapter.scene]);
  const missed = tasks.includes(TASK) ? undefined : screens.find(({ scene }) => !seen.includes(scene));
  revise((record) => advanced(record, TASK, { done: !missed, underway: { seen } }));
  byId("missed").hidden = !missed;
  if (!missed) return;
  Object.assign(byId("missed").querySelector("button"), { textContent: titleOf(missed), onclick: () => goTo(missed) });
}
