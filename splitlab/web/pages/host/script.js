// The teacher's page. It is on the projector, so the key never appears in the page or stays in its address.
import { byId, download, h, notice } from "splitlab/page";
import { copyCounts, discardCounts, keptCounts } from "splitlab/classroom/kept-counts";
import { forget, HOSTED, keep, kept, LEFT_AT, stored, TAB } from "splitlab/classroom/session-storage";
import { attempt, invitation, withSettings } from "splitlab/classroom/teacher";
import { codeInLink, showState, writeCode } from "splitlab/classroom/view";
import { readNumber } from "splitlab/typed-number";
import { call, listen } from "splitlab/wire";
import { drawBoard } from "page/board";
import { connectPicker, openPicker } from "page/picker";
import { drawPoll } from "page/poll";

const SETTLE_MS = 800; // the second click of a double click is not a second step
const COVERED = "splitlab.hide-votes";
let [code, key, server, view] = [null, null, null, null];
const joinAt = h("span", { class: "join-at", hidden: true });
document.querySelector(".masthead .brand").after(joinAt);

/** Where the teacher came from, unless the open question has a chapter that is a better place to go. */
function wayBack({ question }) {
  const left = stored(TAB, LEFT_AT);
  if (!question?.link) return left && { text: "Back to the course", query: left };
  if (question.scale && !question.solution) return { text: "Show the set-up", query: question.link };
  const cameFromIt = new URLSearchParams(left ?? "").get("chapter") === question.chapter;
  return { text: "Open the chapter", query: cameFromIt ? left : question.link };
}

function draw(next) {
  view = next;
  copyCounts(code, key, view);
  if (view.activity === "coins") drawBoard(view);
  else {
    if (view.question) drawPoll(view);
    showState(view.activity);
  }
  byId("joined").textContent = `${view.joined} joined`;
  byId("last-question").hidden = !view.asked || Boolean(view.question);
  byId("save").hidden = !view.asked;
  byId("call-back").hidden = !view.sent;
  byId("pick").classList.toggle("primary", view.activity === "waiting" || Boolean(view.question?.solution));
  const back = wayBack(view);
  byId("back").hidden = !back;
  if (back) Object.assign(byId("back"), { href: withSettings(back.query), textContent: back.text });
}

async function invite() {
  const { qr, url, typed, reachable, ...found } = await invitation(code);
  server = found.server;
  Object.assign(byId("qr"), { src: qr, hidden: false });
  Object.assign(byId("address"), { href: url, textContent: typed });
  byId("unreachable").hidden = reachable;
  joinAt.replaceChildren("Join at ", h("b", {}, typed));
  joinAt.hidden = !code;
}

function leave() {
  forget(HOSTED, `${code} ${key}`);
  code = key = null;
  writeCode(null);
  showState("idle");
  byId("picker").close();
  byId("desk").hidden = true;
  return invite();
}

async function enter() {
  writeCode(code);
  draw(await call("watch", { code }));
  await invite();
  byId("desk").hidden = true;
  if (!key) return;
  await call("claim", { code, key });
  keep(HOSTED, `${code} ${key}`);
  byId("desk").hidden = false;
}

const saveCounts = (classCode, csv) => download(`class-${classCode}.csv`, csv, "text/csv");

/** Offers the counts of each class that the server has lost, and answers with their codes. */
async function offerLostCounts() {
  const lost = [];
  for (const copy of keptCounts()) await call("claim", { code: copy.code, key: copy.key }).catch(() => lost.push(copy));
  const offer = (copy) => {
    const button = (text, onclick) => h("button", { type: "button", onclick }, text);
    const discard = () => {
      discardCounts(copy.key);
      card.remove();
    };
    const words = `The server no longer has class ${copy.code}, perhaps after a restart. This browser kept its counts. `;
    const card = h(
      "p",
      { class: "card" },
      words,
      button("Save counts", () => saveCounts(copy.code, copy.csv)),
      " ",
      button("Discard them", discard),
    );
    return card;
  };
  byId("lost").replaceChildren(...lost.map(offer));
  return lost.map((copy) => copy.code);
}

async function resume() {
  const lost = await offerLostCounts();
  const [keptCode, keptKey] = (kept(HOSTED) ?? "").split(" ");
  const linked = codeInLink();
  code = linked ?? keptCode;
  key = new URLSearchParams(location.hash.slice(1)).get("key") ?? (code === keptCode ? keptKey : null);
  if (!code) return invite();
  writeCode(code);
  try {
    await call("watch", { code });
  } catch (error) {
    await leave();
    if (linked && !lost.includes(linked)) throw error;
    return; // last week's class is no news
  }
  return enter();
}

// The clipboard API needs HTTPS, which a classroom server does not have.
function copy(text) {
  const holder = h("textarea", { class: "unseen", readonly: true }, text);
  document.body.append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  return copied;
}

async function command(topic, body) {
  const pressed = document.activeElement;
  draw(await call(topic, { code, key, ...body }));
  if (pressed.disabled || pressed.closest("[hidden]") || !pressed.isConnected) byId("headline").focus();
}

async function open(activity) {
  const buttons = [byId("open"), byId("open-asking")];
  for (const button of buttons) button.disabled = true;
  try {
    ({ code, key } = await call("open", activity));
    await enter();
  } finally {
    for (const button of buttons) button.disabled = false;
  }
  byId("headline").focus();
}

let advancedAt = -Infinity;
const actions = {
  open: () => open(null),
  "open-asking": () => open("waiting"),
  async advance() {
    if (performance.now() - advancedAt < SETTLE_MS) return;
    advancedAt = performance.now();
    await command("advance", { phase: view.phase });
  },
  pick: async () => openPicker(),
  again: () => command("ask_again", { turn: view.question.turn }),
  coins: () => command("show", { activity: "coins" }),
  "last-question": () => command("show", { activity: "question" }),
  "call-back": () => command("show", { activity: view.activity }),
  save: async () => saveCounts(code, await call("counts", { code, key })),
  async copy() {
    const query = withSettings(`chapter=host&round=${code}`).replace(/&projector=\w*/, "");
    const copied = copy(`${server}${query}#key=${key}`);
    byId("copy").focus();
    notice("round", copied ? "Copied. Whoever has that link controls this class." : "This browser blocks copying.");
  },
  async end() {
    const counts = view.asked ? " Counts that you have not saved will be gone." : "";
    if (confirm(`End this class for everyone?${counts}`)) await call("end", { code, key });
  },
};

const reveal = attempt(async () => {
  const [{ turn, scale }, text] = [view.question, byId("answer")?.value.trim()];
  return command("reveal", { turn, answer: text ? readNumber(text, scale ?? {}) : null });
});

for (const [id, action] of Object.entries(actions)) byId(id).onclick = attempt(action);
byId("reveal-form").onsubmit = (event) => {
  event.preventDefault();
  reveal();
};
byId("cover").checked = (stored(TAB, COVERED) ?? kept(COVERED)) === "yes";
byId("cover").onchange = ({ target }) => {
  keep(COVERED, target.checked ? "yes" : "no");
  draw(view);
};
connectPicker(command);
listen("round", draw);
listen("ended", () => {
  discardCounts(key);
  attempt(leave)();
});
addEventListener("hashchange", () => location.hash.includes("key=") && attempt(resume)());
attempt(resume)();
