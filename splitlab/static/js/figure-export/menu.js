// The small button on each figure that saves it, or opens it alone.
import { alone } from "splitlab/figure-only";
import { chapter } from "splitlab/chapter";
import { config, download, h, notice } from "splitlab/page";
import { asPng, asSvg } from "splitlab/figure-export/files";

function addressAlone(name) {
  const query = new URLSearchParams(location.search);
  for (const [knob, value] of Object.entries({ ...chapter.knobs, figure: name })) query.set(knob, value);
  return `?${query}`;
}

/** `drawings` gives what stands in for parts of the element that are not HTML, such as a canvas. */
export function saveMenu(element, name, title, drawings = async () => new Map()) {
  async function save(kind) {
    menu.open = false;
    opener.focus();
    try {
      const drawing = await asSvg(element, title(), await drawings());
      const file = kind === "svg" ? drawing : await asPng(drawing);
      download(`splitlab-${config.slug}-${name()}.${kind}`, file, file.type);
    } catch (error) {
      notice("saving", `The figure could not be saved: ${error.message}`);
    }
  }
  const option = (kind) => h("button", { type: "button", onclick: () => save(kind) }, `Save as ${kind.toUpperCase()}`);
  const link = !alone && location.protocol !== "about:" && h("a", {}, "Show it alone");
  const opener = h("summary", { "aria-label": "Save this figure", title: "Save this figure" });
  const menu = h("details", { class: "saving", "data-unsaved": true }, opener);
  // Built when first opened, so that a page's text and its buttons are the lesson's alone.
  const options = h("div", {}, option("svg"), option("png"), link);
  opener.addEventListener("click", () => {
    menu.append(options);
    if (link) link.href = addressAlone(name());
  });
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    opener.focus();
  });
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, ({ target }) => (menu.open &&= menu.contains(target)));
  }
  return menu;
}
