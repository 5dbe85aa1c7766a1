/** Changes a page into a newer one in place, so that focus, scrolling and open drawers survive. */

/**
 * An element marked `data-keep` is left exactly as the player has it for as long as its id stays.
 * @param {Element} shown
 * @param {Element} fresh
 * @param {boolean} isRefusal Whether the newer page says what was wrong with a form.
 */
export function morph(shown, fresh, isRefusal) {
  if (shown.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  copyAttributes(shown, fresh);
  // The server opens the drawers that hold what it has refused.
  if (isRefusal && fresh.hasAttribute("open")) shown.setAttribute("open", "");

  // A form that came too late shows what the server has put in it now.
  if (isRefusal && shown instanceof HTMLFormElement && seen(shown) !== seen(fresh)) shown.reset();

  const spare = [...shown.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const place = spare.findIndex((old) => old.nodeName === child.nodeName && idOf(old) === idOf(child));
    const [old] = place < 0 ? [] : spare.splice(place, 1);
    if (old instanceof Element && child instanceof Element) morph(old, child, isRefusal);
    else if (old) old.nodeValue = child.nodeValue;
    return old ?? child;
  });
  for (const old of spare) old.remove();
  children.forEach((child, place) => {
    if (shown.childNodes[place] !== child) shown.insertBefore(child, shown.childNodes[place] ?? null);
  });
}

/** @param {Element} form */
function seen(form) {
  return form.querySelector("[name=seen]")?.getAttribute("value");
}

/** @param {Node} node */
function idOf(node) {
  return node instanceof Element ? node.getAttribute("id") : null;
}

/**
 * Whether a drawer is open is the player's business.
 * @param {Element} shown
 * @param {Element} fresh
 */
function copyAttributes(shown, fresh) {
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}
