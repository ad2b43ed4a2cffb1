// Stands in for static/js/storage-backend.js: a student's work lies with the launcher, and never in the browser's storage.

function launchersShelves() {
  try {
    return parent.splitlabShelves;
  } catch {
    return undefined; // framed by another site
  }
}

const shelves = launchersShelves();
// On its own, the page would take answers that nobody records.
if (!shelves) location.replace("../index.html");

export const read = (name) => shelves.read(name);

export const write = (name, text) => shelves.write(name, text);

export const setAside = (_name, text) => shelves.setAside(text);

export const watch = () => {};
