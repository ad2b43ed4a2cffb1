// All of a student's stored work: one shelf for each kind, and on it one entry for each id. See docs/stored-work.md.
import * as backend from "splitlab/storage-backend";
import { isObject } from "splitlab/url-encoding";

export const VERSION = 2;

/** The entries of a stored or carried document of this version or an earlier one; null if it is neither. */
export function entriesOf(found, { fromVersion1, isSound = () => true }) {
  try {
    const entries = found.version === 1 ? fromVersion1(found) : found.version === VERSION && found.entries;
    const sound = isObject(entries) && Object.values(entries).every((entry) => isObject(entry) && isSound(entry));
    return sound ? entries : null;
  } catch {
    return null;
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

class Shelf {
  #name;
  #format;
  #unsaved = []; // edits that the backend would not take, which last as long as the page
  #listeners = [];

  constructor(name, format) {
    [this.#name, this.#format] = [name, format];
    backend.watch(name, () => this.#tell());
  }

  /** Why work is not being kept: "blocked", "newer" or "full". Null when it is. */
  get trouble() {
    return this.#load().trouble ?? (this.hasUnsaved ? "full" : null);
  }

  get hasUnsaved() {
    return this.#unsaved.length > 0;
  }

  /** Every entry, read afresh. */
  all() {
    return this.#edited(this.#load().entries);
  }

  get(id) {
    return this.all()[id] ?? {};
  }

  /**
   * Replace an entry by `edit(entry)`. The edit gets what is stored at that moment, so that tabs never undo each
   * other. It may be run again later, and so must depend on nothing that changes.
   */
  update(id, edit) {
    this.#unsaved.push([id, edit]);
    const { entries, trouble } = this.#load();
    const text = JSON.stringify({ version: VERSION, entries: this.#edited(entries) });
    try {
      if (!trouble) {
        backend.write(this.#name, text);
        this.#unsaved = [];
      }
    } catch {
      // Full. The next update tries again.
    }
    this.#tell();
  }

  /** Hear of every change, made here or in another tab. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  #tell() {
    for (const listener of this.#listeners) listener();
  }

  #edited(stored) {
    const entries = Object.assign(Object.create(null), stored); // an id may be any text, even "constructor"
    for (const [id, edit] of this.#unsaved) entries[id] = edit(entries[id] ?? {});
    return entries;
  }

  #load() {
    try {
      const text = backend.read(this.#name);
      const found = parsed(text);
      if (found?.version > VERSION) return { trouble: "newer" };
      const entries = entriesOf(found, this.#format);
      if (text && !entries) backend.setAside(this.#name, text);
      return { entries };
    } catch {
      return { trouble: "blocked" };
    }
  }
}

/** `format` may hold `isSound(entry)`, and `fromVersion1(document)`, which gives the entries. */
export const shelf = (name, format = {}) => new Shelf(name, format);
