/** Plays the other side's turn back on the board, one unit at a time. */

import { showQuestion } from "./board.js";
import { all, mainOf, on, recall, remember, whenShown } from "./dom.js";
import { ask } from "./swap.js";
import { bringIntoView } from "./zoom.js";

/** @typedef {{sentence: string, pieces: Element, spots: import("./board.js").Point[]}} Showing */

const SLIDE_MS = 600;
/** A showing lasts this long, and longer by each letter that there is to read. */
const PAUSE_MS = 1200;
const LETTER_MS = 25;

/** @type {Showing[]} */
let showings = [];
/** Which of them is on the board. There is none while the board shows the game as it stands. */
let position = -1;
/** @type {Element[]} The summary that follows them. */
let losses = [];
let isPaused = false;
let timer = 0;
/** How far the game had got when they were fetched. */
let fetchedAt = "";
/** @type {Element | undefined} The pieces that the player last saw. */
let lastSeen;

const panel = () => document.getElementById("playback");
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * The middle of each unit, by its id.
 * @param {Element | null} pieces
 */
function middles(pieces) {
  const middle = (/** @type {DOMRect} */ box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  const outlines = all(pieces, "[data-piece] > :first-child", SVGGraphicsElement);
  return new Map(outlines.map((outline) => [outline.parentElement?.dataset.piece, middle(outline.getBBox())]));
}

/**
 * Puts pieces on the board in place of the game's own. Units slide from where they were.
 * @param {Element | undefined} pieces With none, the game's own come back.
 */
function lay(pieces) {
  const [own, earlier] = [document.querySelector("#board .pieces:not(.past)"), document.querySelector("#board .past")];
  const before = middles(earlier);
  earlier?.remove();
  document.getElementById("board")?.classList.toggle("playing", pieces !== undefined);
  lastSeen = pieces ?? /** @type {Element | undefined} */ (own?.cloneNode(true));
  const past = pieces?.cloneNode(true);
  if (!(past instanceof Element)) return;
  past.classList.add("past");
  own?.after(past);
  for (const [id, to] of isStill() ? [] : middles(past)) {
    const from = before.get(id) ?? to;
    if (from.x === to.x && from.y === to.y) continue;
    const slide = [{ transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)` }, { transform: "none" }];
    past.querySelector(`[data-piece="${id}"]`)?.animate(slide, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
}

/**
 * Shows one unit's action, or past the last of them, the game as it stands.
 * @param {number} wanted
 */
function go(wanted) {
  clearTimeout(timer);
  const showing = showings[wanted];
  if (position >= 0 && !showing) document.getElementById("losses")?.replaceChildren(...losses);
  position = showing ? wanted : -1;
  lay(showing?.pieces);
  panel()?.classList.toggle("running", showing !== undefined);
  panel()?.querySelector("[data-play=pause]")?.replaceChildren(isPaused ? "Play" : "Pause");
  if (!showing) return showQuestion();
  document.getElementById("readout")?.replaceChildren(`${wanted + 1} of ${showings.length}. ${showing.sentence}`);
  bringIntoView(showing.spots);
  if (!isPaused) timer = setTimeout(() => go(wanted + 1), PAUSE_MS + LETTER_MS * showing.sentence.length);
}

/**
 * With reduced motion, it waits to be stepped through.
 * @param {number} first
 */
function start(first) {
  isPaused = isStill();
  go(first);
}

/**
 * Fetches the turn so far, and plays what this tab has not yet shown of it.
 * @param {string} address
 */
async function catchUp(address) {
  const wantedAt = fetchedAt;
  panel()?.setAttribute("aria-busy", "true");
  const page = await ask(address + location.search).then((response) => (response.ok ? mainOf(response) : null), () => null);
  if (wantedAt !== fetchedAt) return;
  panel()?.removeAttribute("aria-busy");
  showings = all(page, "#showings > li", HTMLElement).flatMap((item) => {
    const pieces = all(item, "template", HTMLTemplateElement)[0]?.content.querySelector(".pieces");
    return pieces ? [{ sentence: item.textContent ?? "", pieces, spots: JSON.parse(item.dataset.spots ?? "[]") }] : [];
  });
  losses = [...(page?.querySelector("#losses")?.children ?? [])];
  panel()?.classList.toggle("empty", page !== null && showings.length === 0);

  const turn = page?.querySelector("#showings")?.getAttribute("data-turn");
  const [told, seen] = [showings.map((showing) => `${turn} ${showing.sentence}`), recall(address) ?? []];
  remember(address, told);
  if (position >= 0 && told[0] === seen[0]) go(position);
  else start(told.findIndex((sentence, nth) => sentence !== seen[nth]));
}

on("click", "[data-play]", (button, event) => {
  if (showings.length === 0) return;
  event.preventDefault();
  const order = button.dataset.play;
  if (order === "again") return start(0);
  isPaused = order === "pause" ? !isPaused : true;
  go({ pause: position, back: Math.max(position - 1, 0), next: position + 1 }[order ?? ""] ?? -1);
});

// A player who goes on with the game has seen enough.
on("click", "#question", () => {
  if (position >= 0) go(-1);
});

on("submit", "#question", () => document.getElementById("losses")?.replaceChildren());

whenShown(() => {
  const { playback, moment = "" } = document.getElementById("game")?.dataset ?? {};
  if (!playback) return;
  if (moment === fetchedAt) return position >= 0 ? go(position) : lay(undefined);
  fetchedAt = moment;
  clearTimeout(timer);
  // The board stays as it was until it is known how it came to change.
  lay(lastSeen);
  catchUp(playback);
});
