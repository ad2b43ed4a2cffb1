// CSS does not reach a canvas, so a plot's text and dots follow the page's type here. On a projector or a slide, its text is also darkened.
const USUAL_TYPE_PX = 16;
const LEAST_DOTS = 0.55;
const LEAST_TITLE_PX = 8;
const ruler = document.createElement("canvas").getContext("2d");

const isAlone = () => document.documentElement.matches(".alone");
const isScaled = () => document.documentElement.matches(".projector, .alone");

function textWidth(text, size) {
  ruler.font = `${size}px "Source Sans 3"`;
  return ruler.measureText(text).width;
}

/** A function that sets a property to some multiple of its present size. One that varies by row is left alone. */
function resizer(model, name) {
  const usual = model[name];
  const size = usual.value ?? usual;
  return (times) => {
    if (usual.field) return;
    const value = typeof size === "string" ? `${parseFloat(size) * times}px` : size * times;
    model[name] = usual.value === undefined ? value : { ...usual, value };
  };
}

/** `usualHeight` is the plot's on a whole page. */
export function followType(figure, element, usualHeight) {
  const models = [...figure.references()];
  const having = (name) => models.filter((model) => name in model.properties);
  const resizers = (...names) => names.flatMap((name) => having(name).map((model) => resizer(model, name)));
  const glyphs = figure.renderers.map(({ glyph }) => glyph);
  const texts = [
    ...resizers("text_font_size", "axis_label_text_font_size", "major_label_text_font_size"),
    ...resizers("min_border_top", "min_border_right"), // where the names of lines stand
    ...glyphs.filter(({ text }) => text).flatMap((glyph) => [resizer(glyph, "x_offset"), resizer(glyph, "y_offset")]),
  ];
  const dots = glyphs.filter(({ size }) => size).map((glyph) => resizer(glyph, "size"));
  const greys = ["axis_label_text_color", "major_label_text_color"].flatMap((name) =>
    having(name).map((model) => ({ model, name, usual: model[name] })),
  );

  let applied = 1;

  function apply() {
    const { fontSize, color } = getComputedStyle(document.body);
    const type = parseFloat(fontSize) / USUAL_TYPE_PX;
    if (!isScaled() && applied === type) return; // touching a size makes Bokeh lay the plot out again
    applied = isScaled() ? null : type;
    const room = Math.max(isAlone() ? LEAST_DOTS : 1, element.clientHeight / usualHeight);
    for (const resize of texts) resize(type);
    for (const resize of dots) resize(Math.min(room, Math.max(1, type)));
    for (const { model, name, usual } of greys) model[name] = isScaled() ? color : usual;
    if (isAlone()) fitTitle(figure.left[0], element.clientHeight);
  }
  for (const type of ["projector", "resized"]) document.addEventListener(type, apply);
  apply();
}

/** In a low frame, the upright axis may be shorter than its title. */
function fitTitle(axis, height) {
  if (!axis?.axis_label) return;
  const size = parseFloat(axis.axis_label_text_font_size);
  const room = height - 3.5 * size; // the title is centred beside the marks, above the other axis
  const fitting = (size * room) / textWidth(axis.axis_label, size);
  if (fitting < size) axis.axis_label_text_font_size = `${Math.max(LEAST_TITLE_PX, fitting)}px`;
}
