// All of a student's stored work: one shelf for each kind, and on it one entry for each id. See docs/stored-work.md.
import { download, h, notice } from "splitlab/page";
import * as backend from "splitlab/storage-backend";
import { isObject } from "splitlab/url-encoding";

export const VERSION = 2;
const WATCHED_MS = 30_000; // how long a tab checks that no other has written over an edit

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/**
 * The sound fields of each entry of a stored or carried document, of this version or an earlier one, and the ids of
 * the entries that had others. Null if it is no such document.
 */
export function salvage(found, { version1, isSound = () => true }) {
  const isOld = found?.version === 1 && version1;
  const given = isOld ? found[version1.key] : found?.version === VERSION && found.entries;
  if (!isObject(given)) return null;
  const [entries, damaged] = [Object.create(null), []];
  for (const [id, stored] of Object.entries(given)) {
    const entry = isOld && isObject(stored) ? attempt(() => version1.migrate(stored)) : stored;
    const fields = isObject(entry) ? Object.entries(entry) : [];
    const sound = fields.filter(([name, value]) => attempt(() => isSound({ [name]: value })));
    if (sound.length < fields.length || !isObject(entry)) damaged.push(id);
    if (sound.length) entries[id] = Object.fromEntries(sound);
  }
  return { entries, damaged };
}

function tellOfDamage(name, text, damaged) {
  const some = damaged?.map((id) => `“${id.slice(0, 40)}”`).join(", ");
  const words = some
    ? `Some of your saved work on ${some} could not be read. Everything else was kept. `
    : `Your saved work (${name}) could not be read, so it starts again. `;
  const onclick = () => download(`splitlab-${name}.txt`, text);
  notice(`unreadable-${name}`, [words, h("button", { type: "button", onclick }, "Download what was saved")]);
}

// A browser has no lock on its storage, so two tabs can both read a shelf and then both write it. The shelf therefore
// notes the time of the latest edit that it holds from each writer, and a tab that finds its own missing makes it again.
class Shelf {
  #name;
  #format;
  #writer = Math.random().toString(36).slice(2);
  #edits = []; // those that are recent, and those that the backend would not take
  #time = 0; // of the latest edit
  #savedTime = 0;
  #toldOf; // damaged text
  #setAside;
  #listeners = [];

  constructor(name, format) {
    [this.#name, this.#format] = [name, format];
    backend.watch(name, () => this.#save());
  }

  /** Why work is not being kept: "blocked", "newer" or "full". Null when it is. */
  get trouble() {
    return this.#load().trouble ?? (this.hasUnsaved ? "full" : null);
  }

  get hasUnsaved() {
    return this.#time > this.#savedTime;
  }

  /** Every entry, read afresh. */
  all() {
    return this.#edited(this.#load());
  }

  get(id) {
    return this.all()[id] ?? {};
  }

  /**
   * Replace an entry by `edit(entry)`. The edit gets what is stored at that moment, so that tabs never undo each
   * other. It may be run again later, and so must depend on nothing that changes.
   */
  update(id, edit) {
    const now = Date.now();
    this.#time = Math.max(now, this.#time + 1);
    this.#edits = this.#edits.filter(({ time }) => time > Math.min(this.#savedTime, now - WATCHED_MS));
    this.#edits.push({ id, edit, time: this.#time });
    this.#save();
  }

  /** Hear of every change, made here or in another tab. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  #missingFrom({ writers }) {
    // With no writers named, the shelf was cleared or replaced on purpose.
    const held = writers ? Math.max(writers[this.#writer] ?? 0, Date.now() - WATCHED_MS) : Infinity;
    return this.#edits.filter(({ time }) => time > Math.min(held, this.#savedTime));
  }

  #edited(stored) {
    const entries = stored.entries ?? Object.create(null); // an id may be any text, even "constructor"
    for (const { id, edit } of this.#missingFrom(stored)) entries[id] = edit(entries[id] ?? {});
    return entries;
  }

  #save() {
    const stored = this.#load();
    if (!stored.writers) this.#edits = this.#missingFrom(stored);
    if (!stored.trouble && this.#missingFrom(stored).length) {
      const recent = Object.entries(stored.writers ?? {}).filter(([, time]) => time > Date.now() - 2 * WATCHED_MS);
      const writers = { ...Object.fromEntries(recent), [this.#writer]: this.#time };
      if (this.#write(this.#edited(stored), writers)) this.#savedTime = this.#time;
    }
    for (const listener of this.#listeners) listener();
  }

  /** False when there is no room. The next update tries again. */
  #write(entries, writers) {
    const text = JSON.stringify({ version: VERSION, entries, writers });
    return attempt(() => backend.write(this.#name, text) ?? true, false);
  }

  #load() {
    const text = attempt(() => backend.read(this.#name), false);
    if (text === false) return { trouble: "blocked" };
    const found = attempt(() => JSON.parse(text));
    if (found?.version > VERSION) return { trouble: "newer" };
    const { entries, damaged } = salvage(found, this.#format) ?? {};
    const stored = { entries, writers: found?.writers };
    if (!text || damaged?.length === 0) return stored;
    if (text !== this.#toldOf) tellOfDamage(this.#name, text, damaged);
    this.#toldOf = text;
    // Nothing is written over it until a copy is safe.
    if (text !== this.#setAside) this.#setAside = attempt(() => backend.setAside(this.#name, text) ?? text);
    const isMended = text === this.#setAside && this.#write(entries ?? {}, stored.writers);
    return isMended ? stored : { ...stored, trouble: "full" };
  }
}

/** `format` may hold `isSound(entry)`, which is given one field at a time, and `version1: { key, migrate(entry) }`. */
export const shelf = (name, format = {}) => new Shelf(name, format);
