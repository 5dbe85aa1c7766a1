/** Fetches pages, and shows them without reloading. */

import { all, announce, mainOf, on, showOffline } from "./dom.js";
import { morph } from "./morph.js";

const PATIENCE_MS = 15_000;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Requests go one at a time, so that an older page never replaces a newer.
 * @template T
 * @param {() => Promise<T>} work
 */
export function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/**
 * Shows the page that a request gives, and says whether the server took the request.
 * @param {() => Promise<Response> | null} request Gives nothing if it is no longer needed.
 */
export function show(request) {
  return inTurn(async () => {
    try {
      const response = await request();
      // The server is busy or away, and the page that is showing is better than one that says so.
      if (response && (response.status === 429 || response.status >= 500)) throw new Error(response.statusText);
      if (response) replace(await mainOf(response));
      showOffline(false);
      return response?.ok ?? true;
    } catch {
      showOffline(true);
      return false;
    }
  });
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 * @param {number} [patience] How many milliseconds the whole of the reply may take.
 */
export function ask(address, options, patience = PATIENCE_MS) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), patience);
  return fetch(address, { ...options, signal: limit.signal });
}

/** @param {HTMLElement | null} fresh */
export function replace(fresh) {
  const main = document.querySelector("main");
  if (!main || !fresh) return;
  const question = () => document.querySelector(".question .answer [name=prompt]")?.getAttribute("value");
  const [asked, faceDown] = [question(), all(main, ".back", HTMLElement).map((back) => back.id)];
  morph(main, fresh, fresh.querySelector("#problems") !== null);
  for (const id of faceDown) document.getElementById(id.replace("back", "front"))?.classList.add("arrived");
  announce();
  if (document.getElementById("problems")) document.getElementById("problems")?.scrollIntoView({ block: "center" });
  else if (question() !== asked && (question() || document.getElementById("result"))) showTop();
}

/** Brings a new question into view. An attack's card needs the whole screen. */
function showTop() {
  document.getElementById("question")?.scrollTo(0, 0);
  const card = document.querySelector("#question .to-roll")?.closest("#question");
  if (card) card.scrollIntoView();
  else window.scrollTo(0, 0);
}

on("click", "a[data-swap]", (link, event) => {
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  show(() => ask(location.href));
});
