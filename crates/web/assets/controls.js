/** Buttons that type for the player: the dice pad, and a number's plus and minus. And drawers that keep in view. */

import { all, on } from "./dom.js";

on("click", "[data-face]", (key) => {
  const pad = key.closest(".pad");
  const [input] = all(pad, "input", HTMLInputElement);
  if (!input) return;
  const faces = input.value.split(" ").filter(Boolean);
  if (!key.dataset.face) faces.pop();
  else if (faces.length < Number(pad?.getAttribute("data-dice"))) faces.push(key.dataset.face);
  input.value = faces.join(" ");
});

on("click", "[data-step]", (button) => {
  const [input] = all(button.parentElement, "input", HTMLInputElement);
  input?.stepUp(Number(button.dataset.step));
  input?.dispatchEvent(new Event("change", { bubbles: true }));
});

// A drawer that opens near the foot of the screen would be under the dock. This event does not bubble.
document.addEventListener(
  "toggle",
  ({ target: drawer }) => {
    const dock = document.querySelector(".dock");
    if (!(drawer instanceof HTMLDetailsElement) || !drawer.open || !drawer.contains(document.activeElement)) return;
    if (drawer.closest(".dock, dialog")) return;
    const { top, bottom } = drawer.getBoundingClientRect();
    const covered = bottom - (dock?.getBoundingClientRect().top ?? innerHeight);
    if (covered > 0) scrollBy(0, Math.min(covered, top));
  },
  { capture: true },
);

// A card shows its numbers afresh whenever one of its settings changes.
document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLElement && target.closest(".settings")) all(target.closest("form"), "[data-show]", HTMLButtonElement)[0]?.click();
});
