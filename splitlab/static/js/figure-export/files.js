// A figure as an SVG or PNG file.
import { painted } from "splitlab/figure-export/dom-to-svg";
import { svg } from "splitlab/figure-export/shapes";

const MARGIN = 12;
const PNG_SCALE = 3; // sharp on a full slide

function asDataUrl(blob) {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
}

/** An image may load no font, so the file carries those that it uses. */
async function fontsOf(markup) {
  const faces = [...document.querySelector("style").sheet.cssRules].filter((rule) => rule instanceof CSSFontFaceRule);
  const used = faces.filter(({ style }) => markup.includes(style.getPropertyValue("font-family").replaceAll('"', "")));
  const carried = async ({ cssText }) => {
    const [, address] = cssText.match(/url\("?(.*?)"?\)/);
    const inline = await asDataUrl(await (await fetch(address)).blob());
    return cssText.replace(address, () => inline);
  };
  return (await Promise.all(used.map(carried))).join("\n");
}

/** `ready` is as for `painted`. */
export async function asSvg(element, title, ready) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const [wide, tall] = [Math.max(width, element.scrollWidth), height].map((size) => Math.ceil(size) + 2 * MARGIN);
  const shapes = svg("g", { transform: `translate(${MARGIN - x} ${MARGIN - y})` }, ...painted(element, ready));
  const paper = svg("rect", { width: wide, height: tall, fill: "#fff" });
  const fonts = svg("style", {}, await fontsOf(shapes.innerHTML));
  const size = { width: wide, height: tall, viewBox: `0 0 ${wide} ${tall}` };
  const whole = svg("svg", size, svg("title", {}, title), fonts, paper, shapes);
  return new Blob([new XMLSerializer().serializeToString(whole)], { type: "image/svg+xml" });
}

export async function asPng(drawing) {
  const image = Object.assign(new Image(), { src: await asDataUrl(drawing) });
  await image.decode();
  const [width, height] = [image.width * PNG_SCALE, image.height * PNG_SCALE];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const draw = () => canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  draw();
  // Safari starts to read an image's fonts only when it is first drawn.
  await new Promise((resolve) => setTimeout(resolve, 200));
  draw();
  return new Promise((resolve) => canvas.toBlob(resolve));
}
