// Back, the dots, and the one button that leads on: through text, tasks and questions, and into the next chapter.
import { chapter } from "splitlab/chapter";
import { byId, config, h } from "splitlab/page";
import { onProgress } from "splitlab/progress";
import { goTo, screen, screens, undoneIn } from "splitlab/screens";

const [back, next, dots] = ["back", "next", "dots"].map(byId);
const hasTabs = Boolean(byId("steps")); // without them, the dots are the control of `scene`
const KINDS = { tasks: "Try it yourself", question: "A question", end: "The point of this chapter" };
let standIn = null;

export const titleOf = ({ scene }) => new Map(config.controls.scene?.options).get(scene);

/** Give the button another job, as `{ label, action }`. Null gives it back its own. */
export function lendButton(job) {
  standIn = job;
  if (screen) draw();
}

const beside = (places) => screens[screens.indexOf(screen) + places];

function labelFor(target) {
  if (target.kind !== "text") return `Next: ${KINDS[target.kind].toLowerCase()}`;
  if (target.scene === screen.scene || !hasTabs) return target.button || "Next";
  return `${target.beat ? "More on" : "Next step"}: ${titleOf(target)}`;
}

function wayOn() {
  const target = beside(1);
  if (target && screen.kind !== "end") {
    const later = undoneIn(screen).length > 0;
    return { label: later ? "Leave this for later" : labelFor(target), action: () => goTo(target), later };
  }
  const [onward, home] = [".onward [rel=next][href]", ".masthead:not([hidden]) .brand[href]"].map((selector) =>
    document.querySelector(selector),
  );
  if (onward) return { label: `Next chapter: ${onward.lastChild.textContent}`, action: () => onward.click() };
  return home && !config.homework ? { label: "Finish, and see all chapters", action: () => home.click() } : null;
}

function drawDots() {
  const run = screens.filter(({ optional, scene }) =>
    screen.optional ? optional && scene === screen.scene : !optional,
  );
  const key = `${screens.indexOf(run[0])}`;
  if (dots.dataset.run !== key) {
    const dot = (each, place) => {
      const title = KINDS[each.kind] ?? (each.button || titleOf(each) || "The start");
      const [name, value] = hasTabs ? ["screen", `${each.scene}/${each.name}`] : ["scene", each.scene];
      const label = `${place + 1} of ${run.length}: ${title}`;
      return h("input", { type: "radio", name, value, title, "aria-label": label, onchange: () => goTo(each) });
    };
    dots.replaceChildren(...run.map(dot));
    dots.dataset.run = key;
  }
  run.forEach((each, place) => {
    dots.children[place].checked = each === screen;
    dots.children[place].dataset.work = each.ids.length ? (undoneIn(each).length ? "undone" : "done") : "";
  });
  dots.hidden = run.length === 1;
}

function draw() {
  const [focused, job] = [document.activeElement, standIn ?? wayOn()];
  back.hidden = !beside(-1);
  next.hidden = !job;
  next.textContent = job?.label ?? "";
  next.onclick = job?.action;
  next.classList.toggle("primary", !job?.later);
  drawDots();
  if (focused.hidden) (job ? next : back).focus({ preventScroll: true });
}

// An extra was reached from the chapter's end, so its first screen leads back there.
back.onclick = () => {
  const isFirstExtra = screen.optional && beside(-1).scene !== screen.scene;
  goTo(isFirstExtra ? screens.find(({ kind }) => kind === "end") : beside(-1));
};

chapter.on("screen", ({ turned }) => {
  draw();
  // New text is read from its top, which on a phone is above the picture.
  if (turned && byId("main").getBoundingClientRect().top < 0) {
    byId("main").scrollIntoView();
  }
});
onProgress(() => screen && draw());
document.addEventListener("links", () => screen && draw());
