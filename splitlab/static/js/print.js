// Paper has another width than the screen, and no script can draw again once the page is laid out for it.
// So each picture keeps the size at which it was drawn, and is scaled to fit. base.css uses these sizes.
const PAPER_PX = 670; // between the margins of A4 or Letter

addEventListener("beforeprint", () => {
  for (const part of document.querySelectorAll(".figures, figure, .figure-body.plot, main:has(#picture), #picture")) {
    part.style.setProperty("--drawn-width", `${part.offsetWidth}px`);
    part.style.setProperty("--drawn-height", `${part.offsetHeight}px`);
    part.style.setProperty("--to-paper", Math.min(1, PAPER_PX / part.offsetWidth));
  }
});
