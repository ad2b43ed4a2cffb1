// A tab's uploads stay on the server while it moves between pages. Only this tab knows the secret that finds them.
import { call } from "splitlab/wire";

const KEY = "splitlab-uploads";

/** Resolves to the roles and options that were last used, or null if the server holds none. */
export async function resumeUploads() {
  const { secret, request } = await call("resume", stored());
  stored(secret);
  return request;
}

function stored(secret) {
  try {
    if (secret) sessionStorage.setItem(KEY, secret);
    return sessionStorage.getItem(KEY);
  } catch {
    return null; // The audit still works, on this one page.
  }
}
