// A finished audit: its report, the findings that can be overruled, and the honest split.
import { byId, download, h } from "splitlab/page";
import { showPlan, stem } from "page/plan";

const KEY = "splitlab-audit";

export function hideOutcome() {
  byId("outcome").hidden = byId("fix").hidden = true;
}

/** `answers` has `overrule`, `settle` and `explore`. Without it the table is gone, and nothing can be asked. */
export function showOutcome(result, source, answers) {
  byId("report").innerHTML = result.body; // rendered on the server, where every cell and name is escaped
  byId("save-report").onclick = () => download(`${stem(source.name)}.audit.html`, result.report, "text/html");
  const box = ({ claim, title, allow, overruled }) =>
    h(
      "label",
      {},
      h("input", {
        type: "checkbox",
        checked: overruled,
        onchange: ({ target }) => answers.overrule(allow, target.checked),
      }),
      h("span", {}, claim, h("small", {}, `Overrules: ${title}`)),
    );
  const disputable = answers ? result.disputable : [];
  byId("findings").replaceChildren(...disputable.map(box));
  byId("overrule").hidden = !disputable.length;
  for (const link of byId("outcome").querySelectorAll("[data-explore]")) {
    link.hidden = !answers || !byId("explore");
    if (link.matches("a")) link.href = "#";
    link.onclick = (event) => {
      event.preventDefault();
      answers.explore(link.dataset.explore);
    };
  }
  byId("restored").hidden = Boolean(answers);
  if (result.plan) showPlan(result.plan, source, answers?.settle);
  byId("outcome").hidden = false;
  byId("fix").hidden = !result.plan;
}

/** A lost connection ends in a reload, so the tab keeps its last result. A huge split may not fit. */
export function keepOutcome(result, source) {
  forgetOutcome();
  for (const plan of [result.plan, null]) {
    try {
      return sessionStorage.setItem(KEY, JSON.stringify({ result: { ...result, plan }, source }));
    } catch {
      // Storage is full or blocked.
    }
  }
}

export function forgetOutcome() {
  try {
    sessionStorage.removeItem(KEY);
  } catch {
    // Nothing was kept.
  }
}

/** Whether there was a result to bring back. */
export function restoreOutcome(answers) {
  try {
    const { result, source } = JSON.parse(sessionStorage.getItem(KEY));
    showOutcome(result, source, answers);
    return true;
  } catch {
    return false;
  }
}
