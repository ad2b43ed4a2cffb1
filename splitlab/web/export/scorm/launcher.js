// The page that the platform opens. It holds the session and the student's shelves while chapters come and go.
import { drawBar } from "homework/bar";
import { Delivery } from "homework/delivery";
import { setOf } from "homework/learner";
import { itemsOf, report } from "homework/marks";
import { connect, isReachable } from "homework/platform";
import { resume, suspend } from "homework/suspended";
import { byId, config, notice } from "splitlab/page";

const NOTES_DELAY_MS = 2000; // a chapter may write a note at each move of a slider
const RETRY_MS = 10_000;
const SUSPEND = { "core.exit": "suspend" }; // also when complete, or the next visit would be a fresh attempt
const NO_PLATFORM =
  "This homework has to be opened from its course page, which records it. Teachers: upload the zip file there as a SCORM package.";
const NEWER = "Your work was saved by a newer version of this homework. It is left as it is. Please tell your teacher.";
const DAMAGED = "Your saved work could not be read, so you start again. The score that was recorded still stands.";
const NOT_SAVED = "The course platform has not saved your latest work. Keep this page open: it will try again.";

const pages = byId("pages");

function close(reason) {
  pages.hidden = true;
  Object.assign(byId("closed"), { hidden: false, textContent: reason });
}

class Sitting {
  #platform;
  #delivery;
  #state;
  #recorded; // what the platform had at the start, which is never taken back
  #saving = Promise.resolve();
  #edits = 0;
  #handedEdits = 0;
  #savedEdits = 0;
  #timer;
  #hasFailed = false;
  #ended = false;

  constructor(platform, state) {
    [this.#platform, this.#state] = [platform, state];
    const [status, score] = [platform.get("core.lesson_status"), Number.parseFloat(platform.get("core.score.raw"))];
    this.#recorded = { completed: ["completed", "passed"].includes(status), score: score || 0 };
    this.#delivery = new Delivery(platform, { "core.lesson_status": status, "core.score.raw": score });
    addEventListener("online", () => this.save());
    addEventListener("beforeunload", (event) => {
      if (this.#hasFailed && this.#edits > this.#savedEdits) event.preventDefault();
    });
  }

  addressOf = (slug, scene, beat) => {
    const query = String(new URLSearchParams({ ...(scene && { scene }), ...(beat && { beat }) }));
    return `set-${this.#state.set + 1}/${slug}.html${query && `?${query}`}`;
  };

  read(name) {
    return name in this.#state.shelves ? JSON.stringify(this.#state.shelves[name]) : null;
  }

  write(name, text) {
    const { version, entries } = JSON.parse(text); // the rest is for tabs that share a shelf
    if (JSON.stringify({ version, entries }) === this.read(name)) return;
    this.#state.shelves[name] = { version, entries };
    this.#edits++;
    if (!this.#hasFailed) byId("saved").textContent = "Saving…";
    this.save(name === "progress" ? 0 : NOTES_DELAY_MS);
  }

  /** Where a person can still rescue it. */
  setAside(text) {
    this.#platform.set({ comments: text.slice(0, 4096) });
  }

  /** Hand everything to the platform at once, and ask it to store that after `delay`. */
  save(delay = 0) {
    const [state, edits] = [structuredClone(this.#state), this.#edits];
    const items = itemsOf(config, state.set, state.shelves.progress?.entries);
    drawBar(items, this.addressOf);
    const hand = async () => {
      const texts = await suspend(state);
      if (this.#ended) return;
      this.#delivery.hand(texts, { ...SUSPEND, ...report(items, this.#recorded) });
      this.#handedEdits = edits;
      this.#after(delay, () => this.#commit());
    };
    this.#saving = this.#saving.then(hand).catch(() => this.#tell(false));
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  async #commit() {
    const reachable = await isReachable();
    if (this.#ended) return;
    const stored = this.#delivery.commit(this.#place(), { reachable });
    if (stored) this.#savedEdits = this.#handedEdits;
    this.#tell(stored);
  }

  #tell(stored) {
    if (stored === this.#hasFailed) notice("saving", stored ? "" : NOT_SAVED);
    this.#hasFailed = !stored;
    byId("saved").textContent = stored ? (this.#savedEdits === this.#edits ? "Saved" : "Saving…") : "Not saved";
    if (!stored) this.#after(RETRY_MS, () => this.save());
  }

  #place() {
    const { pathname = "", search } = pages.contentDocument?.location ?? {};
    const [, slug] = pathname.match(/([\w-]+)\.html$/) ?? [];
    const [scene, beat] = ["scene", "beat"].map((name) => new URLSearchParams(search).get(name));
    return slug ? { "core.lesson_location": `${slug}/${scene ?? ""}${beat ? `/${beat}` : ""}` } : {};
  }

  end() {
    this.#ended = true;
    clearTimeout(this.#timer);
    this.#delivery.commit(this.#place(), { reachable: true, closing: true });
  }
}

function whereToOpen(platform) {
  const [slug, scene, beat] = platform.get("core.lesson_location").split("/");
  const chapter = config.chapters.find((each) => each.slug === slug);
  return chapter ? [slug, chapter.steps.find(([name]) => name === scene)?.[0], beat] : [config.chapters[0].slug];
}

async function open(platform) {
  let sitting;
  platform.set(SUSPEND);
  addEventListener("pagehide", () => {
    sitting?.end();
    platform.finish();
  });
  // By then the session has ended, and someone else may have signed in.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

  const [learner, text] = [platform.get("core.student_id"), platform.suspended()];
  const found = text ? await resume(text) : {};
  if (found === "newer") return close(NEWER);
  const set = found.set < config.sets ? found.set : setOf(learner, config.sets);
  sitting = new Sitting(platform, { set, shelves: found.shelves ?? {} });
  if (found === "damaged") {
    sitting.setAside(text);
    notice("resume", DAMAGED);
  }
  window.splitlabShelves = sitting;
  byId("learner").textContent = `Learner id: ${learner}. Data set ${set + 1} of ${config.sets}.`;
  pages.src = sitting.addressOf(...whereToOpen(platform));
  pages.hidden = false;
  sitting.save();
}

const platform = connect();
if (platform) open(platform).catch((error) => close(`${error.message} Nothing was changed. Please open it again.`));
else close(NO_PLATFORM);
