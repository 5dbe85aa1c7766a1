/** Plays one playtest, away from the pages and the service worker. */

/* global wasm_bindgen */
importScripts("sandtable-%VERSION%.js");

self.addEventListener("message", async (/** @type {MessageEvent<{settings: string, stop?: Int32Array}>} */ { data }) => {
  let told = 0;
  /** The program calls this after each game, and stops if it says so. */
  const played = (/** @type {number} */ games) => {
    if (Date.now() - told > 100) {
      told = Date.now();
      postMessage({ played: games });
    }
    return data.stop !== undefined && Atomics.load(data.stop, 0) !== 0;
  };
  Object.assign(self, { played });
  try {
    await wasm_bindgen({ module_or_path: "sandtable-%VERSION%.wasm" });
    postMessage({ report: wasm_bindgen.playtest(data.settings) });
  } catch (fault) {
    postMessage({ fault: `The playtest could not be finished. ${fault}` });
  }
});
