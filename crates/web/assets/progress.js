/** Keeps a page that shows work under way up to date, until the work is done. */
import { whenShown } from "./dom.js";
import { ask, show } from "./swap.js";

const PAUSE_MS = 700;
let timer = 0;

function watch() {
  clearTimeout(timer);
  if (!document.querySelector("progress") || document.querySelector("[data-playtest]")) return;
  timer = setTimeout(async () => {
    if (!(await show(() => ask(location.href)))) watch();
  }, PAUSE_MS);
}

whenShown(watch);
