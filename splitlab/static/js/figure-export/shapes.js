// Making SVG elements that any program can read.

const SVG = "http://www.w3.org/2000/svg";

/** A browser gives a mixed colour as `color(srgb …)`, which is newer than SVG's own colours. */
const plainColour = (text) =>
  text.replace(/color\(srgb (\S+) (\S+) ([^\s)]+)(?: \/ (\S+))?\)/, (_, red, green, blue, alpha) => {
    const levels = [red, green, blue].map((share) => Math.round(share * 255)).join(", ");
    return alpha ? `rgba(${levels}, ${alpha})` : `rgb(${levels})`;
  });

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) element.setAttribute(name, plainColour(String(value)));
  }
  element.append(...children);
  return element;
}
