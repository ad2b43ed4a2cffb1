// Draws the twelve tickets as cards in trays. A card keeps its element, so that it can travel when dealt again.
import { chapter } from "splitlab/chapter";
import { GLIDE, mayMove } from "splitlab/figures/transitions";
import { h } from "splitlab/page";

const TRAYS = {
  train: ["Training set", "the model saw the answers"],
  validation: ["Validation set", "new to it"],
  test: ["Test set", ""],
};
const SIGNS = { right: "✓", wrong: "✗", unmarked: "" };
const body = document.querySelector('[data-figure="cards"] .figure-body');
const cards = new Map(); // subject → element

const trays = Object.entries(TRAYS).map(([set, [name, usual]]) => {
  const note = h("span", {});
  const holder = set === "test" ? h("div", { class: "envelope" }, "Sealed") : h("ul", {});
  const box = h("div", { class: "tray", "data-tone": set }, h("p", {}, h("b", {}, name), note), holder);
  return { set, usual, note, holder, box };
});

function card(table, row, priority) {
  const [subject, mark] = [table.subject[row], table.mark[row]];
  if (!cards.has(subject)) cards.set(subject, h("li", { class: "ticket" }));
  const element = cards.get(subject);
  element.dataset.mark = mark;
  element.replaceChildren(
    h("b", {}, subject),
    h("small", {}, priority ?? ""),
    h("span", { class: "ticket-outcome", "data-outcome": table.outcome[row] }, table.outcome[row]),
    h("span", { class: "ticket-guess" }, table.guess[row]),
    h("span", { class: "ticket-mark", role: "img", "aria-label": mark }, SIGNS[mark]),
  );
  return element;
}

const places = () => new Map([...cards.values()].map((each) => [each, [each.offsetLeft, each.offsetTop]]));

function travel(before) {
  for (const [element, [x, y]] of places()) {
    const [fromX, fromY] = before.get(element) ?? [x, y];
    if (fromX === x && fromY === y) continue;
    element.animate(
      [{ transform: `translate(${fromX - x}px, ${fromY - y}px)`, zIndex: 1 }, { transform: "none" }],
      GLIDE,
    );
  }
}

chapter.on("view", ({ frame: { tables }, knobs }) => {
  if (!tables.cards) return;
  const { school, priorities } = tables;
  const before = body.dataset.seed === String(knobs.seed) ? null : places();
  body.dataset.seed = knobs.seed;
  if (!body.firstChild) body.append(...trays.map(({ box }) => box));
  for (const { set, usual, note, holder, box } of trays) {
    note.textContent = school?.text[school.set.indexOf(set)] ?? usual;
    if (set === "test") box.hidden = !school;
    else {
      const rows = [...tables.cards.set.keys()].filter((row) => tables.cards.set[row] === set);
      holder.replaceChildren(...rows.map((row) => card(tables.cards, row, priorities?.text[row])));
    }
  }
  if (before && mayMove()) travel(before);
});
