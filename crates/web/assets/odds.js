/** Makes the odds, or a rule's sentence, follow their form as it is edited. */

import { mainOf, on, showOffline } from "./dom.js";
import { ask } from "./swap.js";

/** The fields of a form that must never go in an address. */
const SECRET = ["key", "once"];

let busy = false;
/** The parts of the page that are out of date. */
const stale = new Set();

on("input", "#ask", (_, event) => {
  const fills = event.target instanceof Element && event.target.matches("[data-fills]");
  for (const id of fills ? ["ask", "answer"] : ["answer"]) stale.add(id);
  if (!busy) refresh();
});

/** One request is out at a time, and the next is for the form as it is by then. */
async function refresh() {
  const form = document.getElementById("ask");
  if (!(form instanceof HTMLFormElement)) return;
  const ids = [...stale];
  stale.clear();
  busy = true;
  try {
    const given = [...new FormData(form)].flatMap(([name, value]) =>
      value && !SECRET.includes(name) ? [[name, String(value)]] : [],
    );
    const response = await ask(`${form.action}?${new URLSearchParams(given)}`);
    const fresh = await mainOf(response);
    for (const id of ids) {
      const part = fresh?.querySelector(`#${id}`);
      if (part) document.getElementById(id)?.replaceWith(part);
    }
    history.replaceState(null, "", response.url);
    showOffline(false);
  } catch {
    showOffline(true);
  }
  busy = false;
  if (stale.size) refresh();
}
