/** Buttons that type for the player: the dice pad, and a number's plus and minus. */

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
});
