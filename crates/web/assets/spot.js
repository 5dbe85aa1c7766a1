/** Dragging a marker or a unit on the map. The two number fields hold the answer. */

import { all, on, whenShown } from "./dom.js";

/** A finger can't be finer than this, in inches. */
const GRID = 0.5;
const SMALLEST_RADIUS = 1.2;

/**
 * The parts of a map that is being placed on.
 * @param {HTMLElement} spot
 */
function partsOf(spot) {
  const [space] = all(spot, ".table-space", SVGGElement);
  const [x, y] = all(spot, "[data-axis]", HTMLInputElement);
  return space && x && y ? { space, x, y, width: Number(spot.dataset.width), depth: Number(spot.dataset.depth) } : null;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/**
 * Draws the piece, with its distances from the two nearest edges.
 * @param {HTMLElement} spot
 */
function draw(spot) {
  const parts = partsOf(spot);
  if (!parts) return;
  const [x, y] = [Number(parts.x.value), Number(parts.y.value)];
  const side = x <= parts.width / 2 ? { at: 0, hour: 9 } : { at: parts.width, hour: 3 };
  const end = y <= parts.depth / 2 ? { at: 0, hour: 12 } : { at: parts.depth, hour: 6 };
  parts.space.replaceChildren(
    shape("path", { class: "guide", d: `M${side.at} ${y}H${x}V${end.at}` }),
    shape("circle", { class: "piece", cx: x, cy: y, r: Math.max(Number(spot.dataset.radius), SMALLEST_RADIUS) }),
  );
  /** @type {(along: number, edge: {at: number, hour: number}) => string} */
  const from = (along, edge) => `${Number(Math.abs(along - edge.at).toFixed(1))}" from ${edge.hour} o'clock`;
  spot.querySelector("output")?.replaceChildren(`${from(x, side)}, ${from(y, end)}`);
}

/**
 * @param {HTMLElement} map
 * @param {PointerEvent} event
 */
function follow(map, event) {
  const spot = map.parentElement;
  const parts = spot && partsOf(spot);
  if (!spot || !parts) return;
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(parts.space.getScreenCTM()?.inverse());
  /** @type {(inches: number, most: number) => string} */
  const snap = (inches, most) => String(Math.min(Math.max(Math.round(inches / GRID) * GRID, 0), most));
  parts.x.value = snap(point.x, parts.width);
  parts.y.value = snap(point.y, parts.depth);
  draw(spot);
}

on("pointerdown", ".spot .map", (map, event) => {
  map.setPointerCapture(event.pointerId);
  follow(map, event);
});
on("pointermove", ".spot .map", (map, event) => {
  if (map.hasPointerCapture(event.pointerId)) follow(map, event);
});
on("input", ".spot", draw);

/**
 * A quick drag would otherwise count as a fling, and the browser would spend the next tap on stopping it.
 * @param {Event} event
 */
function holdStill(event) {
  event.preventDefault();
}

whenShown(() => {
  all(document, ".spot", HTMLElement).forEach(draw);
  for (const map of all(document, ".spot .map", HTMLElement)) map.addEventListener("touchmove", holdStill, { passive: false });
});
