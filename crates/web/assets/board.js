/** The board of a battle on screen: picking units on it, and what a unit can reach and see. */
import { all, on, shape, whenShown } from "./dom.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{id: number, name: string, radius: number, models: Point[], states: string[]}} Squad
 */

/** A finger needs this much room round a model, in inches. */
const SLACK = 0.6;

/** The outline of what is seen from each spot that has been asked about, while the terrain stands. */
const horizons = new Map();

/** The target whose odds are showing. A second tap fires at it. */
let sighted = "";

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

/**
 * Darkens all that can't be seen from a spot.
 * @param {Point} from
 */
async function shade(from) {
  const { board } = parts() ?? {};
  if (!board) return;
  const query = `?x=${from.x.toFixed(1)}&y=${from.y.toFixed(1)}`;
  board.dataset.eye = query;
  try {
    if (!horizons.has(query)) horizons.set(query, await (await fetch(board.dataset.sight + query)).json());
  } catch {
    return;
  }
  const now = parts();
  if (!now || now.board.dataset.eye !== query) return;
  const table = `M0 0H${board.dataset.width}V${board.dataset.depth}H0Z`;
  fill(now.space, "shadow", [shape("path", { d: table + outline(horizons.get(query)) })]);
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
  const models = (bases ?? [{ cx: to.x, cy: to.y, r: radius }]).map((base) => shape("circle", base));
  fill(space, "ghost", [shape("path", { d: outline([from, to]) }), ...models]);
  if (reach.length > 0) say(`${focus?.name} moves ${Math.hypot(to.x - from.x, to.y - from.y).toFixed(1)}"`);
  if (settled) shade(to);
  return to;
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
  const rays = reach.map(polar).filter((ray) => ray.length > 0.05 && Math.cos(ray.angle - wanted.angle) > 0.998);
  const most = rays.length > 0 ? Math.min(...rays.map((ray) => ray.length)) - 0.05 : 0;
  const share = wanted.length > most ? most / wanted.length : 1;
  /** @param {"x" | "y"} axis */
  const along = (axis) => Number((from[axis] + (to[axis] - from[axis]) * share).toFixed(2));
  return { x: along("x"), y: along("y") };
}

/** @param {string} text */
function say(text) {
  document.getElementById("readout")?.replaceChildren(text);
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
  const offered = squads.some((squad) => buttonFor(squad.id));
  if (!placing) say(offered ? `Tap a unit with an orange halo${focus ? " for the odds" : ""}.` : "Tap a unit to see what it can.");
  else if (reach.length === 0) say("Drag on the map. What can't be seen from there is shaded.");
}

on("click", "#board", (_, event) => {
  const id = event.target instanceof Element ? event.target.closest("[data-squad]")?.getAttribute("data-squad") : null;
  const { squads, focus } = parts() ?? {};
  const squad = squads?.find((squad) => String(squad.id) === id);
  if (!id || !squad || document.querySelector("#question .spot")) return;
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
