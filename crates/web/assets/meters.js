/** Running totals for a pick of several options. The server says what each adds, and what is legal. */

import { all, on, whenShown } from "./dom.js";

function update() {
  for (const form of all(document, "form.answer", HTMLFormElement)) {
    const picked = all(form, "[data-adds]:checked", HTMLInputElement);
    /** @type {number[][]} */
    const adds = picked.map((input) => JSON.parse(input.dataset.adds ?? "[]"));
    all(form, ".meters li", HTMLElement).forEach((meter, place) => {
      const { start, min, max } = meter.dataset;
      const sum = adds.reduce((total, option) => total + (option[place] ?? 0), Number(start));
      const total = Math.round(sum * 100) / 100;
      meter.querySelector("b")?.replaceChildren(String(total));
      meter.classList.toggle("wrong", total < Number(min) || total > Number(max));
    });
  }
}

on("click", "button[name=preset]", (button, event) => {
  event.preventDefault();
  const options = button.getAttribute("value")?.split(" ") ?? [];
  for (const box of all(button.closest("form"), "[type=checkbox]", HTMLInputElement)) {
    box.checked = options.includes(box.value);
  }
  button.closest("details")?.removeAttribute("open");
  update();
});
on("change", "[data-adds]", update);
whenShown(update);
