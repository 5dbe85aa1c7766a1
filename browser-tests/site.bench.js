/** Times the static site. `scripts/measure-phone` runs it on a slowed machine. */

import { Device, passRound, startMasterRoster } from "./device.js";

const STARTS = 5;
/** The browser's own start-up is over by then, and so is not counted as the site's. */
const LAUNCH_MS = 10_000;
const cleanUps = [];

/** Runs in each page, and tells the time from sending a form to showing what it led to. */
function timeAnswers() {
  let sent;
  const note = () => {
    if (document.body.getAttribute("aria-busy") === "true") sent ??= performance.now();
    else if (sent !== undefined) {
      window.answered(performance.now() - sent);
      sent = undefined;
    }
  };
  new MutationObserver(note).observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
}

function report(what, times) {
  const at = (share) => Math.round(times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)]);
  console.log(`${what}, over ${times.length}: median ${at(0.5)} ms, nine in ten within ${at(0.9)} ms, at most ${at(1)} ms`);
}

const device = await Device.open({ after: (cleanUp) => cleanUps.push(cleanUp) });
try {
  device.cutTheNetwork();
  device.throttling = Number(process.env.THROTTLING ?? 1);
  const starts = [];
  while (starts.length < STARTS) {
    const { page } = await device.restart("", LAUNCH_MS);
    starts.push(await page.evaluate(() => performance.getEntriesByType("navigation")[0].domComplete));
  }
  report("A later start", starts);

  const [{ phone }, answers] = [device, []];
  await phone.page.exposeFunction("answered", (time) => answers.push(time));
  await phone.page.addInitScript(timeAnswers);
  await startMasterRoster(phone);
  await passRound(phone);
  report("An answer", answers);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
