// Saying what is wrong, and bringing the control that mends it into view.
import { byId } from "splitlab/page";

const nameOf = (control) => (control.labels?.[0] ?? control.querySelector("legend"))?.firstChild.textContent.trim();

function reveal(control) {
  const section = control.closest("details");
  if (section) section.open = true;
  control.setAttribute("aria-invalid", "true");
}

export function clearProblem() {
  byId("problem").textContent = "";
  for (const control of document.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
}

/** The server's messages put the names of controls in curly quotes. */
export function showProblem(message) {
  for (const control of document.querySelectorAll(".audit-page :is(select, fieldset, .field input)"))
    if (message.includes(`“${nameOf(control)}”`)) reveal(control);
  byId("problem").textContent = message;
  byId("problem").scrollIntoView({ block: "nearest" });
}

/** A browser says nothing of a bad value that it cannot focus, as in a closed section. */
export function checkForm(form) {
  const bad = form.querySelector(":is(input, select):invalid");
  if (!bad) return true;
  clearProblem();
  reveal(bad);
  byId("problem").textContent = `“${nameOf(bad)}”: ${bad.validationMessage}`;
  bad.reportValidity();
  return false;
}
