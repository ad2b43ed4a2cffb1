// Fetches the bundles that runtime/bundles.py describes.
import { h } from "splitlab/page";

const STALL_MS = 20_000; // a filter that drops packets never answers at all

async function fetched({ url }, arrived) {
  const stalled = new AbortController();
  let timer;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MS);
  };
  wait();
  try {
    const response = await fetch(url, { signal: stalled.signal, referrerPolicy: "no-referrer" });
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    const [reader, chunks] = [response.body.getReader(), []];
    for (let step = await reader.read(); !step.done; step = await reader.read()) {
      wait();
      chunks.push(step.value);
      arrived(step.value.length);
    }
    return await new Blob(chunks).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

async function unwrapped({ url, size }, arrived) {
  const script = h("script", { src: url });
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  script.remove();
  const { body } = await fetch(`data:application/gzip;base64,${script.packed}`);
  const bytes = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  arrived(size);
  return bytes;
}

/** Name → bytes for every bundle. `report` hears the share that has arrived, until one fails. */
export async function download(bundles, report) {
  const total = bundles.reduce((sum, { size }) => sum + size, 0);
  let bytes = 0;
  const arrived = (more) => report(Math.min(1, (bytes += more) / total));
  const load = async (bundle) => [bundle.name, await (bundle.script ? unwrapped : fetched)(bundle, arrived)];
  try {
    return Object.fromEntries(await Promise.all(bundles.map(load)));
  } finally {
    report = () => {};
  }
}
