// What must outlive a reload but stay out of the address bar. The history entry serves when storage is blocked.

export const [HOSTED, JOINED, TICKET] = ["splitlab.host", "splitlab.joined", "splitlab.ticket"];
export const LEFT_AT = "splitlab.left"; // the query of the page that this tab left for the class's own
export const [TAB, BROWSER] = ["sessionStorage", "localStorage"];

export function stored(storage, name) {
  try {
    return window[storage].getItem(name);
  } catch {
    return null;
  }
}

/** Returns whether it could. */
export function store(storage, name, value) {
  try {
    window[storage].setItem(name, value);
    return true;
  } catch {
    return false;
  }
}

/** This tab's value, or else the one last kept by any tab. */
export const kept = (name) => history.state?.[name] || stored(TAB, name) || stored(BROWSER, name);

export function keep(name, value) {
  history.replaceState({ ...history.state, [name]: value }, "");
  for (const storage of [TAB, BROWSER]) store(storage, name, value);
}

/** Another tab may have kept a newer value, which stays. */
export function forget(name, value) {
  history.replaceState({ ...history.state, [name]: null }, "");
  for (const storage of [TAB, BROWSER]) if (stored(storage, name) === value) store(storage, name, "");
}
