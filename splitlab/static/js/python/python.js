// Python in a worker. Nothing loads until `start` or `call`. runtime/worker.js is the other end.
import { download } from "splitlab/python/download";

export class Stopped extends Error {}

export class Python {
  ready = false;
  #source;
  #listeners;
  #files = null;
  #worker = null;
  #starting = null;
  #stopping = new AbortController();
  #waiting = new Map();
  #sent = 0;

  /** `progress(text, share)` hears how loading goes, and `printed(text)` what Python sends to `_page.show`. */
  constructor(source, listeners) {
    this.#source = source;
    this.#listeners = listeners;
  }

  /** What starting costs, to tell the student first. */
  get cost() {
    const { host } = this.#source;
    return host ? `about 12 MB, from ${host}` : "from this course’s own files";
  }

  start() {
    const { signal } = this.#stopping;
    this.#starting ??= new Promise((resolve, reject) => {
      signal.onabort = () => reject(signal.reason);
      this.#boot(signal).then(resolve, (error) => signal.aborted || this.stop(error));
    });
    return this.#starting;
  }

  /** Call a function with JSON values, and get its result. */
  async call(module, name, ...values) {
    await this.start();
    return this.#send({ module, name, values });
  }

  /** End whatever is running. The next call starts afresh, from the files already here. */
  stop(reason = new Stopped()) {
    this.#worker?.terminate();
    this.#stopping.abort(reason);
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
    this.#stopping = new AbortController();
    this.#worker = this.#starting = null;
    this.ready = false;
  }

  async #boot(signal) {
    const loading = (share) => this.#starting && this.#listeners.progress("Loading Python…", share);
    this.#listeners.progress("Loading Python…", 0);
    this.#files ??= download(this.#source.bundles, loading).catch(() => {
      this.#files = null;
      throw new Error(this.#advice());
    });
    const files = await this.#files;
    signal.throwIfAborted();
    this.#listeners.progress("Starting Python…", null);
    try {
      this.#worker = new Worker(this.#source.worker, { type: "module" });
      this.#worker.onmessage = ({ data }) => signal.aborted || this.#receive(data);
      this.#worker.onerror = ({ message }) =>
        this.stop(new Error(`Python stopped: ${message ?? "this browser blocked it"}.`));
      await this.#send({ files });
    } catch (error) {
      if (signal.aborted) throw error;
      this.#files = null;
      throw new Error(`Python could not start: ${error.message}. Try again, or use a current browser.`);
    }
    this.ready = true;
  }

  #advice() {
    const { host } = this.#source;
    if (!host)
      return "Python could not be loaded from this course’s files. Check the connection, or that the whole folder was copied, and try again.";
    return (
      `Python could not be loaded from ${host}. Check your connection and try again. For a room with no internet, ` +
      "run “splitlab runtime DIR” once, then add “--runtime DIR” to “splitlab serve” or “splitlab export”."
    );
  }

  #send(message) {
    const id = ++this.#sent;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      this.#worker.postMessage({ id, ...message });
    });
  }

  #receive({ id, result, error, fatal, printed }) {
    if (printed) return this.#listeners.printed?.(printed);
    if (fatal && this.ready) return this.stop(new Error(`Python stopped: ${error}. It will start afresh next time.`));
    const { resolve, reject } = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error === undefined) resolve(result);
    else reject(new Error(error));
  }
}
