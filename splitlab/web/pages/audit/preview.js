// A table as it was read: its first and last rows, and what was left out.
import { h } from "splitlab/page";

const many = (number, noun) => `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;

export function about({ name, sheet, rows, columns }) {
  const where = sheet == null ? "" : `, sheet “${sheet}”,`;
  return [h("b", {}, name), `${where} has ${many(rows, "row")} and ${many(columns.length, "column")}.`];
}

export const remarks = (notes) => notes.map((note) => h("li", {}, note));

export function previewTable({ preview, numbers, columns }) {
  const heading = ({ name, kind }) =>
    h("th", { scope: "col", "data-column": name, "data-kind": kind }, name, h("small"));
  const row = (number, at) =>
    h(
      "tr",
      { class: at > 0 && number > numbers[at - 1] + 1 && "after-jump" },
      h("th", { scope: "row" }, number.toLocaleString("en-US")),
      preview.map(({ cells }) => h("td", {}, cells[at])),
    );
  return h(
    "table",
    {},
    preview.length < columns.length && h("caption", {}, `The first ${preview.length - 1} columns, and the last.`),
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Row"), preview.map(heading))),
    h("tbody", {}, numbers.map(row)),
  );
}

/** Offer a file's sheets, if it has more than one. */
export function showSheets(select, sheets, chosen) {
  select.replaceChildren(
    ...(chosen == null ? [h("option", { value: "" }, "Choose one")] : []),
    ...sheets.map((value) => h("option", { value, selected: value === chosen }, value || "None")),
  );
  select.closest(".field").hidden = select.disabled = sheets.length < 2;
}
