// The course platform, through SCORM 1.2's API.

const PATIENCE_MS = 8000;

function apiAbove(frame) {
  for (let at = frame; at; at = at.parent === at ? null : at.parent) {
    try {
      if (at.API?.LMSInitialize) return at.API;
    } catch {
      // A frame of another site.
    }
  }
  return null;
}

const succeeded = (answer) => String(answer) === "true";

function timespan(ms) {
  const seconds = Math.min(Math.round(ms / 1000), 9999 * 3600);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

let hasAnswered = false;

/** Whether the platform's server answers now. In a player that lets a package fetch nothing, the browser is believed. */
export async function isReachable() {
  try {
    await fetch(location.href, { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    hasAnswered = true;
    return true;
  } catch {
    return !hasAnswered && navigator.onLine;
  }
}

/** A session that has begun, or null. */
export function connect() {
  const api = apiAbove(window) ?? apiAbove(opener ?? top.opener);
  if (!api || !succeeded(api.LMSInitialize(""))) return null;
  const began = performance.now();
  const get = (name) => String(api.LMSGetValue(`cmi.${name}`) ?? "");
  const set = (values) =>
    Object.entries(values)
      .map(([name, value]) => succeeded(api.LMSSetValue(`cmi.${name}`, String(value))))
      .every(Boolean);
  return {
    set,
    get,
    /** Throws when there is earlier work that the platform cannot give, so that nothing is written over it. */
    suspended() {
      const text = get("suspend_data");
      if (!text && Number(api.LMSGetLastError()) && get("core.entry") !== "ab-initio") {
        throw new Error("The course platform could not give your saved work.");
      }
      return text;
    },
    commit() {
      set({ "core.session_time": timespan(performance.now() - began) });
      return succeeded(api.LMSCommit(""));
    },
    finish: () => api.LMSFinish(""),
  };
}
