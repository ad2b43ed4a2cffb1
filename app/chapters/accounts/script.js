// The board on which the student moves sales between sets. A move sets the knob `moved`; Python scores the split.
import { chapter } from "splitlab/chapter";
import { step } from "splitlab/lesson-plan";
import { h } from "splitlab/page";

const SETS = ["train", "validation", "test"];
const ALONG = { ArrowLeft: -1, ArrowRight: 1 };
const DOWN = { ArrowUp: -1, ArrowDown: 1 };
const DRAG_PX = 6;
const HINT = "Drag a sale to another set, or tap it to move it. The keys ← → move it, and ↑ ↓ choose another sale.";

const body = document.querySelector("[data-figure=board] .figure-body");
const heads = SETS.map((set) => h("span", { "data-tone": set }));
const note = h("p", { class: "tile-note" }, HINT);
const limit = h("p", { class: "board-limit" });
const said = h("p", { class: "unseen", role: "status" });
const again = h("button", { type: "button", onclick: startAgain }, "Start again");
let table;
let tiles = [];

// As in by_hand.py, `moved` has a base-3 digit per sale: how many sets along it is from where it was dealt.
const place = (sale) => SETS.length ** sale;
const digit = (sale) => Math.floor(chapter.knobs.moved / place(sale)) % SETS.length;
const setOf = (sale) => (table.dealt[sale] + digit(sale)) % SETS.length;
const withMove = (sale, set) =>
  chapter.knobs.moved + (((set - table.dealt[sale] + SETS.length) % SETS.length) - digit(sale)) * place(sale);

const isLocked = () => step.hide.includes("moved");
const canMove = (sale, set) => !isLocked() && (chapter.stops("moved")?.includes(withMove(sale, set)) ?? true);
const isFree = (sale) => SETS.some((_, set) => set !== setOf(sale) && canMove(sale, set));
const named = (sale) => `Account ${table.group[sale]}, ${table.thousands[sale]} thousand dollars`;

function move(sale, set) {
  if (!SETS[set] || set === setOf(sale)) return;
  if (!canMove(sale, set)) {
    said.textContent = note.textContent = `That sale cannot be moved here. ${limit.textContent}`;
    return;
  }
  said.textContent = `${named(sale)}: moved to ${SETS[set]}.`;
  chapter.set({ moved: withMove(sale, set) });
}

function startAgain() {
  said.textContent = "Every sale is back in its first set.";
  chapter.set({ moved: 0 });
}

function point(sale) {
  for (const [other, tile] of tiles.entries()) tile.classList.toggle("pointed", other === table.points_to[sale]);
  note.textContent = table.note[sale] || HINT;
}

function makeTile(sale) {
  const tile = h("button", { type: "button", class: "tile", "data-sale": sale }, String(table.thousands[sale]));
  let from = null;
  let dragged = false;

  function letGo() {
    from = null;
    tile.classList.remove("held");
    tile.style.translate = "";
  }

  tile.onpointerdown = (event) => {
    dragged = false;
    if (event.button || !isFree(sale)) return;
    from = event.clientX;
    tile.setPointerCapture(event.pointerId);
  };
  tile.onpointermove = ({ clientX }) => {
    if (from === null || (!dragged && Math.abs(clientX - from) < DRAG_PX)) return;
    dragged = true;
    const { left, right } = tile.parentElement.getBoundingClientRect();
    tile.classList.add("held");
    tile.style.translate = `${Math.min(right, Math.max(left, clientX)) - from}px`;
  };
  tile.onpointerup = ({ clientX }) => {
    const { left, width } = tile.parentElement.getBoundingClientRect();
    const over = Math.floor(((clientX - left) / width) * SETS.length);
    if (dragged) move(sale, Math.min(SETS.length - 1, Math.max(0, over)));
    letGo();
  };
  tile.onpointercancel = letGo;
  tile.onclick = ({ detail }) => {
    // A mouse's drag ends with a click, which is not a second move. A key's click has no detail.
    if (!dragged || !detail) move(sale, (setOf(sale) + 1) % SETS.length);
  };
  tile.onkeydown = (event) => {
    if (event.altKey || event.metaKey) return;
    if (event.key in ALONG) move(sale, setOf(sale) + ALONG[event.key]);
    else if (event.key in DOWN) tiles[sale + DOWN[event.key]]?.focus();
    else return;
    event.preventDefault();
  };
  tile.onpointerenter = tile.onfocus = () => point(sale);
  tile.onpointerleave = tile.onblur = () => point(null);
  return tile;
}

function build() {
  tiles = table.group.map((_, sale) => makeTile(sale));
  const rows = [...new Set(table.group)].map((account) => {
    const own = tiles.filter((_, sale) => table.group[sale] === account);
    for (const [slot, tile] of own.entries()) tile.style.setProperty("--slot", slot);
    const track = h("div", { class: "board-track", style: `--slots:${own.length}` }, own);
    return [h("span", { class: "board-account" }, h("span", {}, "Account "), String(account)), track];
  });
  const board = h("div", { class: "board" }, h("span"), h("div", { class: "board-heads" }, heads), rows.flat());
  body.replaceChildren(board, h("div", { class: "board-foot" }, note, again), limit, said);
}

/** The tiles follow the knob at once, ahead of the frame that scores them. */
function arrange() {
  if (!table) return;
  const sets = tiles.map((_, sale) => setOf(sale));
  const free = tiles.map((_, sale) => isFree(sale));
  for (const [sale, tile] of tiles.entries()) {
    tile.style.setProperty("--set", sets[sale]);
    tile.dataset.tone = SETS[sets[sale]];
    tile.setAttribute("aria-disabled", !free[sale]);
  }
  for (const [set, head] of heads.entries()) {
    head.textContent = `${SETS[set]}: ${sets.filter((each) => each === set).length}`;
  }
  again.hidden = isLocked();
  limit.hidden = free.every(Boolean);
  limit.textContent = isLocked()
    ? "This lesson keeps the sales where they are."
    : `This offline page can move only ${free.filter(Boolean).length} sales. Those with a dashed edge are fixed.`;
}

chapter.on("knobs", arrange);
chapter.on("stops", arrange);
chapter.on("view", ({ frame }) => {
  if (!frame.tables.board) return;
  table = frame.tables.board;
  if (!tiles.length) build();
  arrange();
  for (const [sale, tile] of tiles.entries()) {
    tile.classList.toggle("leak", table.leak[sale]);
    const leak = table.leak[sale] ? ", leaking" : "";
    tile.setAttribute("aria-label", `${named(sale)}, in ${table.tone[sale]}${leak}. ${table.note[sale]}`.trim());
  }
  point(tiles.indexOf(document.activeElement));
});
