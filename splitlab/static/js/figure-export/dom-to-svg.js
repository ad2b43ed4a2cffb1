// Copies what an element shows into plain SVG shapes and text, which slide and drawing programs can open.
import { patternsOf } from "splitlab/figure-export/gradients";
import { svg } from "splitlab/figure-export/shapes";

const SIDES = ["Top", "Right", "Bottom", "Left"];
const LOOKS =
  `fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin
  opacity display visibility font-family font-size font-weight text-anchor dominant-baseline paint-order`.split(/\s+/);

const pixels = (length) => Number.parseFloat(length) || 0;
const visible = (colour) => !/^rgba\(.*, 0\)$|transparent/.test(colour);

function box({ x, y, width, height }, style, grown, looks) {
  const radius = style.borderTopLeftRadius;
  const rounding = Math.min(radius.endsWith("%") ? (pixels(radius) * width) / 100 : pixels(radius), height / 2);
  const rx = rounding && Math.max(0, rounding + grown);
  return svg("rect", {
    x: x - grown,
    y: y - grown,
    width: width + 2 * grown,
    height: height + 2 * grown,
    rx,
    ...looks,
  });
}

/** A box's rings (shadows with no blur), background and borders. */
function* decorations(place, style) {
  for (const [, fill, spread] of [
    ...style.boxShadow.matchAll(/(rgba?\(.*?\)) 0px 0px 0px ([\d.]+)px(?! inset)/g),
  ].reverse()) {
    yield box(place, style, Number(spread), { fill });
  }
  if (visible(style.backgroundColor)) yield box(place, style, 0, { fill: style.backgroundColor });
  for (const pattern of patternsOf(place, style))
    yield* [pattern, box(place, style, 0, { fill: `url(#${pattern.id})` })];
  const borders = SIDES.map((side) => ({
    stroke: style[`border${side}Color`],
    "stroke-width": pixels(style[`border${side}Width`]),
    "stroke-dasharray": /dashed|dotted/.test(style[`border${side}Style`]) ? "4 3" : null,
    fill: "none",
  }));
  if (borders.every((each) => each["stroke-width"])) {
    yield box(place, style, -borders[0]["stroke-width"] / 2, borders[0]);
    return;
  }
  const [left, top, right, bottom] = [place.x, place.y, place.x + place.width, place.y + place.height];
  const corners = [`${left} ${top}`, `${right} ${top}`, `${right} ${bottom}`, `${left} ${bottom}`];
  for (const [side, looks] of borders.entries()) {
    if (looks["stroke-width"]) yield svg("path", { d: `M${corners[side]}L${corners[(side + 1) % 4]}`, ...looks });
  }
}

/** An outline that marks a part, such as a wrong answer. The keyboard's is no part of the figure. */
function* outline(element, place, style) {
  if (style.outlineStyle === "none" || element.matches(":focus")) return;
  const width = pixels(style.outlineWidth);
  const looks = { fill: "none", stroke: style.outlineColor, "stroke-width": width };
  yield box(place, style, pixels(style.outlineOffset) + width / 2, looks);
}

/** The coloured square before a key's words, which has no box of its own to measure. */
function* swatch(element, place) {
  const style = getComputedStyle(element, "::before");
  if (style.content !== '""' || style.display !== "inline-block") return;
  const [width, height] = [pixels(style.width), pixels(style.height)];
  yield* decorations({ x: place.x, y: place.y + (place.height - height) / 2, width, height }, style);
}

/** A shape that the style sheet cuts out and lays over a box, such as an envelope's flap. */
function* cutOut(element, place, { borderLeftWidth, borderTopWidth }) {
  const style = getComputedStyle(element, "::before");
  if (style.content !== '""' || style.position !== "absolute" || !style.clipPath.startsWith("polygon")) return;
  const corner = [
    place.x + pixels(borderLeftWidth) + pixels(style.left),
    place.y + pixels(borderTopWidth) + pixels(style.top),
  ];
  const size = [style.width, style.height].map(pixels);
  const points = style.clipPath
    .match(/-?[\d.]+%?/g)
    .map((length, at) => corner[at % 2] + pixels(length) * (length.endsWith("%") ? size[at % 2] / 100 : 1));
  yield svg("polygon", { points: points.join(" "), fill: style.backgroundColor });
}

const fontOf = (style) =>
  Object.fromEntries(
    ["family", "size", "weight", "style"].map((each) => [`font-${each}`, style.getPropertyValue(`font-${each}`)]),
  );

/** A list's bullet or number. */
function* marker(element, place, style) {
  if (style.display !== "list-item" || style.listStyleType === "none") return;
  const size = pixels(style.fontSize);
  const text = style.listStyleType === "decimal" ? `${[...element.parentNode.children].indexOf(element) + 1}.` : "•";
  const y = place.y + pixels(style.paddingTop) + (pixels(style.lineHeight) || 1.4 * size) / 2 + 0.3 * size;
  yield svg("text", { x: place.x - 0.4 * size, y, "text-anchor": "end", fill: style.color, ...fontOf(style) }, text);
}

