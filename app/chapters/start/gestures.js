// Taps, drags and keys in the picture. Each only sets a knob.
import { boxNear } from "page/boxes";
import { carry, letGo, rowAt } from "page/fruit";
import { sizeAt } from "page/map";
import { chapter, nearest } from "splitlab/chapter";
import { step } from "splitlab/lesson-plan";
import { byId, config } from "splitlab/page";

const TAP_PIXELS = 8;
const KEYS = { Enter: "other", " ": "other", ArrowUp: "train", ArrowDown: "test" };
const picture = byId("picture");
let grip = null;

function turn(knobs) {
  const changes = Object.entries(knobs).filter(
    ([name, value]) => !step.hide.includes(name) && chapter.knobs[name] !== value,
  );
  if (changes.length) chapter.set(Object.fromEntries(changes));
}

const stopsOf = (name) => chapter.stops(name) ?? config.controls[name].stops;

function movePear(event) {
  const { width, height } = sizeAt(event);
  turn({ width: nearest(stopsOf("width"), width), height: nearest(stopsOf("height"), height) });
}

function deal({ slot }, to) {
  const [{ deal: now }, bit] = [chapter.knobs, 1 << slot];
  turn({ deal: { other: now ^ bit, test: now | bit, train: now & ~bit }[to] });
}

function showTip(event) {
  const [row, tip] = [rowAt(event), byId("tip")];
  tip.hidden = !row || Boolean(grip) || ["rows", "deal"].includes(chapter.scene);
  if (tip.hidden) return;
  tip.textContent = row.note;
  const { x, y, size } = event.target.closest(".fruit").place;
  const left = Math.max(0, Math.min(picture.clientWidth - tip.offsetWidth, x - tip.offsetWidth / 2));
  tip.style.translate = `${left}px ${y - size / 2 - tip.offsetHeight - 4}px`;
}

picture.addEventListener("pointerover", showTip);
picture.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && (byId("tip").hidden = true));
chapter.on("frame", () => (byId("tip").hidden = true));

picture.addEventListener("pointerdown", (event) => {
  const element = event.target.closest('.fruit[data-grip="true"]');
  if (!element || grip || event.button) return;
  grip = { row: element.row, start: event, dragged: false };
  element.setPointerCapture(event.pointerId);
  byId("tip").hidden = true;
});

picture.addEventListener("pointermove", (event) => {
  if (grip?.start.pointerId !== event.pointerId) return;
  grip.dragged ||= Math.hypot(event.clientX - grip.start.clientX, event.clientY - grip.start.clientY) > TAP_PIXELS;
  if (!grip.dragged) return;
  carry(grip.row, event);
  if (chapter.scene === "fit") movePear(event);
});

let justDragged = false;
for (const type of ["pointerup", "pointercancel"]) {
  picture.addEventListener(type, (event) => {
    if (grip?.start.pointerId !== event.pointerId) return;
    const { row, dragged } = grip;
    [grip, justDragged] = [null, dragged];
    setTimeout(() => (justDragged = false));
    letGo(row);
    if (dragged && type === "pointerup" && chapter.scene === "deal") deal(row, boxNear(event));
  });
}

picture.addEventListener("click", (event) => {
  if (justDragged) return;
  const [row, { level }] = [rowAt(event), event.target.dataset];
  if (level) turn({ flexibility: Number(level) });
  else if (row && chapter.scene === "rows") turn({ row: row.id + 1 });
  else if (row && chapter.scene === "deal") deal(row, "other");
  else if (chapter.scene === "fit" && event.target.closest("#shading")) movePear(event);
});

picture.addEventListener("keydown", (event) => {
  const row = rowAt(event);
  if (!row || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  deal(row, KEYS[event.key]);
});
