/** Sends forms and follows links marked `data-swap` without reloading the page. */

import { all, announce, mainOf, on, showOffline } from "./dom.js";
import { morph } from "./morph.js";

const PATIENCE_MS = 15_000;

/** Requests go one at a time, so that an older page never replaces a newer. */
let queue = Promise.resolve(true);

/**
 * Shows the page that a request gives, and says whether the server took the request.
 * @param {() => Promise<Response> | null} request Gives nothing if it is no longer needed.
 * @returns {Promise<boolean>}
 */
export function show(request) {
  queue = queue.then(async () => {
    try {
      const response = await request();
      if (response) replace(await mainOf(response));
      showOffline(false);
      return response?.ok ?? true;
    } catch {
      showOffline(true);
      return false;
    }
  });
  return queue;
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
export function ask(address, options) {
  return fetch(address, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
}

/** @param {HTMLElement | null} fresh */
function replace(fresh) {
  const main = document.querySelector("main");
  if (!main || !fresh) return;
  const question = () => document.querySelector(".question .answer [name=prompt]")?.getAttribute("value");
  const [asked, faceDown] = [question(), all(main, ".back", HTMLElement).map((back) => back.id)];
  morph(main, fresh);
  for (const id of faceDown) document.getElementById(id.replace("back", "front"))?.classList.add("arrived");
  announce();
  if (document.getElementById("problems")) document.getElementById("problems")?.scrollIntoView({ block: "center" });
  else if (question() !== asked && (question() || document.getElementById("result"))) window.scrollTo(0, 0);
}

on("submit", "form[data-swap]", async (form, event) => {
  event.preventDefault();
  if (!(form instanceof HTMLFormElement) || form.ariaBusy === "true") return;
  const body = new FormData(form);
  const button = event.submitter;
  if (button instanceof HTMLButtonElement && button.name) body.append(button.name, button.value);
  form.ariaBusy = "true";
  const taken = await show(async () => {
    const response = await ask(form.action, { method: "POST", body });
    // The redirect has lost this page's query, such as the way that the map is turned.
    const lostQuery = response.redirected && location.search !== new URL(response.url).search;
    return lostQuery ? ask(location.href) : response;
  });
  form.ariaBusy = null;
  form.closest("dialog")?.close();
  if (taken) form.reset();
});

on("click", "a[data-swap]", (link, event) => {
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  history.replaceState(null, "", link.href);
  show(() => ask(location.href));
});

// Enter would press a form's first button, which is seldom the one beside the field.
on("keydown", ".answer input", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const [beside] = all(input.closest(".counter, .counts"), "button[name]", HTMLButtonElement);
  const [last] = all(input.closest("form"), ".submit button", HTMLButtonElement);
  (beside ?? last)?.click();
});
