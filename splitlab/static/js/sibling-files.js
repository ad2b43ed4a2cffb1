// Whether the files that were exported beside this page are still there.
import { h } from "splitlab/page";

const GONE = [403, 404, 410]; // some hosts forbid what they lack

const isOnHost = (address) =>
  fetch(address, { method: "HEAD" }).then(
    ({ status }) => !GONE.includes(status),
    () => true,
  );

/** From disk `fetch` is refused. A preload reads the file, and runs nothing in it. */
function isOnDisk(href) {
  const link = h("link", { rel: "preload", as: "script", href });
  return new Promise((resolve) => {
    link.onload = () => resolve(true);
    link.onerror = () => resolve(false);
    document.head.append(link);
  }).finally(() => link.remove());
}

const looks = new Map();

function isThere(address) {
  if (!looks.has(address)) looks.set(address, (location.protocol.startsWith("http") ? isOnHost : isOnDisk)(address));
  return looks.get(address);
}

/** A page that cannot find even itself cannot look, so it misses nothing. */
export const isMissing = async (file) => !(await isThere(file)) && isThere(location.href.split("#")[0]);
