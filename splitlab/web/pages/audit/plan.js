// The honest split: its picture, and its downloads.
import { byId, download, h } from "splitlab/page";

const TONES = { train: "train", validation: "validation", test: "test", "set aside": "faint" };

export const stem = (name) =>
  name
    .replace(/\.[^.]*$/, "")
    .replace(/[^\p{L}\p{N}_-]+/gu, "_")
    .replace(/^[-_]+/, "") || "table";

function sideCard({ name, rows, share, details }) {
  const size = `${rows.toLocaleString("en-US")} ${rows === 1 ? "row" : "rows"}`;
  const percent = share == null ? "" : `, ${Math.round(share * 100)}%`;
  return h(
    "div",
    { "data-tone": TONES[name] },
    h("dt", {}, name),
    h("dd", {}, size + percent),
    details.map((each) => h("dd", {}, h("small", {}, each))),
  );
}

const HONOUR = { group: "Yes: keep each on one side", time: "Yes: split by time", place: "Yes: split by place" };

function doubtCard(doubt, settle) {
  const answer = (text, honour) =>
    h("button", { type: "button", class: honour && "primary", onclick: () => settle(doubt, honour) }, text);
  return h(
    "div",
    { class: "doubt" },
    h("h3", {}, doubt.question),
    h("p", {}, doubt.reason),
    settle
      ? h("div", { class: "saves" }, doubt.role && answer(HONOUR[doubt.role], true), answer("No: split anyway", false))
      : h("p", {}, "To answer, bring the table again."),
  );
}

export function showPlan(plan, table, settle) {
  if (plan.problem) return byId("plan").replaceChildren(h("p", {}, plan.problem));
  if (plan.doubts)
    return byId("plan").replaceChildren(
      h("p", {}, "There is no split to take yet: the right one depends on what the model is for."),
      ...plan.doubts.map((doubt) => doubtCard(doubt, settle)),
    );
  const name = `${stem(table.name)}.split.json`;
  const code = [
    "from splitlab import load_split",
    "",
    `split = load_split(${JSON.stringify(name)}, ${JSON.stringify(table.name)})`,
    "train = split.data.iloc[split.train]  # also split.validation and split.test",
    "# or give it to scikit-learn: cross_val_score(model, X, y, cv=split)",
  ];
  const button = (text, file, content, type) =>
    h("button", { type: "button", onclick: () => download(file, content, type) }, text);
  const save = button("Download the split file", name, plan.file, "application/json");
  save.classList.add("primary");
  const notes = [...(table.hasTestRows ? ["This splits the training rows only."] : []), ...plan.notes];
  byId("plan").replaceChildren(
    h(
      "p",
      {},
      "It honours the roles you named, keeps copies together and balances the target where they allow. It cannot repair a column that gives the target away: leave that out of your model.",
    ),
    h(
      "div",
      { class: "strip", "aria-hidden": "true" },
      plan.sides.map(({ name, rows }) => h("span", { "data-tone": TONES[name], style: `flex-grow: ${rows}` })),
    ),
    h("dl", { class: "plan-sides" }, plan.sides.map(sideCard)),
    h(
      "ul",
      { class: "remarks" },
      notes.map((note) => h("li", {}, note)),
    ),
    h(
      "div",
      { class: "saves" },
      save,
      table.csv && button("Download the example’s data", table.name, table.csv, "text/csv"),
    ),
    h(
      "pre",
      { tabindex: "0", role: "region", "aria-label": "Python that loads the split" },
      h("code", {}, code.join("\n")),
    ),
  );
}
