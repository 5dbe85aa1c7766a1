/** Counts clocks down from what the server said was left, and then up. */

import { all, whenShown } from "./dom.js";

/** @type {WeakMap<HTMLElement, number>} */
const deadlines = new WeakMap();

function tick() {
  for (const clock of all(document, ".clock", HTMLElement)) {
    const deadline = deadlines.get(clock) ?? Date.now() + Number(clock.dataset.left) * 1000;
    deadlines.set(clock, deadline);
    const left = Math.round((deadline - Date.now()) / 1000);
    const [minutes, seconds] = [Math.floor(Math.abs(left) / 60), Math.abs(left) % 60];
    clock.textContent = `${left < 0 ? "+" : ""}${minutes}:${String(seconds).padStart(2, "0")}`;
    clock.classList.toggle("over", left < 0);
  }
}

whenShown(tick);
setInterval(tick, 250);
