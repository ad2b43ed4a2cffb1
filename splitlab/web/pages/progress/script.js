// Progress by chapter, and the link that carries it. The code rides after "#", which browsers keep to themselves.
import { byId, copyBox, h } from "splitlab/page";
import { isKept, mergeCode, onCode, recall, tally, toCode } from "splitlab/progress";

const MARK = "#progress=";
const OUTCOMES = {
  added: "The other device’s progress was added to this browser.",
  damaged: "This link or code is damaged or cut short, so nothing was changed. Copy it again from the other device.",
  newer: "This link or code comes from a newer SplitLab, so nothing was changed.",
};

const onlyHere = /^(|(.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
const carry = copyBox(onlyHere ? "Code with your progress" : "Link with your progress", 4);
byId("carry").append(carry.element);
byId("by-link").hidden = onlyHere;
byId("by-code").hidden = !onlyHere;

function summary(slug) {
  const { done, total } = tally(slug);
  const { tasks, answers } = recall(slug);
  if (!total) return ["nothing set"];
  if (!tasks.length && !Object.keys(answers).length) return ["not started"];
  return [h("progress", { max: total, value: done, "aria-hidden": "true" }), `${done} of ${total}`];
}

function draw() {
  byId("not-kept").hidden = isKept();
  for (const row of document.querySelectorAll("[data-record]")) {
    row.lastElementChild.replaceChildren(...summary(row.dataset.record));
  }
  carry.set((onlyHere ? "" : location.href.split("#")[0] + MARK) + toCode());
}

function bring(linkOrCode) {
  byId("news").textContent = OUTCOMES[mergeCode(linkOrCode.split(MARK).at(-1).replace(/\s/g, ""))];
  byId("news").hidden = false;
  byId("news").scrollIntoView({ block: "nearest" });
}

const bringFromAddress = () => location.hash.startsWith(MARK) && bring(location.hash);

byId("bring").addEventListener("submit", (event) => {
  event.preventDefault();
  bring(byId("brought").value);
});
addEventListener("hashchange", bringFromAddress);
onCode(draw);
draw();
bringFromAddress();
