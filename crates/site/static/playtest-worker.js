/** Plays one playtest, away from the pages and the service worker. */

/* global wasm_bindgen */
importScripts("sandtable-%VERSION%.js");

/**
 * How far a playtest has got. Another version of the program may play other games, so it starts afresh.
 * @typedef {{version: string, bookmarks: string[]}} Place
 */

self.addEventListener("message", async (/** @type {MessageEvent<{settings: string, place: Place | null, stop?: Int32Array}>} */ { data }) => {
  /** @type {Place} */
  const place = data.place?.version === "%VERSION%" ? data.place : { version: "%VERSION%", bookmarks: [] };
  let told = 0;
  /**
   * The program calls this after each game, and stops if it says so.
   * @param {number} games
   * @param {number} stint
   * @param {string} bookmark
   */
  const played = (games, stint, bookmark) => {
    // A stint with no games leaves no bookmark.
    while (place.bookmarks.length < stint) place.bookmarks.push("");
    place.bookmarks[stint] = bookmark;
    if (Date.now() - told > 250) {
      told = Date.now();
      postMessage({ played: games, place });
    }
    return data.stop !== undefined && Atomics.load(data.stop, 0) !== 0;
  };
  Object.assign(self, { played });
  try {
    await wasm_bindgen({ module_or_path: "sandtable-%VERSION%.wasm" });
    postMessage({ report: wasm_bindgen.playtest(data.settings, place.bookmarks) });
  } catch (fault) {
    postMessage({ fault: `The playtest could not be finished. ${fault}` });
  }
});
