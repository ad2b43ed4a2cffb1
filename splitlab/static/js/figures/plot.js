// A Bokeh plot that is embedded when first shown; after that a frame only replaces its data.
import { glide } from "splitlab/figures/transitions";
import { answerPointing } from "splitlab/figures/tooltips";
import { followType, isAlone } from "splitlab/figures/scaling";
import { spaced } from "splitlab/figures/spacing";
import { h } from "splitlab/page";

export class Plot {
  #parts = null;
  #embedding = null;
  #frame = null;
  #guess = null;
  #stopGliding = () => {};

  constructor(name, item, element, backend = "canvas") {
    Object.assign(this, { name, item, element, backend });
  }

  draw(frame) {
    this.#frame = frame;
    this.#embedding ??= this.#embed();
    if (this.#parts) this.#update();
  }

  /** Mark a value on the "x" or "y" axis as the student's guess; null hides the mark. */
  markGuess(guess) {
    this.#guess = guess;
    if (this.#parts) this.#updateGuess();
  }

  /** What it shows now, as an SVG element. A canvas has only pixels, so a twin is drawn out of sight. */
  async asVectors() {
    const { width, height } = this.element.getBoundingClientRect();
    const holder = h("div", { style: `position:fixed;left:-200vw;top:0;width:${width}px;height:${height}px` });
    const twin = new Plot(this.name, this.item, holder, "svg");
    document.body.append(holder);
    try {
      twin.markGuess(this.#guess);
      twin.draw(this.#frame);
      const view = await twin.#embedding;
      await view.ready;
      const markup = view.export("svg", false).ctx.get_serialized_svg(true);
      view.remove();
      return new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    } finally {
      holder.remove();
    }
  }

  async #embed() {
    // A canvas does not redraw when a font arrives late.
    await document.fonts.load('13px "Source Sans 3"').catch(() => {});
    const drawing = structuredClone(this.item.drawing);
    drawing.doc.roots[0].attributes.output_backend = this.backend;
    const views = await Bokeh.embed.embed_item(drawing, this.element);
    const view = [...views].find(({ model }) => model.x_range);
    const { model: figure, canvas_view } = view;
    canvas_view.events_el.removeAttribute("tabindex"); // a plot takes no keys, so Tab has no reason to stop on it
    const named = (name) => [...figure.references()].find((model) => model.name === name && !model.data);
    const axes = ["x", "y"].map((side) => {
      const [model, range] = [named(side), figure[`${side}_range`]];
      const drawn = { range: [range.start, range.end], label: model.axis_label };
      const ticks = { ticks: model.ticker.ticks, overrides: model.major_label_overrides };
      return { side, model, range, drawn, ticks, shown: "{}" };
    });
    const layers = figure.renderers.map(({ data_source, glyph }, place) => ({
      ...this.item.marks[place],
      source: data_source,
      glyph,
    }));
    this.#parts = { view, layers, axes, span: named("guess"), label: named("guess-label") };
    this.element.bokehFigure = figure;
    const respace = () => isAlone() && this.#update(false);
    followType(figure, this.element, this.item.height, respace);
    for (const side of ["inner_width", "inner_height"]) figure.properties[side].change.connect(respace);
    answerPointing(this.element, view, layers, this.item.axes);
    this.#update();
    this.#updateGuess();
    return view;
  }

  #update(eased = true) {
    for (const axis of this.#parts.axes) updateAxis(axis, this.#frame.axes[`${this.name}.${axis.side}`] ?? {});
    this.#stopGliding();
    const [{ view, layers, axes }, { tables }] = [this.#parts, this.#frame];
    const own = isAlone() ? spaced(view, layers, tables) : layers.map(({ name }) => tables[name]);
    this.#stopGliding = glide(this.element, layers, own, axes[1].range.end, eased);
  }

  #updateGuess() {
    const { span, label } = this.#parts;
    span.visible = label.visible = this.#guess !== null;
    if (!this.#guess) return;
    const { axis, value } = this.#guess;
    span.setv({ dimension: axis === "y" ? "width" : "height", location: value });
    const place = axis === "y" ? { x: 6, x_units: "screen", y: value } : { x: value, y: 6, y_units: "screen" };
    const [start, end] = this.#parts.axes[0].drawn.range;
    const leftwards = axis === "x" && value > (start + end) / 2; // so that it stays inside the plot
    label.setv({ ...place, text_align: leftwards ? "right" : "left", x_offset: leftwards ? -4 : 4, y_offset: 3 });
  }
}

function updateAxis(axis, state) {
  // Touching an axis makes Bokeh lay the whole plot out again.
  if (JSON.stringify(state) === axis.shown) return;
  axis.shown = JSON.stringify(state);
  const [start, end] = state.range ?? axis.drawn.range;
  axis.range.setv({ start, end });
  axis.model.axis_label = state.label ?? axis.drawn.label;
  if (!axis.ticks.ticks) return;
  axis.model.ticker.ticks = state.ticks?.map(([place]) => place) ?? axis.ticks.ticks;
  axis.model.major_label_overrides = state.ticks ? new Map(state.ticks) : axis.ticks.overrides;
}
