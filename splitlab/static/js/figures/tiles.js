// Lettered tiles on cards. Pointing at or focusing a tile with a note shows the note and the tile it names.
import { GLIDE, mayMove } from "splitlab/figures/transitions";
import { h } from "splitlab/page";

const DENSITIES = [
  [40, "lowest"],
  [55, "low"],
  [110, "medium"],
  [200, "high"],
  [Infinity, "highest"],
];

const shownTones = new WeakMap();

/** A tile that has changed sets turns over to its new colour. */
function turnOver(element, tiles, tones) {
  const before = shownTones.get(element);
  shownTones.set(element, tones);
  if (before?.length !== tones.length || !mayMove()) return;
  for (const [row, tile] of tiles.entries()) {
    if (before[row] === tones[row]) continue;
    tile.animate([{ backgroundColor: `var(--${before[row]})` }, { transform: "scaleX(0.1)" }, {}], GLIDE);
  }
}

export function drawTiles(element, table, { hint }) {
  const note = h("p", { class: "tile-note" }, hint);
  const cards = [];

  function point(row) {
    tiles.forEach((tile, place) => {
      tile.classList.toggle("pointing", place === row);
      tile.classList.toggle("pointed", place === table.points_to?.[row]);
    });
    note.textContent = table.note[row] ?? hint;
  }

  const tiles = table.text.map((text, row) => {
    const look = { class: table.leak?.[row] ? "tile leak" : "tile", "data-tone": table.tone[row] };
    if (!table.note?.[row]) return h("span", look, text);
    const [show, hide] = [() => point(row), () => point(null)];
    const events = { onpointerenter: show, onfocus: show, onclick: show, onpointerleave: hide, onblur: hide };
    return h("button", { ...look, ...events, type: "button", "aria-label": `${text}: ${table.note[row]}` }, text);
  });

  tiles.forEach((tile, row) => {
    const group = table.group[row];
    if (row === 0 || group !== table.group[row - 1]) {
      cards.push(h("div", { class: "tile-card" }, h("span", { class: "tile-card-name" }, String(group))));
    }
    cards.at(-1).append(tile);
  });

  element.dataset.density = DENSITIES.find(([most]) => tiles.length + cards.length <= most)[1];
  element.replaceChildren(h("div", { class: "tile-cards" }, cards), note);
  turnOver(element, tiles, table.tone);
}
