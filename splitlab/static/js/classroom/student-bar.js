// A student who has joined a class, on any other page of the course.
import { byId, config, h, notice } from "splitlab/page";
import { addBar, carryGuess, noteLeaving } from "splitlab/classroom/bar";
import { onCall } from "splitlab/classroom/calls";
import { forget, JOINED, kept, TICKET } from "splitlab/classroom/session-storage";
import { call, listen } from "splitlab/wire";

// An upload or a running program would not survive the trip, so there the student chooses when to go.
const HOLDS_WORK = ["audit", "code-lab"];

export async function start(code) {
  const home = `?chapter=join&round=${code}`;
  const link = h("a", { href: home, onclick: noteLeaving });
  let bar;

  const hear = onCall(({ sent }) => {
    const href = sent ? `?${sent}` : home;
    if (!sent) noteLeaving();
    if (!HOLDS_WORK.includes(config.slug)) return location.assign(href);
    notice("class", "Your teacher is calling the class. ");
    byId("notices")
      .querySelector("[data-key=class] span")
      .append(h("a", { href, target: "_blank" }, "Open in a new tab"));
  });

  function draw(view) {
    const waiting = view.question && !view.question.solution && view.question.mine.at(-1) === null;
    link.textContent = waiting ? "Answer the question" : `Class ${code}`;
    bar ??= addBar(link);
    carryGuess(view);
    hear(view);
  }

  function leave() {
    forget(JOINED, code);
    hear(null);
    bar?.remove();
  }

  listen("round", draw);
  listen("ended", leave);
  await call("rejoin", { code, ticket: kept(TICKET) }).then(draw, leave);
}