const CASES = {
  uppercase: (text) => text.toUpperCase(),
  capitalize: (text) => text.replace(/(^| )./g, (start) => start.toUpperCase()),
};

/** One `text` for each line that the browser has broken the words into. */
function* words(node, style) {
  const [range, lines] = [new Range(), []];
  for (const { index, 0: word } of node.data.matchAll(/[^\s-]+-?|-/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const [place, last] = [range.getBoundingClientRect(), lines.at(-1)];
    if (last?.place.top === place.top) last.end = index + word.length;
    else if (place.width) lines.push({ place, start: index, end: index + word.length });
  }
  const [font, cased] = [fontOf(style), CASES[style.textTransform] ?? String];
  for (const { place, start, end } of lines) {
    const upright = style.writingMode === "horizontal-tb";
    const [x, y] = upright ? [place.x, place.y + place.height * 0.72] : [place.x + place.width * 0.72, place.bottom];
    const transform = upright ? null : `rotate(-90 ${x} ${y})`;
    yield svg(
      "text",
      { x, y, transform, fill: style.color, ...font },
      cased(node.data.slice(start, end).replace(/\s+/g, " ")),
    );
  }
}

/** A line that keeps its pixels on the page must still grow with the file. */
function scaleStroke(part, { a, b }) {
  const scaled = (length) => rounded(pixels(length) / (Math.hypot(a, b) || 1));
  for (const name of ["stroke-width", "stroke-dasharray"]) {
    part.setAttribute(name, part.getAttribute(name).replace(/[\d.]+(px)?/g, scaled));
  }
}

/** A copy of an inline drawing that no longer needs the page's style sheets. */
function drawing(element, { x, y, width, height }) {
  const copy = element.cloneNode(true);
  const originals = [element, ...element.querySelectorAll("*")];
  for (const [row, part] of [copy, ...copy.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(originals[row]);
    for (const name of ["class", "style"]) part.removeAttribute(name);
    for (const name of LOOKS)
      part.setAttribute(name, style.getPropertyValue(name).replace(/url\(".*#(.*)"\)/, "url(#$1)"));
    if (style.vectorEffect === "non-scaling-stroke") scaleStroke(part, originals[row].getScreenCTM());
    const { parentNode } = originals[row];
    if (row && originals[row].getScreenCTM && !originals[row].closest("pattern") && style.display !== "none") {
      const { a, b, c, d, e, f } = parentNode.getScreenCTM().inverse().multiply(originals[row].getScreenCTM());
      if ([a, d].every(Number.isFinite)) part.setAttribute("transform", `matrix(${[a, b, c, d, e, f].map(rounded)})`);
    }
  }
  const overflow = getComputedStyle(element).overflow;
  for (const [name, value] of Object.entries({ x, y, width, height, overflow })) copy.setAttribute(name, value);
  return copy;
}

const rounded = (number) => Number(number.toFixed(4));

const layers = new WeakMap();
const stacked = (shapes) => shapes.sort((one, other) => (layers.get(one) ?? 0) - (layers.get(other) ?? 0));

/** What is in view of a box that scrolls. */
const cropped = (shapes, { x, y, width, height }) =>
  svg("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }, ...stacked(shapes));

function shapesOf(element, ready) {
  const [style, place] = [getComputedStyle(element), element.getBoundingClientRect()];
  if (style.display === "none" || style.opacity === "0" || element.matches(".unseen, [data-unsaved]")) return [];
  if (ready.has(element)) return [svg("g", { transform: `translate(${place.x} ${place.y})` }, ready.get(element))];
  if (element instanceof SVGSVGElement) return [...decorations(place, style), drawing(element, place)];
  const shown = style.visibility === "visible";
  const own = (paint) => [...paint(element, place, style)];
  const parts = shown ? [...decorations(place, style), ...[outline, swatch, cutOut, marker].flatMap(own)] : [];
  for (const node of element.childNodes) {
    if (node instanceof Element) parts.push(...shapesOf(node, ready));
    else if (node instanceof Text && shown) parts.push(...words(node, style));
  }
  if (style.overflowY === "auto" && element.scrollHeight > element.clientHeight + 1) return [cropped(parts, place)];
  if (style.opacity === "1" && style.zIndex === "auto") return parts;
  // As on the page, its layer counts against cousins too: a lid must cover the fruit in its box.
  const group = svg("g", { opacity: style.opacity }, ...stacked(parts));
  layers.set(group, Number(style.zIndex) || 0);
  return [group];
}

/** Shapes in the window's coordinates. `ready` maps an element to a drawing that is to stand in its place. */
export const painted = (element, ready) => stacked(shapesOf(element, ready));
