// The dialog in which the teacher picks a chapter's question, or types one.
import { plan, planCode } from "splitlab/lesson-plan";
import { byId, config, h } from "splitlab/page";
import { LEFT_AT, stored, TAB } from "splitlab/classroom/session-storage";
import { readNumber } from "splitlab/typed-number";

const dialog = byId("picker");
const form = dialog.querySelector("form");
const field = (name) => form.elements.namedItem(name);
const chapters = new Map(config.catalogue.map((each) => [each.slug, each]));

function showKind() {
  for (const part of form.querySelectorAll("[data-kind]")) {
    part.hidden = part.disabled = !part.dataset.kind.split(" ").includes(field("kind").value);
  }
  byId("picker-problem").textContent = "";
}

function listPrompts() {
  const { prompts = [] } = chapters.get(field("chapter").value) ?? {};
  field("prompt").replaceChildren(...prompts.map(([id, words]) => h("option", { value: id }, words)));
  showPrompt();
}

function showPrompt() {
  byId("prompt-in-full").textContent = field("prompt").selectedOptions[0]?.textContent ?? "";
}

function listChapters() {
  const option = (slug) => h("option", { value: slug }, chapters.get(slug).title);
  const taught = [...new Set(plan?.steps.map(({ slug }) => slug))].filter((slug) => chapters.has(slug));
  const others = [...chapters.keys()].filter((slug) => !taught.includes(slug)).map(option);
  const group = (label, options) => h("optgroup", { label }, options);
  field("chapter").append(
    ...(taught.length ? [group("This lesson, at its knobs", taught.map(option)), group("Others", others)] : others),
  );
  const last = new URLSearchParams(stored(TAB, LEFT_AT) ?? "").get("chapter");
  if (chapters.has(last)) field("chapter").value = last;
  listPrompts();
}

function request() {
  const [kind, ask] = [field("kind").value, field("ask").value];
  if (kind === "chapter") {
    return ["ask_chapter", { chapter: field("chapter").value, id: field("prompt").value, lesson: plan && planCode }];
  }
  const lines = field("choices").value.split("\n");
  if (kind === "choices") return ["ask_typed", { ask, choices: lines.filter((line) => line.trim()) }];
  const unit = field("unit").value;
  const [low, high] = ["low", "high"].map((end) => readNumber(field(end).value, { unit }));
  return ["ask_typed", { ask, low, high, unit }];
}

/** `ask(topic, body)` puts the question. If that fails, the dialog stays open with what was typed. */
export function connectPicker(ask) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    byId("picker-problem").textContent = "";
    try {
      await ask(...request());
      dialog.close();
      byId("headline").focus();
    } catch (error) {
      byId("picker-problem").textContent = error.message;
    }
  };
}

export const openPicker = () => dialog.showModal();

for (const radio of field("kind")) radio.onchange = showKind;
field("chapter").onchange = listPrompts;
field("prompt").onchange = showPrompt;
byId("picker-cancel").onclick = () => dialog.close();
listChapters();
showKind();
