// Behaviour that every page has: the contents menu, glossary terms and fitting an iframe.
import { withCopy } from "splitlab/code";
import { config, h, notice } from "splitlab/page";
import "splitlab/navigation";
import "splitlab/print";

if (config.problem) notice("chapter", config.problem);

for (const code of document.querySelectorAll(".prose pre")) withCopy(code);

const contents = document.querySelector(".contents");
contents.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  contents.open = false;
  contents.querySelector("summary").focus();
});
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (!contents.contains(target)) contents.open = false;
  });
}

document.addEventListener("click", ({ target }) => {
  const term = target.closest(".term");
  if (!term) return;
  const opening = term.ariaExpanded !== "true";
  term.ariaExpanded = String(opening);
  if (opening) term.after(h("span", { class: "meaning", role: "note" }, term.dataset.meaning));
  else term.nextElementSibling.remove();
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".term") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.target.click();
});

if (parent !== window) {
  document.documentElement.classList.add("framed");
  const report = () => parent.postMessage({ splitlabHeight: Math.ceil(document.body.offsetHeight) + 1 }, "*");
  // A figure that stands alone takes its size from the frame.
  new ResizeObserver(() => document.documentElement.matches(".alone") || report()).observe(document.body);
}
