/** Dragging a marker or a unit on the map. The two number fields hold the answer. */

import { carry } from "./board.js";
import { all, on, shape, whenShown } from "./dom.js";
import { wasGesture } from "./zoom.js";

/** A finger can't be finer than this, in inches. */
const GRID = 0.5;
const SMALLEST_RADIUS = 1.2;

/**
 * The parts of a map that is being placed on.
 * @param {HTMLElement} spot
 */
function partsOf(spot) {
  const [space] = all(document.getElementById("board") ?? spot, ".table-space", SVGGElement);
  const [x, y] = all(spot, "[data-axis]", HTMLInputElement);
  return space && x && y ? { space, x, y, width: Number(spot.dataset.width), depth: Number(spot.dataset.depth) } : null;
}

/**
 * Draws the piece, with its distances from the two nearest edges.
 * @param {HTMLElement} spot
 * @param {boolean} settled Whether the finger has left it there.
 */
function draw(spot, settled) {
  const parts = partsOf(spot);
  if (!parts) return;
  const radius = Math.max(Number(spot.dataset.radius), SMALLEST_RADIUS);
  const wanted = { x: Number(parts.x.value), y: Number(parts.y.value) };
  const carried = carry(wanted, radius, settled);
  const { x, y } = carried ?? wanted;
  if (carried && !spot.contains(document.activeElement)) [parts.x.value, parts.y.value] = [String(x), String(y)];
  const side = x <= parts.width / 2 ? { at: 0, hour: 9 } : { at: parts.width, hour: 3 };
  const end = y <= parts.depth / 2 ? { at: 0, hour: 12 } : { at: parts.depth, hour: 6 };
  if (!carried) {
    const guide = shape("path", { class: "guide", d: `M${side.at} ${y}H${x}V${end.at}` });
    parts.space.replaceChildren(guide, shape("circle", { class: "piece", cx: x, cy: y, r: radius }));
  }
  /** @type {(along: number, edge: {at: number, hour: number}) => string} */
  const from = (along, edge) => `${Number(Math.abs(along - edge.at).toFixed(1))}" from ${edge.hour} o'clock`;
  spot.querySelector("output")?.replaceChildren(`${from(x, side)}, ${from(y, end)}`);
}

/** The maps that can be dragged on: a question's own, or the board while a question wants a spot. */
const MAPS = ".spot .map, #board.placing";

/**
 * @param {HTMLElement} map
 * @param {PointerEvent} event
 */
function follow(map, event) {
  const [spot] = all(document, map.id === "board" ? "#question .spot" : ".spot", HTMLElement).filter((it) => map.id || it.contains(map));
  const parts = spot && partsOf(spot);
  if (!spot || !parts) return;
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(parts.space.getScreenCTM()?.inverse());
  /** @type {(inches: number, most: number) => string} */
  const snap = (inches, most) => String(Math.min(Math.max(Math.round(inches / GRID) * GRID, 0), most));
  parts.x.value = snap(point.x, parts.width);
  parts.y.value = snap(point.y, parts.depth);
  draw(spot, event.type === "pointerup");
}

on("pointerdown", MAPS, (map, event) => {
  if (!(event.target instanceof SVGElement)) return;
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  map.setPointerCapture(event.pointerId);
  // The first finger of a pinch must not carry the unit off.
  if (map.id !== "board") follow(map, event);
});

for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
  on(type, MAPS, (map, event) => {
    if (map.hasPointerCapture(event.pointerId) && !wasGesture()) follow(map, event);
  });
}

on("input", ".spot", (spot) => draw(spot, true));

/**
 * A quick drag would otherwise count as a fling, and the browser would spend the next tap on stopping it.
 * @param {Event} event
 */
function holdStill(event) {
  if (event.currentTarget instanceof Element && event.currentTarget.matches(MAPS)) event.preventDefault();
}

whenShown(() => {
  for (const spot of all(document, ".spot", HTMLElement)) draw(spot, true);
  for (const map of all(document, MAPS, HTMLElement)) map.addEventListener("touchmove", holdStill, { passive: false });
});
