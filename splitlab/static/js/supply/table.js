// Frames from the table inside an exported file. export/table.py writes it.
import { config } from "splitlab/page";

const bytes = Uint8Array.from(atob(config.table.packed), (character) => character.charCodeAt(0));
const unpacked = new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));

/** The values of a knob that this file holds for a scene. */
export const stops = (name, scene) => config.table.stops[scene][name];

/** Every position, with what course/lesson_review.py found there. */
export async function findings() {
  const { pool, frames } = await unpacked;
  const widened = (partial, [name, values]) =>
    partial.flatMap((knobs) => values.map((value) => ({ ...knobs, [name]: value })));
  return Object.entries(config.table.stops).flatMap(([scene, knobStops]) =>
    Object.entries(knobStops)
      .reduce(widened, [{}])
      .map((knobs, place) => ({ scene, knobs, ...pool[frames[scene][place].at(-1)] })),
  );
}

export async function frame(knobs, scene) {
  const { pool, frames } = await unpacked;
  let place = 0;
  for (const [name, values] of Object.entries(config.table.stops[scene])) {
    place = place * values.length + values.indexOf(knobs[name]);
  }
  const take = (index) => pool[index];
  const [tables, readouts, verdict, descriptions, axes, rest, files] = frames[scene][place].map(take);
  return {
    tables: mapValues(tables, (table) => mapValues(take(table), take)),
    readouts: mapValues(readouts, take),
    verdict,
    descriptions,
    axes,
    files: mapValues(files, take),
    ...rest,
  };
}
