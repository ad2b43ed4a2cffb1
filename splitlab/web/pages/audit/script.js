// The audit page: bring a table, confirm its roles, read the result.
import { byId } from "splitlab/page";
import { resumeUploads } from "splitlab/uploads";
import { call, listen } from "splitlab/wire";
import { forgetOutcome, hideOutcome, keepOutcome, restoreOutcome, showOutcome } from "page/outcome";
import { about, previewTable, remarks, showSheets } from "page/preview";
import { checkForm, clearProblem, showProblem } from "page/problems";
import { chosen, giveRole, restoreChosen, showTable, wantsTestFile, wantsTestSheet } from "page/roles";
import { upload } from "page/upload";

let source = null; // { example } once the server has the table; an upload's example is ""
let table = null;
let readWith = {}; // the reading options that gave that table
let testFile = null;
let testSent = false;
let running = null;
const allowed = new Set(); // what the visitor says is no leak

const query = new URLSearchParams(location.search);
const resumed = resumeUploads(); // before any other call
const readingOptions = () => Object.fromEntries(new FormData(byId("reading")));

function setReading(options) {
  for (const control of byId("reading").elements) control.value = options[control.name] ?? "";
}

function showStep({ share, label }) {
  byId("step").textContent = label;
  if (share == null) byId("bar").removeAttribute("value");
  else byId("bar").value = share;
}

function goTo(id) {
  byId(id).focus({ preventScroll: true });
  byId(id).scrollIntoView({ block: "start" });
}

/** Do one thing at a time, with the progress bar. Starting another abandons this one. */
async function work(label, steps) {
  running?.abort();
  const mine = (running = new AbortController());
  hideOutcome();
  clearProblem();
  byId("stopped").textContent = "";
  byId("status").textContent = label;
  showStep({ label });
  byId("working").hidden = false;
  byId("working").scrollIntoView({ block: "nearest" });
  const ask = async (topic, body) => {
    const answer = await call(topic, body);
    mine.signal.throwIfAborted();
    return answer;
  };
  try {
    await steps(ask, (slot, file) =>
      upload(slot, file, mine.signal, (share) => showStep({ share, label: `Sending ${file.name}` })),
    );
  } catch (error) {
    if (!mine.signal.aborted) showProblem(error.message);
  } finally {
    if (running === mine) {
      running = null;
      byId("working").hidden = true;
    }
  }
}

function stop(why) {
  if (!running) return;
  running.abort();
  running = null;
  byId("working").hidden = true;
  byId("stopped").textContent = why;
  if (table && byId("confirm").inert) setReading(readWith);
  byId("confirm").inert = false;
  call(source ? "cancel" : "forget");
}

/** The preview is never left beside reading options other than its own. */
async function describe(ask, reading = readingOptions()) {
  showStep({ label: "Reading the table" });
  byId("confirm").inert = true;
  const found = await ask("describe", { ...source, reading }).catch((error) => {
    if (error.name === "AbortError") throw error;
    return { problem: error.message };
  });
  byId("confirm").inert = false;
  if (found.sheets) showSheets(byId("sheet"), found.sheets, found.sheet ?? (reading.sheet || null));
  byId("confirm").hidden = Boolean(found.problem);
  if (found.problem) throw new Error(found.problem);
  const fresh = !table;
  table = found;
  allowed.clear();
  showTable(table, fresh);
  if (fresh) goTo("confirm-title");
  call("expect", "examine");
  if (query.get("then") === "explore") call("expect", "explore");
  resetTestRows();
  readWith = readingOptions();
  if (wantsTestFile() && testSent) await describeTest(ask);
}

/** Until a test file is read, its sheets are unknown. Another sheet of the data file needs no reading. */
function resetTestRows() {
  const others = table.sheets.filter((name) => name !== table.sheet);
  const offer = (select, sheets, ...wanted) => {
    showSheets(select, sheets, [select.value || null, ...wanted].find((name) => sheets.includes(name)) ?? null);
    if (sheets.length) select.closest(".field").hidden = select.disabled = false;
  };
  if (wantsTestSheet() || !testSent)
    offer(byId("test-sheet"), wantsTestSheet() ? others : [], table.test_sheet, others[0]);
  const mayValidate = wantsTestFile() ? others.length > 0 : wantsTestSheet() && others.length > 1;
  offer(byId("validation-sheet"), mayValidate ? ["", ...others] : [], table.validation_sheet, "");
  byId("test-read").hidden = true;
}

async function describeTest(ask, reading = readingOptions()) {
  showStep({ label: "Reading the test file" });
  byId("test-read").hidden = true;
  const found = await ask("describe", { ...source, with_test: true, reading, columns: table.columns.slice(0, 200) });
  showSheets(byId("test-sheet"), found.sheets, found.sheet ?? (reading.test_sheet || null));
  if (found.problem) throw new Error(found.problem);
  byId("test-about").replaceChildren(...about(found));
  byId("test-preview").replaceChildren(previewTable(found));
  byId("test-notes").replaceChildren(...remarks(found.notes));
  byId("test-read").hidden = false;
}

async function sendTest(ask, send) {
  if (!testFile) throw new Error("Choose the file that holds the test rows, under “Test file”.");
  resetTestRows();
  await send("test", testFile);
  testSent = true;
  await describeTest(ask);
}

