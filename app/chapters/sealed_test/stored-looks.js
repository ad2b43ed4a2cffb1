// What the student has looked at, for each data set, in any tab. docs/stored-work.md gives the format.
import { config } from "splitlab/page";
import { merged, union } from "splitlab/progress-records";
import { salvage, shelf } from "splitlab/store";
import { isObject } from "splitlab/url-encoding";

const FORMAT = {
  isSound: ({ tried = [], looks = [] }) => Array.isArray(tried) && looks.every(isObject),
  version1: { key: "datasets", migrate: (entry) => entry },
};
const books = shelf("sealed-test", FORMAT);
const whole = (entry) => ({ tried: [], looks: [], ...entry });
const edit = (dataSeed, change) => books.update(dataSeed, (entry) => ({ ...whole(entry), ...change(whole(entry)) }));

/** `tried` holds distinct setting keys. `looks` holds every attempt on the test set; a refused one has no score. */
export function booksFor(dataSeed) {
  const { tried, looks } = whole(books.get(dataSeed));
  // Those from another device were added at the end.
  return { tried, looks: [...looks].sort((one, other) => Date.parse(one.time) - Date.parse(other.time)) };
}

export const onBooks = (listener) => books.onChange(listener);

export const noteTry = (dataSeed, setting) => edit(dataSeed, ({ tried }) => ({ tried: union(tried, [setting]) }));

/** The scores go in the books only if no tab has looked before. */
export const noteLook = (dataSeed, attempt, scores) =>
  edit(dataSeed, ({ tried, looks }) => ({
    looks: [...looks, { ...attempt, tries: tried.length, ...(looks.length ? {} : scores) }],
  }));

/** Version 1 kept the books in the tab's own sessionStorage. */
function adoptTabsBooks() {
  const found = salvage(JSON.parse(sessionStorage.getItem("splitlab.sealed-test")), FORMAT);
  for (const [dataSeed, theirs] of Object.entries(found?.entries ?? {})) {
    books.update(dataSeed, (ours) => merged(ours, theirs));
  }
  if (found && !books.trouble) sessionStorage.removeItem("splitlab.sealed-test");
}

try {
  if (!config.homework) adoptTabsBooks(); // they may be another student's
} catch {
  // Blocked, or unreadable: there is nothing to adopt.
}
