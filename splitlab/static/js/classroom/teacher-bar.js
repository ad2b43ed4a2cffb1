// The teacher, on any other page of the course: the address to join at, and the class's controls.
import { planCode } from "splitlab/lesson-plan";
import { byId, config, h, notice } from "splitlab/page";
import { addBar, carryGuess, noteLeaving } from "splitlab/classroom/bar";
import { copyCounts, discardCounts, keptCounts } from "splitlab/classroom/kept-counts";
import { forget, HOSTED } from "splitlab/classroom/session-storage";
import { answersSoFar, attempt, invitation, maySend, withSettings } from "splitlab/classroom/teacher";
import { call, listen } from "splitlab/wire";

const PREDICTION = ":predict";

/** The address follows the knobs only after a pause. */
async function exactQuery() {
  if (config.controls) {
    const [{ chapter }, { writeLink }] = await Promise.all([import("splitlab/chapter"), import("splitlab/link")]);
    writeLink(chapter.knobs);
  }
  return location.search.slice(1);
}

export async function start(held) {
  const [code, key] = held.split(" ");
  const classPage = () => withSettings(`chapter=host&round=${code}`);
  const button = (text, action) => h("button", { type: "button", class: "ask-room", onclick: attempt(action) }, text);
  const back = h("a", { class: "button", href: classPage() });
  back.onclick = () => {
    noteLeaving();
    back.setAttribute("href", classPage());
  };
  let [view, over] = [null, false];

  function draw(next) {
    view = next;
    back.textContent = view.question && !view.question.solution ? answersSoFar(view) : "Class page";
    carryGuess(view);
    copyCounts(code, key, view);
  }

  function leave() {
    over = true;
    forget(HOSTED, held);
    document.documentElement.classList.remove("hosting");
    for (const part of document.querySelectorAll(".class-bar, .ask-room")) part.remove();
  }

  async function ask(id) {
    await call("ask_chapter", { code, key, chapter: config.slug, id, lesson: planCode });
    await exactQuery();
    noteLeaving();
    location.assign(classPage());
  }

  async function send() {
    if (!maySend(view, config.slug)) return;
    draw(await call("send", { code, key, query: await exactQuery() }));
    sent.textContent = "Sent";
    setTimeout(() => (sent.textContent = ""), 3000);
  }

  // Until the guess, a chapter keeps its questions out of the document.
  function offerQuestions() {
    if (over) return;
    for (const question of document.querySelectorAll("[data-question]:has(.answer):not(:has(.ask-room))")) {
      question.querySelector("legend").after(button("Ask the room", () => ask(question.dataset.question)));
    }
  }

  const sent = h("span", { role: "status", class: "sent" });
  listen("round", draw);
  listen("ended", () => {
    discardCounts(key);
    leave();
  });
  try {
    await call("claim", { code, key });
    draw(await call("watch", { code }));
  } catch {
    const toCounts = h("a", { href: withSettings("chapter=host") }, "Save its counts");
    if (keptCounts().some((each) => each.key === key))
      notice("round", ["The server no longer has your class. ", toCounts]);
    return leave();
  }
  const { typed } = await invitation(code);
  addBar(
    h("span", { class: "join-at" }, "Join at ", h("b", {}, typed)),
    sent,
    config.prediction && byId("predict") ? button("Ask the prediction", () => ask(PREDICTION)) : null,
    button("Send phones here", send),
    back,
  );
  document.documentElement.classList.add("hosting");
  if (!config.controls) return;
  (await import("splitlab/chapter")).chapter.on("drawn", offerQuestions);
  offerQuestions();
}
