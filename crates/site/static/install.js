/** The first visit: downloads the program, hands the site to the service worker, and opens it. */

/* global download */

const [status, bar] = [document.getElementById("status"), document.querySelector("progress")];
const HOME = new URL(".", location.href);

async function install() {
  if (!("serviceWorker" in navigator)) throw new Error("It needs an address that starts with https, and a window that is not private.");
  // The service worker would fetch it too, but could show no progress.
  await download(await caches.open(`${HOME} %VERSION%`), (bytes) => bar && (bar.value += bytes));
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