function bring(example, file) {
  source = table = testFile = null;
  testSent = false;
  forgetOutcome();
  byId("confirm").hidden = true;
  byId("reading").reset();
  for (const id of ["sheet", "test-sheet", "validation-sheet"]) showSheets(byId(id), [], null);
  for (const button of document.querySelectorAll("[data-example]"))
    button.setAttribute("aria-pressed", button.dataset.example === example);
  return work("Reading the table", async (ask, send) => {
    await ask("forget");
    if (file) await send("data", file);
    source = { example };
    await describe(ask);
  });
}

const answers = {
  overrule(values, on) {
    call("expect", "examine");
    for (const value of values) allowed[on ? "add" : "delete"](value);
  },
  settle(doubt, honour) {
    if (honour) giveRole(doubt);
    else allowed.add(doubt.columns[0].replace(/:prefix$/, ""));
    examine("fix-title");
  },
  explore(scene) {
    if (byId("outcome").hidden) forgetOutcome(); // it was for other roles
    call("expect", "explore");
    return withRoles("explore", "Preparing the table", () => {
      location.search = new URLSearchParams({ chapter: "your-data", table: "mine", ...(scene && { scene }) });
    });
  },
};

/** The audit and the explorable start from the same form. */
function withRoles(job, label, then) {
  const choices = { ...chosen(), allow: [...allowed] };
  if (!checkForm(byId("roles"))) return;
  return work(label, async (ask, send) => {
    if (wantsTestFile() && !testSent) await sendTest(ask, send);
    then(await ask(job, { ...source, ...choices, reading: readingOptions() }), choices);
  });
}

/** Back from the explorable, or from a reload, to the table and the roles that the server still holds. */
async function resume(request) {
  source = { example: request.example };
  await work("Reading the table", async (ask) => {
    setReading(request.reading);
    await describe(ask, request.reading);
    restoreChosen(request);
    for (const value of request.allow) allowed.add(value);
    resetTestRows();
    byId("validation-sheet").value = request.reading.validation_sheet ?? "";
    testSent = request.with_test;
    if (testSent) await describeTest(ask, request.reading);
    else byId("test-sheet").value = request.reading.test_sheet ?? "";
  });
  if (!table || running) return;
  if (query.get("then") !== "explore" && restoreOutcome(answers)) goTo("outcome-title");
  else if (query.get("then") === "audit") examine();
}

function examine(heading = "outcome-title") {
  return withRoles("examine", "Starting the audit", (result, choices) => {
    const audited = { name: table.name, csv: table.csv, hasTestRows: choices.with_test || choices.with_test_sheet };
    keepOutcome(result, audited);
    showOutcome(result, audited, answers);
    byId("working").hidden = true;
    goTo(heading);
  });
}

listen("progress", (step) => running && showStep(step));

for (const button of document.querySelectorAll("[data-example]")) button.onclick = () => bring(button.dataset.example);
byId("file").onchange = ({ target }) => {
  if (target.files[0]) bring("", target.files[0]);
  target.value = ""; // so that the same file, once corrected, can be chosen again
};
for (const type of ["click", "dragenter"]) byId("drop").addEventListener(type, () => call("expect", "describe"));
byId("drop").ondragover = (event) => event.preventDefault();
byId("drop").ondrop = (event) => {
  event.preventDefault();
  if (event.dataTransfer.files[0]) bring("", event.dataTransfer.files[0]);
};
byId("reading").onsubmit = (event) => event.preventDefault();
// A result never stays beside options other than its own.
function changed({ target }) {
  if (target.id === "test-sheet") {
    if (wantsTestFile()) return work("Reading the test file", (ask) => describeTest(ask));
  } else if (target.form === byId("reading") && target.id !== "validation-sheet")
    return source && work("Reading the table", (ask) => describe(ask));
  stop("Cancelled, because an option changed.");
  hideOutcome();
  clearProblem();
  call("expect", target.name === "split" && wantsTestFile() ? "describe" : "examine");
  // What was no leak for one target or group may be one for another.
  if (["target", "group", "time", "lat", "lon"].includes(target.name)) allowed.clear();
  if (target.name !== "test" && target.name !== "split") return;
  testFile = byId("test").files[0] ?? testFile;
  byId("test").value = ""; // so that the same file, once corrected, can be chosen again
  testSent = false;
  resetTestRows();
  if (wantsTestFile() && testFile) work("Reading the test file", sendTest);
}
// A typed field's "change" comes as the mouse goes down on the next button, which must not move just then.
const momentOf = (control) => (control.matches("#gap, #tried, #gain") ? "input" : "change");
for (const id of ["bring", "confirm"])
  for (const type of ["input", "change"])
    byId(id).addEventListener(type, (event) => event.target.form && momentOf(event.target) === type && changed(event));
for (const id of ["roles", "overrule"])
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    examine();
  };
if (byId("explore")) byId("explore").onclick = () => answers.explore();
if (byId("explore") && query.get("then") === "explore") {
  document.querySelector("h1").textContent = "Use my table";
  document.querySelector(".lede").textContent = "Bring a table, say what its columns are, and run the course on it.";
  byId("start").before(byId("explore"));
  for (const id of ["start", "explore"]) byId(id).classList.toggle("primary");
}
byId("cancel").onclick = () => {
  stop(table ? "Cancelled. Your table and its roles are as you left them." : "Cancelled. The file was not read.");
  byId(table ? "start" : "file").focus();
};
// On a slow network, a file can be chosen before this script has arrived.
if (byId("file").files[0]) byId("file").dispatchEvent(new Event("change"));
else if (!query.has("then") && restoreOutcome(null)) {
  history.scrollRestoration = "manual"; // the page above the result is shorter now
  goTo("outcome-title");
}
resumed.then((request) => request && !source && !running && resume(request));
