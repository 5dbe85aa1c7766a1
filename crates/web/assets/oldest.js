/**
 * The scripts need Safari 15 or Chrome 100. This runs before them, and stops them all on a browser
 * that lacks what they use, which leaves it the plain links and forms.
 */

const NEEDED = [window.fetch, window.AbortController, window.EventSource, window.PointerEvent, Element.prototype.replaceChildren];

if (NEEDED.some((part) => !part)) throw new Error("This browser is too old for Sandtable's scripts.");
document.documentElement.classList.add("scripted");

export {};
