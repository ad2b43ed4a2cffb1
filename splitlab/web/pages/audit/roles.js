// The form that says what a table's columns are.
import { byId, h } from "splitlab/page";
import { checked, plainly, readWithin } from "splitlab/typed-number";
import { about, previewTable, remarks } from "page/preview";

const SINGLE_ROLES = ["target", "lat", "lon", "split"];
const SEVERAL = { group: "Group", time: "Time" }; // a role that can take several columns
// Column names have no outer spaces, so these are never among them.
const TEST_FILE = " test file";
const TEST_SHEET = " test sheet";

const form = byId("roles");
const field = (name) => form.elements.namedItem(name);
const all = (name) => new FormData(form).getAll(name).filter(Boolean);
const touched = new Set(); // the roles that the visitor chose, and which outlive a change of sheet
let columns = [];

export const wantsTestFile = () => field("split").value === TEST_FILE;
export const wantsTestSheet = () => field("split").value === TEST_SHEET;

function readGap(text) {
  const [, length, unit] = plainly(text).match(/^(.*\d) ?([a-z]*)$/i) ?? [];
  if (!length) throw new Error("Write a length of time, such as 7, 36h or 2 weeks.");
  return `${readWithin(length, { low: 0 })} ${unit}`.trim();
}

/** Null for a field that is empty, off, or cannot be read. The last makes the form invalid. */
const typed = (name, read) =>
  checked(field(name), (text) => (text.trim() && !field(name).disabled ? read(text) : null));

export function chosen() {
  const roles = Object.fromEntries(SINGLE_ROLES.map((role) => [role, field(role).value]));
  if (wantsTestFile() || wantsTestSheet()) roles.split = "";
  return {
    roles: { ...roles, group: all("group"), time: all("time"), drop: all("drop") },
    ...Object.fromEntries(["task", "scoring"].map((name) => [name, all(name)[0]?.trim() || null])),
    gap: typed("gap", readGap),
    tried: typed("tried", (text) => readWithin(text, { low: 1, whole: true })),
    gain: typed("gain", (text) => readWithin(text, { low: 0 })),
    two_sides: field("sides").value === "two",
    with_test: wantsTestFile(),
    with_test_sheet: wantsTestSheet(),
  };
}

function fill(select, options, selected) {
  select.replaceChildren(...options.map(([value, text]) => h("option", { value, selected: value === selected }, text)));
  return select;
}

/** A list for each column that has the role, and one more. */
function showSeveral(role, named) {
  const more = byId(`more-${role}s`);
  const lists = [byId(`role-${role}`), ...more.children];
  const names = [...new Set([...columns, ...named])];
  for (const [at, column] of [...named, ""].entries()) {
    const list = lists[at] ?? more.appendChild(h("select", { name: role, "aria-label": `${SEVERAL[role]} ${at + 1}` }));
    const free = names.filter((name) => name === column || !named.includes(name));
    fill(list, [["", at ? "Add another…" : "None"], ...free.map((name) => [name, name])], column);
  }
  for (const spare of lists.slice(named.length + 1)) spare.remove();
}

function reflect() {
  byId("test-field").hidden = !wantsTestFile();
  byId("test-table").hidden = !wantsTestFile() && !wantsTestSheet();
  byId("gap-field").hidden = field("gap").disabled = !all("time").length;
  for (const [role, other] of [
    ["lat", "lon"],
    ["lon", "lat"],
  ])
    field(role).setCustomValidity(!field(role).value && field(other).value ? "A place needs both columns." : "");
  const target = field("target").value;
  for (const box of byId("drops").querySelectorAll("input")) box.disabled = box.value === target;
  const { roles } = chosen();
  for (const heading of byId("preview").querySelectorAll("th[data-column]")) {
    const { column, kind } = heading.dataset;
    const role = Object.keys(roles).find((each) => [roles[each]].flat().includes(column));
    heading.classList.toggle("has-role", Boolean(role));
    heading.lastChild.textContent = role === "drop" ? "left out" : (role ?? kind);
  }
}

/** Give the columns of a doubt the role that it asks about. */
export function giveRole({ role, columns: names }) {
  if (role in SEVERAL) showSeveral(role, [...(role === "group" ? all(role) : []), ...names]);
  for (const [at, name] of (role === "place" ? ["lat", "lon"] : []).entries()) {
    field(name).value = names[at];
    touched.add(name);
  }
  touched.add(role);
  reflect();
}

/** Show a table. Unless it is `fresh`, what the visitor chose stays wherever its columns still exist. */
export function showTable(table, fresh) {
  const before = { ...chosen().roles, split: field("split").value };
  if (fresh) {
    form.reset();
    touched.clear();
  }
  columns = table.columns;
  const exists = (name) => ["", TEST_FILE, TEST_SHEET].includes(name) || columns.includes(name.replace(/:prefix$/, ""));
  const suggested = { ...table.roles, split: table.test_sheet == null ? table.roles.split : TEST_SHEET };
  const pick = (role) => (touched.has(role) && [before[role]].flat().every(exists) ? before : suggested)[role] ?? [];

  byId("about").replaceChildren(...about(table), " The roles are only suggestions: check them.");
  byId("preview").replaceChildren(previewTable(table));
  byId("read-notes").replaceChildren(...remarks(table.notes));
  for (const role of SINGLE_ROLES) {
    const options = [["", { target: "Choose one", split: "Random rows" }[role] ?? "None"]];
    if (role === "split") options.push([TEST_FILE, "A separate test file"]);
    if (role === "split" && table.sheets.length > 1) options.push([TEST_SHEET, "Another sheet of this file"]);
    const named = columns.map((name) => [name, role === "split" ? `Column: ${name}` : name]);
    fill(field(role), [...options, ...named], pick(role));
  }
  for (const role of Object.keys(SEVERAL)) showSeveral(role, [pick(role)].flat());
  const dropped = fresh ? [] : before.drop;
  const box = (value) => h("input", { type: "checkbox", name: "drop", value, checked: dropped.includes(value) });
  byId("drops").replaceChildren(...columns.map((name) => h("label", {}, box(name), name)));
  byId("more").open ||= Boolean(field("lat").value);
  reflect();
}

/** Put back what `chosen` gave on an earlier visit to the page. */
export function restoreChosen({ roles, with_test, with_test_sheet, two_sides, ...options }) {
  const split = with_test ? TEST_FILE : with_test_sheet ? TEST_SHEET : roles.split;
  for (const role of SINGLE_ROLES) field(role).value = { ...roles, split }[role] ?? "";
  for (const role of Object.keys(SEVERAL)) showSeveral(role, roles[role]);
  for (const role of Object.keys(roles)) touched.add(role);
  for (const box of byId("drops").querySelectorAll("input")) box.checked = roles.drop.includes(box.value);
  for (const name of ["task", "scoring", "gap", "tried", "gain"]) field(name).value = options[name] ?? "";
  // A command can name a metric that the list lacks.
  if (options.scoring && !field("scoring").value)
    field("scoring").append(h("option", { value: options.scoring, selected: true }, options.scoring));
  field("sides").value = two_sides ? "two" : "";
  reflect();
}

form.addEventListener("change", ({ target }) => {
  touched.add(target.name);
  if (target.name in SEVERAL) showSeveral(target.name, all(target.name));
  reflect();
});
