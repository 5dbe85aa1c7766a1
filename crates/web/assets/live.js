/** Keeps a game's or a tournament's page up to date, with one stream that is open only while the page is in view. */

import { all, showOffline } from "./dom.js";
import { ask, show } from "./swap.js";

/** The server speaks every ten seconds. */
const SILENCE_MS = 25_000;
const RETRY_MS = 2_000;

/** @type {EventSource | undefined} */
let stream;
let watchdog = 0;

const followed = () => all(document, "[data-events]", HTMLElement)[0]?.dataset;

function connect() {
  stream?.close();
  clearTimeout(watchdog);
  const address = followed()?.events;
  if (!address || document.hidden) return;
  stream = new EventSource(address);
  stream.addEventListener("version", async (event) => {
    reconnectAfter(SILENCE_MS);
    const page = address.replace(/\/events$/, "") + location.search;
    const shown = await show(() => (followed()?.version === event.data ? null : ask(page)));
    if (!shown) reconnectAfter(RETRY_MS);
  });
  stream.addEventListener("heartbeat", () => reconnectAfter(SILENCE_MS));
  stream.addEventListener("error", () => {
    stream?.close();
    showOffline(true);
    reconnectAfter(RETRY_MS);
  });
  reconnectAfter(SILENCE_MS);
}

/** @param {number} delay */
function reconnectAfter(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    showOffline(true);
    connect();
  }, delay);
}

document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("offline", () => showOffline(followed() !== undefined));
window.addEventListener("pageshow", connect);
window.addEventListener("pagehide", () => stream?.close());
