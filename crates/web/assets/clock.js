/** Counts clocks down from what the server said was left, and then up. */

import { all, whenShown } from "./dom.js";

/** @type {WeakMap<HTMLElement, number>} */
const deadlines = new WeakMap();

/**
 * "2:05", or with hours "1:02:05".
 * @param {number} seconds
 */
function reading(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours > 0 ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, place) => String(part).padStart(place > 0 ? 2 : 1, "0")).join(":");
}

function tick() {
  for (const clock of all(document, ".clock[data-left]", HTMLElement)) {
    const deadline = deadlines.get(clock) ?? Date.now() + Number(clock.dataset.left) * 1000;
    deadlines.set(clock, deadline);
    const left = Math.round((deadline - Date.now()) / 1000);
    clock.textContent = (left < 0 ? "+" : "") + reading(Math.abs(left));
    clock.classList.toggle("over", left < 0);
  }
}

whenShown(tick);
setInterval(tick, 250);
