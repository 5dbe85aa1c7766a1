/** The board of a battle on screen: picking units on it, and what a unit can reach and see. */
import { all, on, shape, whenShown } from "./dom.js";
import { bringIntoView, wasGesture } from "./zoom.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{id: number, name: string, radius: number, models: Point[], states: string[]}} Squad
 */

/** A finger needs this much room round a model, in inches. */
const SLACK = 0.6;

/** The cosine of the angle between two corners of a unit's reach, which are six degrees apart. */
const NEXT_RAY = 0.9945;

/** The outline of what is seen from each spot that has been asked about, while the terrain stands. */
const horizons = new Map();

/** The target whose odds are showing. A second tap fires at it. */
let sighted = "";

/** The question that the board was last zoomed for. */
let framedFor = "";

function parts() {
  const board = document.getElementById("board");
  const [space] = all(board, ".table-space", SVGGElement);
  if (!board || !space) return null;
  /** @type {Squad[]} */
  const squads = JSON.parse(board.dataset.squads ?? "[]");
  /** @type {Point[]} */
  const reach = JSON.parse(board.dataset.reach ?? "[]");
  return { board, space, squads, reach, focus: squads.find((squad) => String(squad.id) === board.dataset.unit) };
}

/** @param {Point[]} points */
const outline = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}Z`;

/** @param {Squad} squad */
function middle({ models }) {
  /** @param {"x" | "y"} axis */
  const mean = (axis) => models.reduce((sum, model) => sum + model[axis], 0) / models.length;
  return { x: mean("x"), y: mean("y") };
}

/** @param {string | number} unit */
const buttonFor = (unit) => all(document, `#question button[data-unit="${unit}"]`, HTMLButtonElement)[0];

/**
 * One of the board's layers, from the bottom up, emptied and refilled.
 * @param {SVGGElement} space
 * @param {"shadow" | "reach" | "picks" | "ghost"} name
 * @param {Element[]} shapes
 */
function fill(space, name, shapes) {
  if (space.childElementCount === 0) space.append(...["shadow", "reach", "picks", "ghost"].map((layer) => shape("g", { class: layer })));
  space.querySelector(`.${name}`)?.replaceChildren(...shapes);
}

/** @param {Point} spot */
const query = ({ x, y }) => `?x=${x.toFixed(1)}&y=${y.toFixed(1)}`;

/**
 * Darkens all that can't be seen from a spot.
 * @param {Point} from
 */
async function shade(from) {
  const { board } = parts() ?? {};
  if (!board) return;
  const eye = query(from);
  board.dataset.eye = eye;
  try {
    if (!horizons.has(eye)) horizons.set(eye, await (await fetch(board.dataset.sight + eye)).json());
  } catch {
    return;
  }
  const now = parts();
  if (!now || now.board.dataset.eye !== eye) return;
  const table = `M0 0H${board.dataset.width}V${board.dataset.depth}H0Z`;
  fill(now.space, "shadow", [shape("path", { d: table + outline(horizons.get(eye)) })]);
}

/**
 * Shows the unit in hand at a spot, or as near to it as it can get, and gives that spot.
 * There is none if this page has no board.
 * @param {Point} wanted
 * @param {number} radius Of a piece that is not yet on the board.
 * @param {boolean} settled Whether the finger has left it there.
 * @returns {Point | null}
 */
export function carry(wanted, radius, settled) {
  const { space, focus, reach } = parts() ?? {};
  if (!space || !reach) return null;
  const from = focus ? middle(focus) : wanted;
  const to = reach.length > 0 ? within(reach, from, wanted) : wanted;
  const bases = focus?.models.map(({ x, y }) => ({ cx: x + to.x - from.x, cy: y + to.y - from.y, r: focus.radius }));
  const isSingle = document.querySelector("#question [data-key=place-model]") !== null;
  const models = ((!isSingle && bases) || [{ cx: to.x, cy: to.y, r: focus?.radius ?? radius }]).map((base) => shape("circle", base));
  fill(space, "ghost", isSingle ? models : [shape("path", { d: outline([from, to]) }), ...models]);
  if (reach.length > 0) say(`${Math.hypot(to.x - from.x, to.y - from.y).toFixed(1)}"`);
  if (settled) shade(to).then(() => preview(to));
  return to;
}

/**
 * Shows where the rules would put each model, if the question can say.
 * @param {Point} to
 */
