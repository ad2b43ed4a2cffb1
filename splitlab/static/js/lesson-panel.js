// The open screen's words beside the stage: a beat of text, the step's tasks, one question, or the chapter's end.
import { chapter } from "splitlab/chapter";
import { fillFromStage } from "splitlab/live-numbers";
import { byId, count, h } from "splitlab/page";
import { titleOf } from "splitlab/pager";
import { onProgress } from "splitlab/progress";
import { goTo, screen, screens, undoneIn } from "splitlab/screens";
import { isPaged, shown } from "splitlab/shown";

const [text, tasks, questions, ending] = ["lesson-text", "tasks", "questions", "ending"].map(byId);
const sections = [...text.children];
const work = [...tasks.querySelectorAll("[data-task]"), ...questions.querySelectorAll("[data-question]")];
// These may hold the answer, so until the guess they are out of the document altogether.
const telltales = [tasks, questions, ending, ...sections.slice(1)].map((part) => [part, document.createComment("")]);
// It follows the question, which on a phone is far from the rest of its beat.
const withAnswer = sections[0].querySelector(".with-answer");
let arrangedFor;

const isOpen = ({ dataset }) =>
  screen.kind === "text" && dataset.scene === screen.scene && Number(dataset.beat) === screen.beat;

const linkTo = (target, words) => h("button", { type: "button", class: "link", onclick: () => goTo(target) }, words);

function drawEnding() {
  const left = screens.filter((each) => !each.optional && undoneIn(each).length);
  const open = (kind) => left.filter((each) => each.kind === kind).flatMap(undoneIn).length;
  const amounts = [
    open("tasks") && count(open("tasks"), "task"),
    open("question") && count(open("question"), "question"),
  ];
  const undone = amounts.filter(Boolean).join(" and ");
  const note = left.length ? [`You have left ${undone} for later. `, linkTo(left[0], "Go back and finish")] : [];
  ending.querySelector(".left").replaceChildren(...note);
  const extras = screens.filter((each) => each.optional);
  const firsts = extras.filter((each, place) => each.scene !== extras[place - 1]?.scene);
  const words = (each) =>
    each.name === "1" ? titleOf(each) : `More on ${titleOf(each) ? `“${titleOf(each)}”` : "this"}`;
  ending.querySelector(".extras").replaceChildren(...firsts.map((each) => h("li", {}, linkTo(each, words(each)))));
}

function arrange() {
  for (const [part, marker] of telltales) {
    if (shown.veiled) part.replaceWith(marker);
    else marker.replaceWith(part);
  }
  for (const section of sections) section.classList.toggle("away", !isOpen(section));
  if (withAnswer && isPaged() && !shown.veiled && isOpen(sections[0])) byId("predict").after(withAnswer);
  else withAnswer?.remove();
  for (const item of work)
    item.classList.toggle("away", !screen.ids.includes(item.dataset.task ?? item.dataset.question));
  const parts = { tasks, question: questions, end: ending };
  for (const [kind, part] of Object.entries(parts)) part.classList.toggle("away", kind !== screen.kind);
  if (screen.kind === "end") drawEnding();
}

chapter.on("view", ({ knobs }) => {
  const now = JSON.stringify([screen, shown.veiled]);
  const turned = now !== arrangedFor;
  if (turned) arrange();
  for (const part of [sections.find(isOpen), withAnswer]) if (part) fillFromStage(part, knobs);
  // The focus stays on the button, so a screen reader is told the new words.
  // biome-ignore lint/performance/useDomNodeTextContent: only the words that are on view
  if (turned && arrangedFor) queueMicrotask(() => (byId("beat-read").textContent = text.parentElement.innerText));
  arrangedFor = now;
});
// On a phone the tabs scroll sideways.
chapter.on("screen", () => {
  const tab = byId("steps").querySelector(`[value="${CSS.escape(screen.scene)}"]`)?.parentElement;
  tab?.parentElement.scrollTo({ left: tab.offsetLeft - (tab.parentElement.clientWidth - tab.offsetWidth) / 2 });
});
onProgress(() => screen?.kind === "end" && drawEnding());
