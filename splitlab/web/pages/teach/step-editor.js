// The settings of one chapter in a lesson: where its knobs start, and which controls and text show.
import { TEXT_PARTS } from "splitlab/lesson-plan";
import { config, formatNumber, h } from "splitlab/page";
import { checked, readWithin } from "splitlab/typed-number";

const served = config.supplier === "server";

/** Edits `step` in place, and calls `changed` after each edit. */
export function stepEditor(step, { controls, stops, figures }, changed) {
  const [view, table, texts] = [h("label", { class: "view" }), h("table"), h("fieldset")];
  const undoAll = h(
    "button",
    { type: "button", onclick: () => edit({ knobs: {}, hide: [], figure: undefined }, "summary") },
    "Undo all",
  );
  const summary = h("summary", { "data-focus": "summary" });
  const editor = h("details", {}, summary, view, table, texts, undoAll);

  const startOf = (name) => step.knobs[name] ?? controls[name].default;
  const opening = () => (controls.scene ? startOf("scene") : "main");
  const titleOf = (scene) => new Map(controls.scene?.options).get(scene);
  /** The steps that students can open, from the one that they start on. */
  const reachable = () => [
    ...new Set([opening(), ...(step.figure || step.hide.includes("scene") ? [] : Object.keys(stops))]),
  ];
  const scenesWith = (name) => reachable().filter((scene) => stops[scene]?.[name]);

  function edit(changes, focus = document.activeElement.dataset.focus) {
    Object.assign(step, changes);
    draw();
    editor.querySelector(`[data-focus="${focus}"]`)?.focus();
    changed();
  }

  function start(name, value) {
    const { [name]: _, ...others } = step.knobs;
    edit({ knobs: value === controls[name].default ? others : { ...step.knobs, [name]: value } }, `start-${name}`);
  }

  function showBox(name, label) {
    const onchange = ({ target }) =>
      edit({ hide: target.checked ? step.hide.filter((other) => other !== name) : [...step.hide, name] });
    const attributes = { "aria-label": label, "data-focus": `show-${name}`, onchange };
    return h("input", { type: "checkbox", checked: !step.hide.includes(name), ...attributes });
  }

  function picker(name, control) {
    const offered = served || name === "scene" ? null : stops[scenesWith(name)[0]]?.[name];
    const [current, attributes] = [
      startOf(name),
      { "aria-label": `${control.label} starts at`, "data-focus": `start-${name}` },
    ];
    if (["button", "picture", "switches"].includes(control.kind) && !offered) {
      const [low, high] = control.bounds;
      const onchange = ({ target }) => {
        const value = checked(target, (text) => readWithin(text, { low, high, whole: true }));
        if (target.reportValidity()) start(name, value);
      };
      return h("input", { inputmode: "numeric", autocomplete: "off", value: current, onchange, ...attributes });
    }
    const options =
      control.kind === "choice"
        ? control.options.filter(([value]) => !offered || offered.includes(value) || value === current)
        : [...new Set([...(offered ?? control.stops), control.default, current])]
            .sort((one, other) => one - other)
            .map((value) => [value, formatNumber(value, control)]);
    const onchange = ({ target }) => start(name, options[target.selectedIndex][0]);
    const choices = options.map(([value, caption]) => h("option", { selected: value === current }, caption));
    return h("select", { onchange, ...attributes }, choices);
  }

  /** The whole page, or one figure of one step. */
  function viewPicker() {
    const views = Object.keys(stops).flatMap((scene) =>
      figures
        .filter(([, , scenes]) => !scenes || scenes.includes(scene))
        .map(([name, title]) => ({ scene, name, title })),
    );
    const onchange = ({ target }) => {
      const chosen = views[target.selectedIndex - 1];
      step.figure = chosen?.name;
      if (chosen && controls.scene) start("scene", chosen.scene);
      edit({}, "view");
    };
    const option = ({ scene, name, title }) => {
      const selected = name === step.figure && scene === opening();
      return h(
        "option",
        { selected, value: name },
        `Only “${title}”${controls.scene ? `, from ${titleOf(scene)}` : ""}`,
      );
    };
    return h(
      "select",
      { onchange, "data-focus": "view" },
      h("option", { value: "" }, "The whole page"),
      views.map(option),
    );
  }

  function fixedNote(name) {
    if (name === "scene" || step.hide.includes(name)) return null;
    const fixed = scenesWith(name).filter((scene) => stops[scene][name].length === 1);
    const where =
      fixed.length < scenesWith(name).length ? `, in ${fixed.map((scene) => `“${titleOf(scene)}”`).join(", ")}` : "";
    return fixed.length > 0 && h("small", {}, `Fixed in the export${where}`);
  }

  function row(name) {
    const control = controls[name];
    const onclick = () => start(name, control.default);
    const undo =
      name in step.knobs && h("button", { type: "button", "aria-label": `Undo ${control.label}`, onclick }, "Undo");
    return h(
      "tr",
      { "data-row": name },
      h("th", { scope: "row" }, control.label, fixedNote(name)),
      h("td", {}, h("div", { class: "preset" }, picker(name, control), undo)),
      h("td", {}, showBox(name, `Show ${control.label}`)),
    );
  }

  const group = (title, names) =>
    names.length > 0 &&
    h("tbody", {}, title && h("tr", {}, h("th", { scope: "rowgroup", colspan: 3 }, title)), names.map(row));

  function draw() {
    const knobs = Object.keys(controls).filter((name) => name !== "scene");
    const firstIn = (scene) => knobs.filter((name) => scenesWith(name)[0] === scene);
    // What was set for a step that is now out of reach stays in view, so that it can be undone.
    const stranded = knobs.filter(
      (name) => !scenesWith(name).length && (name in step.knobs || step.hide.includes(name)),
    );
    const head = ["Control", "Starts at", "Show"].map((text) => h("th", { scope: "col" }, text));
    const groups = [
      group(null, controls.scene && !step.figure ? ["scene"] : []),
      ...reachable().map((scene) => group(titleOf(scene), firstIn(scene))),
      group("In steps that students cannot open", stranded),
    ];
    table.replaceChildren(h("thead", {}, h("tr", {}, head)), ...groups.filter(Boolean));
    const boxes = Object.entries(TEXT_PARTS).map(([name, { caption }]) => h("label", {}, showBox(name), caption));
    texts.replaceChildren(h("legend", {}, "Text to show"), ...boxes);
    texts.hidden = Boolean(step.figure);
    view.replaceChildren("Show ", viewPicker());
    const changes = Object.keys(step.knobs).length + step.hide.length + Boolean(step.figure);
    summary.textContent = `Starting knobs, and what shows${changes ? ` (${changes} changed)` : ""}`;
    undoAll.hidden = !changes;
  }

  draw();
  return editor;
}