async function preview(to) {
  const address = parts()?.board.dataset.preview;
  const isCurrent = () => parts()?.board.dataset.preview === address && parts()?.board.dataset.eye === query(to);
  if (!address || !isCurrent()) return;
  /** @type {{models: Point[], text: string} | null} */
  const ending = await fetch(`${address}?x=${to.x}&y=${to.y}`).then((response) => response.json()).catch(() => null);
  const { space, focus } = parts() ?? {};
  if (!ending || !space || !focus || !isCurrent()) return;
  const bases = ending.models.map(({ x, y }) => shape("circle", { cx: x, cy: y, r: focus.radius }));
  fill(space, "ghost", bases);
  say(ending.text);
}

/**
 * A spot, drawn in to an outline that surrounds `from`.
 * @param {Point[]} reach
 * @param {Point} from
 * @param {Point} to
 */
function within(reach, from, to) {
  /** @param {Point} point */
  const polar = ({ x, y }) => ({ angle: Math.atan2(y - from.y, x - from.x), length: Math.hypot(x - from.x, y - from.y) });
  const wanted = polar(to);
  const corners = reach.map((at) => ({ at, ...polar(at) }));
  const closeness = (/** @type {{angle: number}} */ ray) => Math.cos(ray.angle - wanted.angle);
  const rays = corners.filter((ray) => ray.length > 0.05 && closeness(ray) > NEXT_RAY).sort((a, b) => closeness(b) - closeness(a));
  const [nearest] = rays;
  if (!nearest) return { x: Number(from.x.toFixed(2)), y: Number(from.y.toFixed(2)) };
  if (rays.every((ray) => wanted.length <= ray.length)) return to;
  // Only the way to each corner has been tried, so near the edge it keeps to one of those.
  const share = Math.min(wanted.length / nearest.length, 1);
  /** @param {"x" | "y"} axis */
  const along = (axis) => Number((from[axis] + (nearest.at[axis] - from[axis]) * share).toFixed(2));
  return { x: along("x"), y: along("y") };
}

/** @param {string} text */
function say(text) {
  if (!document.querySelector("#board.playing")) document.getElementById("readout")?.replaceChildren(text);
}

function draw() {
  const { space, squads, reach, focus } = parts() ?? {};
  if (!space || !squads || !reach) return;
  sighted = "";
  fill(space, "reach", reach.length > 0 ? [shape("path", { d: outline(reach) })] : []);
  const picks = squads.map((squad) => {
    const role = squad === focus ? "focus" : buttonFor(squad.id) ? "offered" : "other";
    const group = shape("g", { class: role, "data-squad": squad.id });
    group.append(...squad.models.map(({ x, y }) => shape("circle", { cx: x, cy: y, r: squad.radius + SLACK })));
    return group;
  });
  fill(space, "picks", picks);
  const placing = document.querySelector("#question .spot");
  if (focus && !placing) shade(middle(focus));
  const question = document.querySelector("#question [name=prompt]")?.getAttribute("value") ?? "";
  if (question === framedFor) prompt();
  else showQuestion();
  framedFor = question;
}

/** Says what can be done on the board. */
function prompt() {
  const { squads = [], focus } = parts() ?? {};
  if (document.querySelector("#question .spot")) say("Drag on the map. What can't be seen from there is shaded.");
  else if (squads.some((squad) => buttonFor(squad.id))) say(`Tap a unit with an orange halo${focus ? " for the odds" : ""}.`);
  else say("Tap a unit to see its range and sight.");
}

/** Brings the units that the question is about into view. */
export function showQuestion() {
  const { board, squads = [], reach = [], focus } = parts() ?? {};
  const isFree = document.querySelector("#question .spot") && !board?.dataset.preview;
  const concerned = squads.filter((squad) => squad === focus || buttonFor(squad.id));
  bringIntoView(isFree ? [] : [...reach, ...concerned.flatMap((squad) => squad.models)]);
  prompt();
}

on("click", "#board", (_, event) => {
  const id = event.target instanceof Element ? event.target.closest("[data-squad]")?.getAttribute("data-squad") : null;
  const { squads, focus } = parts() ?? {};
  const squad = squads?.find((squad) => String(squad.id) === id);
  if (!id || !squad || wasGesture() || document.querySelector("#question .spot")) return;
  const button = buttonFor(id);
  if (!button) {
    say([`${squad.name}: ${squad.models.length} standing`, ...squad.states].join(", "));
    shade(middle(squad));
  } else if (focus && sighted !== id) {
    sighted = id;
    say(`${squad.name}: ${button.querySelector("small")?.textContent ?? ""} Tap it again to go ahead.`);
    button.focus({ preventScroll: true });
  } else {
    button.click();
  }
});

whenShown(draw);
