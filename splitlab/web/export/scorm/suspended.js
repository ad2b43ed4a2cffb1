// A student's work as text for cmi.suspend_data: "splitlab", the version, ":", and deflated JSON in base64url.
import { isObject } from "splitlab/url-encoding";

const VERSION = 1;
const LIMIT = 4096;

const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

async function packed(state) {
  const bytes = await through(JSON.stringify(state), new CompressionStream("deflate")).arrayBuffer();
  const binary = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return `splitlab${VERSION}:${btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Everything; then without chapters' own notes, the longest first; then only what the score and ticks rest on. */
function* leaner({ progress, ...notes }) {
  const kept = Object.entries(notes).sort((one, other) => JSON.stringify(one).length - JSON.stringify(other).length);
  for (let count = kept.length; count >= 0; count--) yield { progress, ...Object.fromEntries(kept.slice(0, count)) };
  const entries = Object.entries(progress?.entries ?? {}).map(([slug, { at, underway, answers, ...rest }]) => [
    slug,
    rest,
  ]);
  yield { progress: { ...progress, entries: Object.fromEntries(entries) } };
}

/** Two texts that differ but hold the same work, for saves to take in turn. Throws if even the least does not fit. */
export async function suspend({ set, shelves }) {
  for (const kept of leaner(shelves)) {
    const texts = await Promise.all([0, 1].map((turn) => packed({ set, shelves: kept, turn })));
    if (texts.every(({ length }) => length <= LIMIT)) return texts;
  }
  throw new Error("The work does not fit in the platform's store.");
}

/** `{ set, shelves }`, or else "newer" or "damaged". Deflate's own checksum notices a cut or changed text. */
export async function resume(text) {
  const [, version, body] = text.match(/^splitlab(\d+):(.*)$/s) ?? [];
  if (Number(version) > VERSION) return "newer";
  try {
    const bytes = Uint8Array.from(atob(body.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
    const state = await through(bytes, new DecompressionStream("deflate")).json();
    return Number.isInteger(state.set) && isObject(state.shelves) ? state : "damaged";
  } catch {
    return "damaged";
  }
}
