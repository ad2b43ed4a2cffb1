// Draws a question for the projector: a bar for each choice, or a dot for each guess, in one vote or two.
import { byId, h } from "splitlab/page";
import { answerLabel, heading, letter, onScale, words } from "splitlab/classroom/question";
import { answersSoFar, total } from "splitlab/classroom/teacher";

const COLUMNS = 50;
const FEWEST_LEVELS = 4;
const MOST_TICKS = 7;
const LONG_QUESTION = 130;
const LONG_CHOICES = 330; // letters in all, counting a line for each choice
const VOTES = [
  { caption: "First vote", tone: "muted" },
  { caption: "Second vote", tone: "ink" },
];
let drawnFor;

function bars(question, covered) {
  const { choices, tallies, solution } = question;
  const bar = (place) => (tally, vote) => {
    const count = new Map(tally).get(place) ?? 0;
    const share = count / (total(tally) || 1);
    return h(
      "div",
      { class: "bar", "data-tone": VOTES[vote].tone },
      h("span", { class: "unseen" }, `${VOTES[vote].caption}: `),
      h("span", { class: "track" }, h("i", { style: `width:${covered ? 0 : share * 100}%` })),
      h("b", {}, covered ? "?" : count),
      h("small", {}, covered ? "" : ` ${Math.round(share * 100)}%`),
    );
  };
  const rows = choices.map((text, place) => {
    const right = solution?.right.includes(place);
    return h(
      "li",
      { class: right && "right" },
      h("b", { class: "letter" }, letter(place)),
      h("p", { dir: "auto" }, words(question, text), right && h("strong", {}, " ✓ Right")),
      h("div", {}, tallies.map(bar(place))),
    );
  });
  const key = VOTES.map(({ caption, tone }) => h("span", { "data-tone": tone }, caption));
  const long = choices.join("").length + 30 * choices.length > LONG_CHOICES;
  return [tallies.length > 1 && h("p", { class: "votes-key" }, key), h("ol", { class: long && "long" }, rows)];
}

function ticks(low, high, leastGap) {
  const power = 10 ** Math.floor(Math.log10((high - low) / MOST_TICKS));
  const round = [1, 2, 5, 10].map((times) => times * power).find((gap) => (high - low) / gap <= MOST_TICKS);
  const gap = Math.max(round, leastGap);
  const [first, last] = [Math.ceil(low / gap - 1e-9), Math.floor(high / gap + 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, place) => (first + place) * gap);
}

function dots(question, covered) {
  const { scale, tallies, solution } = question;
  const answer = solution?.value ?? null;
  const [low, high] = [Math.min(scale.low, answer ?? Infinity), Math.max(scale.high, answer ?? -Infinity)];
  const at = (value) => (value - low) / (high - low);
  // Where every guess is on one of a few stops, each stop has its own stack.
  const onStop = ([value]) => Math.abs(Math.sin((Math.PI * (value - low)) / scale.step)) < 1e-6;
  const stops = (high - low) / scale.step;
  const columns = stops <= 1.2 * COLUMNS && tallies.flat().every(onStop) ? stops : COLUMNS;
  const stacks = tallies.map((tally) => {
    const heights = new Map();
    return (covered ? [] : tally).flatMap(([value, count]) =>
      Array.from({ length: count }, () => {
        const column = Math.round(at(value) * columns);
        heights.set(column, (heights.get(column) ?? 0) + 1);
        return { at: column / columns, level: heights.get(column) - 1 };
      }),
    );
  });
  const levels = Math.max(FEWEST_LEVELS, ...stacks.flat().map(({ level }) => level + 1));
  const lanes = tallies.map((tally, vote) => {
    const ends = stacks[vote].length && [tally[0], tally.at(-1)].map(([value]) => onScale(scale, value)).join(" to ");
    const label = ends ? `One dot per guess, ${total(tally)} in all, from ${ends}.` : "No guesses to show";
    const marks = stacks[vote].map((dot) => h("i", { style: `--at:${dot.at};--level:${dot.level}` }));
    return h(
      "div",
      { class: "lane", "data-tone": VOTES[vote].tone },
      h("h2", {}, tallies.length > 1 ? VOTES[vote].caption : "Your guesses"),
      h("div", { class: "dots", role: "img", "aria-label": label }, marks),
    );
  });
  const labels = ticks(low, high, scale.step).map((value) =>
    h("span", { style: `--at:${at(value)}` }, onScale({ ...scale, unit: scale.unit === "%" ? "%" : "" }, value)),
  );
  const measured =
    answer !== null &&
    h("p", { class: "measured", style: `--at:${at(answer)}` }, h("b", {}, `${answerLabel(question)} ${solution.text}`));
  return [
    h(
      "div",
      { class: "guesses", style: `--levels:${levels};--columns:${Math.max(COLUMNS, columns)}` },
      lanes,
      measured,
    ),
    h("div", { class: "scale", "aria-hidden": "true" }, labels),
    scale.unit.startsWith(" ") && h("p", { class: "unit", dir: "auto" }, scale.unit),
  ];
}

/** A typed question gets its answer only now, so that it is never on the projector beforehand. */
function answerField({ chapter, choices, scale, told }) {
  if (chapter) return [];
  const unsaid = told ? "as before" : "none";
  const options = choices.map((_, place) => h("option", { value: place }, letter(place)));
  const field = scale
    ? h("input", { id: "answer", placeholder: unsaid, autocomplete: "off" })
    : h("select", { id: "answer" }, h("option", { value: "" }, unsaid), options);
  return [h("label", {}, "Right answer ", field)];
}

export function drawPoll(view) {
  const { question } = view;
  const { solution, tallies } = question;
  const covered = byId("cover").checked && !solution;
  const parts = (question.scale ? dots : bars)(question, covered);
  byId("poll").replaceChildren(...parts.filter(Boolean));
  byId("answered").textContent = answersSoFar(view);
  byId("reveal-form").hidden = byId("cover-label").hidden = Boolean(solution);
  byId("again").hidden = tallies.length > 1;
  byId("again").disabled = !total(tallies[0]);

  const state = `${view.code} ${question.turn} ${Boolean(solution)}`;
  if (state === drawnFor && byId("room").dataset.state === "question") return;
  drawnFor = state;
  byId("poll-heading").textContent = heading(question, tallies.length);
  byId("poll-ask").replaceChildren(words(question, question.ask));
  byId("poll-ask").classList.toggle("long", byId("poll-ask").textContent.length > LONG_QUESTION);
  byId("answer-field").replaceChildren(...answerField(question));
  const why = solution?.whys[solution.right[0]];
  byId("verdict").replaceChildren(question.verdict, " ", why ? words(question, why) : "");
  const result = solution?.text ? `${answerLabel(question)} ${solution.text}. ` : "";
  byId("announcer").textContent = solution ? result + byId("verdict").textContent : byId("poll-ask").textContent;
}
