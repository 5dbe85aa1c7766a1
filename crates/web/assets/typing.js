/** Keeps what is typed in a form until the form is taken, so that it outlasts Back, a reload and a failed save. */

import { all, on, recall, remember, whenShown } from "./dom.js";

const FORMS = "form[method=post]";
const FIELDS = "input:not([type=hidden]):not([type=file]):not([data-secret]), select, textarea";

/** @type {WeakSet<HTMLFormElement>} */
const restored = new WeakSet();

/**
 * It includes what the form is about, so nothing is put back over something that has changed since.
 * @param {HTMLFormElement} form
 */
export function draftKey(form) {
  const seen = form.querySelector("[name=seen]")?.getAttribute("value");
  return `typed ${form.action} ${form.id} ${seen}`;
}

/** What one player typed is not for the next who has the phone. */
export function forgetAllTyping() {
  for (const key of recall("drafts") ?? []) remember(key);
  remember("drafts");
}

/**
 * A form's fields, each under a key that tells it from others of the same name.
 * @param {HTMLFormElement} form
 */
function fieldsOf(form) {
  const fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll(FIELDS)]);
  return new Map(fields.map((field, place) => [`${place} ${field.name}`, field]));
}

/** @param {HTMLInputElement} field */
const isTicked = (field) => field.type === "checkbox" || field.type === "radio";

/** @param {HTMLInputElement} field */
const valueOf = (field) => (isTicked(field) ? field.checked : field.value);

on("input", FORMS, (form) => {
  if (!(form instanceof HTMLFormElement)) return;
  const key = draftKey(form);
  remember(key, [...fieldsOf(form)].map(([name, field]) => [name, valueOf(field)]));
  remember("drafts", [...new Set([...(recall("drafts") ?? []), key])]);
});

/**
 * Puts a value back, and opens the drawers round it so that it is not sent unseen.
 * @param {HTMLInputElement} field
 * @param {string | boolean} value
 */
function restore(field, value) {
  if (typeof value === "boolean") field.checked = value;
  else field.value = value;
  for (let drawer = field.closest("details"); drawer; drawer = drawer.parentElement?.closest("details") ?? null) drawer.open = true;
}

whenShown(() => {
  for (const form of all(document, FORMS, HTMLFormElement).filter((form) => !restored.has(form))) {
    restored.add(form);
    const fields = fieldsOf(form);
    for (const [name, value] of recall(draftKey(form)) ?? []) {
      const field = fields.get(name);
      if (field && valueOf(field) !== value) restore(field, value);
    }
  }
});
