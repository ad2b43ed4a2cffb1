// A question's words and numbers, on the projector and on a phone.
import { h } from "splitlab/page";

export const letter = (place) => String.fromCharCode(65 + place);

/** A chapter's words are HTML that the server made from its lesson. Typed words are only ever text. */
export function words({ chapter }, text) {
  const span = h("span");
  span[chapter ? "innerHTML" : "textContent"] = text;
  return span;
}

/** As `Scale.text` in Python. */
export function onScale({ percent, unit }, value) {
  const options = { style: percent ? "percent" : "decimal", maximumFractionDigits: 6 };
  return (value + 0).toLocaleString("en-US", options).replace("-", "−") + unit;
}

export const heading = ({ number, title }, votes) =>
  [`Question ${number}`, title, votes > 1 && "second vote"].filter(Boolean).join(" · ");

export const answerLabel = ({ chapter }) => (chapter ? "Measured" : "Answer");
