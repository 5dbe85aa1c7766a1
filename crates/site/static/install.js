/** The first visit: downloads the program, hands the site to the service worker, and opens it. */

const [status, bar] = [document.getElementById("status"), document.querySelector("progress")];
const HOME = new URL(".", location.href);

/** The service worker would fetch it too, but could show no progress. */
async function download() {
  const [cache, program] = [await caches.open(`${HOME} %VERSION%`), "sandtable-%VERSION%.wasm"];
  if (await cache.match(program)) return;
  const response = await fetch(program);
  const reader = response.clone().body?.getReader();
  const count = async () => {
    for (let part = await reader?.read(); part?.value && bar; part = await reader?.read()) bar.value += part.value.length;
  };
  if (!response.ok) throw new Error(`The download failed with status ${response.status}.`);
  await Promise.all([cache.put(program, response), count()]);
}

async function install() {
  if (!("serviceWorker" in navigator)) throw new Error("It needs an address that starts with https, and a window that is not private.");
  await download();
  const { installing } = await navigator.serviceWorker.register("service-worker.js");
  await new Promise((resolve, reject) => {
    navigator.serviceWorker.ready.then(resolve);
    installing?.addEventListener("statechange", () => installing.state === "redundant" && reject(new Error("The browser would not keep it.")));
  });
  location.reload();
}

install().catch((fault) => {
  bar?.remove();
  status?.replaceChildren(`Sandtable could not start. ${fault.message} Check the network and the free space, and reload this page.`);
});

export {};
