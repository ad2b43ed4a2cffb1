// Marks ease from one frame's places to the next's. A drag is never eased: its marks follow the hand.

export const GLIDE = { duration: 420, easing: "ease-in-out" };
const JOINED = ["Curve", "Polygons"]; // their rows are one shape, so they ease only to a shape with as many
const reduced = matchMedia("(prefers-reduced-motion: reduce)");
let dragging = false;

for (const type of ["input", "click"]) {
  addEventListener(type, ({ target }) => (dragging = target.type === "range"), { capture: true });
}

export const mayMove = () => !dragging && !reduced.matches;

const easeOut = (share) => 1 - (1 - share) ** 3;

/** Each position's values now, lined up with the rows of the table to come. */
function startingPlaces({ element, positions, drops, now = {}, table: before }, table, top) {
  const roles = Object.keys(positions).filter((role) => role !== "text");
  const rows = table?.[roles[0]].length ?? 0;
  if (!rows || (JOINED.includes(element) && now.x?.length !== rows)) return {};
  const placeOf = table.id && before?.id && new Map(before.id.map((id, row) => [id, row]));
  const starts = {};
  for (const role of roles) {
    const falls = drops && /^(y|top|bottom)/.test(role);
    const height = (row) => (role === "bottom" ? table.top[row] - table.bottom[row] : 0);
    const from = table[role].map(
      (end, row) => now[role]?.[placeOf ? placeOf.get(table.id[row]) : row] ?? (falls ? top - height(row) : end),
    );
    if (from.some((value, row) => value !== table[role][row])) starts[role] = from;
  }
  return starts;
}

function show(layer, starts, share) {
  const { element, source, table } = layer;
  const between = (name) => table[name].map((end, row) => end + (starts[name][row] - end) * (1 - share));
  const values = (name) => (starts[name] && share < 1 ? between(name) : (table?.[name] ?? []));
  const names = element === "Polygons" ? ["x", "y"] : source.columns();
  const now = Object.fromEntries(names.map((name) => [name, values(name)]));
  layer.now = now;
  const outline = (values) => (values.length ? [[[values]]] : []); // one shape of one part, with no holes
  source.data = element === "Polygons" ? { xs: outline(now.x), ys: outline(now.y) } : now;
}

/** Give each layer its table, from a list in their order. Returns a function that leaves the marks where they have got to. */
export function glide(element, layers, tables, top) {
  const eased = mayMove() && layers.some(({ table }) => table);
  const moving = [];
  for (const [place, layer] of layers.entries()) {
    const starts = eased ? startingPlaces(layer, tables[place], top) : {};
    layer.table = tables[place];
    show(layer, starts, 0);
    if (Object.keys(starts).length) moving.push([layer, starts]);
  }
  const began = performance.now();
  let request;
  function advance() {
    const share = Math.min(1, (performance.now() - began) / GLIDE.duration);
    for (const [layer, starts] of moving) show(layer, starts, easeOut(share));
    if (share < 1) request = requestAnimationFrame(advance);
    else element.removeAttribute("data-moving");
  }
  element.toggleAttribute("data-moving", moving.length > 0);
  if (moving.length) request = requestAnimationFrame(advance);
  return () => cancelAnimationFrame(request);
}
