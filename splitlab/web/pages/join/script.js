// The student's page. A random ticket, kept in the browser, is all that the server knows them by.
import { byId, h, notice } from "splitlab/page";
import { onCall } from "splitlab/classroom/calls";
import {
  BROWSER,
  forget,
  HOSTED,
  JOINED,
  keep,
  kept,
  LEFT_AT,
  store,
  stored,
  TAB,
  TICKET,
} from "splitlab/classroom/session-storage";
import { heading } from "splitlab/classroom/question";
import { codeInLink, score, showState, writeCode } from "splitlab/classroom/view";
import { plainly } from "splitlab/typed-number";
import { call, listen } from "splitlab/wire";
import { drawQuestion } from "page/question";

const UNSENT = "splitlab.unsent";
const hex = (byte) => byte.toString(16).padStart(2, "0");
const ticket =
  kept(TICKET)?.match(/^[0-9a-f]{32}$/)?.[0] ?? Array.from(crypto.getRandomValues(new Uint8Array(16)), hex).join("");
keep(TICKET, ticket);
store(TAB, HOSTED, ""); // a teacher who opens this page wants a student's side in this tab
const hear = onCall(({ sent }) => sent && location.assign(`?${sent}`));
let shown = null;

function drawScore(lane, { score: share, standing, rows = "" }) {
  const card = document.querySelector(`[data-lane=${lane}]`);
  card.querySelector(".score").textContent = score(lane, share);
  card.querySelector(".standing").textContent = standing;
  const grid = card.querySelector(".rows");
  if (grid.dataset.rows !== rows) {
    grid.dataset.rows = rows;
    grid.replaceChildren(
      ...[...rows].map((hit, row) => h("i", { class: hit === "1" && "right", style: `--row:${row}` })),
    );
  }
  return `${card.querySelector("h2").textContent}: ${score(lane, share)}, ${standing}.`;
}

function drawLinks({ sent }) {
  const left = stored(TAB, LEFT_AT);
  Object.assign(byId("sent"), { hidden: !sent, href: `?${sent}` });
  // Without storage, only this tab knows the student, so it has to stay.
  if (!stored(BROWSER, TICKET)) byId("sent").target = "_blank";
  Object.assign(byId("back"), { hidden: !left || Boolean(sent), href: left });
}

function draw(view) {
  const { code, activity, phase, mine, question } = (shown = view);
  const state = activity !== "coins" ? activity : mine ? phase : `${phase}-try`;
  const isNewVote = question && drawQuestion(view, vote);
  const moved = byId("seat").dataset.state !== state || (isNewVote && !question.solution);
  showState(state);
  drawLinks(view);
  byId("kicker").textContent = question ? heading(question, question.mine.length) : `Class ${code}`;
  byId("name").textContent = mine?.name ?? "";
  byId("crown").hidden = !mine?.champion;
  const inWords = Object.entries(mine?.scores ?? {}).map(([lane, result]) => drawScore(lane, result));
  // biome-ignore lint/performance/useDomNodeTextContent: only the words on view should be heard
  if (moved) byId("announcer").textContent = inWords.join(" ") || byId("headline").innerText;
  if (isNewVote && document.activeElement === document.body) byId("headline").focus();
  hear(view);
}

// A phone that has slept may tap into a dead connection. The page then reloads, and sends the answer again.
async function vote(answer) {
  const { code, question } = shown;
  const unsent = JSON.stringify({ code, turn: question.turn, answer, replacing: question.mine.at(-1) });
  keep(UNSENT, unsent);
  notice("round");
  byId("status").textContent = "Sending…";
  try {
    draw(await call("vote", { code, ticket, turn: question.turn, answer }));
  } catch (error) {
    if (shown) draw(shown);
    notice("round", error.message);
  }
  if (kept(UNSENT) === unsent) forget(UNSENT, unsent);
}

function sendUnsent({ code, question }) {
  const text = kept(UNSENT);
  if (!text) return;
  forget(UNSENT, text);
  const unsent = JSON.parse(text);
  // If the server holds anything else, this answer arrived after all, or another tab has sent a newer one.
  if (unsent.code === code && unsent.turn === question?.turn && unsent.replacing === question.mine.at(-1)) {
    vote(unsent.answer);
  }
}

function askForCode(problem) {
  notice("round", problem);
  writeCode(null);
  showState("code");
  shown = null;
  hear(null);
  byId("kicker").textContent = "";
  for (const id of ["crown", "sent", "back"]) byId(id).hidden = true;
}

async function enter(code, topic = "enter") {
  try {
    const view = await call(topic, { code, ticket });
    notice("round");
    writeCode(code);
    keep(JOINED, code);
    draw(view);
    sendUnsent(view);
  } catch (error) {
    forget(JOINED, code);
    askForCode(topic === "enter" ? error.message : null);
  }
}

byId("entrance").onsubmit = async (event) => {
  event.preventDefault();
  const code = plainly(byId("code").value).replace(/[ -]/g, "");
  if (!/^\d{4}$/.test(code)) return notice("round", "The code is four digits, such as 4072.");
  await enter(code);
  if (byId("entrance").hidden) byId("headline").focus();
};
byId("play").onclick = async () => {
  try {
    draw(await call("play", { code: shown.code, phase: shown.phase, ticket }));
    byId("headline").focus();
  } catch (error) {
    notice("round", error.message);
  }
};
listen("round", draw);
listen("ended", () => {
  forget(JOINED, shown?.code);
  askForCode("Your teacher has ended the class.");
});

if (codeInLink()) enter(codeInLink());
else if (kept(JOINED)) enter(kept(JOINED), "rejoin");
else askForCode();
