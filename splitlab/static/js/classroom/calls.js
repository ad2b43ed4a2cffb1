// The teacher calls the phones to a question or a coin round, or sends them to a page. Each call is heeded once.
import { BROWSER, store, stored } from "splitlab/classroom/session-storage";

const HEARD = "splitlab.heard";

/** Returns the function to give each view to. It runs `heed(view)` for a new call, but only in a tab on view. */
export function onCall(heed) {
  let newest = null;
  const nameOf = (view) => `${view.code} ${view.calls}`;
  function check(justMade) {
    if (!newest || document.hidden) return;
    if (!justMade && stored(BROWSER, HEARD) === nameOf(newest)) return;
    // Without storage the next page would not know the student, nor this one that the call was heeded.
    if (store(BROWSER, HEARD, nameOf(newest))) heed(newest);
  }
  document.addEventListener("visibilitychange", () => check(false));
  return (view) => {
    const justMade = Boolean(newest && view) && nameOf(newest) !== nameOf(view);
    newest = view;
    check(justMade);
  };
}
