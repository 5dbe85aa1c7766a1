/** Turns the pages of a list that is too long for a projector, where nobody can scroll. */

import { all } from "./dom.js";

const PAGE_MS = 8_000;
/** Some of each page shows again on the next, so that no row is only ever cut in half. */
const STEP = 0.75;

setInterval(() => {
  for (const list of all(document, "[data-pages]", HTMLElement)) {
    const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
    list.scrollTo(0, atEnd ? 0 : list.scrollTop + STEP * list.clientHeight);
  }
}, PAGE_MS);
