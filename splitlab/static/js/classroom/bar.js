// What a teacher's and a student's pages of the course share while a class is on.
import { byId, config, h } from "splitlab/page";
import { LEFT_AT, store, TAB } from "splitlab/classroom/session-storage";

export function addBar(...parts) {
  const bar = h("div", { class: "class-bar", id: "class-bar", role: "group", "aria-label": "Your class" }, ...parts);
  document.querySelector(".masthead .brand").after(bar);
  return bar;
}

/** Note the way back, before going to the class's own page. */
export const noteLeaving = () => store(TAB, LEFT_AT, location.search);

let carried = false;

/** Once the room has seen the answer to this chapter's prediction, the chapter does not ask for it again. */
export async function carryGuess({ predictions }) {
  const here = predictions.filter((each) => each.chapter === config.slug);
  if (carried || !here.length) return;
  const [{ chapter }, review] = await Promise.all([import("splitlab/chapter"), import("splitlab/review")]);
  review.whenReviewed(() => {
    const { knobs = {} } = review.fill(byId("predict"), review.PREDICTION) ?? {};
    const isAt = (position, asked) => Object.entries(asked).every(([name, at]) => position[name] === at);
    const same = here.find((each) => isAt(knobs, each.knobs));
    if (!same || carried || !document.body.classList.contains("veiled")) return;
    carried = true;
    // The room's guess was about the question's own seeds.
    chapter.emit("guess", isAt(chapter.knobs, same.knobs) ? same.guess : null);
  });
}
