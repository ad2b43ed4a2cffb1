// The landing page's small experiment, and its contents when a teacher's lesson is being followed.
import { drawTiles } from "splitlab/figures/tiles";
import { plan } from "splitlab/lesson-plan";
import "splitlab/navigation";
import { byId, config, h } from "splitlab/page";
import { lastVisited, recall, tally } from "splitlab/progress";

let shuffle = 0;

function draw() {
  const glimpses = config.glimpses[document.querySelector("[name=split]:checked").value];
  const grid = glimpses[shuffle % glimpses.length];
  drawTiles(byId("grid"), grid, { hint: "Each box is one customer’s account, and each tile one sale." });
  const leaks = grid.leak.filter(Boolean).length;
  byId("leaks").textContent = leaks;
  byId("leaks").dataset.tone = leaks ? "leak" : "honest";
  byId("meaning").textContent =
    `${leaks === 1 ? "test sale comes" : "test sales come"} from an account that the model has already seen. ` +
    (leaks ? "That makes the test too easy." : "The test is about new customers.");
}

const card = (slug) => document.querySelector(`#parts [data-slug="${CSS.escape(slug)}"]`);

/** The screen that was left. An older record names none, and leads to the first page that is not finished. */
function offerToCarryOn() {
  const slugs = [...document.querySelectorAll("#parts [data-slug]")].map(({ dataset }) => dataset.slug);
  const last = slugs.indexOf(lastVisited());
  if (last < 0) return;
  const { screen } = recall(slugs[last]);
  const unfinished = (slug) => tally(slug).done < tally(slug).total;
  const slug = typeof screen === "string" ? slugs[last] : [...slugs.slice(last), ...slugs].find(unfinished);
  if (!slug) return;
  const link = byId("carry-on");
  const [page, query] = card(slug).querySelector("a").getAttribute("href").split("?");
  const both = new URLSearchParams([...new URLSearchParams(query), ...new URLSearchParams(screen)]);
  link.setAttribute("href", String(both) ? `${page}?${both}` : page);
  link.textContent = `Carry on: ${card(slug).querySelector("h3").firstChild.textContent}`;
  link.hidden = false;
  byId("start").classList.remove("primary");
  card(slug).classList.add("up-next");
}

function startAtFirstCard() {
  const first = document.querySelector("#parts .card");
  byId("start").hidden = !first;
  byId("start").classList.toggle("primary", byId("carry-on").hidden);
  if (first) byId("start").setAttribute("href", first.getAttribute("href"));
}

function showLessonOnly() {
  const cards = plan.steps.map(({ slug }) => card(slug)).filter(Boolean);
  if (!cards.length) return;
  byId("start").textContent = "Start the lesson";
  const lesson = h("section", { class: "band" }, h("h2", {}, "This lesson"), h("ul", { class: "entries" }, cards));
  for (const note of lesson.querySelectorAll(".minutes")) note.remove(); // the lesson may hide parts
  byId("parts").replaceChildren(lesson);
  startAtFirstCard();
}

/** A server that has just started sends the page before it has drawn these. */
async function fetchPictures() {
  const pictures = await fetch("./app/pictures.json")
    .then((reply) => reply.json())
    .catch(() => ({}));
  for (const box of document.querySelectorAll("#parts .picture")) {
    const svg = pictures[box.closest("[data-slug]").dataset.slug];
    if (svg) box.innerHTML = svg;
    else box.remove();
  }
}

for (const radio of document.getElementsByName("split")) radio.addEventListener("change", draw);
byId("reshuffle").addEventListener("click", () => {
  shuffle += 1;
  draw();
});
draw();
if (plan) showLessonOnly();
offerToCarryOn();
document.addEventListener("links", startAtFirstCard);
if (config.supplier === "server") fetchPictures();
