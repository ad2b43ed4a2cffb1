// Draws the round for the projector: a stack of dots per score, and the leaders.
import { byId, h } from "splitlab/page";
import { percent, score, showState, TONES } from "splitlab/classroom/view";

const FEWEST_LEVELS = 4;
const LABEL_COLUMNS = 3.5;
const TICK = 0.05;

function stack(dots, scores, [low, high], champion) {
  const heights = new Map();
  while (dots.children.length > scores.length) dots.lastChild.remove();
  // Dots that are already there stay, so that only a new one drops in.
  while (dots.children.length < scores.length) dots.append(h("i"));
  scores.forEach((share, seat) => {
    const column = Math.round(share * 100);
    const level = heights.get(column) ?? 0;
    heights.set(column, level + 1);
    dots.children[seat].style.cssText = `--at:${(column / 100 - low) / (high - low)};--level:${level}`;
    dots.children[seat].className = seat === champion ? "champion" : "";
  });
  const underLabel = [...heights].filter(([column]) => Math.abs(column - scores[champion] * 100) < LABEL_COLUMNS);
  dots.children[champion]?.style.setProperty("--above", Math.max(...underLabel.map(([, height]) => height)));
  dots.style.setProperty("--levels", Math.max(FEWEST_LEVELS, ...heights.values()) + (champion === null ? 0 : 1));
  const range = `from ${percent(Math.min(...scores))} to ${percent(Math.max(...scores))}`;
  dots.ariaLabel = scores.length ? `One dot per score, ${scores.length} in all, ${range}.` : "No scores yet";
}

function drawAxis([low, high]) {
  const ticks = Math.round((high - low) / TICK);
  const labels = Array.from({ length: ticks + 1 }, (_, place) => percent(low + place * TICK));
  byId("axis").replaceChildren(...labels.map((text) => h("span", {}, text)));
  byId("lanes").style.cssText = `--ticks:${ticks};--columns:${Math.round((high - low) * 100)}`;
}

function leaderRow({ name, ...scores }, crowned) {
  const cells = Object.entries(scores).map(([lane, share]) =>
    h("td", { "data-tone": TONES[lane] }, score(lane, share)),
  );
  return h("tr", { class: crowned && "champion" }, h("th", { scope: "row" }, name), cells);
}

export function drawBoard({ phase, players, lanes, axis, champion, leaders, verdict }) {
  const moved = byId("room").dataset.state !== phase;
  showState(phase);
  drawAxis(axis);
  for (const lane of document.querySelectorAll("[data-lane]")) {
    stack(lane.querySelector(".dots"), lanes[lane.dataset.lane] ?? [], axis, champion);
  }
  byId("players").textContent = players;
  byId("leaders").replaceChildren(...leaders.map((leader, place) => leaderRow(leader, !place && champion !== null)));
  byId("verdict").textContent = verdict;
  byId("advance").disabled = !players;
  if (moved) byId("announcer").textContent = verdict;
}
