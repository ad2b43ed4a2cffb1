// Where the store's shelves lie: in localStorage. A page whose import map names another module here keeps them elsewhere.

const keyOf = (name) => `splitlab.${name}`;

/** The shelf's text, or null. Throws when storage is blocked. */
export const read = (name) => localStorage.getItem(keyOf(name));

/** Throws when the text does not fit. */
export const write = (name, text) => localStorage.setItem(keyOf(name), text);

/** Keep a copy of text that cannot be read whole, so that a person can still rescue it. */
export function setAside(name, text) {
  localStorage.setItem(`${keyOf(name)}.unreadable.${Date.now()}`, text);
}

/** Call the listener whenever another page may have changed the shelf. */
export function watch(name, listener) {
  addEventListener("storage", ({ key }) => [keyOf(name), null].includes(key) && listener());
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}
