/** Opens a card or a rule over the page, so that the game stays where it was. */

import { announce, mainOf, on } from "./dom.js";
import { ask } from "./swap.js";

/** Before Safari 15.4 there are no dialogs, and a link opens its page instead. */
function findSheet() {
  const sheet = document.getElementById("sheet");
  return sheet && "showModal" in sheet ? /** @type {HTMLDialogElement} */ (sheet) : null;
}

export function closeSheet() {
  findSheet()?.close();
}

on("click", "a[data-sheet]", async (link, event) => {
  const sheet = findSheet();
  if (!(link instanceof HTMLAnchorElement) || !sheet) return;
  event.preventDefault();
  const main = await ask(link.href).then(mainOf, () => null);
  if (!main) return location.assign(link.href);

  const content = document.createElement("div");
  const rule = link.hash && main.ownerDocument.getElementById(link.hash.slice(1));
  content.append(...(rule ? [excerpt(rule)] : main.children));
  /* eslint-disable tscompat/tscompat -- `findSheet` has found that there are dialogs. */
  sheet.replaceChildren(content, closer());
  if (!sheet.open) sheet.showModal();
  sheet.scrollTo(0, 0);
  /* eslint-enable tscompat/tscompat */
  announce();
});

on("click", "#sheet", (sheet, event) => {
  const outside = event.target === sheet && event.clientY < sheet.getBoundingClientRect().top;
  if (outside) closeSheet();
});

/**
 * Just one rule: its item, its row of a table, or its section.
 * @param {HTMLElement} number
 */
function excerpt(number) {
  const article = Object.assign(document.createElement("article"), { className: "rulebook" });
  const start = number.closest("li, tr, h2");
  if (start?.tagName === "H2") {
    const section = [start];
    for (let next = start.nextElementSibling; next && next.tagName !== "H2"; next = next.nextElementSibling) {
      section.push(next);
    }
    article.append(...section);
  } else if (start?.tagName === "TR") {
    for (const cell of start.children) article.appendChild(document.createElement("p")).append(...cell.childNodes);
  } else if (start) {
    article.append(...start.childNodes);
  }
  return article;
}

function closer() {
  const form = Object.assign(document.createElement("form"), { method: "dialog" });
  form.append(Object.assign(document.createElement("button"), { textContent: "Close" }));
  return form;
}
