// Getting fields stored by a platform that may lose them.
//
// Moodle sends only the fields that differ from its last request, even if that request failed, and it reports
// success when the network is down. So sending a field again takes two commits: another value, then the true one.

const SCORE = "core.score.raw";
const OTHER_VALUES = { "core.lesson_status": "incomplete", "core.exit": "", type: "fill-in", result: "neutral" };

/** A value that the field accepts, and that does little harm if it is the last to arrive. */
function otherValue(name, value) {
  if (typeof value === "number") return Math.round(Math.abs(value - 0.01) * 100) / 100;
  return OTHER_VALUES[name] ?? OTHER_VALUES[name.split(".").at(-1)] ?? value.slice(0, -1);
}

const isOptional = (name) => name.startsWith("interactions."); // a platform need not have these

export class Delivery {
  #platform;
  #texts = null;
  #fields = {};
  #stored; // as far as is known
  #doubted = new Set(); // sent in a commit that failed
  #turn = 0;

  /** `stored` is what the platform has at the start. */
  constructor(platform, stored = {}) {
    [this.#platform, this.#stored] = [platform, stored];
  }

  /** Hand over the work, as `suspend` gives it, and the fields that report on it. */
  hand(texts, fields) {
    [this.#texts, this.#fields] = [texts, fields];
    this.#set(this.#changed()); // a platform may also commit by itself, as when its page closes
  }

  /** Whether all of it is now stored. A commit proves nothing unless the platform is `reachable`. */
  commit(moreFields, { reachable, closing = false }) {
    this.#fields = { ...this.#fields, ...moreFields };
    const changed = this.#changed();
    // The score goes twice unless the page is closing, so that one request lost in silence does not lose it.
    const twice = changed.filter(([name]) => reachable && (this.#doubted.has(name) || (name === SCORE && !closing)));
    const others = twice.map(([name, value]) => [name, otherValue(name, value)]);
    const answers = [...(others.length ? [others] : []), changed].map((fields) => this.#send(fields));
    const stored = reachable && answers.every(Boolean);
    if (stored) this.#stored = this.#fields;
    this.#doubted = new Set(stored ? [] : changed.map(([name]) => name));
    return stored;
  }

  #changed() {
    return Object.entries(this.#fields).filter(
      ([name, value]) => value !== this.#stored[name] || this.#doubted.has(name),
    );
  }

  #set(fields) {
    const all = this.#texts ? [["suspend_data", this.#texts[this.#turn]], ...fields] : [];
    return all.map(([name, value]) => this.#platform.set({ [name]: value }) || isOptional(name)).every(Boolean);
  }

  #send(fields) {
    const taken = this.#set(fields);
    this.#turn = 1 - this.#turn;
    return this.#platform.commit() && taken;
  }
}
