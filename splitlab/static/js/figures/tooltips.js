// Pointing at or tapping a mark gives its value.
import { h } from "splitlab/page";

const REACH_PX = { mouse: 12, touch: 22 };
const GAP_PX = 14;

/** For each kind of mark: the pixel of a row that is nearest the pointer, and its span on each axis. */
const LOOKS = {
  Points: ({ x, y }, scale) => ({ at: [scale.x(x), scale.y(y)], x: [x, x], y: [y, y] }),
  Rectangles: ({ left, right, bottom, top }, scale, pointer) => ({
    at: [within(pointer[0], scale.x(left), scale.x(right)), within(pointer[1], scale.y(bottom), scale.y(top))],
    x: [left, right],
    y: [bottom, top],
    handicap: 6, // a dot on a bar is meant before the bar
  }),
  Segments({ x0, y0, x1, y1 }, scale, pointer) {
    if (x0 !== x1 && y0 !== y1) return null; // a slanted one joins two marks, and has no value of its own
    const at = [within(pointer[0], scale.x(x0), scale.x(x1)), within(pointer[1], scale.y(y0), scale.y(y1))];
    return { at, x: [x0, x1], y: [y0, y1], handicap: 3 };
  },
};
LOOKS.Curve = (row, scale) => ({ ...LOOKS.Points(row, scale), handicap: 2 });

const within = (value, one, other) => Math.min(Math.max(value, Math.min(one, other)), Math.max(one, other));

function number(value, { percent }) {
  const whole = !percent && Math.abs(value) >= 100;
  const options = { style: percent ? "percent" : "decimal", maximumFractionDigits: whole ? 0 : percent ? 1 : 3 };
  return value.toLocaleString("en-US", options).replace("-", "−");
}

function onAxis([from, to], axis, model) {
  const names = model.major_label_overrides;
  if (axis.hidden || model.ticker.ticks?.length === 0) return null;
  const label = model.axis_label?.replace(/\s*\(.*\)$/, "");
  // Named ticks stand for categories, or for a scale whose positions are not its values.
  const value = names.size
    ? names.get(Math.round((from + to) / 2))
    : from === to || from === 0
      ? number(to, axis)
      : `${number(from, axis)} to ${number(to, axis)}`;
  return value && (label ? `${label}: ${value}` : value);
}

function nearestMark(view, layers, axes, pointer, reach) {
  const scale = { x: (value) => view.frame.x_scale.compute(value), y: (value) => view.frame.y_scale.compute(value) };
  const models = { x: view.model.below[0], y: view.model.left[0] };
  let best = null;
  for (const { element, positions, pointable, table } of layers) {
    if (!pointable || !table || !LOOKS[element]) continue;
    const roles = Object.keys(positions);
    for (const row of table[roles[0]].keys()) {
      const look = LOOKS[element](Object.fromEntries(roles.map((role) => [role, table[role][row]])), scale, pointer);
      const distance = look && Math.hypot(look.at[0] - pointer[0], look.at[1] - pointer[1]) + (look.handicap ?? 0);
      if (!look || distance > (best?.distance ?? reach)) continue;
      const values = () => ["x", "y"].map((side) => onAxis(look[side], axes[side], models[side])).filter(Boolean);
      const text = table.note ? table.note[row] : values().join("\n");
      if (text) best = { distance, text, at: look.at, ringed: element !== "Rectangles" };
    }
  }
  return best;
}

export function answerPointing(element, view, layers, axes) {
  const note = h("div", { class: "pointed-value", "aria-hidden": "true", hidden: true });
  const ring = h("div", { class: "pointed-ring", hidden: true });
  const hide = () => (note.hidden = ring.hidden = true);
  element.append(ring, note);

  function point({ clientX, clientY, pointerType }) {
    const box = element.getBoundingClientRect();
    const pointer = [clientX - box.left, clientY - box.top];
    const found = nearestMark(view, layers, axes, pointer, REACH_PX[pointerType] ?? REACH_PX.mouse);
    if (!found) return hide();
    const [x, y] = found.at;
    Object.assign(note, { hidden: false, textContent: found.text });
    note.style.left = `${within(x - note.offsetWidth / 2, 0, box.width - note.offsetWidth)}px`;
    note.style.top = `${y > note.offsetHeight + GAP_PX ? y - note.offsetHeight - GAP_PX : y + GAP_PX}px`;
    ring.hidden = !found.ringed;
    Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
  }

  element.addEventListener("pointermove", point);
  element.addEventListener("pointerdown", point);
  element.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || hide());
  addEventListener("pointerdown", ({ target }) => element.contains(target) || hide());
  addEventListener("keydown", hide);
  for (const { source } of layers) source.properties.data.change.connect(hide);
}
