// The ways to the page that takes a visitor's own table, and audits it.
import { alone } from "splitlab/figure-only";
import { byId, config, h } from "splitlab/page";
import * as supplier from "splitlab/supplier";

const link = (then, text) => h("a", { class: "button", href: `?chapter=audit&then=${then}` }, text);
const isInCourse = (slug) => document.querySelector(`.contents [data-slug=${slug}]`);

if (config.supplier === "server" && !alone && ["audit", "your-data"].every(isInCourse)) {
  const bring = link("explore", "Use my table");
  byId("data-note").after(bring);
  supplier.ownTable?.then((roles) => {
    if (!roles) return;
    bring.textContent = "Change the table or its roles";
    bring.before(link("audit", "Audit this table"));
  });
}
