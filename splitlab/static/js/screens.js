// The chapter's screens, as course/screens.py lists them and a teacher's lesson leaves them, and which one is open.
// Emits "screen" on the chapter, with `detail: { turned }`, which is false when the page has just opened.
import { chapter } from "splitlab/chapter";
import { alone } from "splitlab/figure-only";
import { step } from "splitlab/lesson-plan";
import { writeLink } from "splitlab/link";
import { config, replaceQuery } from "splitlab/page";
import { onOffer, recall, remember } from "splitlab/progress";

export let screens = [];
export let screen;
let [wanted, told] = [];

function offered() {
  const work = onOffer();
  const all = config.screens.map((each) => {
    const kept = { tasks: work.tasks, question: work.questions }[each.kind] ?? [];
    return { ...each, ids: each.ids.filter((id) => kept.some((one) => one.id === id)) };
  });
  const hasText = alone || !step.hide.includes(":prose");
  const hasSomething = ({ kind, ids, beat }) => (kind === "text" ? hasText || !beat : kind === "end" || ids.length);
  if (!step.hide.includes("scene")) return all.filter(hasSomething);
  // A step that the teacher has singled out is no longer an extra.
  const own = all.filter((each) => each.scene === chapter.scene && each.kind !== "end" && hasSomething(each));
  const isCore = ({ optional }) => optional === own[0].optional;
  const core = own.filter(isCore).map((each) => ({ ...each, optional: false }));
  const { scene, beat } = core.at(-1);
  const end = all.filter(({ kind }) => kind === "end").map((each) => ({ ...each, scene, beat }));
  return [...core, ...end, ...own.filter((each) => !isCore(each))];
}

const named = (scene, name) => screens.find((each) => each.scene === scene && each.name === name);

export const addressOf = ({ scene, name }) =>
  String(new URLSearchParams({ ...(config.controls.scene && { scene }), ...(name !== "1" && { beat: name }) }));

/** The ids of its tasks, or of its question, that are still to be done. */
export function undoneIn({ kind, ids }) {
  const done = recall()[kind === "tasks" ? "tasks" : "passed"];
  return ids.filter((id) => !done.includes(id));
}

function open(target) {
  wanted = target;
  if (target.scene !== chapter.scene) return chapter.set({ scene: target.scene });
  [screen, wanted] = [target, null];
  tell();
}

/** Each screen is an entry in the browser's history. */
export function goTo(target) {
  if (target === screen) return;
  writeLink(chapter.knobs);
  try {
    history.replaceState({ place: screens.indexOf(screen) }, "");
    history.pushState({ place: screens.indexOf(target) }, "");
  } catch {
    // A sandboxed frame may have no history; the page's own Back still works.
  }
  open(target);
}

function tell() {
  if (screen === told) return;
  const turned = Boolean(told);
  told = screen;
  writeLink(chapter.knobs);
  replaceQuery((query) => (screen.name === "1" ? query.delete("beat") : query.set("beat", screen.name)));
  // Homework's platform keeps the place by itself.
  if (!alone && !config.homework) remember({ screen: addressOf(screen) });
  chapter.emit("screen", { turned });
}

chapter.on("scene", () => {
  if (!screen) {
    screens = offered();
    wanted = named(chapter.scene, new URLSearchParams(location.search).get("beat"));
  }
  [screen, wanted] = [wanted ?? named(chapter.scene, "1"), null];
});
chapter.on("knobs", tell); // by then, everything has heard of a new step
addEventListener("popstate", ({ state }) => screens[state?.place] && open(screens[state.place]));
