// The lesson builder. The lesson lives in this page's address, so a bookmark reopens it for editing.
import { PLAN_VERSION, readPlan } from "splitlab/lesson-plan";
import { pack } from "splitlab/url-encoding";
import { byId, config, copyBox, h, replaceQuery } from "splitlab/page";
import { offerDownloads } from "page/downloads";
import { stepEditor } from "page/step-editor";
import { stepReport } from "page/step-report";

const draft = new URLSearchParams(location.search).get("draft");
let steps = ((draft && readPlan(draft)?.steps) || []).filter(({ slug }) => Object.hasOwn(config.chapters, slug));

const currentPlan = () => ({ version: PLAN_VERSION, steps });
const [link, frame] = [copyBox("Link", 2), copyBox("Iframe snippet", 2)];
const commands = Object.entries({
  "export --out lesson": "Command that exports it as offline files",
  "export --scorm --out homework.zip": "Command that exports it as homework for a course platform",
  "worksheet --out worksheet.html": "Command that writes a sheet to print, and its key",
  key: "Command that prints its answers",
}).map(([words, label]) => [words, copyBox(label, 2)]);
byId("addresses").append(link.element, frame.element);
byId("commands").append(...commands.map(([, box]) => box.element));

const asAttribute = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");

function publish() {
  const code = pack(currentPlan());
  replaceQuery((query) => (steps.length ? query.set("draft", code) : query.delete("draft")));
  byId("outputs").hidden = !steps.length;
  byId("local-only").hidden = !steps.length || !["", "localhost", "127.0.0.1"].includes(location.hostname);
  byId("summary").textContent =
    steps.map(({ slug }) => config.chapters[slug].title).join(" → ") || "Tick a chapter to begin.";
  if (!steps.length) return;
  const first = config.chapters[steps[0].slug];
  const address = new URL(first.href, location.href);
  address.searchParams.set("lesson", code);
  byId("preview").href = address.href;
  byId("host")?.setAttribute("href", `?${new URLSearchParams({ chapter: "host", lesson: code })}`);
  link.set(address.href);
  const tag = config.embed.frame
    .replace("TITLE", asAttribute(first.title))
    .replace("ADDRESS", () => asAttribute(address.href));
  frame.set(`${tag}\n${config.embed.resizer}`);
  for (const [words, box] of commands) box.set(`splitlab ${words}${config.courseOption} --lesson ${code}`);
}

function picker(slug, chapter, wire) {
  const editor = h("div");
  function drawEditor(step) {
    if (!step) return editor.replaceChildren();
    const report = stepReport(step, chapter, wire?.call);
    const changed = () => {
      publish();
      report.update();
    };
    editor.replaceChildren(stepEditor(step, chapter, changed), report.element);
  }
  const onchange = ({ target }) => {
    const step = target.checked ? { slug, knobs: {}, hide: [] } : null;
    steps = step ? [...steps, step] : steps.filter((other) => other.slug !== slug);
    drawEditor(step);
    publish();
  };
  const chosen = steps.find((step) => step.slug === slug);
  drawEditor(chosen);
  const box = h("input", { type: "checkbox", checked: Boolean(chosen), onchange });
  return h("div", { class: "pick", "data-pick": slug }, h("label", {}, box, chapter.title), editor);
}

function start(wire) {
  byId("chapters").replaceChildren(...Object.entries(config.chapters).map((entry) => picker(...entry, wire)));
  if (wire) offerDownloads(wire, currentPlan);
  publish();
}

if (config.supplier === "server") import("splitlab/wire").then(start);
else start();
