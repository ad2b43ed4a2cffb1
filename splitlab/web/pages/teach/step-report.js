// What a chapter's presets do to its prediction, questions and tasks.
import { config, h } from "splitlab/page";
import { offered } from "splitlab/task-rules";

const PREDICTION = ":predict";
const OUT_OF_REACH = "It needs a control or a step that the lesson hides.";

/** With no server: what follows from the hidden controls alone. */
function withoutResults(step, chapter) {
  const kept = offered(config.outline[step.slug], step);
  const lost = (kind) => Object.keys(chapter[kind]).filter((id) => !kept[kind].some((each) => each.id === id));
  const isAsked = (id) => id === PREDICTION && !(step.hide.includes("scene") && "scene" in step.knobs);
  const reasons = (ids) => Object.fromEntries(ids.map((id) => [id, OUT_OF_REACH]));
  const questions = reasons(lost("questions").filter((id) => !isAsked(id)));
  return { fillings: {}, left_out: { questions, tasks: reasons(lost("tasks")) } };
}

function lines(step, chapter, { fillings, left_out: leftOut }, inExport) {
  const nameOf = (kind, id) =>
    id === PREDICTION ? "the prediction." : `the ${kind.slice(0, -1)} “${chapter[kind][id]}”`;
  // What the teacher unticked is no news.
  const unticked = (kind, id) => step.hide.includes(id === PREDICTION ? id : `:${kind}`);
  const lost = (lead, found, known = {}) =>
    ["questions", "tasks"].flatMap((kind) =>
      Object.entries(found[kind])
        .filter(([id]) => !unticked(kind, id) && !known[kind]?.[id])
        .map(([id, why]) =>
          h("li", { "data-left-out": id }, h("b", {}, lead), ` ${nameOf(kind, id)} `, h("small", {}, why)),
        ),
    );
  const refilled = Object.entries(fillings)
    .filter(([, { texts }]) => Object.keys(texts).length)
    .map(([id, { texts }]) => {
      const answer = id === PREDICTION ? ` Its answer is ${texts[chapter.readout]}.` : "";
      return h(
        "li",
        { "data-refilled": id },
        h("b", {}, "Follows your knobs:"),
        ` ${nameOf("questions", id)}${answer}`,
      );
    });
  return [
    ...lost("Left out:", leftOut),
    ...(inExport ? lost("Left out of the export:", inExport.left_out, leftOut) : []),
    ...refilled,
  ];
}

/** `call` asks the server, and is undefined in an export. `update` redraws the element after an edit. */
export function stepReport(step, chapter, call) {
  const element = h("ul", {
    class: "report",
    tabindex: 0,
    "aria-label": "What the settings change",
    "aria-live": "polite",
  });
  let asking = false;

  async function ask() {
    asking = true;
    element.setAttribute("aria-busy", true);
    const asked = structuredClone(step);
    try {
      const found = await call("review", { step: asked });
      const inExport = await call("review", { step: asked, exported: true });
      element.replaceChildren(...lines(asked, chapter, found, inExport));
    } catch (error) {
      element.replaceChildren(h("li", {}, error.message));
    }
    asking = false;
    element.setAttribute("aria-busy", false);
    if (JSON.stringify(asked) !== JSON.stringify(step)) update();
  }

  function update() {
    const changed = Object.keys(step.knobs).length + step.hide.length > 0;
    if (asking) return;
    if (!changed) return element.replaceChildren();
    if (call) return ask();
    const caveat =
      "The lesson works out its numbers as it opens, and leaves out any question or task that they rule out. " +
      "The key command lists those questions.";
    element.replaceChildren(...lines(step, chapter, withoutResults(step, chapter)), h("li", {}, caveat));
  }

  update();
  return { element, update };
}
