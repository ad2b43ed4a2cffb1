// Links between pages: they follow a teacher's lesson, keep projector mode, show progress and lead to no missing file.
import { isCutOff, isEmbedded } from "splitlab/embedded";
import { plan, planCode } from "splitlab/lesson-plan";
import { byId, config, h, notice, replaceQuery } from "splitlab/page";
import { onProgress, tally } from "splitlab/progress";
import { isMissing } from "splitlab/sibling-files";

const all = (selector) => [...document.querySelectorAll(selector)];
const contentsLink = (slug) => document.querySelector(`.contents [data-slug="${CSS.escape(slug)}"] a`);

const listed = () => all(".contents [data-slug]").map(({ dataset }) => dataset.slug);

const OWN_PAGE = /^(\?chapter=|[\w-]+\.html)/;
const ownLinks = () => all("a[href]").filter((a) => OWN_PAGE.test(a.getAttribute("href")));
const fileOf = (link) => link.getAttribute("href").split(/[?#]/)[0];

function linkNeighbours(slugs) {
  const onward = (rel, word, slug) =>
    slug
      ? h(
          "a",
          { rel, href: contentsLink(slug).getAttribute("href") },
          h("small", {}, word),
          contentsLink(slug).firstChild.textContent,
        )
      : "";
  const place = slugs.indexOf(config.slug);
  if (place < 0) return;
  // The core route steps over what is optional. After its end, the other pages follow each other.
  const isCore = (slug) => plan || !contentsLink(slug).closest("[data-optional]");
  const [before, after] = [slugs.slice(0, place), slugs.slice(place + 1)];
  const isPastRoute = ![config.slug, ...after].some(isCore);
  const [previous, next] = isPastRoute ? [before.at(-1), after[0]] : [before.findLast(isCore), after.find(isCore)];
  document
    .querySelector(".onward")
    ?.replaceChildren(onward("prev", "Previous", previous), onward("next", "Next", next));
}

function followPlan() {
  const slugs = plan.steps.map(({ slug }) => slug).filter(contentsLink);
  linkNeighbours(slugs);
  document.querySelector(".go-deeper ul:last-child")?.remove();
  const items = slugs.map((slug) => contentsLink(slug).parentElement);
  const lesson = h("section", {}, h("h2", {}, "This lesson"), h("ul", {}, items));
  document.querySelector(".contents-sheet").replaceChildren(lesson);
}

function dropLinks() {
  for (const part of document.querySelectorAll(".onward, .go-deeper ul:last-child")) part.remove();
  document.querySelector(".masthead").hidden = true;
  for (const link of ownLinks()) link.removeAttribute("href");
}

async function dropLinksToMissingFiles() {
  const files = [...new Set(ownLinks().map(fileOf))];
  const missing = await Promise.all(files.map(isMissing));
  const gone = new Set(files.filter((_, place) => missing[place]));
  for (const link of ownLinks().filter((each) => gone.has(fileOf(each)))) {
    link.removeAttribute("href");
    if (link.matches(".button, .hero-actions a")) link.hidden = true;
    if (!link.hasAttribute("aria-current")) link.closest("[data-slug], .go-deeper li")?.remove();
  }
  for (const list of all(".contents ul, .entries")) {
    if (!list.children.length) list.closest("section").remove();
  }
  const others = listed().filter((slug) => slug !== config.slug);
  linkNeighbours(listed());
  document.querySelector(".contents").hidden = !others.length;
  document.dispatchEvent(new Event("links"));
  const lacksLesson = plan?.steps.some(({ slug }) => slug !== config.slug && gone.has(`${slug}.html`));
  if (lacksLesson || (config.slug === "index" && !others.length)) {
    notice("missing", "Pages that belong beside this file are missing. If it came in a zip file, unpack all of it.");
  }
}

/** From disk, to look for a file is to read it. So each waits until its link is in view, or another is missed. */
function watchForMissingFiles() {
  const check = async (link) => {
    if (!link?.hasAttribute("href") || !(await isMissing(fileOf(link)))) return;
    watcher.disconnect();
    dropLinksToMissingFiles();
  };
  const watcher = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) if (isIntersecting) check(target);
  });
  for (const link of ownLinks()) watcher.observe(link);
  check(document.querySelector(".onward [rel=next]")); // a chapter's last button leads there too
}

function carrySettings() {
  const projecting = document.documentElement.classList.contains("projector");
  for (const link of ownLinks()) {
    const [, page, query = "", hash = ""] = link.getAttribute("href").match(/^([^?#]*)(\?[^#]*)?(#.*)?$/);
    const settings = new URLSearchParams(query);
    if (plan && planCode) settings.set("lesson", planCode);
    if (isEmbedded) settings.set("linked", "1");
    if (projecting) settings.set("projector", "1");
    else settings.delete("projector");
    link.setAttribute("href", page + (String(settings) ? `?${settings}` : "") + hash);
  }
}

function project(on) {
  document.documentElement.classList.toggle("projector", on);
  byId("projector").ariaPressed = String(on);
  document.dispatchEvent(new Event("projector"));
  carrySettings();
}

function markProgress() {
  for (const item of document.querySelectorAll("[data-slug]")) {
    item.querySelector(".done")?.remove();
    const { done, total } = tally(item.dataset.slug);
    const mark = h("span", { class: "done" }, done >= total ? " done" : ` ${done} of ${total}`);
    if (done) (item.querySelector("h3, h4") ?? item.querySelector("a")).append(mark);
  }
}

if (plan) followPlan();
else linkNeighbours(listed());
if (isCutOff) dropLinks();
if (!isEmbedded && config.supplier !== "server") watchForMissingFiles();
project(new URLSearchParams(location.search).get("projector") === "1");
byId("projector").addEventListener("click", () => {
  const on = byId("projector").ariaPressed !== "true";
  replaceQuery((query) => (on ? query.set("projector", "1") : query.delete("projector")));
  project(on);
});
markProgress();
onProgress(markProgress);
