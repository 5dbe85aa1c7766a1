/** Zooming and panning the board: two fingers, a drag, the wheel with Ctrl, or its buttons. */

import { all, on, whenShown } from "./dom.js";

/** @typedef {import("./board.js").Point} Point */

const MOST_ZOOM = 6;
/** A finger that goes farther than this many pixels is dragging, and not tapping. */
const TAP_SLACK = 8;
/** On a board narrower than this many pixels, the models are too small to play with unzoomed. */
const NARROW = 600;
/** What is brought into view has this many inches round it. */
const MARGIN = 4;
/** About how much of the drawing's height is the table. The legend below it may be covered. */
const TABLE_SHARE = 0.85;

/** The part that is showing: its top left corner, in the drawing's units, and how much it is enlarged. */
let view = { x: 0, y: 0, zoom: 1 };
/** The whole drawing. */
let whole = { width: 1, height: 1 };
let applied = "";
/** The share of the board's height that the question leaves clear. */
let clear = 1;

/** @type {Map<number, Point>} */
const fingers = new Map();
let travelled = 0;
let pinched = false;

const drawing = () => all(document, "#board > svg", SVGSVGElement)[0];

/** Whether the latest touch moved the board, and so meant nothing on it. */
export const wasGesture = () => pinched || (travelled > TAP_SLACK && !document.querySelector("#board.placing"));

/**
 * Shows a part of the board, or the nearest part that lies within it.
 * @param {typeof view} wanted
 */
function look({ x, y, zoom }) {
  const svg = drawing();
  if (!svg) return;
  const [width, height] = [whole.width / zoom, whole.height / zoom];
  const left = zoom < 1 ? (whole.width - width) / 2 : Math.min(Math.max(x, 0), whole.width - width);
  view = { x: left, y: zoom > leastZoom() ? Math.max(Math.min(y, whole.height - height * clear), 0) : 0, zoom };
  applied = `${view.x} ${view.y} ${width} ${height}`;
  svg.setAttribute("viewBox", applied);
  svg.classList.toggle("zoomed", zoom > leastZoom());
}

/** At this, all of the table is clear of the question. A long table must shrink for that. */
const leastZoom = () => Math.min(clear / TABLE_SHARE, 1);

/** @param {number} zoom */
const allowed = (zoom) => Math.min(Math.max(zoom, leastZoom()), MOST_ZOOM);

/**
 * Enlarges the board, so that what was at one spot on the screen comes to another.
 * @param {number} factor
 * @param {Point} from
 * @param {Point} to
 */
function carry(factor, from, to) {
  const toDrawing = drawing()?.getScreenCTM()?.inverse();
  const [held, under] = [from, to].map(({ x, y }) => new DOMPoint(x, y).matrixTransform(toDrawing));
  if (!held || !under) return;
  const zoom = allowed(view.zoom * factor);
  const shrink = view.zoom / zoom;
  look({ x: held.x - (under.x - view.x) * shrink, y: held.y - (under.y - view.y) * shrink, zoom });
}

/** How many pixels of the board the question covers, and how far the page can scroll with what is said above it in view. */
function overlap() {
  const top = (/** @type {string} */ selector) => document.querySelector(selector)?.getBoundingClientRect().top ?? Infinity;
  return { covered: (drawing()?.getBoundingClientRect().bottom ?? 0) - top("#question"), spare: top("#guide[open], #board") };
}

/** Scrolls the board out from under the question, as far as it can. */
function uncover() {
  const { covered, spare } = overlap();
  scrollBy(0, Math.max(Math.min(covered, spare), 0));
}

/**
 * On a phone, zooms in on some spots of the table, or with none, shows all of it.
 * @param {Point[]} spots
 */
export function bringIntoView(spots) {
  const svg = drawing();
  const matrix = all(svg ?? null, ".table-space", SVGGElement)[0]?.transform.baseVal.getItem(0).matrix;
  if (!svg || !matrix || svg.clientWidth > NARROW) return;
  const { covered, spare } = overlap();
  clear = Math.min(Math.max(1 - (covered - spare) / svg.clientHeight, 0.4), 1);
  requestAnimationFrame(uncover);
  const corners = spots.flatMap(({ x, y }) => [-MARGIN, MARGIN].map((out) => new DOMPoint(x + out, y + out).matrixTransform(matrix)));
  if (corners.length === 0) return look({ x: 0, y: 0, zoom: leastZoom() });
  const [xs, ys] = [corners.map((it) => it.x), corners.map((it) => it.y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const height = whole.height * clear;
  const zoom = allowed(Math.min(whole.width / (right - left), height / (bottom - top), MOST_ZOOM / 2));
  look({ x: (left + right - whole.width / zoom) / 2, y: (top + bottom - height / zoom) / 2, zoom });
}

/** The middle of the fingers, and how far apart they are. */
function grip() {
  const [one = { x: 0, y: 0 }, other = one] = fingers.values();
  return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, span: Math.hypot(one.x - other.x, one.y - other.y) };
}

on("pointerdown", "#board", (_, event) => {
  if (event.isPrimary) [travelled, pinched] = [0, false];
  if (event.isPrimary) fingers.clear();
  if (event.target instanceof SVGElement) fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  pinched ||= fingers.size > 1;
});

document.addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  const before = grip();
  fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  const now = grip();
  travelled += Math.hypot(now.x - before.x, now.y - before.y);
  if (wasGesture()) carry(before.span > 0 ? now.span / before.span : 1, before, now);
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  document.addEventListener(type, (event) => fingers.delete(event.pointerId));
}

on("click", "[data-zoom]", (button) => {
  const { x = 0, y = 0, width = 0, height = 0 } = drawing()?.getBoundingClientRect() ?? {};
  const middle = { x: x + width / 2, y: y + height / 2 };
  carry(Number(button.dataset.zoom), middle, middle);
});

/** @param {WheelEvent} event */
function wheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  const pointer = { x: event.clientX, y: event.clientY };
  carry(event.deltaY < 0 ? 1.15 : 1 / 1.15, pointer, pointer);
}

// Each new page brings the whole drawing back.
whenShown(() => {
  const svg = drawing();
  if (!svg) return;
  if (svg.getAttribute("viewBox") !== applied) whole = { width: svg.viewBox.baseVal.width, height: svg.viewBox.baseVal.height };
  svg.addEventListener("wheel", wheel, { passive: false });
  look(view);
});
