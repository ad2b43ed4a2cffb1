// What the projector's page and the student's page share.
import { formatNumber } from "splitlab/page";

export const TONES = { validation: "validation", test: "test", holdout: "test", folds: "honest" };

export const percent = (share, digits = 0) => formatNumber(share, { format: `.${digits}%`, unit: "" });

/** A mean over folds has finer steps than one set's accuracy. */
export const score = (lane, share) => percent(share, lane === "folds" ? 1 : 0);

export const codeInLink = () => new URLSearchParams(location.search).get("round");

/** Put the round's code in the address, or with null take it out. The fragment always goes. */
export function writeCode(code) {
  const query = new URLSearchParams(location.search);
  if (code) query.set("round", code);
  else query.delete("round");
  history.replaceState(history.state, "", `?${query}`);
}

/** Show the elements whose `data-when` lists this state, and hide the others. */
export function showState(state) {
  document.querySelector("[data-state]").dataset.state = state;
  for (const element of document.querySelectorAll("[data-when]")) {
    element.hidden = !element.dataset.when.split(" ").includes(state);
  }
}
