/** For a Sandtable that runs on the device itself: keeping its data, following links to it, and running playtests. */

import { all, on, recall, remember, whenShown } from "./dom.js";

const HOME = new URL("..", import.meta.url);

// A link from elsewhere has its page after the #, since the host serves only the first.
function follow() {
  const page = new URL(`.${location.hash.slice(1)}`, HOME);
  if (location.hash.startsWith("#/") && page.href.startsWith(HOME.href)) location.replace(page);
}
follow();
window.addEventListener("hashchange", follow);

// A browser that asks its user should do so once there is something to keep.
on("submit", "form[method=post]", () => {
  // eslint-disable-next-line tscompat/tscompat -- Safari before 15.2 has none, and can't be asked.
  if ("storage" in navigator) navigator.storage.persist?.();
});

/** @type {Worker | undefined} */
let worker;
/**
 * The worker never pauses to read a message, so it is stopped through memory that it shares.
 * @type {Int32Array | undefined}
 */
let stop;

whenShown(() => {
  const [form] = all(document, "form[data-playtest]", HTMLFormElement);
  if (!form || worker) return;
  const [[bar], [count], [report], [send]] = [
    all(form, "progress", HTMLProgressElement),
    all(form, "[data-played]", HTMLElement),
    all(form, "[name=report]", HTMLInputElement),
    all(form, "[data-send]", HTMLButtonElement),
  ];
  stop = "SharedArrayBuffer" in window ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
  for (const button of all(form, "[data-stop]", HTMLElement)) button.hidden = !stop;
  worker = new Worker(new URL("playtest-worker.js", HOME));
  worker.addEventListener("message", ({ data }) => {
    if ("place" in data) remember(form.action, data.place, "localStorage");
    if (bar && count && "played" in data) count.textContent = String((bar.value = data.played));
    if (count && "fault" in data) count.closest("span")?.replaceChildren(data.fault);
    if (!report || !("report" in data)) return;
    report.value = data.report;
    worker?.terminate();
    remember(form.action, undefined, "localStorage");
    send?.click();
  });
  worker.postMessage({ settings: form.dataset.playtest, place: recall(form.action, "localStorage"), stop });
});

on("click", "[data-stop]", () => stop?.fill(1));
