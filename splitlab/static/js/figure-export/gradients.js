// A box's CSS gradients as SVG patterns. The words read here are those of a computed style, where lengths are px or %.
import { svg } from "splitlab/figure-export/shapes";

const TURNS = { "to top": 0, "to right": 90, "to bottom": 180, "to left": 270 };
const COLOUR = /^((?:rgba?|color)\(.*?\))(.*)$/;
let made = 0;

/** Split at the commas that are in no brackets. */
function listed(text) {
  const parts = [""];
  let depth = 0;
  for (const letter of text) {
    depth += (letter === "(") - (letter === ")");
    if (letter === "," && !depth) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts.map((part) => part.trim());
}

const along = (length, whole) => Number.parseFloat(length) * (length.endsWith("%") ? whole / 100 : 1);

/** Each colour, and how many pixels it lies along the gradient. */
function stopsOf(parts, whole) {
  const stops = parts.flatMap((part) => {
    const [, colour, places] = part.match(COLOUR) ?? [];
    return colour
      ? (places.match(/\S+/g) ?? [null]).map((place) => ({ colour, at: place && along(place, whole) }))
      : [];
  });
  stops[0].at ??= 0;
  stops.at(-1).at ??= whole;
  for (let row = 1; row < stops.length; row++) {
    const [before, next] = [stops[row - 1].at, stops.findIndex(({ at }, later) => later >= row && at !== null)];
    stops[row].at = Math.max(before, before + (stops[next].at - before) / (next - row + 1));
  }
  return stops;
}

function gradient([, repeating, kind, inside], width, height, id) {
  const parts = listed(inside);
  const degrees = TURNS[parts[0]] ?? (parts[0].endsWith("deg") ? Number.parseFloat(parts[0]) : 180);
  const [across, down] = [Math.sin((degrees * Math.PI) / 180), -Math.cos((degrees * Math.PI) / 180)];
  const whole = kind === "radial" ? Math.hypot(width, height) / 2 : Math.abs(width * across) + Math.abs(height * down);
  const stops = stopsOf(parts, whole);
  const end = repeating ? stops.at(-1).at : whole;
  const [x1, y1] = [(width - whole * across) / 2, (height - whole * down) / 2];
  const shape =
    kind === "radial"
      ? { cx: width / 2, cy: height / 2, r: end }
      : { x1, y1, x2: x1 + end * across, y2: y1 + end * down };
  return svg(
    `${kind}Gradient`,
    { id, gradientUnits: "userSpaceOnUse", spreadMethod: repeating ? "repeat" : "pad", ...shape },
    ...stops.map(({ colour, at }) => svg("stop", { offset: at / end, "stop-color": colour })),
  );
}

/** A pattern for each gradient in the background, the lowest first. Tiles start at the box's corner. */
export function* patternsOf({ x, y, width, height }, style) {
  const sizes = listed(style.backgroundSize);
  for (const [layer, image] of [...listed(style.backgroundImage).entries()].reverse()) {
    const found = image.match(/^(repeating-)?(linear|radial)-gradient\((.*)\)$/);
    if (!found || !width || !height) continue;
    const [wide, tall = ""] = sizes[layer % sizes.length].split(" ");
    const tile = { width: along(wide, width) || width, height: along(tall, height) || height };
    const id = `gradient-${++made}`;
    yield svg(
      "pattern",
      { id: `${id}-tiles`, patternUnits: "userSpaceOnUse", x, y, ...tile },
      gradient(found, tile.width, tile.height, id),
      svg("rect", { ...tile, fill: `url(#${id})` }),
    );
  }
}
