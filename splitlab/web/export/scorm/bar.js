// The strip above the chapter: what is done, what is left and where, and the score.
import { totals } from "homework/marks";
import { byId, config, count, h } from "splitlab/page";

const KINDS = { task: "Tasks", choice: "Questions with choices", numeric: "Numbers to find" };

function place(chapter, [scene, title], left, addressOf) {
  const here = left.filter(
    (item) => item.chapter === chapter && (!scene || (item.scene ?? chapter.steps[0][0]) === scene),
  );
  const tasks = here.filter(({ kind }) => kind === "task").length;
  const amounts = [tasks && count(tasks, "task"), here.length > tasks && count(here.length - tasks, "question")];
  const onclick = (event) => {
    event.preventDefault();
    byId("to-do").open = false;
    byId("pages").contentWindow.location.assign(event.target.href);
    byId("pages").focus();
  };
  const beat = tasks ? "tasks" : `ask-${here[0]?.id}`; // as course/screens.py names them
  const link = h("a", { href: addressOf(chapter.slug, scene, beat), onclick }, chapter.title, title && ` › ${title}`);
  return here.length ? [h("li", {}, link, `: ${amounts.filter(Boolean).join(" and ")} left`)] : [];
}

function weight(items, [kind, name]) {
  const some = items.filter((item) => item.kind === kind);
  const cells = [config.marks[kind], totals(some).join(" of ")].map((text) => h("td", {}, text));
  return some.length ? [h("tr", {}, h("th", { scope: "row" }, name), cells)] : [];
}

export function drawBar(items, addressOf) {
  const [total, left] = [items.length, items.filter(({ done }) => !done)];
  byId("bar").hidden = false;
  byId("done").textContent = left.length ? `Homework: ${total - left.length} of ${total} done` : "Homework complete";
  byId("score").textContent = `Marks: ${totals(items).join(" of ")}`;
  byId("earned").replaceChildren(...Object.entries(KINDS).flatMap((kind) => weight(items, kind)));
  const places = config.chapters.flatMap((chapter) =>
    (chapter.steps.length ? chapter.steps : [[]]).flatMap((step) => place(chapter, step, left, addressOf)),
  );
  byId("left").replaceChildren(...places);
}

// A click in the chapter takes the focus from this page.
addEventListener("blur", () => (byId("to-do").open = false));
addEventListener("keydown", ({ key }) => key === "Escape" && (byId("to-do").open = false));
