/** Small helpers for working with the page. */

/** Fired on the document once the page, or some part of it, has new content. */
const SHOWN = "sandtable:shown";

/**
 * Handles an event on any element that matches, now or later.
 * @template {keyof DocumentEventMap} K
 * @param {K} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: DocumentEventMap[K]) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element ? event.target.closest(selector) : null;
    if (element instanceof HTMLElement) handle(element, event);
  });
}

/**
 * The elements of one class that match.
 * @template {Element} E
 * @param {ParentNode | null} within
 * @param {string} selector
 * @param {new () => E} kind
 * @returns {E[]}
 */
export function all(within, selector, kind) {
  return [...(within?.querySelectorAll(selector) ?? [])].flatMap((element) => (element instanceof kind ? [element] : []));
}

/**
 * Runs something now, and again whenever there is new content.
 * @param {() => void} prepare
 */
export function whenShown(prepare) {
  prepare();
  document.addEventListener(SHOWN, prepare);
}

/** Tells the other scripts that there is new content. */
export function announce() {
  document.dispatchEvent(new Event(SHOWN));
}

/**
 * @param {boolean} offline
 * @param {string} [waiting] What will be sent when the connection returns.
 */
export function showOffline(offline, waiting) {
  const banner = document.getElementById("offline");
  if (!banner || (offline && !waiting && !banner.hidden)) return;
  banner.hidden = !offline;
  banner.textContent = `No connection to the server. ${waiting ? `“${waiting}” will be sent when it is back.` : "Still trying."}`;
}

/** @typedef {"sessionStorage" | "localStorage"} Storing The first lasts as long as this tab does, and the second outlasts it. */

/**
 * Keeps a value, or with none, forgets it. A browser may refuse to.
 * @param {string} key
 * @param {unknown} [value]
 * @param {Storing} [store]
 */
export function remember(key, value, store = "sessionStorage") {
  try {
    if (value === undefined) window[store].removeItem(key);
    else window[store].setItem(key, JSON.stringify(value));
  } catch {
    // The page still has it, until it is left.
  }
}

/**
 * @param {string} key
 * @param {Storing} [store]
 */
export function recall(key, store = "sessionStorage") {
  try {
    return JSON.parse(window[store].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * The `main` of a page that the server sent.
 * @param {Response} response
 * @returns {Promise<HTMLElement | null>}
 */
export async function mainOf(response) {
  return new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
}

/**
 * A new SVG element.
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
export function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}
