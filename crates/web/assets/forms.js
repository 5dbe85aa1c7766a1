/**
 * Sends every form, one at a time, and goes on trying until the server answers. That is safe, since
 * the server acts on a form only once, and refuses one that comes too late.
 *
 * `data-swap` keeps the visitor on the page. `data-plain` leaves a download to the browser.
 * `data-hand-over` is never sent later, when the phone may be in other hands.
 */

import { all, announce, mainOf, on, recall, remember, showOffline } from "./dom.js";
import { closeSheet } from "./sheet.js";
import { ask, inTurn, replace } from "./swap.js";
import { draftKey, forgetAllTyping } from "./typing.js";

/**
 * @typedef {object} Tap
 * @property {string} action
 * @property {[string, FormDataEntryValue][]} fields
 * @property {string} label Its button's words.
 * @property {string} draft Where what was typed in its form is kept.
 * @property {boolean} stays
 * @property {boolean} isHandOver
 */

const OUTBOX = "outbox";
const RETRY_MS = 2_000;
/** For an upload, or a game that bots must play before it shows. */
const LONG_PATIENCE_MS = 120_000;
/** The second half of a double tap must not land on whatever has taken the button's place. */
const SETTLE_MS = 300;

const state = document.documentElement.classList;
let isSending = false;
let settling = 0;

/**
 * Safari 15 does not say which button sent a form.
 * @type {HTMLElement | undefined}
 */
let tapped;
on("click", "button", (button) => (tapped = button));

on("submit", "form[method=post]", (form, event) => {
  const button = tapped instanceof HTMLButtonElement && tapped.form === form ? tapped : undefined;
  if (!(form instanceof HTMLFormElement) || (button ?? form).closest("[data-plain]")) return;
  event.preventDefault();
  if (isSending) return;
  const fields = [...new FormData(form)].filter(([, value]) => typeof value === "string" || value.name);
  if (button?.name) fields.push([button.name, button.value]);
  const label = button?.firstChild?.textContent?.trim() || "Your tap";
  const [stays, isHandOver] = [form.hasAttribute("data-swap"), form.hasAttribute("data-hand-over")];
  send({ action: form.action, fields, label, draft: draftKey(form), stays, isHandOver }, form);
});

/** @param {Tap} tap */
const hasFile = (tap) => tap.fields.some(([, value]) => typeof value !== "string");

/** @param {boolean} sending */
function setSending(sending) {
  isSending = sending;
  document.body.setAttribute("aria-busy", String(sending));
  clearTimeout(settling);
  state.add("settling");
  if (!sending) settling = setTimeout(() => state.remove("settling"), SETTLE_MS);
}

/**
 * @param {Tap} tap
 * @param {HTMLFormElement} [form] There is none if the tap was made on an earlier page.
 */
function send(tap, form) {
  setSending(true);
  if (!tap.isHandOver && !hasFile(tap)) remember(OUTBOX, tap);
  inTurn(async () => {
    let reply = await attempt(tap);
    while (!reply && !tap.isHandOver) {
      showOffline(true, tap.label);
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      reply = await attempt(tap);
    }
    remember(OUTBOX);
    showOffline(false);
    closeSheet();
    if (!reply) say(`There is no connection, so “${tap.label}” was not sent. Tap it again when there is.`);
    else if (!reply.response.ok) showRefusal(tap, reply.main, form);
    else if (!(await showOutcome(tap, reply, form))) return;
    setSending(false);
  });
}

/**
 * The server's answer, unless there is none, or only a proxy's.
 * @param {Tap} tap
 */
async function attempt(tap) {
  const body = new FormData();
  for (const [name, value] of tap.fields) body.append(name, value);
  try {
    const response = await ask(tap.action, { method: "POST", body }, tap.stays && !hasFile(tap) ? undefined : LONG_PATIENCE_MS);
    const main = await mainOf(response);
    if (main) return { response, main };
    return response.status >= 500 ? null : { response, main: null };
  } catch {
    return null;
  }
}

/**
 * Shows where a form has led, and says whether this page stays.
 * @param {Tap} tap
 * @param {{response: Response, main: HTMLElement | null}} reply
 * @param {HTMLFormElement} [form]
 */
async function showOutcome(tap, { response, main }, form) {
  if (tap.isHandOver) forgetAllTyping();
  remember(tap.draft);
  const [next, { hash }] = [new URL(response.url), new URL(tap.action)];
  if (tap.stays && next.pathname === location.pathname) {
    // The redirect has lost this page's query, such as the way that the map is turned.
    replace(next.search === location.search ? main : await ask(location.href).then(mainOf).catch(() => main));
    form?.reset();
  } else if (next.href === location.href.split("#")[0] && main) {
    document.querySelector("main")?.replaceWith(main);
    announce();
    if (hash) document.getElementById(hash.slice(1))?.scrollIntoView();
    else window.scrollTo(0, 0);
  } else if (form) {
    location.assign(next.href + hash);
    return false;
  }
  return true;
}

/**
 * A page that only says what went wrong must not take the place of what has been typed.
 * @param {Tap} tap
 * @param {HTMLElement | null} main
 * @param {HTMLFormElement} [form]
 */
function showRefusal(tap, main, form) {
  const reasons = all(main, "#problems li", HTMLElement).map((reason) => reason.textContent);
  if (form && main && !main.querySelector("#fault")) replace(main);
  else say(`“${tap.label}” was not taken. ${reasons.join(" ")}`);
}

/** @param {string} text */
function say(text) {
  const notice = Object.assign(document.createElement("div"), { id: "problems", className: "notice bad", textContent: text });
  notice.setAttribute("role", "alert");
  document.getElementById("problems")?.remove();
  document.querySelector("main")?.prepend(notice);
  notice.scrollIntoView({ block: "center" });
}

// A page that Back brings out of memory is as it was when it was left, in the middle of sending.
window.addEventListener("pageshow", (event) => event.persisted && location.reload());

/** @type {Tap | null} */
const unsent = recall(OUTBOX);
if (unsent) send(unsent);

// Enter would press a form's first button, which is seldom the one beside the field.
on("keydown", ".answer input", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const [beside] = all(input.closest(".counter, .counts"), "button[name]", HTMLButtonElement);
  const [last] = all(input.closest("form"), ".submit button", HTMLButtonElement);
  (beside ?? last)?.click();
});
